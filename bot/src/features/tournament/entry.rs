//! `/tournament join`, which also checks a player in, and `/tournament leave`.

use super::lifecycle;
use super::lookup::{find, visible, wrong_state};
use super::model::{Tournament, TournamentPhase};
use super::queries::{self, Listed};
use super::view::entries;
use crate::chat::{Message, Post};
use crate::command::{TournamentJoin, TournamentLeave};
use crate::domain::{Player, PlayerId, TournamentId};
use crate::play::view::audience::player_name;
use crate::play::{Context, Result};
use crate::text::say;

/// The open and running tournaments that can be seen from here.
pub async fn live(ctx: &mut Context<'_>) -> Result<Vec<Tournament>> {
    let mut live = Vec::new();
    for listed in visible(ctx).await?.into_iter().filter(Listed::is_live) {
        live.extend(queries::load(&mut ctx.tx, listed.id).await?);
    }
    Ok(live)
}

/// The tournaments that a player could join now. Of a weekly one, this week's comes before next week's.
pub async fn joinable(ctx: &mut Context<'_>, live: &[Tournament], player: PlayerId) -> Result<Vec<TournamentId>> {
    let mut joinable = Vec::new();
    for tournament in live {
        let is_barred = player == ctx.me.id && queries::was_removed(&mut ctx.tx, tournament.id, player).await?;
        joinable.extend(
            (tournament.is_open_to(player) && !tournament.is_entered(player) && !is_barred).then_some(tournament),
        );
    }
    let is_next_weeks = |id: &TournamentId| joinable.iter().any(|this_weeks| this_weeks.next == Some(*id));
    Ok(joinable.iter().map(|tournament| tournament.id).filter(|id| !is_next_weeks(id)).collect())
}

/// Puts a player into a tournament, or says why not.
pub async fn admit(ctx: &mut Context<'_>, tournament: &Tournament, player: &Player) -> Result<()> {
    let locale = ctx.locale;
    let me = player.id == ctx.me.id;
    let most = *tournament.format().sizes().end();
    if tournament.is_live() && tournament.is_entered(player.id) {
        return Err(entries::already_in(locale, tournament, (!me).then_some(player)).into());
    } else if !tournament.is_live() {
        return Err(wrong_state(ctx, tournament).into());
    } else if !tournament.is_open_to(player.id) {
        let next = queries::next_weeks(&mut ctx.tx, tournament).await?;
        return Err(entries::too_late(locale, tournament, next.as_ref().filter(|_| me)).into());
    } else if tournament.players.len() >= most && tournament.seed_of(player.id).is_none() {
        return Err(say!(locale, "tournament-full", name = tournament.title(), most = most).into());
    } else if ctx.tx.is_banned(tournament.place.community, &player.user.id).await? {
        return Err(say!(locale, "player-is-banned", me = me, player = player_name(locale, player)).into());
    }
    Ok(lifecycle::enter(&mut ctx.tx, tournament, player.id, ctx.now).await?)
}

pub async fn join(ctx: &mut Context<'_>, id: Option<TournamentId>) -> Result<Vec<Post>> {
    let me = ctx.me.clone();
    let now = ctx.now;
    let live = live(ctx).await?;
    let may_check_in =
        |it: &Tournament| it.state == TournamentPhase::Open && it.is_entered(me.id) && it.is_in_time_to_check_in(now);
    let joinable = joinable(ctx, &live, me.id).await?;
    let awaits_me = |listed: &Listed| {
        live.iter().any(|it| it.id == listed.id && it.absentees(now).iter().any(|absent| absent.id == me.id))
    };
    let tests: [&(dyn Fn(&Listed) -> bool + Sync); 3] =
        [&awaits_me, &|it| joinable.contains(&it.id), &|it| it.state == TournamentPhase::Open];
    let tournament = find(ctx, id, &tests, |id| TournamentJoin { id }.into()).await?;
    if may_check_in(&tournament) {
        lifecycle::enter(&mut ctx.tx, &tournament, me.id, now).await?;
        return Ok(ctx.answer(entries::checked_in(ctx.locale, &tournament)));
    } else if queries::was_removed(&mut ctx.tx, tournament.id, me.id).await? {
        return Err(say!(ctx.locale, "tournament-was-removed", name = tournament.title()).into());
    }
    admit(ctx, &tournament, &me).await?;
    let is_next_weeks = live.iter().any(|this_weeks| this_weeks.next == Some(tournament.id));
    let next = live.iter().find(|next| Some(next.id) == tournament.next && !next.is_entered(me.id));
    Ok(ctx.answer(match tournament.state {
        TournamentPhase::Open => entries::joined(ctx.locale, &tournament, is_next_weeks, now),
        _ => entries::joined_late(ctx.locale, &tournament, next),
    }))
}

pub async fn leave(ctx: &mut Context<'_>, asked: &TournamentLeave) -> Result<Vec<Post>> {
    let is_mine = |it: &Listed| it.includes_caller() && it.is_live();
    let tournament = find(ctx, asked.id, &[&is_mine], |id| TournamentLeave { id, confirm: None }.into()).await?;
    let has_begun = tournament.state == TournamentPhase::Running;
    if !tournament.is_live() {
        return Err(wrong_state(ctx, &tournament).into());
    } else if !tournament.is_entered(ctx.me.id) {
        return Err(say!(ctx.locale, "tournament-not-in", name = tournament.title()).into());
    } else if has_begun && !asked.confirm.unwrap_or(!ctx.was_pressed()) {
        return Ok(ctx.answer(entries::confirm_leave(ctx.locale, &tournament)));
    }
    lifecycle::withdraw(&mut ctx.tx, &tournament, ctx.me.id).await?;
    Ok(ctx.answer(Message::private(say!(ctx.locale, "tournament-left", name = tournament.title(), begun = has_begun))))
}
