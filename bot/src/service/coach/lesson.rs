//! `/learn`: a few real positions, each with one thing to do.

use saisho_rules::{Game, GameKind, Move};

use super::exercise::{after, open, show};
use super::race;
use crate::chat::{Anchor, Message, Post};
use crate::domain::{Exercise, RecordError, Task};
use crate::games::{self, Descriptor, LessonStep};
use crate::service::call::{Call, Result};
use crate::text::{Text, Words, say};
use crate::view::exercise::lesson_words;

fn step_of(call: &Call<'_>, kind: GameKind, step: usize) -> Result<&'static LessonStep> {
    Ok(Descriptor::of(kind).lesson.get(step).ok_or_else(|| say!(call.words, "exercise-closed"))?)
}

fn position_of(call: &Call<'_>, kind: GameKind, step: usize) -> Result<Game> {
    Ok(step_of(call, kind, step)?.position(kind).map_err(RecordError::from)?)
}

pub async fn start(call: &mut Call<'_>, game: Option<GameKind>) -> Result<Vec<Post>> {
    let position = position_of(call, call.game_or_usual(game), 0)?;
    let exercise = open(call, Task::Lesson { step: 0, is_done: false }, position).await?;
    // A lesson is some twenty messages, so where others would have to read them it goes into a thread.
    let mut posts = Vec::new();
    if call.request.is_overheard()
        && let Some(asked) = call.anchor.clone()
    {
        let thread = asked.thread.clone().unwrap_or_else(|| asked.message.clone());
        call.tx.set_exercise_thread(exercise.id, &thread).await?;
        call.anchor = Some(Anchor { thread: Some(thread), ..asked.clone() });
        if asked.thread.is_none() {
            posts =
                call.answer(Message { anchor: Some(asked), ..Message::private(say!(call.words, "lesson-in-thread")) });
        }
    }
    posts.extend(show(call, exercise, Text::default()).await?);
    Ok(posts)
}

/// The task again, for the steps on the way to a move, which take the place of the message that set it.
pub fn reminder(words: Words, exercise: &Exercise) -> Text {
    let kind = exercise.game.kind();
    match exercise.task {
        Task::Lesson { step, .. } if step < Descriptor::of(kind).lesson.len() => lesson_words(words, kind, step, ""),
        _ => Text::default(),
    }
}

pub async fn answer(call: &mut Call<'_>, mut exercise: Exercise, step: usize, chosen: Move) -> Result<Vec<Post>> {
    let (words, kind) = (call.words, exercise.game.kind());
    if !step_of(call, kind, step)?.accepts(chosen) {
        let effect = games::narrator(words, &exercise.game).effect(chosen);
        let remark = say!(words, "lesson-wrong", effect = effect, reason = lesson_words(words, kind, step, ".wrong"));
        return show(call, exercise, remark).await;
    }
    exercise.advance(after(&exercise.game, chosen), Task::Lesson { step, is_done: true });
    show(call, exercise, Text::default()).await
}

/// Plays a right move for the learner.
pub async fn reveal(call: &mut Call<'_>, exercise: Exercise, step: usize) -> Result<Vec<Post>> {
    let task = step_of(call, exercise.game.kind(), step)?;
    let right = exercise.game.legal_moves().into_iter().find(|chosen| task.accepts(*chosen));
    answer(call, exercise, step, right.ok_or_else(|| say!(call.words, "exercise-closed"))?).await
}

pub async fn go_to(call: &mut Call<'_>, mut exercise: Exercise, step: usize) -> Result<Vec<Post>> {
    let descriptor = Descriptor::of(exercise.game.kind());
    if descriptor.has_races && step == descriptor.lesson.len() {
        return race::start(call, exercise).await;
    }
    exercise.advance(position_of(call, exercise.game.kind(), step)?, Task::Lesson { step, is_done: false });
    show(call, exercise, Text::default()).await
}
