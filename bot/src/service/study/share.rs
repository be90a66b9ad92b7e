//! Taking a studied position to the channel: as a picture, or as the start of a game.

use saisho_engine::Level;
use saisho_rules::Game;

use super::advice;
use crate::chat::Post;
use crate::command;
use crate::domain::{Contest, Deal, Study, USUAL_LEVEL};
use crate::games::Descriptor;
use crate::service::call::{Call, Result};
use crate::service::play::challenge;
use crate::service::play::terms::Terms;
use crate::text::say;
use crate::view::study::{self, Shown};

pub fn post(call: &Call<'_>, study: &Study, contest: Option<&Contest>) -> Result<Vec<Post>> {
    let shown = Shown::new(call.public_words(), study, contest, &call.me, call.request.capabilities)?;
    Ok(call.answer(study::posted(&shown)))
}

fn playable(call: &Call<'_>, study: &Study) -> Result<Game> {
    match study.tree.game_at(study.node)? {
        game if game.outcome().is_some() => Err(say!(call.words, "study-over").into()),
        game if game.setup().problem => Err(say!(call.words, "study-one-king").into()),
        game => Ok(game),
    }
}

pub fn ask_for_opponent(call: &Call<'_>, study: &Study, contest: Option<&Contest>) -> Result<Vec<Post>> {
    playable(call, study)?;
    let shown = Shown::new(call.words, study, contest, &call.me, call.request.capabilities)?;
    Ok(call.answer(study::against_whom(&shown, !call.request.is_direct)))
}

pub async fn challenge(call: &mut Call<'_>, study: &Study, is_against_computer: bool) -> Result<Vec<Post>> {
    let game = playable(call, study)?;
    if is_against_computer {
        advice::expect_no_unfair_help(call, study, (&game, 0), !call.request.is_direct).await?;
    }
    let asked = command::Challenge {
        game: Some(game.kind()),
        level: Level::new(USUAL_LEVEL).filter(|_| is_against_computer),
        rated: Some(false),
        ..Default::default()
    };
    let (mut setup, mut opening) = (game.setup().clone(), game.moves().to_vec());
    if Descriptor::of(game.kind()).options.sfen && !opening.is_empty() {
        (setup.sfen, opening) = (Some(game.position()), Vec::new());
    }
    let side = Some(study::seat(study, &game));
    let terms = Terms { setup, opening, deal: Deal::Chosen, side, ..Terms::asked_by(call, &asked)? };
    challenge::offer(call, &asked, terms).await
}
