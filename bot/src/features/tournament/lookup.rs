//! Works out which tournament a command means.

use super::model::Tournament;
use super::queries::{self, Listed};
use super::view::card;
use crate::command::Command;
use crate::domain::{Named, TournamentId};
use crate::play::{Context, Result};
use crate::text::{Text, say};

/// More than this are not offered as buttons; an `id` still reaches them.
const MOST_OFFERED: usize = 5;

/// The tournaments that can be seen from here: open and running ones first, and then the latest.
pub async fn visible(ctx: &mut Context<'_>) -> Result<Vec<Listed>> {
    let viewer = ctx.viewer();
    Ok(queries::list_visible(&mut ctx.tx, &viewer, ctx.me.id).await?)
}

async fn by_id(ctx: &mut Context<'_>, id: TournamentId) -> Result<Tournament> {
    let viewer = ctx.viewer();
    let found = queries::load_visible(&mut ctx.tx, &viewer, id).await?;
    // Only a command that writes checks the mark, since a Standings button under a board carries the game's mark.
    let found = found.filter(|found| ctx.tx.is_read_only() || !ctx.is_stale(found.mark));
    Ok(found.ok_or_else(|| say!(ctx.locale, "no-such-tournament", id = id))?)
}

/// Finds the tournament with this `id`. Without an id, takes the matches of the first of `tests` that has any, or else
/// the first listed. If several match it asks which, with a button for each that runs `with_id`.
pub async fn find(
    ctx: &mut Context<'_>,
    id: Option<TournamentId>,
    tests: &[&(dyn Fn(&Listed) -> bool + Sync)],
    with_id: impl Fn(Option<TournamentId>) -> Command,
) -> Result<Tournament> {
    if let Some(id) = id {
        return by_id(ctx, id).await;
    }
    let listed = visible(ctx).await?;
    let mut matches = tests.iter().map(|test| listed.iter().filter(|it| test(it)).collect::<Vec<_>>());
    let mut fitting = matches.find(|found| !found.is_empty()).unwrap_or_else(|| listed.iter().take(1).collect());
    if fitting.iter().any(|it| it.place == ctx.here.id) {
        fitting.retain(|it| it.place == ctx.here.id);
    }
    let mut found = Vec::new();
    for listed in fitting.into_iter().take(MOST_OFFERED) {
        found.extend(queries::load(&mut ctx.tx, listed.id).await?);
    }
    if found.len() > 1 {
        return Err(card::which(ctx.locale, &found, with_id).into());
    }
    Ok(found.pop().ok_or_else(|| say!(ctx.locale, "no-tournament"))?)
}

/// Says why a tournament in its present state cannot do what was asked.
pub fn wrong_state(ctx: &Context<'_>, tournament: &Tournament) -> Text {
    say!(ctx.locale, "tournament-wrong-state", name = tournament.title(), state = tournament.state.name())
}
