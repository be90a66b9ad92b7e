//! The message of any exercise, and those of puzzles. Each of these messages is for one player's eyes.

use saisho_rules::{Game, GameKind, Side};

use super::lesson;
use crate::chat::{Action, Message, Role};
use crate::command::{self, Command};
use crate::domain::{Grade, HostedGame, Named, Player, PlayerId};
use crate::features::coach::exercise::{Assignment, Attempt, Exercise};
use crate::games;
use crate::play::view::audience::game_label;
use crate::play::view::controls::Target;
use crate::play::view::picture::Scene;
use crate::text::{Locale, Text, say};

/// The exercise as it stands, with a `remark` on the last answer.
pub fn message(locale: Locale, reader: &Player, exercise: &Exercise, remark: Text, today: i64) -> Message {
    match exercise.task {
        Assignment::Lesson { step, is_done: false, .. } => lesson::task(locale, reader, exercise, step, remark),
        Assignment::Lesson { step, is_done: true, .. } => lesson::step_done(locale, reader, exercise, step, remark),
        Assignment::Race => lesson::closing_race(locale, reader, exercise, remark),
        Assignment::Puzzle(ref attempt) => {
            let (game, narrator) = (&exercise.game, games::narrator(locale, &exercise.game));
            let task =
                say!(locale, "puzzle-task", side = games::side_name(locale, game.turn()), count = attempt.moves_left);
            let prompt = narrator.prompt();
            let task = if prompt == remark { task } else { Text::sentences([task, prompt]) };
            let text = Text::lines([
                puzzle_heading(locale, attempt, game.kind(), today),
                remark,
                task,
                narrator.barred_moves(),
            ]);
            let solution = command::Solution { exercise: Some(exercise.id) };
            let solution = Action::new(Role::Other, say!(locale, "button-solution"), solution);
            lesson::playable(locale, exercise.scene(reader), exercise, text).with_buttons([solution])
        }
    }
}

fn puzzle_heading(locale: Locale, attempt: &Attempt, kind: GameKind, today: i64) -> Text {
    let (is_todays, game) = (attempt.day == Some(today), games::name(locale, kind));
    say!(locale, "puzzle-heading", daily = is_todays, game = game, grade = attempt.grade.name())
}

/// The mate at the end of a puzzle, from the seat of its `solver`.
pub fn puzzle_over(
    locale: Locale,
    reader: &Player,
    attempt: &Attempt,
    (mate, solver): (&Game, Side),
    text: Text,
    today: i64,
) -> Message {
    let another = Grade::ALL.iter().map(|&grade| {
        let role = if grade == attempt.grade { Role::Main } else { Role::Other };
        let puzzle = command::Puzzle { game: Some(mate.kind()), grade: Some(grade) };
        Action::new(role, say!(locale, "button-another-puzzle", grade = grade.name()), puzzle)
    });
    Message::private(Text::lines([puzzle_heading(locale, attempt, mate.kind(), today), text]))
        .with_picture(Scene::new(mate, solver, Some(reader)).picture(locale))
        .with_buttons(another)
}

pub fn exercise_or_game(
    locale: Locale,
    reader: PlayerId,
    command: &Command,
    exercise: &Exercise,
    games: &[HostedGame],
) -> Message {
    let in_exercise = exercise.target().action(Role::Main, say!(locale, "button-exercise"), command.clone());
    let in_games = games
        .iter()
        .take(4)
        .map(|hosted| Target::game(hosted).action(Role::Main, game_label(locale, hosted, reader), command.clone()));
    Message::private(say!(locale, "exercise-or-game")).with_buttons([in_exercise].into_iter().chain(in_games))
}
