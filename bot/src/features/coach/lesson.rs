//! `/learn`: a few real positions, each with one thing to do.

use saisho_rules::{Game, Move};
use sqlx::query;

use super::exercise::{Assignment, Exercise, open};
use super::presenting::after;
use super::presenting::show;
use super::race;
use super::view::lesson::{lesson_of, lesson_words};
use crate::chat::{Anchor, Message, Post};
use crate::command;
use crate::domain::RecordError;
use crate::games::{self, Descriptor, Lesson, LessonStep};
use crate::play::{Context, Result};
use crate::text::{Locale, Text, say};

fn step_of(ctx: &Context<'_>, lesson: Lesson, step: usize) -> Result<&'static LessonStep> {
    Ok(lesson.positions().get(step).ok_or_else(|| say!(ctx.locale, "exercise-closed"))?)
}

fn position_of(ctx: &Context<'_>, lesson: Lesson, step: usize) -> Result<Game> {
    Ok(step_of(ctx, lesson, step)?.position(lesson.kind).map_err(RecordError::from)?)
}

pub async fn start(ctx: &mut Context<'_>, options: &command::Learn) -> Result<Vec<Post>> {
    let kind = ctx.game_or_usual(options.game);
    let is_race = Descriptor::of(kind).has_races() && options.classic != Some(true);
    let position = position_of(ctx, Lesson { kind, is_race }, 0)?;
    let exercise = open(ctx, Assignment::Lesson { step: 0, is_done: false, is_race }, position).await?;
    // A lesson is some twenty messages, so where others would have to read them it goes into a thread.
    let mut posts = Vec::new();
    if ctx.request.is_overheard()
        && let Some(asked) = ctx.anchor.clone()
    {
        let thread = asked.thread.clone().unwrap_or_else(|| asked.message.clone());
        ctx.tx.execute(query!("UPDATE exercises SET thread = ? WHERE id = ?", thread, exercise.id)).await?;
        ctx.anchor = Some(Anchor { thread: Some(thread), ..asked.clone() });
        if asked.thread.is_none() {
            posts = ctx.answer(Message::private(say!(ctx.locale, "lesson-in-thread")).answering(Some(asked)));
        }
    }
    posts.extend(show(ctx, exercise, Text::default()).await?);
    Ok(posts)
}

/// The task again, for the steps on the way to a move, which take the place of the message that set it.
pub fn reminder(locale: Locale, exercise: &Exercise) -> Text {
    let lesson = lesson_of(exercise);
    match exercise.task {
        Assignment::Lesson { step, .. } if step < lesson.positions().len() => lesson_words(locale, lesson, step, ""),
        _ => Text::default(),
    }
}

pub async fn answer(ctx: &mut Context<'_>, mut exercise: Exercise, step: usize, chosen: Move) -> Result<Vec<Post>> {
    let (locale, lesson) = (ctx.locale, lesson_of(&exercise));
    if !step_of(ctx, lesson, step)?.accepts(chosen) {
        let effect = games::previewing_narrator(locale, &exercise.game, exercise.preview()).effect(chosen);
        let remark =
            say!(locale, "lesson-wrong", effect = effect, reason = lesson_words(locale, lesson, step, ".wrong"));
        return show(ctx, exercise, remark).await;
    }
    let mut game = after(&exercise.game, chosen);
    if lesson.is_race {
        saisho_rules::race::play_forced_moves(&mut game);
    }
    exercise.advance(game, Assignment::Lesson { step, is_done: true, is_race: lesson.is_race });
    show(ctx, exercise, Text::default()).await
}

/// Plays a right move for the learner.
pub async fn reveal(ctx: &mut Context<'_>, exercise: Exercise, step: usize) -> Result<Vec<Post>> {
    let task = step_of(ctx, lesson_of(&exercise), step)?;
    let right = exercise.game.legal_moves().into_iter().find(|chosen| task.accepts(*chosen));
    answer(ctx, exercise, step, right.ok_or_else(|| say!(ctx.locale, "exercise-closed"))?).await
}

pub async fn go_to(ctx: &mut Context<'_>, mut exercise: Exercise, step: usize) -> Result<Vec<Post>> {
    let lesson = lesson_of(&exercise);
    if Descriptor::of(lesson.kind).has_races() && step == lesson.positions().len() {
        return race::start(ctx, exercise).await;
    }
    exercise
        .advance(position_of(ctx, lesson, step)?, Assignment::Lesson { step, is_done: false, is_race: lesson.is_race });
    show(ctx, exercise, Text::default()).await
}
