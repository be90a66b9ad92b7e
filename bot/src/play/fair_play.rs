//! Decides which games between two people stay off the record.

use saisho_rules::{Outcome, Side};
use sqlx::{query, query_scalar};

use crate::db::{Result, Tx};
use crate::domain::{
    CommunityId, Deal, Fingerprint, GAMES_A_DAY, HostedGame, PlayerId, Record, Timestamp, UncountedReason, race,
};

/// A hash of the two players, if both are known and the game could count.
fn pair(hosted: &HostedGame) -> Option<Fingerprint> {
    let users = [&*hosted.player(Side::Black)?.user.id, &*hosted.player(Side::White)?.user.id];
    hosted.counts().then(|| Fingerprint::of(hosted.community, users))
}

/// Decides whether a game that is about to start counts, by how many its players have had today.
pub async fn apply_daily_limit(tx: &mut Tx, hosted: &mut HostedGame, now: Timestamp) -> Result<()> {
    hosted.uncounted.take_if(|why| *why == UncountedReason::DailyLimit);
    let Some(Fingerprint(pair)) = pair(hosted) else { return Ok(()) };
    let today = query_scalar!("SELECT count(*) FROM pair_games WHERE day = ? AND fingerprint = ?", now.day(), pair);
    if today.fetch_one(tx.conn()).await? >= GAMES_A_DAY.into() {
        hosted.uncounted = Some(UncountedReason::DailyLimit);
    }
    Ok(())
}

/// Counts a game that is starting among its players' games today.
pub async fn judge_start(tx: &mut Tx, hosted: &mut HostedGame, now: Timestamp) -> Result<()> {
    apply_daily_limit(tx, hosted, now).await?;
    let Some(Fingerprint(pair)) = pair(hosted) else { return Ok(()) };
    tx.execute(query!("INSERT INTO pair_games VALUES (?, ?, ?)", hosted.id, now.day(), pair)).await
}

/// Decides what a game that has just ended is worth: nothing if its result was not earned, and perhaps a check win.
pub async fn judge_end(tx: &mut Tx, hosted: &mut HostedGame) -> Result<()> {
    let winner = hosted.game.outcome().and_then(Outcome::winner);
    let was_played = hosted.has_begun() || hosted.was_ended_by_the_rules();
    hosted.won_ahead = hosted.is_race() && race::was_given_up_while_behind(&hosted.game);
    // Only on a cube of their own choosing can two players go through the same check win again and again.
    let may_be_staged = hosted.deal == Deal::Chosen && hosted.check_winner().is_some();
    if hosted.counts() && !was_played {
        hosted.uncounted = Some(UncountedReason::Unplayed);
    } else if let Some((side, player)) = winner.and_then(|side| Some((side, hosted.player(side)?.id)))
        && hosted.counts()
    {
        let took_hint =
            query_scalar!("SELECT took_hint FROM seats WHERE game_id = ? AND side = ?", hosted.id, side.name());
        if took_hint.fetch_one(tx.conn()).await? {
            hosted.uncounted = Some(UncountedReason::Hint);
        } else if may_be_staged && has_same_check_win(tx, player, hosted).await? {
            hosted.uncounted = Some(UncountedReason::Repeat);
        }
    }
    // A game that never really started does not count toward the pair's daily limit.
    if was_played { Ok(()) } else { tx.execute(query!("DELETE FROM pair_games WHERE game_id = ?", hosted.id)).await }
}

/// Whether the player has a check win on the record here with this game's cube and moves.
async fn has_same_check_win(tx: &mut Tx, player: PlayerId, hosted: &HostedGame) -> Result<bool> {
    let Record { kind, cube, moves, .. } = Record::of(&hosted.game);
    let earlier = query! {
        "SELECT game_id FROM results CROSS JOIN games ON games.id = game_id
         WHERE player_id = ? AND results.community_id = ? AND results.kind = ? AND won_by = 'checks' AND cube IS ?
             AND moves = ?",
        player, hosted.community, kind, cube, moves
    };
    Ok(earlier.fetch_optional(tx.conn()).await?.is_some())
}

/// Erases some of the pairs of earlier days. True if there may be more.
pub async fn erase_old_pairs(tx: &mut Tx, today: i64) -> Result<bool> {
    let delete = query! {
        "DELETE FROM pair_games WHERE game_id IN (SELECT game_id FROM pair_games WHERE day < ? LIMIT 500)",
        today
    };
    tx.changes_any(delete).await
}

/// A pair's fingerprint depends on its community, so it is made again when that is merged into another.
pub async fn move_pairs(tx: &mut Tx, from: CommunityId, into: CommunityId) -> Result<()> {
    let pairs = query! {
        r#"SELECT pair_games.game_id AS "game!", min(external_id) AS "one!: String", max(external_id)
               AS "other!: String"
           FROM games CROSS JOIN pair_games ON pair_games.game_id = games.id
           CROSS JOIN seats ON seats.game_id = games.id CROSS JOIN players ON players.id = player_id
           WHERE community_id = ? GROUP BY games.id HAVING count(external_id) = 2"#,
        from
    };
    for row in pairs.fetch_all(tx.conn()).await? {
        let Fingerprint(pair) = Fingerprint::of(into, [&row.one, &row.other]);
        tx.execute(query!("UPDATE pair_games SET fingerprint = ? WHERE game_id = ?", pair, row.game)).await?;
    }
    Ok(())
}
