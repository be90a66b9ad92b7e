//! What every exercise shares: telling a move in one from a move in a game, and showing its position.

use std::time::Duration;

use saisho_rules::{Game, Move, MoveError};

use super::call::{Call, Result};
use super::lookup::game_label;
use super::{board, lesson, play, puzzle};
use crate::chat::{Action, Gesture, Message, Role};
use crate::clock::Timestamp;
use crate::command::{Invocation, Name};
use crate::exercise::{Exercise, State, Task};
use crate::model::{Phase, Post};
use crate::record::Record;
use crate::store::StoreError;
use crate::text::{Text, games, say};

/// After this long, a game that has moved on since takes a typed move without a question.
const IN_MIND_FOR: Duration = Duration::from_secs(10 * 60);

/// The caller's exercise, if that is what a command is about.
pub async fn meant_by(call: &mut Call<'_>, command: &Invocation) -> Result<Option<Exercise>> {
    if command.game_id().is_some() && command.exercise_id().is_none() || command.option("exercise").is_err() {
        return Ok(None);
    }
    let (words, me) = (call.words, call.me.id);
    let open = call.tx.exercise(me, call.here.id).await?;
    if let Some(id) = command.exercise_id() {
        return Ok(Some(open.filter(|open| open.id == id).ok_or_else(|| say!(words, "exercise-closed"))?));
    }
    let Some(exercise) = open else { return Ok(None) };
    let mut games = call.my_contests_here().await?;
    games.retain(|contest| contest.phase == Phase::Running);
    if games.is_empty() || matches!(command.spec.name, Name::Solution | Name::Next) {
        return Ok(Some(exercise));
    }
    let typed = play::typed_move(command);
    let is_unreadable_in = |game: &Game| {
        !matches!(command.spec.name, Name::Pick | Name::Choose) && game.read_move(&typed) == Err(MoveError::Unreadable)
    };
    if is_unreadable_in(&replay(&exercise.state.position)?)
        && !games.iter().all(|contest| is_unreadable_in(&contest.game))
    {
        return Ok(None);
    }
    // A move meant for an exercise must never land in a real game.
    let is_in_mind = exercise.is_in_mind(call.now);
    games.retain(|contest| contest.waits_for(me));
    if games.is_empty() {
        return Ok(is_in_mind.then_some(exercise));
    }
    // A game against the computer changes only when its player turns to it.
    if games.iter().all(|contest| contest.changed_at > exercise.touched_at && (contest.level.is_some() || !is_in_mind))
    {
        return Ok(None);
    }
    let again = command.to_string();
    let here = exercise.target().action(Role::Main, say!(words, "button-exercise"), &again);
    let there = games
        .iter()
        .take(4)
        .map(|contest| board::Target::game(contest).action(Role::Main, game_label(words, contest, me), &again));
    let buttons = [here].into_iter().chain(there);
    Err(Message::private(say!(words, "exercise-or-game")).with_buttons(buttons).into())
}

pub fn replay(record: &Record) -> Result<Game> {
    Ok(record.replay().map_err(StoreError::from)?)
}

pub async fn open(call: &mut Call<'_>, task: Task, position: Record) -> Result<Exercise> {
    let state = State { task, position, revision: 0, choices: Vec::new() };
    Ok(call.tx.open_exercise(call.me.id, call.here.id, state, call.now).await?)
}

impl Exercise {
    pub(super) fn is_in_mind(&self, now: Timestamp) -> bool {
        now.since(self.touched_at) <= IN_MIND_FOR
    }

    pub(super) fn move_on_to(&mut self, game: &Game) {
        self.state.position = Record::of(game);
        self.state.revision += 1;
    }

    pub(super) fn button(&self, label: Text, command: &str) -> Action {
        Action::new(Role::Other, label, format!("{command} exercise:{}", self.id))
    }

    pub(super) fn target(&self) -> board::Target {
        board::Target { option: format!("exercise:{}", self.id), revision: self.state.revision }
    }
}

