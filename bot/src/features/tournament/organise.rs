//! `/tournament start` and `/tournament cancel`, which are for its maker and for admins.

use super::lifecycle;
use super::lookup::{find, wrong_state};
use super::model::{Tournament, TournamentPhase};
use super::queries::Listed;
use crate::chat::{Message, Post};
use crate::command::{TournamentCancel, TournamentStart};
use crate::domain::TournamentId;
use crate::play::{Context, Result};
use crate::text::{Locale, Text, say};

/// Makes a test of whether the caller is an admin or a tournament's maker.
fn organised_by_caller(ctx: &Context<'_>) -> impl Fn(&Listed) -> bool + use<> {
    let me = ctx.me.id;
    let is_admin = ctx.request.author.is_admin;
    move |listed| is_admin || listed.maker == me
}

async fn ensure_organiser(ctx: &mut Context<'_>, tournament: &Tournament) -> Result<()> {
    let community = tournament.place.community;
    if ctx.request.author.is_admin && ctx.here.community == community {
        return Ok(());
    } else if ctx.tx.is_banned(community, &ctx.me.user.id).await? {
        return Err(say!(ctx.locale, "player-is-banned", me = true, player = Text::default()).into());
    }
    if tournament.maker != ctx.me.id {
        return Err(say!(ctx.locale, "tournament-not-yours", name = tournament.title()).into());
    }
    Ok(())
}

pub async fn start(ctx: &mut Context<'_>, id: Option<TournamentId>) -> Result<Vec<Post>> {
    let is_mine = organised_by_caller(ctx);
    let is_open = |it: &Listed| it.state == TournamentPhase::Open;
    let may_start = |it: &Listed| is_open(it) && is_mine(it);
    let mut tournament = find(ctx, id, &[&may_start, &is_open], |id| TournamentStart { id }.into()).await?;
    let name = tournament.title();
    let count = tournament.players.len();
    if tournament.state != TournamentPhase::Open {
        return Err(wrong_state(ctx, &tournament).into());
    }
    ensure_organiser(ctx, &tournament).await?;
    if !tournament.has_enough_players() {
        let least = *tournament.format().sizes().start();
        return Err(say!(ctx.locale, "tournament-too-few", name = name, count = count, least = least).into());
    }
    lifecycle::start(ctx.service, &mut ctx.tx, &mut tournament).await?;
    let mut posts = ctx.answer(Message::private(say!(ctx.locale, "tournament-starting", name = name, count = count)));
    posts.extend(lifecycle::open_next(&mut ctx.tx, &tournament, ctx.now).await?);
    Ok(posts)
}

pub async fn cancel(ctx: &mut Context<'_>, id: Option<TournamentId>) -> Result<Vec<Post>> {
    let is_mine = organised_by_caller(ctx);
    let may_cancel = |it: &Listed| it.is_live() && is_mine(it);
    let mut tournament = find(ctx, id, &[&may_cancel, &Listed::is_live], |id| TournamentCancel { id }.into()).await?;
    if !tournament.is_live() {
        return Err(wrong_state(ctx, &tournament).into());
    }
    ensure_organiser(ctx, &tournament).await?;
    let has_begun = tournament.state == TournamentPhase::Running;
    lifecycle::set_state(&mut ctx.tx, &mut tournament, TournamentPhase::Cancelled).await?;
    let news = |locale: Locale| {
        let player = Text::name(&ctx.me.user);
        say!(locale, "tournament-cancelled", name = tournament.title(), player = player, begun = has_begun)
    };
    let mut posts = vec![Post::new(tournament.place.clone(), Message::public(news(tournament.locale())))];
    if tournament.place.id != ctx.here.id {
        posts.extend(ctx.answer(Message::private(news(ctx.locale))));
    }
    Ok(posts)
}
