//! `/learn`: a few real positions, each with one thing to do.

use saisho_rules::{Game, GameKind, Move};

use super::call::{Call, Result};
use super::{board, computer, help, practice};
use crate::chat::{Action, Message, Role};
use crate::command::Invocation;
use crate::exercise::{Exercise, Task};
use crate::model::Post;
use crate::record::{Record, RecordError};
use crate::store::StoreError;
use crate::text::games::lessons::{self, LessonStep};
use crate::text::{Text, Words, games, say};

pub fn button(words: Words, kind: GameKind) -> Action {
    Action::new(Role::Main, say!(words, "button-learn"), format!("learn game:{kind}"))
}

/// A step's task, or with a `part` such as `.right` what is said of an answer.
fn words_of(words: Words, kind: GameKind, step: usize, part: &str) -> Text {
    say!(words, &format!("lesson-{kind}-{}{part}", step + 1))
}

/// The task again, for the steps on the way to a move, which take the place of the message that set it.
pub fn reminder(words: Words, kind: GameKind, task: &Task) -> Text {
    match *task {
        Task::Lesson { step, .. } if step < lessons::steps(kind).len() => words_of(words, kind, step, ""),
        _ => Text::default(),
    }
}

fn heading(words: Words, kind: GameKind, step: usize) -> Text {
    say!(words, "lesson-heading", game = games::name(words, kind), step = step + 1, steps = lessons::steps(kind).len())
}

/// An upgrade may have shortened a lesson that a player has open.
fn step_of(call: &Call<'_>, kind: GameKind, step: usize) -> Result<&'static LessonStep> {
    Ok(lessons::steps(kind).get(step).ok_or_else(|| say!(call.words, "exercise-closed"))?)
}

fn position_of(call: &Call<'_>, kind: GameKind, step: usize) -> Result<Game> {
    Ok(step_of(call, kind, step)?.position(kind).map_err(|error| StoreError::from(RecordError::from(error)))?)
}

pub async fn start(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let position = Record::of(&position_of(call, call.game_kind(command), 0)?);
    let exercise = practice::open(call, Task::Lesson { step: 0, is_done: false }, position).await?;
    present(call, exercise, 0, false, Text::default()).await
}

/// Shows a step's task, or the result of one that is done, under any `remark` on the last answer.
pub async fn present(
    call: &mut Call<'_>,
    exercise: Exercise,
    step: usize,
    is_done: bool,
    remark: Text,
) -> Result<Vec<Post>> {
    let (words, game) = (call.words, practice::replay(&exercise.state.position)?);
    let kind = game.kind();
    step_of(call, kind, step)?;
    if !is_done {
        let text = Text::lines([heading(words, kind, step), remark, words_of(words, kind, step, "")]);
        let others = GameKind::ALL.iter().filter(|other| step == 0 && **other != kind).map(|other| {
            Action::new(
                Role::Other,
                say!(words, "button-learn-other", game = games::name(words, *other)),
                format!("learn game:{other}"),
            )
        });
        return practice::present(call, exercise, text, others.collect()).await;
    }
    let praise = say!(words, "lesson-right", explanation = words_of(words, kind, step, ".right"));
    let mut message = Message::private(Text::lines([heading(words, kind, step), remark, praise]))
        .with_picture(board::picture(words, &game, game.turn().opponent(), Some(&call.me), ""));
    if step + 1 < lessons::steps(kind).len() {
        let next = exercise.target().action(Role::Move, say!(words, "button-next"), "next");
        return practice::post(call, exercise, message.with_buttons([next])).await;
    }
    call.tx.close_exercise(exercise.id).await?;
    message.text = Text::lines([message.text, say!(words, "lesson-finished")]);
    let next_steps =
        [computer::button_at(words, kind, 1), help::start_button(words, kind), board::rules_button(words, kind)];
    Ok(call.answer(message.with_buttons(next_steps)))
}

pub async fn answer(
    call: &mut Call<'_>,
    mut exercise: Exercise,
    step: usize,
    game: &Game,
    chosen: Move,
) -> Result<Vec<Post>> {
    let (words, kind) = (call.words, game.kind());
    if !step_of(call, kind, step)?.accepts(chosen) {
        let effect = games::narrator(words, game).effect(chosen);
        let remark = say!(words, "lesson-wrong", effect = effect, reason = words_of(words, kind, step, ".wrong"));
        return present(call, exercise, step, false, remark).await;
    }
    exercise.move_on_to(&practice::after(game, chosen));
    exercise.state.task = Task::Lesson { step, is_done: true };
    present(call, exercise, step, true, Text::default()).await
}

/// Plays a right move for the learner.
pub async fn reveal(call: &mut Call<'_>, exercise: Exercise, step: usize, game: &Game) -> Result<Vec<Post>> {
    let task = step_of(call, game.kind(), step)?;
    let right = game.legal_moves().into_iter().find(|chosen| task.accepts(*chosen));
    answer(call, exercise, step, game, right.ok_or_else(|| say!(call.words, "exercise-closed"))?).await
}

pub async fn advance(call: &mut Call<'_>, mut exercise: Exercise, kind: GameKind, done: usize) -> Result<Vec<Post>> {
    exercise.move_on_to(&position_of(call, kind, done + 1)?);
    exercise.state.task = Task::Lesson { step: done + 1, is_done: false };
    present(call, exercise, done + 1, false, Text::default()).await
}
