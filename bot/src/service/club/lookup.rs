//! Works out which tournament a command means.

use crate::command::Command;
use crate::domain::{Named, Tournament, TournamentId};
use crate::service::context::{Context, Result};
use crate::store::Listed;
use crate::text::{Text, say};
use crate::view::club::list;

/// More than this are not offered as buttons; an `id` still reaches them.
const MOST_OFFERED: usize = 5;

/// Those that can be seen from here: open and running ones first, and then the latest.
pub async fn visible(ctx: &mut Context<'_>) -> Result<Vec<Listed>> {
    Ok(ctx.tx.visible_tournaments(&ctx.viewer(), ctx.me.id).await?)
}

/// A button that only shows a tournament may be under a board, and so have a game's mark.
async fn by_id(ctx: &mut Context<'_>, id: TournamentId) -> Result<Tournament> {
    let found = ctx.tx.visible_tournament(&ctx.viewer(), id).await?;
    let found = found.filter(|found| ctx.tx.reads_only() || !ctx.is_stale(found.mark));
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
    if fitting.iter().any(|it| it.place.id == ctx.here.id) {
        fitting.retain(|it| it.place.id == ctx.here.id);
    }
    let mut found = Vec::new();
    for listed in fitting.into_iter().take(MOST_OFFERED) {
        found.extend(ctx.tx.tournament(listed.id).await?);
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
