//! `/hint`.

use std::time::Duration;

use sqlx::query;

use super::{exercise, view};
use crate::chat::Post;
use crate::command::Command;
use crate::domain::Record;
use crate::play::fair_help::expect_no_help;
use crate::play::moves::game_to_move_in;
use crate::play::view::audience::Audience;
use crate::play::{Context, Effort, Result};
use crate::text::say;

const THINKING_TIME: Duration = Duration::from_millis(600);

pub async fn give(ctx: &mut Context<'_>, command: &Command) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    let exercise = exercise::find(&mut ctx.tx, ctx.me.id, ctx.here.id).await?;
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

    let adviser = ctx.service.adviser.clone();
    let found = ctx.engine.hint.ask(Record::of(&game), Effort::Search, move || adviser.hint(&game, THINKING_TIME))?;
    let (best, prospect) = found.ok_or_else(|| say!(locale, "game-over", id = id))?;

    let note = query! {
        "UPDATE seats SET took_hint = 1, hint_revision = ?1
         WHERE game_id = ?2 AND side = ?3 AND hint_revision IS NOT ?1",
        hosted.revision, id, hosted.game.turn().name()
    };
    let is_first_in_position = ctx.tx.changes_any(note).await?;

    let must_tell = !hosted.is_against_computer();
    let mut posts = ctx.answer(view::hint::message(locale, &hosted, &ctx.me, best, prospect.into(), must_tell));
    if must_tell && is_first_in_position {
        let opponent = Audience::at_seat(&hosted, hosted.game.turn().opponent());
        // It is posted as about no game, so that no later board drops it.
        posts.push(Post::new(opponent.place.clone(), view::hint::taken(&opponent)));
    }
    Ok(posts)
}
