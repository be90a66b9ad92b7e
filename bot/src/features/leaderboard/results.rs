//! What a result does to scores and ratings, and how that is undone.

use saisho_rules::{GameKind, Outcome, Side};
use sqlx::{query, query_scalar};

use super::ratings::{self, RatedGame};
use super::scores::{self, Score};
use super::upkeep::LeaderboardTask;
use crate::db::{Result, Tx};
use crate::domain::{CommunityId, HostedGame, Place, PlayerId, RatingChange, Settlement, ratings_after_game};
use crate::tasks;

/// The sides played by people who have not used `/forget-me`.
fn remembered_sides(hosted: &HostedGame) -> impl Iterator<Item = (Side, PlayerId)> {
    let remembered = |side| Some((side, hosted.player(side).filter(|player| !player.is_forgotten())?.id));
    Side::BOTH.into_iter().filter_map(remembered)
}

async fn add_scores(tx: &mut Tx, hosted: &HostedGame) -> Result<()> {
    let kind = hosted.game.kind();
    let day = hosted.changed_at.day();
    for (side, player) in remembered_sides(hosted) {
        scores::add(tx, hosted.community, kind, player, day, Score::of_game(hosted, side)).await?;
        let won_by = hosted.game.outcome().filter(|outcome| outcome.winner() == Some(side)).and_then(Outcome::reason);
        let add_result = query! {
            "INSERT INTO results (player_id, community_id, kind, day, game_id, opponent_id, won_by, is_rated, won_ahead)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            player, hosted.community, kind.name(), day, hosted.id,
            hosted.player(side.opponent()).map(|opponent| opponent.id), won_by.map(|reason| reason.name()),
            hosted.is_rated(), hosted.won_ahead && won_by.is_some()
        };
        tx.execute(add_result).await?;
    }
    Ok(())
}

/// `None` if the game is unrated. The caller fills in `ratings_after`.
fn rated_game(hosted: &HostedGame) -> Option<RatedGame> {
    let players = [hosted.player(Side::Black)?.id, hosted.player(Side::White)?.id];
    let winner = hosted.game.outcome().and_then(Outcome::winner);
    let ended_at = hosted.changed_at;
    hosted.is_rated().then_some(RatedGame {
        id: hosted.id,
        players,
        winner,
        ended_at,
        ratings_after: Default::default(),
    })
}

async fn rate(tx: &mut Tx, community: CommunityId, kind: GameKind, mut game: RatedGame) -> Result<[RatingChange; 2]> {
    let known = ratings::of(tx, community, kind, &game.players).await?;
    let before = game.players.map(|player| known.get(&player).copied().unwrap_or_default());
    let after = ratings_after_game(before, game.winner, game.ended_at);
    for (player, rating) in game.players.into_iter().zip(after) {
        ratings::set(tx, community, kind, player, Some(rating)).await?;
    }
    game.ratings_after = after.map(|rating| rating.shown());
    ratings::add_game(tx, community, kind, &game).await?;
    Ok([0, 1].map(|at| RatingChange { before: before[at], after: after[at] }))
}

/// A player's place on the all-time leaderboard of check wins.
async fn check_win_place(tx: &mut Tx, community: CommunityId, kind: GameKind, player: PlayerId) -> Result<Option<u32>> {
    let place = query_scalar! {
        r#"SELECT (
               SELECT 1 + count(*) FROM scores WHERE community_id = ?1 AND kind = ?2 AND check_wins > own.check_wins
                   AND NOT EXISTS (SELECT 1 FROM bans WHERE community_id = ?1 AND bans.player_id = scores.player_id)
           ) AS "place!: u32"
           FROM scores AS own WHERE (community_id, kind, player_id) = (?1, ?2, ?3) AND check_wins > 0"#,
        community, kind.name(), player
    };
    Ok(place.fetch_optional(tx.conn()).await?)
}

