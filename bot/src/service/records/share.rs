//! `/replay`, `/export` and `/cube`.

use saisho_rules::cube::Cube;
use saisho_rules::{Game, Setup};

use crate::chat::{Message, Post};
use crate::command::{self, ExportFormat};
use crate::domain::CubeChoice;
use crate::games::{self, Descriptor, Options};
use crate::service::context::{Context, Result};
use crate::text::say;
use crate::view;

pub async fn replay(ctx: &mut Context<'_>, options: &command::Replay) -> Result<Vec<Post>> {
    let hosted = ctx.game_to_share(options.id).await?;
    Ok(ctx.answer(match options.page {
        Some(page) => {
            view::replay::position(ctx.locale, &hosted, &ctx.me, page - 1).ok_or_else(|| say!(ctx.locale, "apology"))?
        }
        None if ctx.is_at_hand(&hosted) && ctx.may_tell_all_of(&hosted) => {
            view::replay::animation(ctx.public_locale(), &hosted, &ctx.me)
        }
        None => Message { private: true, ..view::replay::animation(ctx.locale, &hosted, &ctx.me) },
    }))
}

pub async fn export(ctx: &mut Context<'_>, options: &command::Export) -> Result<Vec<Post>> {
    let (locale, hosted) = (ctx.locale, ctx.game_to_share(options.id).await?);
    let times = ctx.tx.turn_times(hosted.id).await?;
    let message = view::share::export(locale, &hosted, options.format.unwrap_or(ExportFormat::Text), times);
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
    Ok(ctx.answer(view::share::paper_cube(locale, setup.kind, cube)))
}
