//! `/learn`: a few real positions, each with one thing to do.

use saisho_rules::{Game, Move};

use super::exercise::{after, open, show};
use super::race;
use crate::chat::{Anchor, Message, Post};
use crate::command;
use crate::domain::{Exercise, RecordError, Task};
use crate::games::{self, Descriptor, Lesson, LessonStep, Preview};
use crate::service::call::{Call, Result};
use crate::text::{Text, Words, say};
use crate::view::lesson::{lesson_of, lesson_words};

fn step_of(call: &Call<'_>, lesson: Lesson, step: usize) -> Result<&'static LessonStep> {
    Ok(lesson.positions().get(step).ok_or_else(|| say!(call.words, "exercise-closed"))?)
}

fn position_of(call: &Call<'_>, lesson: Lesson, step: usize) -> Result<Game> {
    Ok(step_of(call, lesson, step)?.position(lesson.kind).map_err(RecordError::from)?)
}

pub async fn start(call: &mut Call<'_>, options: &command::Learn) -> Result<Vec<Post>> {
    let kind = call.game_or_usual(options.game);
    let is_race = Descriptor::of(kind).has_races && options.classic != Some(true);
    let position = position_of(call, Lesson { kind, is_race }, 0)?;
    let exercise = open(call, Task::Lesson { step: 0, is_done: false, is_race }, position).await?;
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
    let lesson = lesson_of(exercise);
    match exercise.task {
        Task::Lesson { step, .. } if step < lesson.positions().len() => lesson_words(words, lesson, step, ""),
        _ => Text::default(),
    }
}

pub async fn answer(call: &mut Call<'_>, mut exercise: Exercise, step: usize, chosen: Move) -> Result<Vec<Post>> {
    let (words, lesson) = (call.words, lesson_of(&exercise));
    if !step_of(call, lesson, step)?.accepts(chosen) {
        let preview = Preview::in_exercise(&exercise.task);
        let effect = games::previewing_narrator(words, &exercise.game, preview).effect(chosen);
        let remark = say!(words, "lesson-wrong", effect = effect, reason = lesson_words(words, lesson, step, ".wrong"));
        return show(call, exercise, remark).await;
    }
    let mut game = after(&exercise.game, chosen);
    if lesson.is_race {
        saisho_rules::race::play_forced_moves(&mut game);
    }
    exercise.advance(game, Task::Lesson { step, is_done: true, is_race: lesson.is_race });
    show(call, exercise, Text::default()).await
}

/// Plays a right move for the learner.
pub async fn reveal(call: &mut Call<'_>, exercise: Exercise, step: usize) -> Result<Vec<Post>> {
    let task = step_of(call, lesson_of(&exercise), step)?;
    let right = exercise.game.legal_moves().into_iter().find(|chosen| task.accepts(*chosen));
    answer(call, exercise, step, right.ok_or_else(|| say!(call.words, "exercise-closed"))?).await
}

pub async fn go_to(call: &mut Call<'_>, mut exercise: Exercise, step: usize) -> Result<Vec<Post>> {
    let lesson = lesson_of(&exercise);
    if Descriptor::of(lesson.kind).has_races && step == lesson.positions().len() {
        return race::start(call, exercise).await;
    }
    exercise.advance(position_of(call, lesson, step)?, Task::Lesson { step, is_done: false, is_race: lesson.is_race });
    show(call, exercise, Text::default()).await
}
