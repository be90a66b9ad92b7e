//! The messages of puzzles and lessons, which are all private.

use saisho_rules::{Game, GameKind, Side};

use crate::chat::{Action, CardStyle, Message, Role};
use crate::command::Command;
use crate::domain::{Grade, HostedGame, Named, Player, race};
use crate::features::daily;
use crate::features::exercise::{Assignment, Attempt, Exercise, RACER, racers};
use crate::games::{Descriptor, Lesson};
use crate::play::Context;
use crate::play::view::audience::game_label;
use crate::play::view::buttons;
use crate::play::view::controls::{self, Target};
use crate::play::view::picture::Scene;
use crate::text::{Locale, Text, say};
use crate::{command, games};

/// The exercise as it stands, with a `remark` on the last answer.
pub fn message(ctx: &Context<'_>, exercise: &Exercise, remark: Text) -> Message {
    let Context { locale, me: ref reader, .. } = *ctx;
    match exercise.task {
        Assignment::Lesson { step, is_done: false, .. } => lesson_task(locale, reader, exercise, step, remark),
        Assignment::Lesson { step, is_done: true, .. } => step_done(locale, reader, exercise, step, remark),
        Assignment::Race => closing_race(locale, reader, exercise, remark),
        Assignment::Daily(run) => daily::view::board(locale, reader, exercise, run, remark),
        Assignment::Puzzle(ref attempt) => {
            let game = &exercise.game;
            let narrator = games::narrator(locale, &exercise.game);
            let task =
                say!(locale, "puzzle-task", side = games::side_name(locale, game.turn()), count = attempt.moves_left);
            let prompt = narrator.prompt();
            let task = if prompt == remark { task } else { Text::sentences([task, prompt]) };
            let heading = puzzle_heading(ctx, attempt, game.kind());
            let text = Text::lines([heading, remark, task, narrator.barred_moves()]);
            let solution = command::Solution { exercise: Some(exercise.id) };
            let solution = Action::new(Role::Other, say!(locale, "button-solution"), solution);
            playable(locale, exercise.scene(reader), exercise, text).with_buttons([solution])
        }
    }
}

fn puzzle_heading(ctx: &Context<'_>, attempt: &Attempt, kind: GameKind) -> Text {
    let is_todays = attempt.day == Some(ctx.now.day());
    let game = games::name(ctx.locale, kind);
    say!(ctx.locale, "puzzle-heading", daily = is_todays, game = game, grade = attempt.grade.name())
}

/// The mate at the end of a puzzle, from the seat of its `solver`.
pub fn puzzle_over(ctx: &Context<'_>, attempt: &Attempt, mate: &Game, solver: Side, text: Text) -> Message {
    let another = Grade::ALL.iter().map(|&grade| {
        let role = if grade == attempt.grade { Role::Main } else { Role::Other };
        let puzzle = command::Puzzle { game: Some(mate.kind()), grade: Some(grade) };
        Action::new(role, say!(ctx.locale, "button-another-puzzle", grade = grade.name()), puzzle)
    });
    Message::private(Text::lines([puzzle_heading(ctx, attempt, mate.kind()), text]))
        .with_picture(Scene::new(mate, solver, Some(&ctx.me)).picture(ctx.locale))
        .with_buttons(another)
}

/// Asks whether a command is meant for the exercise or for one of `games`.
pub fn exercise_or_game(ctx: &Context<'_>, command: &Command, exercise: &Exercise, games: &[HostedGame]) -> Message {
    let locale = ctx.locale;
    let in_exercise = exercise.target().action(Role::Main, say!(locale, "button-exercise"), command.clone());
    let in_game =
        |hosted| Target::game(hosted).action(Role::Main, game_label(locale, hosted, ctx.me.id), command.clone());
    let in_games = games.iter().take(4).map(in_game);
    Message::private(say!(locale, "exercise-or-game")).with_buttons([in_exercise].into_iter().chain(in_games))
}

/// A step's task, or with `part` as `.right` or `.wrong` the comment on an answer.
pub fn lesson_words(locale: Locale, lesson: Lesson, step: usize, part: &str) -> Text {
    let text = say!(locale, &format!("lesson-{}-{}{part}", lesson.name(), step + 1));
    if lesson.kind.variant().is_some() { games::with_squares_renamed(locale, text) } else { text }
}

