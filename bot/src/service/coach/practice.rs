//! Tells a command meant for an exercise from one meant for a game, and hands it to the lesson or the puzzle.

use saisho_rules::{Game, MoveError};

use super::exercise::{post, show};
use super::{lesson, puzzle, race};
use crate::chat::Post;
use crate::command::{Command, Subject};
use crate::domain::{Exercise, HostedGame, Task};
use crate::games;
use crate::service::context::{Context, Result};
use crate::text::{Text, say};
use crate::view::controls::Target;
use crate::view::picture::Scene;
use crate::view::{controls, questions};

/// The caller's exercise, if that is what a command is about. In doubt it asks: a move meant for an exercise
/// must never land in a real game.
pub async fn meant_by(ctx: &mut Context<'_>, command: &Command) -> Result<Option<Exercise>> {
    if matches!(command.subject(), Some(Subject::Game(_))) || !command.may_be_about_exercise() {
        return Ok(None);
    }
    let (locale, me) = (ctx.locale, ctx.me.id);
    let open = ctx.tx.exercise(me, ctx.here.id).await?;
    if let Some(id) = command.exercise_id() {
        return Ok(Some(open.filter(|open| open.id == id).ok_or_else(|| say!(locale, "exercise-closed"))?));
    }
    let Some(exercise) = open else { return Ok(None) };
    let mut games = ctx.my_games_here().await?;
    games.retain(HostedGame::is_running);
    // In a direct message, a game that is played elsewhere cannot be meant in the middle of an exercise.
    games.retain(|hosted| hosted.is_played_in(ctx.here.id) || hosted.waits_for(me) && !exercise.was_just_used(ctx.now));
    if games.is_empty() || matches!(command, Command::Solution(_) | Command::Next(_)) {
        return Ok(Some(exercise));
    }
    let typed = command.typed_move();
    let can_read = |game: &Game| typed.as_ref().is_none_or(|typed| game.read_move(typed) != Err(MoveError::Unreadable));
    if !can_read(&exercise.game) && games.iter().any(|hosted| can_read(&hosted.game)) {
        return Ok(None);
    }
    let was_just_used = exercise.was_just_used(ctx.now);
    games.retain(|hosted| hosted.waits_for(me));
    if games.is_empty() {
        return Ok(was_just_used.then_some(exercise));
    }
    // The player has gone back to a game if it changed after the exercise did. But a human opponent may have moved
    // while they were practising, so then the exercise must also have been left for a while.
    let has_gone_back_to =
        |hosted: &HostedGame| hosted.changed_at > exercise.used_at && (hosted.is_against_computer() || !was_just_used);
    match games.iter().all(has_gone_back_to) {
        true => Ok(None),
        false => Err(questions::exercise_or_game(locale, me, command, &exercise, &games).into()),
    }
}

pub async fn act(ctx: &mut Context<'_>, command: &Command, exercise: Exercise) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    if let Some(anchor) = ctx.anchor.as_mut().filter(|anchor| anchor.thread.is_none()) {
        anchor.thread = ctx.tx.exercise_thread(exercise.id).await?;
    }
    if ctx.is_stale(exercise.revision) {
        return show(ctx, exercise, say!(locale, "exercise-moved-on")).await;
    }
    match (command, exercise.task.clone()) {
        (Command::Next(_), Task::Lesson { step, is_done: true, .. }) => lesson::go_to(ctx, exercise, step + 1).await,
        (Command::Next(_), _) | (_, Task::Lesson { is_done: true, .. }) => show(ctx, exercise, Text::default()).await,
        (Command::Solution(_), Task::Puzzle(attempt)) => puzzle::reveal(ctx, exercise.id, &attempt).await,
        (Command::Solution(_), Task::Lesson { step, .. }) => lesson::reveal(ctx, exercise, step).await,
        (Command::Solution(_), Task::Race) => race::answer(ctx, exercise, None).await,
        (Command::Pick(pick), _) => {
            let scene = Scene::of_exercise(&exercise, &ctx.me);
            let step = controls::next_step(locale, Target::exercise(&exercise), scene, pick.path());
            let mut message = step.ok_or_else(|| say!(locale, "no-such-step"))?;
            message.picture = message.picture.filter(|_| !ctx.request.capabilities.prefers_few_messages);
            message.text = Text::lines([lesson::reminder(locale, &exercise), message.text]);
            post(ctx, exercise, message).await
        }
        _ => try_move(ctx, exercise, &command.typed_move().unwrap_or_default()).await,
    }
}

async fn try_move(ctx: &mut Context<'_>, exercise: Exercise, typed: &str) -> Result<Vec<Post>> {
    match (exercise.game.read_move(typed), exercise.task.clone()) {
        (Ok(chosen), Task::Puzzle(attempt)) => puzzle::answer(ctx, exercise, attempt, chosen).await,
        (Ok(chosen), Task::Lesson { step, .. }) => lesson::answer(ctx, exercise, step, chosen).await,
        (Ok(chosen), Task::Race) => race::answer(ctx, exercise, Some(chosen)).await,
        (Err(error @ MoveError::Ambiguous(_)), _) => {
            let question =
                controls::refused_move(ctx.locale, Target::exercise(&exercise), &exercise.game, typed, &error);
            post(ctx, exercise, question).await
        }
        (Err(error), _) => {
            let reason = games::narrator(ctx.locale, &exercise.game).explain(typed, &error);
            show(ctx, exercise, reason).await
        }
    }
}
