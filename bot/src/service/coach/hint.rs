//! `/hint`.

use std::time::Duration;

use crate::chat::Post;
use crate::command::Command;
use crate::service::context::{Context, Result};
use crate::service::engine_threads::Effort;
use crate::service::play::fair_help::expect_no_help;
use crate::service::play::moves::game_to_move_in;
use crate::text::say;
use crate::view;
use crate::view::audience::Audience;

const THINKING_TIME: Duration = Duration::from_millis(600);

pub async fn give(ctx: &mut Context<'_>, command: &Command) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    let exercise = ctx.tx.exercise(ctx.me.id, ctx.here.id).await?;
    if exercise.is_some_and(|exercise| exercise.was_just_used(ctx.now)) && command.game_id().is_none() {
        return Err(say!(locale, "hint-in-exercise").into());
    }
    let hosted = game_to_move_in(ctx, command, |_| true).await?;
    let (id, game) = (hosted.id, hosted.game.clone());
    if hosted.event.is_some() {
        return Err(say!(locale, "hint-in-event", id = id).into());
    }
    if hosted.is_rated() {
        return Err(say!(locale, "hint-rated", id = id).into());
    }
    if game.is_fogged() {
        return Err(say!(locale, "hint-in-fog", id = id).into());
    }
    expect_no_help(ctx, &game, 0, Some(&hosted)).await?;
    let key = format!("hint {id} {}", hosted.revision);
    let adviser = ctx.service.adviser.clone();
    let found = ctx.ask_engine(key.clone(), Effort::Search, move || adviser.hint(&game, THINKING_TIME))?;
    let (best, prospect) = found.ok_or_else(|| say!(locale, "game-over", id = id))?;

    ctx.tx.note_hint(id, hosted.game.turn()).await?;

    let must_tell = !hosted.is_against_computer();
    let mut posts = ctx.answer(view::hint::message(locale, &hosted, &ctx.me, best, prospect.into(), must_tell));
    // Once for each position, however often the hint is read.
    if must_tell && ctx.tx.claim_request(ctx.here.address.network, &key, ctx.now).await? {
        let opponent = Audience::at_seat(&hosted, hosted.game.turn().opponent());
        // It is posted as about no game, so that no later board drops it.
        posts.push(Post::new(opponent.place.clone(), view::hint::taken(&opponent)));
    }
    Ok(posts)
}
