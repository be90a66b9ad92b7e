//! Ending games, and settling their results.

use saisho_rules::{Game, Outcome, Reason, Side};

use super::board::{self, Occasion};
use super::call::{Call, Result};
use crate::chat::{Action, Message, Role};
use crate::clock::Timestamp;
use crate::command::Invocation;
use crate::model::{Contest, Phase, Post, Score};
use crate::store::{self, Tx};
use crate::text::say;

/// What a finished game adds to the totals of `side`.
pub fn score(game: &Game, side: Side) -> Score {
    let outcome = game.outcome().unwrap_or(Outcome::Aborted);
    let won_by = |reasons: &[Reason]| i64::from(reasons.iter().any(|&reason| outcome == Outcome::Win(side, reason)));
    match outcome {
        Outcome::Aborted => Score::default(),
        _ => Score {
            games: 1,
            wins: i64::from(outcome.winner() == Some(side)),
            draws: i64::from(outcome.winner().is_none()),
            mates: won_by(&[Reason::Checkmate, Reason::NoMove]),
            check_wins: won_by(&[Reason::Checks]),
            checks: game.checks().map_or(0, |checks| checks[side.index()].into()),
        },
    }
}

/// Stores a running game after a change. If that ended it, the result is settled in the same transaction.
pub async fn save(tx: &mut Tx, contest: &mut Contest, now: Timestamp) -> store::Result<()> {
    contest.changed_at = now;
    if contest.game.outcome().is_some() {
        contest.phase = Phase::Finished;
        for side in Side::BOTH {
            let score = score(&contest.game, side);
            if let Some(player) = contest.player(side).filter(|_| score.games > 0 && contest.counts()) {
                tx.add_score(contest.community, contest.game.kind(), player.id, now.day(), score).await?;
            }
        }
    }
    tx.save_progress(contest).await
}

pub async fn resign(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let (mut contest, side) = call.my_running_game(command, |_| Ok(())).await?;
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