/// How many games of this kind, among those that count here, `player` has won against `opponent`.
async fn wins_over(tx: &mut Tx, hosted: &HostedGame, player: PlayerId, opponent: PlayerId) -> Result<u32> {
    let wins = query_scalar! {
        r#"SELECT count(won_by) AS "wins: u32" FROM results
           WHERE (player_id, community_id, kind, opponent_id) = (?, ?, ?, ?)"#,
        player, hosted.community, hosted.game.kind().name(), opponent
    };
    Ok(wins.fetch_one(tx.conn()).await?)
}

/// Adds a game that has just ended to the scores and ratings, if it counts.
pub async fn add(tx: &mut Tx, hosted: &HostedGame, settlement: &mut Settlement) -> Result<()> {
    if !hosted.counts() {
        return Ok(());
    }
    let community = hosted.community;
    let kind = hosted.game.kind();
    let check_winner = hosted.check_winner().and_then(|side| hosted.player(side));
    let mut place_before = None;
    if let Some(winner) = check_winner {
        place_before = check_win_place(tx, community, kind, winner.id).await?;
    }
    add_scores(tx, hosted).await?;
    if let Some(game) = rated_game(hosted) {
        settlement.rating_changes = Some(rate(tx, community, kind, game).await?);
    }
    if let Some(winner) = check_winner {
        let place = check_win_place(tx, community, kind, winner.id).await?;
        settlement.check_win_place = place.filter(|_| place != place_before);
    }
    if let [(_, black), (_, white)] = Vec::from_iter(remembered_sides(hosted))[..]
        && kind.counts_checks()
    {
        settlement.wins_so_far =
            Some([wins_over(tx, hosted, black, white).await?, wins_over(tx, hosted, white, black).await?]);
    }
    Ok(())
}

/// Queues a task that recomputes every rating in this kind of game.
async fn queue_rerating(tx: &mut Tx, hosted: &HostedGame) -> Result<()> {
    let task = LeaderboardTask::Rerate { kind: hosted.game.kind().name().to_owned() };
    tasks::add(tx, &hosted.seat(hosted.challenger).place, &task).await
}

/// Takes a finished game out of the scores and ratings.
pub async fn remove(tx: &mut Tx, hosted: &HostedGame) -> Result<()> {
    let kind = hosted.game.kind();
    let day = hosted.changed_at.day();
    for (side, player) in remembered_sides(hosted).filter(|_| hosted.counts()) {
        scores::add(tx, hosted.community, kind, player, day, Score::of_game(hosted, side).negated()).await?;
    }
    tx.execute(query!("DELETE FROM results WHERE game_id = ?", hosted.id)).await?;
    if hosted.is_rated() {
        tx.execute(query!("DELETE FROM rated_games WHERE game_id = ?", hosted.id)).await?;
        queue_rerating(tx, hosted).await?;
    }
    Ok(())
}

/// Undoes [`remove`].
pub async fn put_back(tx: &mut Tx, hosted: &HostedGame) -> Result<()> {
    if hosted.counts() {
        add_scores(tx, hosted).await?;
    }
    if let Some(game) = rated_game(hosted) {
        ratings::add_game(tx, hosted.community, hosted.game.kind(), &game).await?;
        queue_rerating(tx, hosted).await?;
    }
    Ok(())
}

/// Moves a community's results into the community of `kept`. Ratings are then recomputed from the games of both.
pub async fn merge(tx: &mut Tx, kept: &Place, from: CommunityId) -> Result<()> {
    let into = kept.community;
    scores::merge(tx, from, into).await?;
    let kinds = query_scalar!("SELECT DISTINCT kind FROM rated_games WHERE community_id = ?", from);
    for kind in kinds.fetch_all(tx.conn()).await? {
        tasks::add(tx, kept, &LeaderboardTask::Rerate { kind }).await?;
    }
    let rated_games = query!("UPDATE rated_games SET community_id = ? WHERE community_id = ?", into, from);
    let results = query! {
        "UPDATE results SET community_id = ? WHERE game_id IN (SELECT id FROM games WHERE community_id = ?)",
        into, from
    };
    tx.execute_all([rated_games, results]).await
}
