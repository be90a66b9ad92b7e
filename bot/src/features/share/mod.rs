//! `/replay`, `/export` and `/cube`.

#[cfg(test)]
mod tests;
mod view;

use saisho_rules::cube::Cube;
use saisho_rules::{Game, Setup};
use sqlx::query;

use crate::chat::Post;
use crate::command::{self, ExportFormat};
use crate::domain::{CubeChoice, Timestamp};
use crate::games::{self, Descriptor, Options};
use crate::play::{Context, Result};
use crate::text::say;

pub async fn replay(ctx: &mut Context<'_>, options: &command::Replay) -> Result<Vec<Post>> {
    let hosted = ctx.game_to_share(options.id).await?;
    Ok(ctx.answer(match options.page {
        Some(page) => {
            view::position(ctx.locale, &hosted, &ctx.me, page - 1).ok_or_else(|| say!(ctx.locale, "apology"))?
        }
        None if ctx.is_reachable_here(&hosted) && ctx.is_visible_to_all(&hosted) => {
            view::animation(ctx.public_locale(), &hosted, &ctx.me)
        }
        None => view::animation(ctx.locale, &hosted, &ctx.me).private_if(true),
    }))
}

pub async fn export(ctx: &mut Context<'_>, options: &command::Export) -> Result<Vec<Post>> {
    let hosted = ctx.game_to_share(options.id).await?;
    let row = query!("SELECT created_at, started_at, turn_times FROM games WHERE id = ?", hosted.id);
    let row = row.fetch_one(ctx.tx.conn()).await?;
    let started = row.started_at.map_or(row.created_at, Timestamp);
    let seconds = seconds_for_each_move(&row.turn_times.unwrap_or_default());
    let message = view::export(ctx.locale, &hosted, options.format.unwrap_or(ExportFormat::Text), started, seconds);
    let unsupported = || say!(ctx.locale, "export-no-kif", game = games::name(ctx.locale, hosted.game.kind()));
    Ok(ctx.answer(message.ok_or_else(unsupported)?))
}

/// The setup of the game with the given id, or else one with the typed cube or the community's default.
async fn setup_to_print(ctx: &mut Context<'_>, options: &command::PaperCube) -> Result<Setup> {
    if options.id.is_some() {
        return Ok(ctx.game_to_share(options.id).await?.game.setup().clone());
    }
    let usual = games::game_taking(Options { cube: true, ..Options::default() }, ctx.game_or_default(None));
    let mut setup = Setup::new(options.game.unwrap_or(usual));
    if Descriptor::of(setup.kind).options.cube {
        setup.cube = match ctx.cube_choice(options.cube.as_ref())?.or(ctx.community.cube) {
            None => Some(Cube::CLASSIC),
            Some(CubeChoice::Fixed(cube)) => Some(cube),
            Some(CubeChoice::Race) => ctx.service.deal_opening(&[]).map(|opening| opening.cube),
            Some(CubeChoice::Shuffled) => ctx.deal_cube(&setup)?,
        };
        Game::new(&setup).map_err(|error| games::explain_setup(ctx.locale, &error))?;
    }
    Ok(setup)
}

pub async fn paper_cube(ctx: &mut Context<'_>, options: &command::PaperCube) -> Result<Vec<Post>> {
    let Setup { kind, cube, .. } = setup_to_print(ctx, options).await?;
    let cube = cube.ok_or_else(|| say!(ctx.locale, "paper-cube-none", game = games::name(ctx.locale, kind)))?;
    Ok(ctx.answer(view::paper_cube(ctx.locale, kind, cube)))
}

/// Reads the column `turn_times`. Moves played along with another, such as planned ones, take no time.
fn seconds_for_each_move(turn_times: &str) -> Vec<u64> {
    let entries = turn_times.split_whitespace().filter_map(|entry| {
        let (moves, seconds) = entry.split_once(':')?;
        Some((moves.parse().ok()?, seconds.parse().ok()?))
    });
    let mut times = Vec::new();
    for (moves, seconds) in entries {
        times.push(seconds);
        // After a takeback there are fewer moves than before.
        times.resize(moves, 0);
    }
    times
}
