//! What lessons and puzzles share: showing an exercise as it stands.

use saisho_rules::{Game, Move};

use super::view;
use crate::chat::{MessageKind, Post};
use crate::features::exercise::{self, Assignment, Exercise};
use crate::play::{Context, Result};
use crate::text::{Text, say};

/// Shows the exercise as it stands, under a remark. Closes it if that finishes a lesson.
pub async fn show(ctx: &mut Context<'_>, exercise: Exercise, remark: Text) -> Result<Vec<Post>> {
    let lesson = exercise.lesson();
    // An upgrade may have shortened a lesson that a player has open.
    if matches!(exercise.task, Assignment::Lesson { step, .. } if step >= lesson.positions().len()) {
        return Err(say!(ctx.locale, "exercise-closed").into());
    }
    let mut message = view::message(ctx, &exercise, remark);
    if matches!(exercise.task, Assignment::Lesson { .. } | Assignment::Race) {
        message.kind = MessageKind::Lesson;
    }
    let is_finished = match exercise.task {
        Assignment::Lesson { step, is_done, .. } => is_done && step + 1 == lesson.steps(),
        Assignment::Race => exercise.game.outcome().is_some(),
        Assignment::Puzzle(_) | Assignment::Daily(_) => false,
    };
    if is_finished {
        exercise::close(&mut ctx.tx, exercise.id).await?;
        return Ok(ctx.answer(message));
    }
    exercise::post(ctx, exercise, message).await
}

/// The game after a move that is known to be legal.
pub fn after(game: &Game, chosen: Move) -> Game {
    let mut next = game.clone();
    if let Err(error) = next.play(chosen) {
        tracing::error!(%chosen, %error, "an exercise has an illegal move");
    }
    next
}
