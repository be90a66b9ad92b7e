//! Decides which games between two people stay off the record.

use saisho_rules::{Outcome, Side};

use crate::domain::{Contest, Deal, Fingerprint, Friendly, GAMES_A_DAY, Timestamp, race};
use crate::store::{Result, Tx};

/// The two players, if both are known and the game could count.
fn pair(contest: &Contest) -> Option<Fingerprint> {
    let users = [&*contest.player(Side::Black)?.user.id, &*contest.player(Side::White)?.user.id];
    contest.counts().then(|| Fingerprint::of(contest.community, users))
}

/// Makes a game that has not started friendly, or not, by how many its players have had today.
pub async fn apply_daily_limit(tx: &mut Tx, contest: &mut Contest, now: Timestamp) -> Result<()> {
    contest.friendly.take_if(|why| *why == Friendly::DailyLimit);
    if let Some(pair) = pair(contest)
        && tx.games_of_pair(&pair, now.day()).await? >= GAMES_A_DAY
    {
        contest.friendly = Some(Friendly::DailyLimit);
    }
    Ok(())
}

/// Counts a game that is starting among its players' games today.
pub async fn judge_start(tx: &mut Tx, contest: &mut Contest, now: Timestamp) -> Result<()> {
    apply_daily_limit(tx, contest, now).await?;
    match pair(contest) {
        Some(pair) => tx.add_pair_game(contest.id, &pair, now.day()).await,
        None => Ok(()),
    }
}

/// Decides what a game that has just ended is worth: nothing if its result was not earned, and perhaps a check win.
pub async fn judge_end(tx: &mut Tx, contest: &mut Contest) -> Result<()> {
    let winner = contest.game.outcome().and_then(Outcome::winner);
    let was_played = contest.has_begun() || contest.was_ended_by_the_rules();
    contest.won_ahead = contest.is_race() && race::was_given_up_while_behind(&contest.game);
    // Only on a cube of their own choosing can two players go through the same check win again and again.
    let may_be_staged = contest.deal == Deal::Chosen && contest.check_winner().is_some();
    if contest.counts() && !was_played {
        contest.friendly = Some(Friendly::Unplayed);
    } else if let Some((side, player)) = winner.and_then(|side| Some((side, contest.player(side)?.id)))
        && contest.counts()
    {
        if tx.took_hint(contest.id, side).await? {
            contest.friendly = Some(Friendly::Hint);
        } else if may_be_staged && tx.has_won_so(player, contest.community, &contest.game).await? {
            contest.friendly = Some(Friendly::Repeat);
        }
    }
    // A game that never got going uses up none of the day's ten.
    if was_played { Ok(()) } else { tx.remove_pair_game(contest.id).await }
}
