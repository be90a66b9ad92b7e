//! `/resign`.

use saisho_rules::{Outcome, Reason};

use super::turn;
use crate::chat::Post;
use crate::command::Command;
use crate::service::call::{Call, Result};
use crate::view::board::Occasion;
use crate::view::{board, questions};

pub async fn resign(call: &mut Call<'_>, command: &Command, confirmed: Option<bool>) -> Result<Vec<Post>> {
    let (mut contest, side) = call.my_running_game(command).await?;
    // A button is easy to press by accident, so it asks first. A typed command does not.
    if !confirmed.unwrap_or(!call.was_pressed()) {
        return Ok(call.answer(questions::really_resign(call.words, call.me.id, &contest)));
    }
    turn::conclude(&mut call.tx, &mut contest, Outcome::Win(side.opponent(), Reason::Resignation), call.now).await?;
    Ok(call.announce(&contest, |audience| board::message(audience, Occasion::Concluded { tell: side.opponent() })))
}
