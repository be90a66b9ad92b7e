//! `/replay`, `/export` and `/cube`.

use saisho_rules::cube::Cube;
use saisho_rules::{Game, Setup};

use crate::chat::{Message, Post};
use crate::command::{self, ExportFormat};
use crate::domain::CubeChoice;
use crate::games::{self, Descriptor, Options};
use crate::service::call::{Call, Result};
use crate::text::say;
use crate::view;

pub async fn replay(call: &mut Call<'_>, options: &command::Replay) -> Result<Vec<Post>> {
    let contest = call.game_to_share(options.id).await?;
    Ok(call.answer(match options.page {
        Some(page) => view::replay::position(call.words, &contest, &call.me, page - 1)
            .ok_or_else(|| say!(call.words, "apology"))?,
        None if call.is_at_hand(&contest) && call.may_tell_all_of(&contest) => {
            view::replay::animation(call.public_words(), &contest, &call.me)
        }
        None => Message { private: true, ..view::replay::animation(call.words, &contest, &call.me) },
    }))
}

pub async fn export(call: &mut Call<'_>, options: &command::Export) -> Result<Vec<Post>> {
    let (words, contest) = (call.words, call.game_to_share(options.id).await?);
    let times = call.tx.turn_times(contest.id).await?;
    let message = view::share::export(words, &contest, options.format.unwrap_or(ExportFormat::Text), times);
    Ok(call
        .answer(message.ok_or_else(|| say!(words, "export-no-kif", game = games::name(words, contest.game.kind())))?))
}

/// The setup whose cube the command means: a game's, or one with the cube that is typed or is usual here.
async fn setup_to_print(call: &mut Call<'_>, options: &command::PaperCube) -> Result<Setup> {
    if options.id.is_some() {
        return Ok(call.game_to_share(options.id).await?.game.setup().clone());
    }
    let usual = games::game_taking(Options { cube: true, ..Options::default() }, call.game_or_usual(None));
    let mut setup = Setup::new(options.game.unwrap_or(usual));
    if Descriptor::of(setup.kind).options.cube {
        setup.cube = match call.cube_choice(options.cube.as_ref())?.or(call.community.cube) {
            None => Some(Cube::CLASSIC),
            Some(CubeChoice::Fixed(cube)) => Some(cube),
            Some(CubeChoice::Race) => call.service.deal_opening(&[]).map(|opening| opening.cube),
            Some(CubeChoice::Shuffled) => call.deal_cube(&setup)?,
        };
        Game::new(&setup).map_err(|error| games::explain_setup(call.words, &error))?;
    }
    Ok(setup)
}

pub async fn paper_cube(call: &mut Call<'_>, options: &command::PaperCube) -> Result<Vec<Post>> {
    let (words, setup) = (call.words, setup_to_print(call, options).await?);
    let cube = setup.cube.ok_or_else(|| say!(words, "paper-cube-none", game = games::name(words, setup.kind)))?;
    Ok(call.answer(view::share::paper_cube(words, setup.kind, cube)))
}
