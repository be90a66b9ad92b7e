//! `/resign`.

use saisho_rules::{Outcome, Reason, Side};

use super::view::board::{self, Occasion};
use super::view::questions;
use super::{Context, Result, Service, turn};
use crate::chat::Post;
use crate::command::Command;
use crate::db::{self, Tx};
use crate::domain::{HostedGame, Timestamp};

pub async fn resign(ctx: &mut Context<'_>, command: &Command, confirmed: Option<bool>) -> Result<Vec<Post>> {
    let (mut hosted, side) = ctx.my_running_game(command).await?;
    // A button is easy to press by accident, so it asks first. A typed command does not.
    if !confirmed.unwrap_or(!ctx.was_pressed()) {
        return Ok(ctx.answer(questions::confirm_resign(ctx.locale, ctx.me.id, &hosted)));
    }
    give_up(ctx.service, &mut ctx.tx, &mut hosted, side, ctx.now).await?;
    Ok(ctx.announce(&hosted, |audience| board::message(audience, Occasion::Concluded { tell: side.opponent() })))
}

/// Ends a game as a loss for `side`. An ordinary game in which not both have moved is only aborted.
pub async fn give_up(
    service: &Service,
    tx: &mut Tx,
    hosted: &mut HostedGame,
    side: Side,
    now: Timestamp,
) -> db::Result<()> {
    let outcome =
        if hosted.is_binding() { Outcome::Win(side.opponent(), Reason::Resignation) } else { Outcome::Aborted };
    turn::conclude(service, tx, hosted, outcome, now).await
}
