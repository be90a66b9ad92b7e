//! Taking a studied position to the channel: as a picture, or as the start of a game.

use saisho_engine::Level;
use saisho_rules::Game;

use super::advice;
use super::model::Study;
use super::view::{self, Shown};
use crate::chat::Post;
use crate::command::{self, GameOptions};
use crate::domain::{Deal, HostedGame, USUAL_LEVEL};
use crate::games::Descriptor;
use crate::play::terms::Terms;
use crate::play::{Context, Result, challenge};
use crate::text::say;

pub fn post(ctx: &Context<'_>, study: &Study, hosted: Option<&HostedGame>) -> Result<Vec<Post>> {
    let shown = Shown::new(ctx.public_locale(), study, hosted, &ctx.me, ctx.capabilities())?;
    Ok(ctx.answer(view::posted(&shown)))
}

fn playable(ctx: &Context<'_>, study: &Study) -> Result<Game> {
    match study.tree.game_at(study.node)? {
        game if game.outcome().is_some() => Err(say!(ctx.locale, "study-over").into()),
        game if game.setup().problem => Err(say!(ctx.locale, "study-one-king").into()),
        game => Ok(game),
    }
}

pub fn ask_for_opponent(ctx: &Context<'_>, study: &Study, hosted: Option<&HostedGame>) -> Result<Vec<Post>> {
    playable(ctx, study)?;
    let shown = Shown::new(ctx.locale, study, hosted, &ctx.me, ctx.capabilities())?;
    Ok(ctx.answer(view::against_whom(&shown, !ctx.is_direct())))
}

pub async fn challenge(ctx: &mut Context<'_>, study: &Study, is_against_computer: bool) -> Result<Vec<Post>> {
    let game = playable(ctx, study)?;
    if is_against_computer {
        advice::expect_no_unfair_help(ctx, study, (&game, 0), !ctx.is_direct()).await?;
    }
    let asked = command::Challenge {
        game: Some(game.kind()),
        level: Level::new(USUAL_LEVEL).filter(|_| is_against_computer),
        options: GameOptions { rated: Some(false), ..Default::default() },
        ..Default::default()
    };
    let (mut setup, mut opening) = (game.setup().clone(), game.moves().to_vec());
    if Descriptor::of(game.kind()).options.sfen && !opening.is_empty() {
        (setup.sfen, opening) = (Some(game.position()), Vec::new());
    }
    let side = Some(view::seat(study, &game));
    let terms = Terms { setup, opening, deal: Deal::Chosen, side, ..Terms::asked_by(ctx, &asked)? };
    challenge::offer(ctx, &asked, terms).await
}