fn lesson_heading(locale: Locale, lesson: Lesson, step: usize) -> Text {
    let game = if lesson.is_race { say!(locale, "button-check-race") } else { games::name(locale, lesson.kind) };
    say!(locale, "lesson-heading", game = game, step = step + 1, steps = lesson.steps())
}

fn lesson_task(locale: Locale, reader: &Player, exercise: &Exercise, step: usize, remark: Text) -> Message {
    let lesson = exercise.lesson();
    let text = Text::lines([lesson_heading(locale, lesson, step), remark, lesson_words(locale, lesson, step, "")]);
    let other_lessons = GameKind::ALL.iter().filter(|other| step == 0 && **other != lesson.kind).map(|&other| {
        let label = say!(locale, "button-learn-other", game = games::name(locale, other));
        Action::new(Role::Other, label, command::Learn { game: Some(other), classic: None })
    });
    let scene = if lesson.is_race { exercise.race_scene(locale, reader) } else { exercise.scene(reader) };
    playable(locale, scene, exercise, text).with_buttons(other_lessons)
}

fn step_done(locale: Locale, reader: &Player, exercise: &Exercise, step: usize, remark: Text) -> Message {
    let lesson = exercise.lesson();
    let praise = say!(locale, "lesson-right", explanation = lesson_words(locale, lesson, step, ".right"));
    let scene = match lesson.is_race {
        true => exercise.race_scene(locale, reader),
        false => Scene::new(&exercise.game, exercise.game.turn().opponent(), Some(reader)),
    };
    let message = Message::private(Text::lines([lesson_heading(locale, lesson, step), remark, praise]))
        .with_picture(scene.with_cards(CardStyle::Hidden).picture(locale));
    if step + 1 < lesson.steps() {
        let next = command::Next { exercise: None };
        return message.with_buttons([exercise.target().action(Role::Move, say!(locale, "button-next"), next)]);
    }
    with_lesson_end(locale, lesson, message)
}

fn with_lesson_end(locale: Locale, Lesson { kind, is_race }: Lesson, mut message: Message) -> Message {
    message.text = Text::lines([message.text, say!(locale, "lesson-finished", game = kind.name(), race = is_race)]);
    let classic = command::Learn { game: Some(kind), classic: Some(true) };
    message.with_buttons(Descriptor::of(kind).has_races().then(|| buttons::daily(locale)).into_iter().chain([
        buttons::play_computer(locale, kind, 1),
        buttons::play_anyone(locale, kind),
        match is_race {
            true => Action::new(Role::Other, say!(locale, "button-learn-classic"), classic),
            false => buttons::rules(locale, kind),
        },
    ]))
}

fn closing_race(locale: Locale, reader: &Player, exercise: &Exercise, remark: Text) -> Message {
    let game = &exercise.game;
    let lesson = exercise.lesson();
    let names = racers(locale, reader);
    let heading = lesson_heading(locale, lesson, lesson.positions().len());
    let news = match &race::since_last_choice(game, RACER)[..] {
        [] => say!(locale, "lesson-race"),
        recent => games::race::choices_and_gains(locale, recent, &names, RACER),
    };
    let picture = exercise.race_scene(locale, reader).picture_for_board(locale);
    let mut message = Message::private(Text::default()).with_picture(picture);
    if game.outcome().is_some() {
        let result =
            Text::sentences([games::result(locale, game, &names), games::narrator(locale, game).why_over(&names)]);
        message.text = Text::lines([heading, news, result]);
        return with_lesson_end(locale, lesson, message);
    }
    message.text =
        Text::lines([Text::join([heading, games::race::standing(locale, game, &names)], " · "), remark, news]);
    Message { controls: controls::for_moves(locale, exercise.target(), game), ..message }
}

/// A puzzle's or a lesson's position, with the controls to move in it.
fn playable(locale: Locale, scene: Scene, exercise: &Exercise, text: Text) -> Message {
    let controls = controls::for_moves(locale, exercise.target(), &exercise.game);
    let example_move = games::narrator(locale, &exercise.game).example_move();
    Message { controls, example_move, ..Message::private(text).with_picture(scene.picture(locale)) }
}
