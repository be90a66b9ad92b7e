//! `/tournament start` and `/tournament cancel`, and what all commands for its maker and for admins share.

use super::lifecycle;
use super::lookup::{find, wrong_state};
use super::model::{Tournament, TournamentPhase};
use super::queries::{self, Listed};
use super::view::panel;
use crate::chat::{Message, Post};
use crate::command::{Command, TournamentCancel, TournamentStart};
use crate::domain::TournamentId;
use crate::play::view::page::in_messages;
use crate::play::{Context, Result};
use crate::text::{Locale, Text, say};

/// Finds the tournament that an organiser's command means, and refuses anybody but its maker and admins.
pub async fn find_own(
    ctx: &mut Context<'_>,
    id: Option<TournamentId>,
    fits: &(dyn Fn(&Listed) -> bool + Sync),
    with_id: impl Fn(Option<TournamentId>) -> Command,
) -> Result<Tournament> {
    let me = ctx.me.id;
    let is_admin = ctx.request.author.is_admin;
    let tournament = find(ctx, id, &[&|it| fits(it) && (is_admin || it.maker == me), fits], with_id).await?;
    let community = tournament.place.community;
    if is_admin && ctx.here.community == community {
        Ok(tournament)
    } else if ctx.tx.is_banned(community, &ctx.me.user.id).await? {
        Err(say!(ctx.locale, "player-is-banned", me = true, player = Text::default()).into())
    } else if tournament.maker != me {
        Err(say!(ctx.locale, "tournament-not-yours", name = tournament.title()).into())
    } else {
        Ok(tournament)
    }
}

/// Tells a tournament's channel what its organiser has done, in `lines`, and answers the organiser.
pub async fn announce(
    ctx: &mut Context<'_>,
    tournament: &Tournament,
    lines: impl Fn(Locale) -> Vec<Text>,
) -> Result<Vec<Post>> {
    let mut news = in_messages(lines(tournament.locale()));
    // An organiser can make changes without end, so their pings are limited as a challenger's are.
    for message in &mut news {
        let pair = |user: &str| format!("{} {user}", ctx.me.user.id);
        message.text.keep_pings(|user| ctx.service.pings.admit(ctx.request.network(), &pair(user), ctx.now).is_ok());
    }
    let is_elsewhere = tournament.place.id != ctx.here.id;
    let mut posts = Vec::new();
    if news.is_empty() || is_elsewhere || ctx.capabilities().forms {
        let mut done = lines(ctx.locale).into_iter().next().unwrap_or_else(|| say!(ctx.locale, "tournament-unchanged"));
        done.keep_pings(|_| false);
        let changed = queries::load(&mut ctx.tx, tournament.id).await?.filter(|_| ctx.capabilities().forms);
        posts = ctx.answer(match changed {
            Some(changed) => panel::message(ctx, &changed, done),
            None => Message::private(done),
        });
    }
    // While nobody has joined, it is enough that the card is rewritten.
    if posts.is_empty() || !tournament.players.is_empty() || tournament.card.is_none() {
        posts.extend(news.into_iter().map(|message| Post::new(tournament.place.clone(), message)));
    }
    Ok(posts)
}

pub async fn start(ctx: &mut Context<'_>, id: Option<TournamentId>) -> Result<Vec<Post>> {
    let is_open = |it: &Listed| it.state == TournamentPhase::Open;
    let mut tournament = find_own(ctx, id, &is_open, |id| TournamentStart { id }.into()).await?;
    let name = tournament.title();
    let count = tournament.turnout(ctx.now);
    let least = tournament.fewest_players();
    if tournament.state != TournamentPhase::Open {
        return Err(wrong_state(ctx, &tournament).into());
    } else if count < least {
        let absent = count < tournament.players.len();
        return Err(
            say!(ctx.locale, "tournament-too-few", name = name, count = count, least = least, absent = absent).into()
        );
    }
    let news = lifecycle::start(ctx.service, &mut ctx.tx, &mut tournament).await?;
    let starting = Message::private(say!(ctx.locale, "tournament-starting", name = name, count = count));
    Ok([ctx.answer(starting), news].concat())
}

pub async fn cancel(ctx: &mut Context<'_>, asked: &TournamentCancel) -> Result<Vec<Post>> {
    let with_id = |id| TournamentCancel { id, confirm: Some(true) }.into();
    let mut tournament = find_own(ctx, asked.id, &Listed::is_live, with_id).await?;
    if !tournament.is_live() {
        return Err(wrong_state(ctx, &tournament).into());
    } else if asked.confirm == Some(false) {
        return Ok(ctx.answer(panel::confirm_cancel(ctx.locale, &tournament)));
    }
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