/// Stores the exercise, and the choices that `message` offers in it.
pub async fn post(call: &mut Call<'_>, mut exercise: Exercise, message: Message) -> Result<Vec<Post>> {
    (exercise.touched_at, exercise.state.choices) = (call.now, message.numbered_choices());
    call.tx.save_exercise(&exercise).await?;
    Ok(call.answer(message))
}

/// Shows the exercise's position in private, with the usual controls.
pub async fn present(call: &mut Call<'_>, exercise: Exercise, text: Text, buttons: Vec<Action>) -> Result<Vec<Post>> {
    let (words, game) = (call.words, replay(&exercise.state.position)?);
    let mut message =
        Message::private(text).with_picture(board::picture(words, &game, game.turn(), Some(&call.me), ""));
    let step = games::narrator(words, &game).step("");
    message.controls = step.map(|step| board::controls(words, &exercise.target(), step)).unwrap_or_default();
    post(call, exercise, message.with_buttons(buttons)).await
}

/// "bob rolled left.", of the last move in `game`.
pub fn tell_last_move(call: &Call<'_>, game: &Game) -> Text {
    games::narrator(call.words, game).last_move(games::side_name(call.words, game.turn().opponent()))
}

/// The game after a move that is known to be legal.
pub fn after(game: &Game, chosen: Move) -> Game {
    let mut next = game.clone();
    if let Err(error) = next.play(chosen) {
        tracing::error!(%chosen, %error, "an exercise has an illegal move");
    }
    next
}

/// Shows the position as it stands, under a remark. On Discord this takes the place of the message that had it.
async fn show_again(call: &mut Call<'_>, exercise: Exercise, remark: Text) -> Result<Vec<Post>> {
    match exercise.state.task.clone() {
        Task::Puzzle(attempt) => puzzle::present(call, exercise, &attempt, remark).await,
        Task::Lesson { step, is_done } => lesson::present(call, exercise, step, is_done, remark).await,
    }
}

pub async fn act(call: &mut Call<'_>, command: &Invocation, exercise: Exercise) -> Result<Vec<Post>> {
    let (words, game) = (call.words, replay(&exercise.state.position)?);
    if matches!(call.gesture, Gesture::Pressed { revision: Some(revision) } if revision != exercise.state.revision) {
        return show_again(call, exercise, say!(words, "exercise-moved-on")).await;
    }
    let task = exercise.state.task.clone();
    match (command.spec.name, &task) {
        (Name::Next, &Task::Lesson { step, is_done: true }) => {
            return lesson::advance(call, exercise, game.kind(), step).await;
        }
        (Name::Next, _) | (_, Task::Lesson { is_done: true, .. }) => {
            return show_again(call, exercise, Text::default()).await;
        }
        (Name::Solution, Task::Puzzle(attempt)) => return puzzle::reveal(call, &exercise, attempt).await,
        (Name::Solution, &Task::Lesson { step, .. }) => return lesson::reveal(call, exercise, step, &game).await,
        (Name::Pick, _) => {
            let mut message =
                play::step_message(call, &game, &exercise.target(), command.get("path").unwrap_or_default())?;
            message.text = Text::lines([lesson::reminder(words, game.kind(), &task), message.text]);
            return post(call, exercise, message).await;
        }
        _ => {}
    }
    let typed = play::typed_move(command);
    match game.read_move(&typed) {
        Ok(chosen) => match task {
            Task::Puzzle(attempt) => puzzle::answer(call, exercise, attempt, &game, chosen).await,
            Task::Lesson { step, .. } => lesson::answer(call, exercise, step, &game, chosen).await,
        },
        Err(error @ MoveError::Ambiguous(_)) => {
            let question = play::refusal(words, command, &game, &exercise.target(), &typed, &error);
            post(call, exercise, question).await
        }
        Err(error) => show_again(call, exercise, games::narrator(words, &game).explain(&typed, &error)).await,
    }
}
