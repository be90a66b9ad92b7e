//! What a result does to scores and ratings, and how that is undone.

use saisho_rules::{GameKind, Outcome, Side};

use crate::domain::{
    Chore, CommunityId, Contest, Network, PlayerId, RatedGame, RatingChange, Score, Settlement, Stage,
    ratings_after_game,
};
use crate::store::{Result, Tx};

fn remembered_sides(contest: &Contest) -> impl Iterator<Item = (Side, PlayerId)> {
    let remembered = |side| Some((side, contest.player(side).filter(|player| !player.is_forgotten())?.id));
    Side::BOTH.into_iter().filter_map(remembered)
}

async fn add_scores(tx: &mut Tx, contest: &Contest) -> Result<()> {
    let (kind, day) = (contest.game.kind(), contest.changed_at.day());
    for (side, player) in remembered_sides(contest) {
        tx.add_score(contest.community, kind, player, day, Score::of_game(contest, side)).await?;
        tx.add_result(contest, side).await?;
    }
    Ok(())
}

/// The game as ratings know it, if it is rated. The ratings after it are still to be filled in.
fn rated_game(contest: &Contest) -> Option<RatedGame> {
    let players = [contest.player(Side::Black)?.id, contest.player(Side::White)?.id];
    let (winner, ended_at) = (contest.game.outcome().and_then(Outcome::winner), contest.changed_at);
    contest.is_rated().then_some(RatedGame { id: contest.id, players, winner, ended_at, ratings_after: [0; 2] })
}

async fn rate(tx: &mut Tx, community: CommunityId, kind: GameKind, mut game: RatedGame) -> Result<[RatingChange; 2]> {
    let [black, white] = game.players;
    let before = [tx.rating(community, kind, black).await?, tx.rating(community, kind, white).await?];
    let before = before.map(Option::unwrap_or_default);
    let after = ratings_after_game(before, game.winner, game.ended_at);
    for (player, rating) in game.players.into_iter().zip(after) {
        tx.set_rating(community, kind, player, rating).await?;
    }
    game.ratings_after = after.map(|rating| rating.value());
    tx.save_rated_game(community, kind, &game).await?;
    Ok([0, 1].map(|at| RatingChange { before: before[at], after: after[at] }))
}

/// Puts a game that has just ended on the record, if it counts.
pub async fn add(tx: &mut Tx, contest: &Contest) -> Result<Settlement> {
    let (community, kind, mut settlement) = (contest.community, contest.game.kind(), Settlement::default());
    if !contest.counts() {
        return Ok(settlement);
    }
    let check_winner = contest.check_winner().and_then(|side| contest.player(side));
    let mut place_before = None;
    if let Some(winner) = check_winner {
        place_before = tx.check_win_place(community, kind, winner.id).await?;
    }
    add_scores(tx, contest).await?;
    if let Some(game) = rated_game(contest) {
        settlement.rating_changes = Some(rate(tx, community, kind, game).await?);
    }
    if let Some(winner) = check_winner {
        let place = tx.check_win_place(community, kind, winner.id).await?;
        settlement.check_win_place = place.filter(|_| place != place_before);
    }
    if let [(_, black), (_, white)] = Vec::from_iter(remembered_sides(contest))[..]
        && kind.counts_checks()
    {
        let of_black = tx.wins_over(community, kind, black, white).await?;
        settlement.wins_so_far = Some([of_black, tx.wins_over(community, kind, white, black).await?]);
    }
    Ok(settlement)
}

/// Has every rating worked out from the first game on, since one game moves each later opponent's, and theirs in turn.
async fn rate_afresh(tx: &mut Tx, contest: &Contest, network: Network) -> Result<()> {
    tx.add_chore(network, &Chore::Rerate { community: contest.community, kind: contest.game.kind().name().to_owned() })
        .await
}

/// Takes a finished game off the record. The process that serves `network` then mends the ratings.
async fn remove(tx: &mut Tx, contest: &Contest, network: Network) -> Result<()> {
    let (kind, day) = (contest.game.kind(), contest.changed_at.day());
    for (side, player) in remembered_sides(contest).filter(|_| contest.counts()) {
        tx.add_score(contest.community, kind, player, day, Score::of_game(contest, side).negated()).await?;
    }
    tx.remove_results(contest.id).await?;
    if contest.is_rated() {
        tx.remove_rated_game(contest.id).await?;
        rate_afresh(tx, contest, network).await?;
    }
    Ok(())
}

/// Undoes [`remove`].
async fn put_back(tx: &mut Tx, contest: &Contest, network: Network) -> Result<()> {
    if contest.counts() {
        add_scores(tx, contest).await?;
    }
    if let Some(game) = rated_game(contest) {
        tx.save_rated_game(contest.community, contest.game.kind(), &game).await?;
        rate_afresh(tx, contest, network).await?;
    }
    Ok(())
}

/// Strikes a finished game from the record, or puts it back.
pub async fn set_annulled(tx: &mut Tx, contest: &mut Contest, annulled: bool, network: Network) -> Result<()> {
    if annulled {
        remove(tx, contest, network).await?;
    }
    contest.stage = Stage::over(annulled);
    if !annulled {
        put_back(tx, contest, network).await?;
    }
    tx.save_progress(contest).await
}
