//! Ending games, and settling their results.

use saisho_rules::{Outcome, Reason};

use super::board::{self, Occasion};
use super::call::{Call, Result};
use super::standing;
use crate::chat::{Action, Message, Role};
use crate::clock::Timestamp;
use crate::command::Invocation;
use crate::model::{Chore, Contest, Phase, Post};
use crate::store::{self, Tx};
use crate::text::say;
use crate::timing::Alarms;

/// A game that gets this far is drawn, so that none grows without end.
pub const MOST_MOVES: usize = 1000;

/// Stores a game whose turn has just begun, or that has just ended. A result is settled in the same transaction.
pub async fn save(tx: &mut Tx, contest: &mut Contest, now: Timestamp) -> store::Result<()> {
    if contest.game.moves().len() >= MOST_MOVES {
        contest.game.conclude(Outcome::Draw(Reason::MoveLimit));
    }
    (contest.changed_at, contest.offer) = (now, None);
    if contest.game.outcome().is_some() {
        (contest.phase, contest.alarms) = (Phase::Finished, Alarms::default());
        standing::enter(tx, contest).await?;
    } else if contest.waits_for_computer() {
        contest.alarms = Alarms::default();
        tx.add_job(Chore::Move, contest.id, &contest.seat(contest.challenger).place).await?;
    } else {
        contest.alarms = Alarms::for_turn(contest.limit, contest.has_begun(), now);
    }
    tx.save_progress(contest).await
}

/// Closes a challenge that will not become a game.
pub async fn cancel(tx: &mut Tx, contest: &mut Contest, now: Timestamp) -> store::Result<()> {
    (contest.phase, contest.alarms, contest.code, contest.changed_at) =
        (Phase::Cancelled, Alarms::default(), None, now);
    tx.save_progress(contest).await
}

pub async fn resign(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let (mut contest, side) = call.my_running_game_preferring(command, |_| true).await?;
    let (words, id) = (call.words, contest.id);
    // A thumb slips onto a button far more easily than it types a command.
    if !command.flag("confirm").unwrap_or(!call.was_pressed()) {
        let question = say!(words, "resign-question", id = id, opponent = call.opponent_in(&contest));
        let confirm =
            Action::new(Role::Grave, say!(words, "button-confirm-resign"), format!("resign id:{id} confirm:yes"));
        return Ok(call.answer(Message::private(question).with_buttons([confirm])));
    }
    contest.game.conclude(Outcome::Win(side.opponent(), Reason::Resignation));
    save(&mut call.tx, &mut contest, call.now).await?;
    Ok(call.announce(&contest, |audience| board::message(audience, Occasion::Concluded { tell: side.opponent() })))
}
