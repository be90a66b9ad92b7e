//! The messages of a lesson. Each is for one player's eyes.

use saisho_rules::{GameKind, Side};

use crate::chat::{Action, CardStyle, Message, Role};
use crate::command;
use crate::domain::{Player, race};
use crate::features::coach::exercise::Exercise;
use crate::games::{self, Descriptor, Lesson};
use crate::play::view::audience::player_name;
use crate::play::view::picture::Scene;
use crate::play::view::{buttons, controls};
use crate::text::{Locale, Text, say};

/// In the race's lesson. The computer has the other side.
const LEARNER: Side = Side::White;

pub fn lesson_of(exercise: &Exercise) -> Lesson {
    Lesson { kind: exercise.game.kind(), is_race: exercise.task.is_race() }
}

/// A step's task, or with a `part` such as `.right` what is said of an answer.
pub fn lesson_words(locale: Locale, lesson: Lesson, step: usize, part: &str) -> Text {
    let text = say!(locale, &format!("lesson-{}-{}{part}", lesson.name(), step + 1));
    if Descriptor::of(lesson.kind).pieces.is_some() { games::with_squares_renamed(locale, text) } else { text }
}

fn heading(locale: Locale, lesson: Lesson, step: usize) -> Text {
    let game = if lesson.is_race { say!(locale, "button-check-race") } else { games::name(locale, lesson.kind) };
    say!(locale, "lesson-heading", game = game, step = step + 1, steps = lesson.steps())
}

fn names(locale: Locale, reader: &Player) -> [Text; 2] {
    [say!(locale, "computer-in-picture"), player_name(locale, reader)]
}

/// A position of the race's lesson, with the moves since the learner's last choice.
fn race_scene<'a>(locale: Locale, reader: &Player, exercise: &'a Exercise) -> Scene<'a> {
    let recent = race::since_last_choice(&exercise.game, LEARNER);
    let mut scene = Scene::new(&exercise.game, LEARNER, Some(reader)).recalling(recent.len());
    (scene.style.is_race, scene.style.names) = (true, names(locale, reader).map(Some));
    scene
}

pub fn task(locale: Locale, reader: &Player, exercise: &Exercise, step: usize, remark: Text) -> Message {
    let lesson = lesson_of(exercise);
    let text = Text::lines([heading(locale, lesson, step), remark, lesson_words(locale, lesson, step, "")]);
    let other_lessons = GameKind::ALL.iter().filter(|other| step == 0 && **other != lesson.kind).map(|&other| {
        let label = say!(locale, "button-learn-other", game = games::name(locale, other));
        Action::new(Role::Other, label, command::Learn { game: Some(other), classic: None })
    });
    let scene = if lesson.is_race { race_scene(locale, reader, exercise) } else { exercise.scene(reader) };
    playable(locale, scene, exercise, text).with_buttons(other_lessons)
}

pub fn step_done(locale: Locale, reader: &Player, exercise: &Exercise, step: usize, remark: Text) -> Message {
    let (game, lesson) = (&exercise.game, lesson_of(exercise));
    let praise = say!(locale, "lesson-right", explanation = lesson_words(locale, lesson, step, ".right"));
    let scene = match lesson.is_race {
        true => race_scene(locale, reader, exercise),
        false => Scene::new(game, game.turn().opponent(), Some(reader)),
    };
    let message = Message::private(Text::lines([heading(locale, lesson, step), remark, praise]))
        .with_picture(scene.with_cards(CardStyle::Hidden).picture(locale));
    if step + 1 < lesson.steps() {
        let next = command::Next { exercise: None };
        return message.with_buttons([exercise.target().action(Role::Move, say!(locale, "button-next"), next)]);
    }
    finishing(locale, lesson, message)
}

fn finishing(locale: Locale, Lesson { kind, is_race }: Lesson, mut message: Message) -> Message {
    message.text = Text::lines([message.text, say!(locale, "lesson-finished", game = kind.name())]);
    let classic = command::Learn { game: Some(kind), classic: Some(true) };
    message.with_buttons([
        buttons::play_computer(locale, kind, 1),
        buttons::play_anyone(locale, kind),
        match is_race {
            true => Action::new(Role::Other, say!(locale, "button-learn-classic"), classic),
            false => buttons::rules(locale, kind),
        },
    ])
}

pub fn closing_race(locale: Locale, reader: &Player, exercise: &Exercise, remark: Text) -> Message {
    let (game, lesson, names) = (&exercise.game, lesson_of(exercise), names(locale, reader));
    let heading = heading(locale, lesson, lesson.positions().len());
    let news = match &race::since_last_choice(game, LEARNER)[..] {
        [] => say!(locale, "lesson-race"),
        recent => games::race::choices_and_gains(locale, recent, &names, LEARNER),
    };
    let picture = race_scene(locale, reader, exercise).picture_beside_news(locale);
    let mut message = Message::private(Text::default()).with_picture(picture);
    if game.outcome().is_some() {
        let result =
            Text::sentences([games::result(locale, game, &names), games::narrator(locale, game).why_over(&names)]);
        message.text = Text::lines([heading, news, result]);
        return finishing(locale, lesson, message);
    }
    message.text =
        Text::lines([Text::join([heading, games::race::standing(locale, game, &names)], " · "), remark, news]);
    Message { controls: controls::for_moves(locale, exercise.target(), game), ..message }
}

/// A puzzle's or a lesson's position, to move in.
pub fn playable(locale: Locale, scene: Scene, exercise: &Exercise, text: Text) -> Message {
    let (game, message) = (&exercise.game, Message::private(text).with_picture(scene.picture(locale)));
    let example_move = games::narrator(locale, game).example_move();
    Message { controls: controls::for_moves(locale, exercise.target(), game), example_move, ..message }
}
