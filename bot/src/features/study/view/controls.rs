//! A study board's buttons and menus, and what to type where there are none.

use super::move_list::MoveList;
use super::{BestLine, Shown};
use crate::chat::{Action, Control, Role};
use crate::command::{Command, MoveText, StudyStep, StudyWord, TypeMove};
use crate::domain::Named;
use crate::features::study::model::Study;
use crate::games::{self, Descriptor, Step};
use crate::play::view::controls;
use crate::text::{Locale, Text, say};

/// How far the button that skips ahead goes.
const LEAP: usize = 10;

/// Makes actions that start from the position that is shown.
pub struct Taps(StudyStep);

impl Taps {
    pub fn on(study: &Study) -> Self {
        Self(StudyStep { board: Some(study.id), at: Some(study.node + 1), ..StudyStep::default() })
    }

    pub fn stay(&self, label: Text) -> Action {
        Action::new(Role::Other, label, self.0.clone())
    }

    pub fn step(&self, role: Role, label: Text, step: impl ToString) -> Action {
        Action::new(role, label, StudyStep { step: Some(MoveText(step.to_string())), ..self.0.clone() })
    }

    pub fn word(&self, role: Role, label: Text, word: StudyWord) -> Action {
        self.step(role, label, word.name())
    }

    pub fn moves(&self, locale: Locale, step: Step) -> Vec<Control> {
        controls::for_taps(locale, step, |label, played, path| {
            Action::new(Role::Move, label, StudyStep { step: played.map(MoveText), path, ..self.0.clone() })
        })
    }
}

/// Back and Next come first, so that they stay under the thumb.
fn stepping(shown: &Shown, taps: &Taps) -> Vec<Action> {
    let (locale, played, last) = (shown.locale, shown.played(), shown.line.len() - 1);
    let is_on_main_line = shown.left_at.is_none();
    [
        (last > 0).then(|| taps.word(Role::Other, say!(locale, "button-study-back"), StudyWord::Back)),
        (played < last).then(|| taps.word(Role::Main, say!(locale, "button-study-next"), StudyWord::Next)),
        (!is_on_main_line).then(|| taps.word(Role::Other, say!(locale, "button-main-line"), StudyWord::Return)),
        (is_on_main_line && played + LEAP < last)
            .then(|| taps.step(Role::Other, say!(locale, "button-leap", moves = LEAP), shown.number_of(played + LEAP))),
        (played > 1).then(|| taps.word(Role::Other, say!(locale, "button-first"), StudyWord::Start)),
        (played + 1 < last).then(|| taps.word(Role::Other, say!(locale, "button-last"), StudyWord::End)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn menu_of_moves(shown: &Shown, list: &MoveList, taps: &Taps) -> Option<Control> {
    let locale = shown.locale;
    let others = list.others.iter().map(|(written, told)| {
        taps.step(
            Role::Other,
            say!(locale, "study-variation-entry", entry = list.entry(shown.number_of(shown.played() + 1), told)),
            written,
        )
    });
    let moves = list.moves.iter().map(|(number, told)| taps.step(Role::Other, list.entry(*number, told), number));
    // A menu that cannot fold away would bury the board.
    let actions: Vec<Action> = others.chain(moves.filter(|_| shown.capabilities.forms)).collect();
    (!actions.is_empty()).then(|| Control::Menu { prompt: say!(locale, "study-go-to").plain(), actions })
}

fn tools(shown: &Shown, taps: &Taps, best: Option<&BestLine>) -> Vec<Action> {
    let (locale, game) = (shown.locale, &shown.game);
    let (goes_on, has_pieces) = (game.outcome().is_none(), Descriptor::of(game.kind()).pieces.is_some());
    let type_move = TypeMove { id: None, board: taps.0.board, at: taps.0.at };
    [
        goes_on.then(|| match best {
            Some(best) => Action::new(Role::Main, say!(locale, "button-follow-line"), best.step(taps.0.clone())),
            None => taps.word(Role::Other, say!(locale, "button-best-line"), StudyWord::Best),
        }),
        (goes_on && has_pieces && shown.capabilities.forms)
            .then(|| Action::new(Role::Other, say!(locale, "button-type-move"), type_move)),
        has_pieces.then(|| taps.word(Role::Other, say!(locale, "button-flip"), StudyWord::Flip)),
        Some(taps.word(Role::Other, say!(locale, "button-post-position"), StudyWord::Post)),
        (goes_on && !game.setup().problem)
            .then(|| taps.word(Role::Other, say!(locale, "button-play-from-here"), StudyWord::Play)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

pub fn of_board(shown: &Shown, list: &MoveList, best: Option<&BestLine>) -> Vec<Control> {
    let (locale, taps) = (shown.locale, Taps::on(shown.study));
    let row = |actions: Vec<Action>| (!actions.is_empty()).then_some(Control::Buttons(actions));
    let step = games::previewing_narrator(locale, &shown.game, shown.preview())
        .step("")
        .filter(|_| shown.game.outcome().is_none());
    // Always a menu, so that a move to try is not taken for one in the game.
    let tries =
        step.map(|step| taps.moves(locale, Step { question: say!(locale, "study-try"), as_menu: true, ..step }));
    row(stepping(shown, &taps))
        .into_iter()
        .chain(menu_of_moves(shown, list, &taps))
        .chain(tries.into_iter().flatten())
        .chain(row(tools(shown, &taps, best)))
        .collect()
}

/// Nothing where there are buttons.
pub fn in_words(shown: &Shown, best: Option<&BestLine>, is_explained: bool) -> Text {
    let (locale, game) = (shown.locale, &shown.game);
    let typed = |step: String| Text::command(format!("{} {step}", StudyStep::SPEC.word));
    match best {
        _ if shown.capabilities.buttons => Text::default(),
        Some(best) => say!(
            locale,
            "study-type-to-follow",
            command = Text::command(Command::from(best.step(StudyStep::default())).to_string())
        ),
        None if is_explained => {
            let example = games::narrator(locale, game).example_move();
            let example = example.or_else(|| Some(game.legal_moves().first()?.to_string()));
            let tries = example.map(|example| say!(locale, "study-type-to-try", command = typed(example)));
            Text::sentences([say!(locale, "study-type-all"), tries.unwrap_or_default()])
        }
        None => say!(locale, "study-type-briefly", is_variation = shown.left_at.is_some()),
    }
}
