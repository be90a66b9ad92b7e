//! `/moretime`.

use super::lookup::prefer;
use super::view::notices;
use super::{Context, Result};
use crate::chat::Post;
use crate::command::Command;
use crate::domain::{LONGEST_LIMIT, TimeLimit};
use crate::text::{self, say};

/// Gives the opponent more time for the move that they are on.
pub async fn give(ctx: &mut Context<'_>, command: &Command) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    let me = ctx.me.id;
    let (mut hosted, side) = ctx
        .my_running_game_among(command, |games| {
            prefer(games, |hosted| !hosted.waits_for(me));
            Ok(())
        })
        .await?;
    if hosted.is_against_computer() {
        return Err(say!(locale, "computer-needs-no-time").into());
    }
    if hosted.tournament().is_some() {
        return Err(say!(locale, "more-time-in-tournament", id = hosted.id).into());
    }
    let alarms = hosted.alarms();
    let limit = hosted.limit.gift();
    let Some(deadline) = alarms.deadline.filter(|_| hosted.limit != TimeLimit::NONE) else {
        return Err(say!(locale, "more-time-unlimited", id = hosted.id).into());
    };
    if hosted.game.turn() == side {
        return Err(say!(locale, "more-time-own-turn", opponent = ctx.opponent_in(&hosted)).into());
    }
    let deadline = deadline + limit;
    if alarms.extended(limit).time_left(ctx.clock_time(&hosted).await?) > Some(2 * LONGEST_LIMIT) {
        return Err(say!(locale, "more-time-enough", most = text::duration(locale, 2 * LONGEST_LIMIT)).into());
    }
    hosted.set_alarms(alarms.extended(limit));
    if hosted.limit.has_bank() {
        hosted.banks[side.opponent().index()] += limit;
    }
    ctx.tx.save_progress(&hosted).await?;
    Ok(ctx.announce(&hosted, |audience| notices::more_time(audience, side, limit, deadline)))
}
