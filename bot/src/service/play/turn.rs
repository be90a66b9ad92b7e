//! Stores each change of turn, and settles the result in the same transaction.

use saisho_rules::{Move, Outcome, Reason};

use crate::chat::Post;
use crate::domain::{Alarms, Contest, Fate, JobKind, Plan, RecordError, Stage, Timestamp};
use crate::service::cards;
use crate::service::records::{events, fair_play, news, results};
use crate::store::{self, Tx};
use crate::view::audience::announce;
use crate::view::board::{self, Occasion};

/// A game that gets this far is drawn, so that none grows without end.
pub const MOST_MOVES: usize = 1000;
/// If both players have their only moves played for them, one command must still not fill the channel.
const MOST_AUTOMOVE_BOARDS: usize = 10;

/// Stores a game whose turn has just begun, or that has just ended.
pub async fn save(tx: &mut Tx, contest: &mut Contest, now: Timestamp) -> store::Result<()> {
    if contest.game.moves().len() >= MOST_MOVES {
        contest.game.conclude(Outcome::Draw(Reason::MoveLimit));
    }
    cards::close(tx, contest, Fate::Closed).await?;
    contest.changed_at = now;
    contest.stage = if contest.game.outcome().is_some() {
        fair_play::judge_end(tx, contest).await?;
        let mut settlement = results::add(tx, contest).await?;
        events::settle(tx, contest, &mut settlement).await?;
        news::of_result(tx, contest, now).await?;
        Stage::Over { annulled: false, settlement }
    } else if contest.is_computer(contest.game.turn()) {
        tx.add_job(JobKind::ComputerMove, contest.id, &contest.seat(contest.challenger).place).await?;
        Stage::Running { offer: None, alarms: Alarms::default() }
    } else {
        Stage::Running { offer: None, alarms: contest.alarms_for_turn() }
    };
    tx.save_progress(contest).await
}

/// Ends a game without a move, as by resignation or on time.
pub async fn conclude(tx: &mut Tx, contest: &mut Contest, outcome: Outcome, now: Timestamp) -> store::Result<()> {
    contest.game.conclude(outcome);
    save(tx, contest, now).await
}

/// Closes a challenge that will not become a game.
pub async fn cancel(tx: &mut Tx, contest: &mut Contest, now: Timestamp) -> store::Result<()> {
    cards::close(tx, contest, Fate::Closed).await?;
    (contest.stage, contest.changed_at) = (Stage::Cancelled { annulled: false }, now);
    tx.save_progress(contest).await
}

/// Plays each move that a plan has ready, and each forced move of a race.
fn play_on(contest: &mut Contest, plans: &[Plan; 2]) {
    let mut first_planned = None;
    loop {
        if contest.is_race() {
            saisho_rules::race::play_forced_moves(&mut contest.game);
        }
        let (turn, played) = (contest.game.turn(), contest.game.moves().len());
        let reply = plans[turn.index()].reply(&contest.game).filter(|_| played < MOST_MOVES);
        if reply.is_none_or(|reply| contest.game.play(reply).is_err()) {
            contest.planned_moves = first_planned.map_or(0, |first| played - first);
            return;
        }
        contest.add_increment(turn);
        first_planned.get_or_insert(played);
    }
}

/// Stores a move, with all that follows from it: planned replies, a race's forced moves, and each only move of a
/// player who has `automove`. Returns the boards before the last of these, since the others are told on the next board.
pub async fn pass(tx: &mut Tx, contest: &mut Contest, now: Timestamp) -> store::Result<Vec<Post>> {
    let (plans, mut posts) = (tx.plans(contest.id).await?, Vec::new());
    loop {
        contest.add_increment(contest.game.turn().opponent());
        play_on(contest, &plans);
        contest.revision += 1;
        save(tx, contest, now).await?;
        let Some(only) = automove(contest).filter(|_| posts.len() < MOST_AUTOMOVE_BOARDS) else { return Ok(posts) };
        posts.extend(announce(contest, |audience| board::message(audience, Occasion::BeforeAutomove)));
        contest.game.play(only).map_err(|_| RecordError::Field("move", only.to_string()))?;
    }
}

fn automove(contest: &Contest) -> Option<Move> {
    contest.player(contest.game.turn()).filter(|player| player.settings.wants_automove())?;
    let [only] = contest.game.legal_moves().try_into().ok()?;
    Some(only)
}
