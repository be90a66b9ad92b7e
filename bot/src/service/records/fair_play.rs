//! Decides which games between two people stay off the record.

use saisho_rules::{Outcome, Side};

use crate::domain::{Deal, Fingerprint, GAMES_A_DAY, HostedGame, Timestamp, UncountedReason, race};
use crate::store::{Result, Tx};

/// The two players, if both are known and the game could count.
fn pair(hosted: &HostedGame) -> Option<Fingerprint> {
    let users = [&*hosted.player(Side::Black)?.user.id, &*hosted.player(Side::White)?.user.id];
    hosted.counts().then(|| Fingerprint::of(hosted.community, users))
}

/// Decides whether a game that is about to start counts, by how many its players have had today.
pub async fn apply_daily_limit(tx: &mut Tx, hosted: &mut HostedGame, now: Timestamp) -> Result<()> {
    hosted.uncounted.take_if(|why| *why == UncountedReason::DailyLimit);
    if let Some(pair) = pair(hosted)
        && tx.games_of_pair(&pair, now.day()).await? >= GAMES_A_DAY
    {
        hosted.uncounted = Some(UncountedReason::DailyLimit);
    }
    Ok(())
}

/// Counts a game that is starting among its players' games today.
pub async fn judge_start(tx: &mut Tx, hosted: &mut HostedGame, now: Timestamp) -> Result<()> {
    apply_daily_limit(tx, hosted, now).await?;
    match pair(hosted) {
        Some(pair) => tx.add_pair_game(hosted.id, &pair, now.day()).await,
        None => Ok(()),
    }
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
        if tx.took_hint(hosted.id, side).await? {
            hosted.uncounted = Some(UncountedReason::Hint);
        } else if may_be_staged && tx.has_same_check_win(player, hosted.community, &hosted.game).await? {
            hosted.uncounted = Some(UncountedReason::Repeat);
        }
    }
    // A game that never got going uses up none of the day's ten.
    if was_played { Ok(()) } else { tx.remove_pair_game(hosted.id).await }
}
