//! `/learn`: a few real positions, each with one thing to do.

use rand::Rng;
use saisho_engine::{Level, choose_in_race};
use saisho_rules::{Game, Move, race};
use sqlx::query;

use super::presenting::{after, show};
use super::view::lesson_words;
use crate::chat::{Anchor, Message, Post};
use crate::command;
use crate::domain::{Record, RecordError};
use crate::features::exercise::{Assignment, Exercise, open};
use crate::games::{self, Descriptor, Lesson, LessonStep};
use crate::play::{Context, Effort, Result};
use crate::text::{Locale, Text, say};

fn step_of(ctx: &Context<'_>, lesson: Lesson, step: usize) -> Result<&'static LessonStep> {
    Ok(lesson.positions().get(step).ok_or_else(|| say!(ctx.locale, "exercise-closed"))?)
}

fn position_of(ctx: &Context<'_>, lesson: Lesson, step: usize) -> Result<Game> {
    Ok(step_of(ctx, lesson, step)?.position(lesson.kind).map_err(RecordError::from)?)
}

pub async fn start(ctx: &mut Context<'_>, options: &command::Learn) -> Result<Vec<Post>> {
    let kind = ctx.game_or_default(options.game);
    let is_race = Descriptor::of(kind).has_races() && options.classic != Some(true);
    let position = position_of(ctx, Lesson { kind, is_race }, 0)?;
    let exercise = open(ctx, Assignment::Lesson { step: 0, is_done: false, is_race }, position).await?;
    // A lesson is many messages, so if others can see them it goes into a thread.
    let mut posts = Vec::new();
    if ctx.request.is_reply_public()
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

/// The step's task, repeated while the learner picks a move, since those messages replace the one that set the task.
pub fn reminder(locale: Locale, exercise: &Exercise) -> Text {
    let lesson = exercise.lesson();
    match exercise.task {
        Assignment::Lesson { step, .. } if step < lesson.positions().len() => lesson_words(locale, lesson, step, ""),
        _ => Text::default(),
    }
}

pub async fn answer(ctx: &mut Context<'_>, mut exercise: Exercise, step: usize, chosen: Move) -> Result<Vec<Post>> {
    let lesson = exercise.lesson();
    if !step_of(ctx, lesson, step)?.accepts(chosen) {
        let effect = games::previewing_narrator(ctx.locale, &exercise.game, exercise.preview()).effect(chosen);
        let reason = lesson_words(ctx.locale, lesson, step, ".wrong");
        return show(ctx, exercise, say!(ctx.locale, "lesson-wrong", effect = effect, reason = reason)).await;
    }
    let mut game = after(&exercise.game, chosen);
    if lesson.is_race {
        race::play_forced_moves(&mut game);
    }
    // Where messages are scarce, the praise opens the next step and gets no picture of its own.
    if ctx.capabilities().prefers_few_messages && step + 1 < lesson.steps() {
        let explanation = lesson_words(ctx.locale, lesson, step, ".right");
        let praise = say!(ctx.locale, "lesson-right-and-on", explanation = explanation);
        let mut posts = go_to(ctx, exercise, step + 1).await?;
        for Post { message, .. } in &mut posts {
            message.text = Text::lines([praise.clone(), std::mem::take(&mut message.text)]);
        }
        return Ok(posts);
    }
    exercise.advance(game, Assignment::Lesson { step, is_done: true, is_race: lesson.is_race });
    show(ctx, exercise, Text::default()).await
}

/// Plays a right move for the learner.
pub async fn reveal(ctx: &mut Context<'_>, exercise: Exercise, step: usize) -> Result<Vec<Post>> {
    let task = step_of(ctx, exercise.lesson(), step)?;
    let right = exercise.game.legal_moves().into_iter().find(|chosen| task.accepts(*chosen));
    answer(ctx, exercise, step, right.ok_or_else(|| say!(ctx.locale, "exercise-closed"))?).await
}

pub async fn go_to(ctx: &mut Context<'_>, mut exercise: Exercise, step: usize) -> Result<Vec<Post>> {
    let lesson = exercise.lesson();
    if Descriptor::of(lesson.kind).has_races() && step == lesson.positions().len() {
        exercise.advance(games::closing_race().map_err(RecordError::from)?, Assignment::Race);
    } else {
        let task = Assignment::Lesson { step, is_done: false, is_race: lesson.is_race };
        exercise.advance(position_of(ctx, lesson, step)?, task);
    }
    show(ctx, exercise, Text::default()).await
}

/// Plays forced moves and the computer's replies until the learner has a choice again.
fn play_until_learner_chooses(mut game: Game, seed: u64) -> Game {
    let computer = game.turn();
    race::play_forced_moves(&mut game);
    while game.turn() == computer
        && let Some(reply) = Level::new(1).and_then(|level| choose_in_race(&game, level, seed))
    {
        game = after(&game, reply);
        race::play_forced_moves(&mut game);
    }
    game
}

/// In the closing race, plays the learner's move, or with `None` the best one, and then the computer's reply.
pub async fn play_in_race(ctx: &mut Context<'_>, mut exercise: Exercise, chosen: Option<Move>) -> Result<Vec<Post>> {
    let game = exercise.game.clone();
    let seed = ctx.service.rng().random();
    let game = ctx.engine.reply.ask((Record::of(&game), chosen), Effort::Slight, move || {
        let chosen = chosen.or_else(|| choose_in_race(&game, Level::BEST, seed));
        chosen.map_or_else(|| game.clone(), |chosen| play_until_learner_chooses(after(&game, chosen), seed))
    })?;
    exercise.advance(game, Assignment::Race);
    show(ctx, exercise, Text::default()).await
}
