//! Lessons and puzzles. Each of these messages is for one player's eyes.

use saisho_rules::{Game, GameKind, Side};

use super::audience::player_name;
use super::buttons;
use super::controls::{self, Target};
use super::picture::Scene;
use crate::chat::{Action, Message, Role};
use crate::command;
use crate::domain::{Attempt, Exercise, Grade, Named, Player, Task, race};
use crate::games::{self, Descriptor};
use crate::text::{Text, Words, say};

/// A lesson step's task, or with a `part` such as `.right` what is said of an answer.
pub fn lesson_words(words: Words, kind: GameKind, step: usize, part: &str) -> Text {
    let text = say!(words, &format!("lesson-{kind}-{}{part}", step + 1));
    if Descriptor::of(kind).pieces.is_some() { games::with_squares_renamed(words, text) } else { text }
}

/// The exercise as it stands, with a `remark` on the last answer.
pub fn message(words: Words, reader: &Player, exercise: &Exercise, remark: Text, today: i64) -> Message {
    match exercise.task {
        Task::Lesson { step, is_done: false } => lesson_task(words, reader, exercise, step, remark),
        Task::Lesson { step, is_done: true } => lesson_step_done(words, reader, exercise, step, remark),
        Task::Race => lesson_race(words, reader, exercise, remark),
        Task::Puzzle(ref attempt) => {
            let game = &exercise.game;
            let task =
                say!(words, "puzzle-task", side = games::side_name(words, game.turn()), count = attempt.moves_left);
            let prompt = games::narrator(words, game).prompt();
            let task = if prompt == remark { task } else { Text::sentences([task, prompt]) };
            let text = Text::lines([
                puzzle_heading(words, attempt, game.kind(), today),
                remark,
                task,
                games::narrator(words, game).warnings(),
            ]);
            let solution = command::Solution { exercise: Some(exercise.id) };
            playable(words, reader, exercise, text).with_buttons([Action::new(
                Role::Other,
                say!(words, "button-solution"),
                solution,
            )])
        }
    }
}

fn playable(words: Words, reader: &Player, exercise: &Exercise, text: Text) -> Message {
    let game = &exercise.game;
    let message = Message::private(text).with_picture(Scene::new(game, game.turn(), Some(reader)).picture(words));
    let example_move = games::narrator(words, game).example_move();
    Message { controls: controls::for_moves(words, Target::exercise(exercise), game), example_move, ..message }
}

fn lesson_heading(words: Words, kind: GameKind, step: usize) -> Text {
    let steps = Descriptor::of(kind).lesson_steps();
    say!(words, "lesson-heading", game = games::name(words, kind), step = step + 1, steps = steps)
}

fn lesson_task(words: Words, reader: &Player, exercise: &Exercise, step: usize, remark: Text) -> Message {
    let kind = exercise.game.kind();
    let text = Text::lines([lesson_heading(words, kind, step), remark, lesson_words(words, kind, step, "")]);
    let other_lessons = GameKind::ALL.iter().filter(|other| step == 0 && **other != kind).map(|&other| {
        let label = say!(words, "button-learn-other", game = games::name(words, other));
        Action::new(Role::Other, label, command::Learn { game: Some(other) })
    });
    playable(words, reader, exercise, text).with_buttons(other_lessons)
}

fn lesson_step_done(words: Words, reader: &Player, exercise: &Exercise, step: usize, remark: Text) -> Message {
    let (game, kind) = (&exercise.game, exercise.game.kind());
    let praise = say!(words, "lesson-right", explanation = lesson_words(words, kind, step, ".right"));
    let message = Message::private(Text::lines([lesson_heading(words, kind, step), remark, praise]))
        .with_picture(Scene::new(game, game.turn().opponent(), Some(reader)).picture(words));
    if step + 1 < Descriptor::of(kind).lesson_steps() {
        let next = command::Next { exercise: None };
        return message.with_buttons([Target::exercise(exercise).action(Role::Move, say!(words, "button-next"), next)]);
    }
    finishing_the_lesson(words, kind, message)
}

fn finishing_the_lesson(words: Words, kind: GameKind, mut message: Message) -> Message {
    let farewell = say!(words, "lesson-finished", game = kind.name());
    message.text = Text::lines([message.text, farewell]);
    message.with_buttons([
        buttons::play_computer(words, kind, 1),
        buttons::play_anyone(words, kind),
        buttons::rules(words, kind),
    ])
}

/// The learner is White, against the computer.
fn lesson_race(words: Words, reader: &Player, exercise: &Exercise, remark: Text) -> Message {
    let (game, kind, learner) = (&exercise.game, exercise.game.kind(), Side::White);
    let names = [say!(words, "computer-in-picture"), player_name(words, reader)];
    let (narrator, recent) =
        (games::narrator_marking_traps(words, game, true), race::since_last_choice(game, Some(learner)));
    let mut scene = Scene::new(game, learner, Some(reader)).recalling(recent.len());
    (scene.style.is_race, scene.style.names) = (true, names.clone().map(Some));
    let heading = lesson_heading(words, kind, Descriptor::of(kind).lesson.len());
    let news = if recent.is_empty() {
        say!(words, "lesson-race")
    } else {
        games::race::recap(words, &recent, &names, learner)
    };
    let mut message = Message::private(Text::default()).with_picture(scene.picture_beside_news(words));
    if game.outcome().is_some() {
        let result = Text::sentences([games::result(words, game, &names), narrator.why_over(&names)]);
        message.text = Text::lines([heading, news, result]);
        return finishing_the_lesson(words, kind, message);
    }
    let heading = Text::join([heading, games::race::standing(words, game, &names)], " · ");
    message.text = Text::lines([heading, remark, news, narrator.warnings()]);
    Message { controls: controls::for_moves(words, Target::exercise(exercise), game), ..message }
}

fn puzzle_heading(words: Words, attempt: &Attempt, kind: GameKind, today: i64) -> Text {
    let (is_todays, game) = (attempt.day == Some(today), games::name(words, kind));
    say!(words, "puzzle-heading", daily = is_todays, game = game, grade = attempt.grade.name())
}

/// The mate at the end of a puzzle, from the seat of its `solver`.
pub fn puzzle_over(
    words: Words,
    reader: &Player,
    attempt: &Attempt,
    (mate, solver): (&Game, Side),
    text: Text,
    today: i64,
) -> Message {
    let another = Grade::ALL.iter().map(|&grade| {
        let role = if grade == attempt.grade { Role::Main } else { Role::Other };
        let puzzle = command::Puzzle { game: Some(mate.kind()), grade: Some(grade) };
        Action::new(role, say!(words, "button-another-puzzle", grade = grade.name()), puzzle)
    });
    Message::private(Text::lines([puzzle_heading(words, attempt, mate.kind(), today), text]))
        .with_picture(Scene::new(mate, solver, Some(reader)).picture(words))
        .with_buttons(another)
}
