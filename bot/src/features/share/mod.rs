//! `/replay`, `/export` and `/cube`.

mod files;
mod replay_view;
#[cfg(test)]
mod tests;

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
            replay_view::position(ctx.locale, &hosted, &ctx.me, page - 1).ok_or_else(|| say!(ctx.locale, "apology"))?
        }
        None if ctx.is_at_hand(&hosted) && ctx.may_tell_all_of(&hosted) => {
            replay_view::animation(ctx.public_locale(), &hosted, &ctx.me)
        }
        None => replay_view::animation(ctx.locale, &hosted, &ctx.me).private_if(true),
    }))
}

pub async fn export(ctx: &mut Context<'_>, options: &command::Export) -> Result<Vec<Post>> {
    let (locale, hosted) = (ctx.locale, ctx.game_to_share(options.id).await?);
    let row = query!("SELECT created_at, started_at, turn_times FROM games WHERE id = ?", hosted.id)
        .fetch_one(ctx.tx.conn())
        .await?;
    let times =
        (row.started_at.map_or(row.created_at, Timestamp), seconds_for_each_move(&row.turn_times.unwrap_or_default()));
    let message = files::export(locale, &hosted, options.format.unwrap_or(ExportFormat::Text), times);
    Ok(ctx
        .answer(message.ok_or_else(|| say!(locale, "export-no-kif", game = games::name(locale, hosted.game.kind())))?))
}

/// The setup whose cube the command means: a game's, or one with the cube that is typed or is usual here.
async fn setup_to_print(ctx: &mut Context<'_>, options: &command::PaperCube) -> Result<Setup> {
    if options.id.is_some() {
        return Ok(ctx.game_to_share(options.id).await?.game.setup().clone());
    }
    let usual = games::game_taking(Options { cube: true, ..Options::default() }, ctx.game_or_usual(None));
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
    let (locale, setup) = (ctx.locale, setup_to_print(ctx, options).await?);
    let cube = setup.cube.ok_or_else(|| say!(locale, "paper-cube-none", game = games::name(locale, setup.kind)))?;
    Ok(ctx.answer(files::paper_cube(locale, setup.kind, cube)))
}

/// Reads the column `turn_times`. Moves that came with another, as planned ones do, took no time.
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
