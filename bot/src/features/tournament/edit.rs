//! `/tournament edit`, which is also the Manage button.

use super::lookup::wrong_state;
use super::model::{Tournament, TournamentPhase};
use super::organise::{announce, find_own};
use super::queries::{self, Listed};
use super::view::{notices, panel};
use super::{create, lifecycle, options, schedule};
use crate::chat::Post;
use crate::command::{TournamentEdit, TournamentField, TournamentOptions};
use crate::domain::Delay;
use crate::play::{Context, Result};
use crate::text::{Text, say};

/// Whether the command changes something that is fixed once a tournament has begun.
fn needs_open(asked: &TournamentEdit) -> bool {
    let rest = TournamentOptions { repeat: None, ..asked.options.clone() };
    rest != TournamentOptions::default() || asked.postpone.is_some() || asked.ask == Some(TournamentField::Starts)
}

/// Puts off this week's start, and leaves later weeks as they are.
fn postpone(ctx: &Context<'_>, tournament: &mut Tournament, Delay(delay): Delay) -> Result<()> {
    let start =
        tournament.starts_at.ok_or_else(|| say!(ctx.locale, "tournament-no-start", name = tournament.title()))?;
    let start = tournament.zone().later(start.max(ctx.now), delay);
    schedule::ensure_not_too_far(ctx.locale, start, ctx.now)?;
    tournament.starts_at = Some(start);
    Ok(())
}

/// A running tournament's successor opened as it began. So a change to `repeat` opens that one now, or cancels it.
async fn follow_repeat(ctx: &mut Context<'_>, tournament: &mut Tournament) -> Result<Vec<Post>> {
    match (tournament.is_weekly, queries::next_weeks(&mut ctx.tx, tournament).await?) {
        (true, None) => {
            create::ensure_may_create(ctx).await?;
            Ok(lifecycle::open_next(&mut ctx.tx, tournament, ctx.now).await?)
        }
        (false, Some(mut next)) => {
            lifecycle::set_state(&mut ctx.tx, &mut next, TournamentPhase::Cancelled).await?;
            Ok(Vec::new())
        }
        _ => Ok(Vec::new()),
    }
}

pub async fn edit(ctx: &mut Context<'_>, asked: &TournamentEdit) -> Result<Vec<Post>> {
    let fits = |it: &Listed| if needs_open(asked) { it.state == TournamentPhase::Open } else { it.is_live() };
    let before = find_own(ctx, asked.id, &fits, |id| TournamentEdit { id, ..asked.clone() }.into()).await?;
    if !before.is_live() {
        return Err(wrong_state(ctx, &before).into());
    } else if before.state == TournamentPhase::Running && needs_open(asked) {
        return Err(say!(ctx.locale, "tournament-edit-begun", name = before.title()).into());
    } else if let Some(field) = asked.ask {
        return Ok(ctx.answer(panel::ask(ctx.locale, &before, field)));
    } else if *asked == (TournamentEdit { id: asked.id, ..TournamentEdit::default() }) {
        return Ok(ctx.answer(panel::message(ctx, &before, Text::default())));
    }

    let mut after = before.clone();
    after.terms = options::game_terms(ctx, Some(&before.terms), &asked.options)?;
    options::apply(ctx, &mut after, asked.name.as_deref(), &asked.options)?;
    if let Some(delay) = asked.postpone {
        postpone(ctx, &mut after, delay)?;
    }
    queries::save(&mut ctx.tx, &after).await?;
    lifecycle::note_change(&mut ctx.tx, &after).await?;
    let mut next_week = Vec::new();
    if after.state == TournamentPhase::Running && asked.options.repeat.is_some() {
        next_week = follow_repeat(ctx, &mut after).await?;
    } else if (after.starts_at, after.has_check_in()) != (before.starts_at, before.has_check_in()) {
        schedule::queue(&mut ctx.tx, &after, ctx.now).await?;
    }
    let editor = ctx.me.user.clone();
    let told = announce(ctx, &after, |locale| notices::changes(locale, &editor, &before, &after)).await?;
    Ok([told, next_week].concat())
}
