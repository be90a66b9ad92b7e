//! `/resign`.

use saisho_rules::{Outcome, Reason, Side};

use super::turn;
use crate::chat::Post;
use crate::command::Command;
use crate::domain::{Contest, Timestamp};
use crate::service::call::{Call, Result};
use crate::store::{self, Tx};
use crate::view::board::Occasion;
use crate::view::{board, questions};

pub(in crate::service) async fn resign(
    call: &mut Call<'_>,
    command: &Command,
    confirmed: Option<bool>,
) -> Result<Vec<Post>> {
    let (mut contest, side) = call.my_running_game(command).await?;
    // A button is easy to press by accident, so it asks first. A typed command does not.
    if !confirmed.unwrap_or(!call.was_pressed()) {
        return Ok(call.answer(questions::really_resign(call.words, call.me.id, &contest)));
    }
    give_up(&mut call.tx, &mut contest, side, call.now).await?;
    Ok(call.announce(&contest, |audience| board::message(audience, Occasion::Concluded { tell: side.opponent() })))
}

/// A loss for `side`, or no result at all if the game is not yet binding.
pub async fn give_up(tx: &mut Tx, contest: &mut Contest, side: Side, now: Timestamp) -> store::Result<()> {
    let outcome =
        if contest.is_binding() { Outcome::Win(side.opponent(), Reason::Resignation) } else { Outcome::Aborted };
    turn::conclude(tx, contest, outcome, now).await
}
