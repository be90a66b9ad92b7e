//! Showing a game again: `/board`, and a private view.

use super::lookup::prefer;
use super::view::audience::Audience;
use super::view::board::{self, Occasion};
use super::view::cards;
use super::{Context, Result};
use crate::chat::Post;
use crate::command::Command;
use crate::domain::{HostedGame, Phase};
use crate::text::say;

/// A bystander is asked to choose among at most this many.
const MOST_TO_WATCH: u32 = 10;

/// The caller's own game here, or else anyone's, or else the last one that ended.
async fn game_to_show(ctx: &mut Context<'_>, command: &Command) -> Result<HostedGame> {
    if let Some(id) = command.game_id() {
        return ctx.game_by_id(id).await;
    }
    let mut found = ctx.my_games_here().await?;
    if found.is_empty() {
        found = ctx.tx.live_games_in(ctx.here.id, MOST_TO_WATCH).await?;
    }
    if found.is_empty() {
        found.extend(ctx.tx.last_finished_in(ctx.here.id).await?);
    }
    prefer(&mut found, HostedGame::is_running);
    prefer(&mut found, |hosted| hosted.is_played_in(ctx.here.id));
    ctx.one_or_ask(command, found, say!(ctx.locale, "no-game-here"))
}

pub async fn board(ctx: &mut Context<'_>, command: &Command) -> Result<Vec<Post>> {
    let hosted = game_to_show(ctx, command).await?;
    let is_for_all = !ctx.is_direct() && ctx.is_reachable_here(&hosted) && ctx.is_visible_to_all(&hosted);
    if !is_for_all && !hosted.is_played_in(ctx.here.id) {
        return in_private(ctx, hosted).await;
    }
    let hosted = as_it_stands(ctx, hosted).await?;
    let audience = Audience::new(&hosted, &ctx.here);
    Ok(vec![match hosted.phase() {
        Phase::Offered => audience.post(|audience| cards::challenge(audience, false)),
        _ => audience.post(|audience| board::message(audience, Occasion::Requested)),
    }])
}

async fn as_it_stands(ctx: &mut Context<'_>, hosted: HostedGame) -> Result<HostedGame> {
    if hosted.phase() == Phase::Cancelled {
        return Err(say!(ctx.locale, "game-cancelled", id = hosted.id).into());
    }
    let at = ctx.clock_time(&hosted).await?;
    Ok(hosted.shown_at(at))
}

pub async fn in_private(ctx: &mut Context<'_>, hosted: HostedGame) -> Result<Vec<Post>> {
    let hosted = as_it_stands(ctx, hosted).await?;
    let mut post = Audience::private(ctx.locale, &hosted, &ctx.here, &ctx.me).post(board::in_private);
    // In the game's own place, a private board must not be recorded as its latest board.
    post.about = post.about.filter(|_| !hosted.is_played_in(ctx.here.id));
    Ok(vec![post])
}

pub async fn my_view(ctx: &mut Context<'_>, command: &Command) -> Result<Vec<Post>> {
    let hosted = game_to_show(ctx, command).await?;
    in_private(ctx, hosted).await
}
