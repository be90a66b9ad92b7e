//! Works out which tournament a command means.

use super::model::Tournament;
use super::queries::{self, Listed};
use super::view::list;
use crate::command::Command;
use crate::domain::{Named, TournamentId};
use crate::play::{Context, Result};
use crate::text::{Text, say};

/// More than this are not offered as buttons; an `id` still reaches them.
const MOST_OFFERED: usize = 5;

/// Those that can be seen from here: open and running ones first, and then the latest.
pub async fn visible(ctx: &mut Context<'_>) -> Result<Vec<Listed>> {
    let viewer = ctx.viewer();
    Ok(queries::list_visible(&mut ctx.tx, &viewer, ctx.me.id).await?)
}

/// A button that only shows a tournament may be under a board, and so have a game's mark.
async fn by_id(ctx: &mut Context<'_>, id: TournamentId) -> Result<Tournament> {
    let viewer = ctx.viewer();
    let found = queries::load_visible(&mut ctx.tx, &viewer, id).await?;
    let found = found.filter(|found| ctx.tx.is_read_only() || !ctx.is_stale(found.mark));
    Ok(found.ok_or_else(|| say!(ctx.locale, "no-such-tournament", id = id))?)
}

/// The one with this `id`. Without one, that which passes the first of the `tests` that any passes, or else the
/// latest. If several pass it asks which, with the command that `naming` makes on a button for each.
pub async fn find(
    ctx: &mut Context<'_>,
    id: Option<TournamentId>,
    tests: &[&(dyn Fn(&Listed) -> bool + Sync)],
    naming: impl Fn(Option<TournamentId>) -> Command,
) -> Result<Tournament> {
    if let Some(id) = id {
        return by_id(ctx, id).await;
    }
    let listed = visible(ctx).await?;
    let fitting = tests
        .iter()
        .map(|test| listed.iter().filter(|it| test(it)).collect::<Vec<_>>())
        .find(|found| !found.is_empty());
    let mut fitting = fitting.unwrap_or_else(|| listed.iter().take(1).collect());
    if fitting.iter().any(|it| it.place == ctx.here.id) {
        fitting.retain(|it| it.place == ctx.here.id);
    }
    let mut found = Vec::new();
    for listed in fitting.into_iter().take(MOST_OFFERED) {
        found.extend(queries::load(&mut ctx.tx, listed.id).await?);
    }
    if found.len() > 1 {
        return Err(list::which(ctx.locale, &found, naming).into());
    }
    Ok(found.pop().ok_or_else(|| say!(ctx.locale, "no-tournament"))?)
}

/// Says why a tournament in its present state cannot do what was asked.
pub fn wrong_state(ctx: &Context<'_>, tournament: &Tournament) -> Text {
    say!(ctx.locale, "tournament-wrong-state", name = Text::quote(&tournament.name), state = tournament.state.name())
}
