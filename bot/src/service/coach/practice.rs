//! Tells a command meant for an exercise from one meant for a game, and hands it to the lesson or the puzzle.

use saisho_rules::{Game, MoveError};

use super::exercise::{post, show};
use super::{lesson, puzzle, race};
use crate::chat::Post;
use crate::command::{Command, Subject};
use crate::domain::{Contest, Exercise, Task};
use crate::games;
use crate::service::call::{Call, Result};
use crate::text::{Text, say};
use crate::view::controls::Target;
use crate::view::picture::Scene;
use crate::view::{controls, questions};

/// The caller's exercise, if that is what a command is about. In doubt it asks: a move meant for an exercise
/// must never land in a real game.
pub async fn meant_by(call: &mut Call<'_>, command: &Command) -> Result<Option<Exercise>> {
    if matches!(command.subject(), Some(Subject::Game(_))) || !command.may_be_about_exercise() {
        return Ok(None);
    }
    let (words, me) = (call.words, call.me.id);
    let open = call.tx.exercise(me, call.here.id).await?;
    if let Some(id) = command.exercise_id() {
        return Ok(Some(open.filter(|open| open.id == id).ok_or_else(|| say!(words, "exercise-closed"))?));
    }
    let Some(exercise) = open else { return Ok(None) };
    let mut games = call.my_contests_here().await?;
    games.retain(Contest::is_running);
    // In a direct message, a game that is played elsewhere cannot be meant in the middle of an exercise.
    games.retain(|contest| {
        contest.is_played_in(call.here.id) || contest.waits_for(me) && !exercise.was_just_used(call.now)
    });
    if games.is_empty() || matches!(command, Command::Solution(_) | Command::Next(_)) {
        return Ok(Some(exercise));
    }
    let typed = command.typed_move();
    let can_read = |game: &Game| typed.as_ref().is_none_or(|typed| game.read_move(typed) != Err(MoveError::Unreadable));
    if !can_read(&exercise.game) && games.iter().any(|contest| can_read(&contest.game)) {
        return Ok(None);
    }
    let was_just_used = exercise.was_just_used(call.now);
    games.retain(|contest| contest.waits_for(me));
    if games.is_empty() {
        return Ok(was_just_used.then_some(exercise));
    }
    // The player has gone back to a game if it changed after the exercise did. But a human opponent may have moved
    // while they were practising, so then the exercise must also have been left for a while.
    let has_gone_back_to =
        |contest: &Contest| contest.changed_at > exercise.used_at && (contest.is_against_computer() || !was_just_used);
    match games.iter().all(has_gone_back_to) {
        true => Ok(None),
        false => Err(questions::exercise_or_game(words, me, command, &exercise, &games).into()),
    }
}

pub async fn act(call: &mut Call<'_>, command: &Command, exercise: Exercise) -> Result<Vec<Post>> {
    let words = call.words;
    if let Some(anchor) = call.anchor.as_mut().filter(|anchor| anchor.thread.is_none()) {
        anchor.thread = call.tx.exercise_thread(exercise.id).await?;
    }
    if call.is_stale(exercise.revision) {
        return show(call, exercise, say!(words, "exercise-moved-on")).await;
    }
    match (command, exercise.task.clone()) {
        (Command::Next(_), Task::Lesson { step, is_done: true, .. }) => lesson::go_to(call, exercise, step + 1).await,
        (Command::Next(_), _) | (_, Task::Lesson { is_done: true, .. }) => show(call, exercise, Text::default()).await,
        (Command::Solution(_), Task::Puzzle(attempt)) => puzzle::reveal(call, exercise.id, &attempt).await,
        (Command::Solution(_), Task::Lesson { step, .. }) => lesson::reveal(call, exercise, step).await,
        (Command::Solution(_), Task::Race) => race::answer(call, exercise, None).await,
        (Command::Pick(pick), _) => {
            let scene = Scene::of_exercise(&exercise, &call.me);
            let step = controls::next_step(words, Target::exercise(&exercise), scene, pick.path());
            let mut message = step.ok_or_else(|| say!(words, "no-such-step"))?;
            message.picture = message.picture.filter(|_| !call.request.capabilities.is_sparing);
            message.text = Text::lines([lesson::reminder(words, &exercise), message.text]);
            post(call, exercise, message).await
        }
        _ => try_move(call, exercise, &command.typed_move().unwrap_or_default()).await,
    }
}

async fn try_move(call: &mut Call<'_>, exercise: Exercise, typed: &str) -> Result<Vec<Post>> {
    match (exercise.game.read_move(typed), exercise.task.clone()) {
        (Ok(chosen), Task::Puzzle(attempt)) => puzzle::answer(call, exercise, attempt, chosen).await,
        (Ok(chosen), Task::Lesson { step, .. }) => lesson::answer(call, exercise, step, chosen).await,
        (Ok(chosen), Task::Race) => race::answer(call, exercise, Some(chosen)).await,
        (Err(error @ MoveError::Ambiguous(_)), _) => {
            let question =
                controls::refused_move(call.words, Target::exercise(&exercise), &exercise.game, typed, &error);
            post(call, exercise, question).await
        }
        (Err(error), _) => {
            let reason = games::narrator(call.words, &exercise.game).explain(typed, &error);
            show(call, exercise, reason).await
        }
    }
}
