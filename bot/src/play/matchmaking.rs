//! `/play`: the quickest way into a game.

use saisho_engine::Level;

use super::start::start;
use super::terms::Terms;
use super::view::buttons;
use super::{Context, Result, challenge};
use crate::chat::{Message, Post};
use crate::command;
use crate::domain::{DEFAULT_LEVEL, HostedGame, Phase};
use crate::text::say;

/// Whether a challenge is open to anyone, and is the game that `terms` ask for.
fn fits(ctx: &Context<'_>, terms: &Terms, hosted: &HostedGame) -> bool {
    let is_open = hosted.phase() == Phase::Offered && hosted.code().is_none();
    is_open && hosted.alarms().deadline.is_some_and(|expiry| ctx.now < expiry) && terms.matches(hosted)
}

pub async fn play(ctx: &mut Context<'_>, options: &command::Play) -> Result<Vec<Post>> {
    let command::Play { opponent, game, side, options, level, after } = options.clone();
    let asked = command::Challenge { opponent, game, side, options, level, after };
    let mut terms = Terms::preferring_a_race(ctx, &asked)?;
    if asked.opponent.is_some() || asked.after.is_some() || terms.level.is_some() {
        return challenge::offer(ctx, &asked, terms).await;
    }
    if ctx.is_direct() {
        // A typed `/play` in private gets the computer. The "Play anyone" button does not, since its label promises a
        // person.
        terms.level = Level::new(DEFAULT_LEVEL).filter(|_| !ctx.was_pressed());
        return challenge::offer(ctx, &asked, terms).await;
    }
    ctx.ensure_allowed_channel()?;
    let mut waiting = ctx.tx.live_games_seating(None, ctx.here.id).await?;
    waiting.retain(|hosted| fits(ctx, &terms, hosted));
    let (mine, others): (Vec<_>, Vec<_>) = waiting.into_iter().partition(|open| open.side_of(ctx.me.id).is_some());
    let leaves_my_side = |open: &HostedGame| open.random_sides || terms.side != Some(open.challenger);
    if let Some(mut open) = others.into_iter().find(leaves_my_side) {
        if terms.side == Some(open.challenger) {
            open.swap_sides();
        }
        return start(ctx, open).await;
    }
    if let Some(open) = mine.first() {
        let refusal = Message::private(say!(ctx.locale, "play-already-waiting", id = open.id));
        return Err(refusal.with_buttons(buttons::meanwhile(ctx.locale, open.game.kind())).into());
    }
    challenge::offer(ctx, &asked, terms).await
}
