//! What lessons and puzzles share: storing an exercise together with the message that shows it.

use saisho_rules::{Game, Move};

use crate::chat::{Message, Post};
use crate::domain::{Exercise, Task};

use crate::service::call::{Call, Result};
use crate::text::{Text, say};
use crate::view;

/// Opens an exercise for the caller, in place of any that they had open here.
pub async fn open(call: &mut Call<'_>, task: Task, game: Game) -> Result<Exercise> {
    Ok(call.tx.open_exercise(call.me.id, call.here.id, (task, game), call.now).await?)
}

/// Stores the exercise, and the choices that `message` offers in it.
pub async fn post(call: &mut Call<'_>, mut exercise: Exercise, message: Message) -> Result<Vec<Post>> {
    exercise.used_at = call.now;
    call.tx.save_exercise(&exercise, message.numbered_choices()).await?;
    Ok(call.answer(message))
}

/// Shows the exercise as it stands, under a remark. The last step of a lesson, once done, closes it.
pub async fn show(call: &mut Call<'_>, exercise: Exercise, remark: Text) -> Result<Vec<Post>> {
    let lesson = view::lesson::lesson_of(&exercise);
    // An upgrade may have shortened a lesson that a player has open.
    if matches!(exercise.task, Task::Lesson { step, .. } if step >= lesson.positions().len()) {
        return Err(say!(call.words, "exercise-closed").into());
    }
    let message = view::exercise::message(call.words, &call.me, &exercise, remark, call.now.day());
    let is_finished = match exercise.task {
        Task::Lesson { step, is_done, .. } => is_done && step + 1 == lesson.steps(),
        Task::Race => exercise.game.outcome().is_some(),
        Task::Puzzle(_) => false,
    };
    if is_finished {
        call.tx.close_exercise(exercise.id).await?;
        return Ok(call.answer(message));
    }
    post(call, exercise, message).await
}

/// The game after a move that is known to be legal.
pub fn after(game: &Game, chosen: Move) -> Game {
    let mut next = game.clone();
    if let Err(error) = next.play(chosen) {
        tracing::error!(%chosen, %error, "an exercise has an illegal move");
    }
    next
}
