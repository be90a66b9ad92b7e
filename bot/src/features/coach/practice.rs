//! Tells a command meant for an exercise from one meant for a game, and hands it to the lesson, the puzzle or the daily race.

use saisho_rules::{Game, MoveError};
use sqlx::query_scalar;

use super::presenting::show;
use super::view::exercise_or_game;
use super::{lesson, puzzle};
use crate::chat::{Message, Post};
use crate::command::{Command, MoveInput, Subject};
use crate::domain::HostedGame;
use crate::features::daily;
use crate::features::exercise::{self, Assignment, Exercise, post};
use crate::games;
use crate::play::view::controls;
use crate::play::{Context, Result};
use crate::text::{Text, say};

/// The caller's exercise, if the command is meant for it. When in doubt this asks, since a move meant for an exercise
/// must never land in a real game.
pub async fn meant_by(ctx: &mut Context<'_>, command: &Command) -> Result<Option<Exercise>> {
    if matches!(command.subject(), Some(Subject::Game(_))) {
        return Ok(None);
    }
    let me = ctx.me.id;
    let open = exercise::of_caller(ctx).await?;
    if let Some(id) = command.exercise_id() {
        return Ok(Some(open.filter(|open| open.id == id).ok_or_else(|| say!(ctx.locale, "exercise-closed"))?));
    }
    let Some(exercise) = open else { return Ok(None) };
    let mut games = ctx.my_games_here().await?;
    games.retain(HostedGame::is_running);
    // In a direct message, a game that is played elsewhere cannot be meant in the middle of an exercise.
    games.retain(|hosted| hosted.is_played_in(ctx.here.id) || hosted.waits_for(me) && !exercise.was_just_used(ctx.now));
    if games.is_empty() || matches!(command, Command::Solution(_) | Command::Next(_)) {
        return Ok(Some(exercise));
    }
    let input = command.move_input();
    let can_read = |game: &Game| input.as_ref().is_none_or(|input| input.read(game) != Err(MoveError::Unreadable));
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
    if games.iter().all(has_gone_back_to) {
        return Ok(None);
    }
    Err(exercise_or_game(ctx, command, &exercise, &games).into())
}

pub async fn act(ctx: &mut Context<'_>, command: &Command, mut exercise: Exercise) -> Result<Vec<Post>> {
    let locale = ctx.locale;
    if let Some(anchor) = ctx.anchor.as_mut().filter(|anchor| anchor.thread.is_none()) {
        let thread = query_scalar!("SELECT thread FROM exercises WHERE id = ?", exercise.id);
        anchor.thread = thread.fetch_one(ctx.tx.conn()).await?;
    }
    let has_moved_on = match exercise.task {
        Assignment::Daily(run) => daily::racing::catch_up(ctx, &mut exercise, run).await?,
        _ => false,
    };
    if has_moved_on || ctx.is_stale(exercise.revision) {
        return show(ctx, exercise, say!(locale, "exercise-moved-on")).await;
    }
    match (command, exercise.task.clone()) {
        (Command::Next(_), Assignment::Lesson { step, is_done: true, .. }) => {
            lesson::go_to(ctx, exercise, step + 1).await
        }
        (Command::Next(_), _) | (_, Assignment::Lesson { is_done: true, .. }) => {
            show(ctx, exercise, Text::default()).await
        }
        (Command::Solution(_), Assignment::Puzzle(attempt)) => puzzle::reveal(ctx, exercise.id, &attempt).await,
        (Command::Solution(_), Assignment::Lesson { step, .. }) => lesson::reveal(ctx, exercise, step).await,
        (Command::Solution(_), Assignment::Race) => lesson::play_in_race(ctx, exercise, None).await,
        (Command::Solution(_), Assignment::Daily(run)) => daily::racing::play_best(ctx, exercise, run).await,
        (Command::Pick(pick), _) => {
            let scene = exercise.scene(&ctx.me);
            let step = controls::next_step(locale, exercise.target(), scene, pick.path());
            let mut message = step.ok_or_else(|| say!(locale, "no-such-step"))?;
            message.picture = message.picture.filter(|_| !ctx.capabilities().prefers_few_messages);
            message.text = Text::lines([lesson::reminder(locale, &exercise), message.text]);
            post(ctx, exercise, message).await
        }
        _ => try_move(ctx, exercise, command.move_input().ok_or_else(|| say!(locale, "no-such-step"))?).await,
    }
}

/// `/stop`: closes the caller's exercise. A daily race's first try is kept, and `/daily` goes on with it.
pub async fn stop(ctx: &mut Context<'_>) -> Result<Vec<Post>> {
    let open = exercise::of_caller(ctx).await?.ok_or_else(|| say!(ctx.locale, "nothing-to-stop"))?;
    exercise::close(&mut ctx.tx, open.id).await?;
    let is_daily = matches!(open.task, Assignment::Daily(_));
    Ok(ctx.answer(Message::private(say!(ctx.locale, "exercise-stopped", daily = is_daily))))
}

async fn try_move(ctx: &mut Context<'_>, exercise: Exercise, input: MoveInput) -> Result<Vec<Post>> {
    let typed = &input.to_string();
    match (input.read(&exercise.game), exercise.task.clone()) {
        (Ok(chosen), Assignment::Puzzle(attempt)) => puzzle::answer(ctx, exercise, attempt, chosen).await,
        (Ok(chosen), Assignment::Lesson { step, .. }) => lesson::answer(ctx, exercise, step, chosen).await,
        (Ok(chosen), Assignment::Race) => lesson::play_in_race(ctx, exercise, Some(chosen)).await,
        (Ok(chosen), Assignment::Daily(run)) => daily::racing::play(ctx, exercise, run, chosen).await,
        (Err(error @ MoveError::Ambiguous(_)), _) => {
            let question = controls::refused_move(ctx.locale, exercise.target(), &exercise.game, typed, &error);
            post(ctx, exercise, question).await
        }
        (Err(error), _) => {
            let reason = games::narrator(ctx.locale, &exercise.game).explain(typed, &error);
            show(ctx, exercise, reason).await
        }
    }
}
