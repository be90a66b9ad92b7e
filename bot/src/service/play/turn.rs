//! Stores each change of turn, and settles the result in the same transaction.

use saisho_rules::{Move, Outcome, Reason};

use crate::chat::Post;
use crate::domain::{Alarms, Fate, HostedGame, JobKind, Plan, RecordError, Stage, Timestamp};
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
pub async fn save(tx: &mut Tx, hosted: &mut HostedGame, now: Timestamp) -> store::Result<()> {
    if hosted.game.moves().len() >= MOST_MOVES {
        hosted.game.conclude(Outcome::Draw(Reason::MoveLimit));
    }
    cards::close(tx, hosted, Fate::Closed).await?;
    hosted.changed_at = now;
    hosted.stage = if hosted.game.outcome().is_some() {
        fair_play::judge_end(tx, hosted).await?;
        let mut settlement = results::add(tx, hosted).await?;
        events::settle(tx, hosted, &mut settlement).await?;
        news::of_result(tx, hosted, now).await?;
        Stage::Over { annulled: false, settlement }
    } else if hosted.is_computer(hosted.game.turn()) {
        tx.add_job(JobKind::ComputerMove, hosted.id, &hosted.seat(hosted.challenger).place).await?;
        Stage::Running { offer: None, alarms: Alarms::default() }
    } else {
        Stage::Running { offer: None, alarms: hosted.alarms_for_turn() }
    };
    tx.save_progress(hosted).await
}

/// Ends a game without a move, as by resignation or on time.
pub async fn conclude(tx: &mut Tx, hosted: &mut HostedGame, outcome: Outcome, now: Timestamp) -> store::Result<()> {
    hosted.game.conclude(outcome);
    save(tx, hosted, now).await
}

/// Closes a challenge that will not become a game.
pub async fn cancel(tx: &mut Tx, hosted: &mut HostedGame, now: Timestamp) -> store::Result<()> {
    cards::close(tx, hosted, Fate::Closed).await?;
    (hosted.stage, hosted.changed_at) = (Stage::Cancelled { annulled: false }, now);
    tx.save_progress(hosted).await
}

/// Plays each move that a plan has ready, and each forced move of a race.
fn play_on(hosted: &mut HostedGame, plans: &[Plan; 2]) {
    let mut first_planned = None;
    loop {
        if hosted.is_race() {
            saisho_rules::race::play_forced_moves(&mut hosted.game);
        }
        let (turn, played) = (hosted.game.turn(), hosted.game.moves().len());
        let reply = plans[turn.index()].reply(&hosted.game).filter(|_| played < MOST_MOVES);
        if reply.is_none_or(|reply| hosted.game.play(reply).is_err()) {
            hosted.planned_moves = first_planned.map_or(0, |first| played - first);
            return;
        }
        hosted.add_increment(turn);
        first_planned.get_or_insert(played);
    }
}

/// Stores a move, with all that follows from it: planned replies, a race's forced moves, and each only move of a
/// player who has `automove`. Returns the boards before the last of these, since the others are told on the next board.
pub async fn pass(tx: &mut Tx, hosted: &mut HostedGame, now: Timestamp) -> store::Result<Vec<Post>> {
    let (plans, mut posts) = (tx.plans(hosted.id).await?, Vec::new());
    loop {
        hosted.add_increment(hosted.game.turn().opponent());
        play_on(hosted, &plans);
        hosted.revision += 1;
        save(tx, hosted, now).await?;
        let Some(only) = automove(hosted).filter(|_| posts.len() < MOST_AUTOMOVE_BOARDS) else { return Ok(posts) };
        posts.extend(announce(hosted, |audience| board::message(audience, Occasion::BeforeAutomove)));
        hosted.game.play(only).map_err(|_| RecordError::Field("move", only.to_string()))?;
    }
}

fn automove(hosted: &HostedGame) -> Option<Move> {
    hosted.player(hosted.game.turn()).filter(|player| player.settings.wants_automove())?;
    let [only] = hosted.game.legal_moves().try_into().ok()?;
    Some(only)
}
