//! What a result does to scores and ratings, and how that is undone.

use saisho_rules::{GameKind, Outcome, Side};

use crate::domain::{
    Chore, CommunityId, HostedGame, Network, PlayerId, RatedGame, RatingChange, Score, Settlement, Stage,
    ratings_after_game,
};
use crate::store::{Result, Tx};

fn remembered_sides(hosted: &HostedGame) -> impl Iterator<Item = (Side, PlayerId)> {
    let remembered = |side| Some((side, hosted.player(side).filter(|player| !player.is_forgotten())?.id));
    Side::BOTH.into_iter().filter_map(remembered)
}

async fn add_scores(tx: &mut Tx, hosted: &HostedGame) -> Result<()> {
    let (kind, day) = (hosted.game.kind(), hosted.changed_at.day());
    for (side, player) in remembered_sides(hosted) {
        tx.add_score(hosted.community, kind, player, day, Score::of_game(hosted, side)).await?;
        tx.add_result(hosted, side).await?;
    }
    Ok(())
}

/// The game as ratings know it, if it is rated. The ratings after it are still to be filled in.
fn rated_game(hosted: &HostedGame) -> Option<RatedGame> {
    let players = [hosted.player(Side::Black)?.id, hosted.player(Side::White)?.id];
    let (winner, ended_at) = (hosted.game.outcome().and_then(Outcome::winner), hosted.changed_at);
    hosted.is_rated().then_some(RatedGame { id: hosted.id, players, winner, ended_at, ratings_after: [0; 2] })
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
pub async fn add(tx: &mut Tx, hosted: &HostedGame) -> Result<Settlement> {
    let (community, kind, mut settlement) = (hosted.community, hosted.game.kind(), Settlement::default());
    if !hosted.counts() {
        return Ok(settlement);
    }
    let check_winner = hosted.check_winner().and_then(|side| hosted.player(side));
    let mut place_before = None;
    if let Some(winner) = check_winner {
        place_before = tx.check_win_place(community, kind, winner.id).await?;
    }
    add_scores(tx, hosted).await?;
    if let Some(game) = rated_game(hosted) {
        settlement.rating_changes = Some(rate(tx, community, kind, game).await?);
    }
    if let Some(winner) = check_winner {
        let place = tx.check_win_place(community, kind, winner.id).await?;
        settlement.check_win_place = place.filter(|_| place != place_before);
    }
    if let [(_, black), (_, white)] = Vec::from_iter(remembered_sides(hosted))[..]
        && kind.counts_checks()
    {
        let of_black = tx.wins_over(community, kind, black, white).await?;
        settlement.wins_so_far = Some([of_black, tx.wins_over(community, kind, white, black).await?]);
    }
    Ok(settlement)
}

/// Has every rating worked out from the first game on, since one game moves each later opponent's, and theirs in turn.
async fn rate_afresh(tx: &mut Tx, hosted: &HostedGame, network: Network) -> Result<()> {
    tx.add_chore(network, &Chore::Rerate { community: hosted.community, kind: hosted.game.kind().name().to_owned() })
        .await
}

/// Takes a finished game off the record. The process that serves `network` then mends the ratings.
async fn remove(tx: &mut Tx, hosted: &HostedGame, network: Network) -> Result<()> {
    let (kind, day) = (hosted.game.kind(), hosted.changed_at.day());
    for (side, player) in remembered_sides(hosted).filter(|_| hosted.counts()) {
        tx.add_score(hosted.community, kind, player, day, Score::of_game(hosted, side).negated()).await?;
    }
    tx.remove_results(hosted.id).await?;
    if hosted.is_rated() {
        tx.remove_rated_game(hosted.id).await?;
        rate_afresh(tx, hosted, network).await?;
    }
    Ok(())
}

/// Undoes [`remove`].
async fn put_back(tx: &mut Tx, hosted: &HostedGame, network: Network) -> Result<()> {
    if hosted.counts() {
        add_scores(tx, hosted).await?;
    }
    if let Some(game) = rated_game(hosted) {
        tx.save_rated_game(hosted.community, hosted.game.kind(), &game).await?;
        rate_afresh(tx, hosted, network).await?;
    }
    Ok(())
}

/// Strikes a finished game from the record, or puts it back.
pub async fn set_annulled(tx: &mut Tx, hosted: &mut HostedGame, annulled: bool, network: Network) -> Result<()> {
    if annulled {
        remove(tx, hosted, network).await?;
    }
    hosted.stage = Stage::over(annulled);
    if !annulled {
        put_back(tx, hosted, network).await?;
    }
    tx.save_progress(hosted).await
}
