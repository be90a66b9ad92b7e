//! A study board's buttons and menus, and what to type where there are none.

use super::move_list::MoveList;
use super::{BestLine, Shown};
use crate::chat::{Action, Control, Role};
use crate::command::{Command, MoveText, StudyStep, StudyWord, TypeMove};
use crate::domain::Named;
use crate::features::study::model::Study;
use crate::games;
use crate::games::Step;
use crate::play::view::controls;
use crate::text::{Locale, Text, say};

/// How far the button that skips ahead goes.
const LEAP: usize = 10;

/// Makes buttons that act on the shown position.
pub struct Buttons(StudyStep);

impl Buttons {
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

/// A row of the buttons that are present, unless none is.
fn row(buttons: impl IntoIterator<Item = Option<Action>>) -> Option<Control> {
    let buttons: Vec<Action> = buttons.into_iter().flatten().collect();
    (!buttons.is_empty()).then_some(Control::Buttons(buttons))
}

/// Back and Next come first, so that they keep their place from one step to the next.
fn stepping(shown: &Shown, buttons: &Buttons) -> Option<Control> {
    let locale = shown.locale;
    let played = shown.played();
    let last = shown.line.len() - 1;
    let is_on_main_line = shown.left_at.is_none();
    let leap = || buttons.step(Role::Other, say!(locale, "button-leap", moves = LEAP), shown.number_of(played + LEAP));
    row([
        (last > 0).then(|| buttons.word(Role::Other, say!(locale, "button-study-back"), StudyWord::Back)),
        (played < last).then(|| buttons.word(Role::Main, say!(locale, "button-study-next"), StudyWord::Next)),
        (!is_on_main_line).then(|| buttons.word(Role::Other, say!(locale, "button-main-line"), StudyWord::Return)),
        (is_on_main_line && played + LEAP < last).then(leap),
        (played > 1).then(|| buttons.word(Role::Other, say!(locale, "button-first"), StudyWord::Start)),
        (played + 1 < last).then(|| buttons.word(Role::Other, say!(locale, "button-last"), StudyWord::End)),
    ])
}

fn menu_of_moves(shown: &Shown, list: &MoveList, buttons: &Buttons) -> Option<Control> {
    let locale = shown.locale;
    let others = list.others.iter().map(|(written, told)| {
        let entry = list.entry(shown.number_of(shown.played() + 1), told);
        buttons.step(Role::Other, say!(locale, "study-variation-entry", entry = entry), written)
    });
    let moves = list.moves.iter().map(|(number, told)| buttons.step(Role::Other, list.entry(*number, told), number));
    // Where a menu cannot collapse, listing every move would bury the board.
    let actions: Vec<Action> = others.chain(moves.filter(|_| shown.capabilities.forms)).collect();
    (!actions.is_empty()).then(|| Control::Menu { prompt: say!(locale, "study-go-to").plain(), actions })
}

fn tools(shown: &Shown, buttons: &Buttons, best: Option<&BestLine>) -> Option<Control> {
    let Shown { locale, ref game, .. } = *shown;
    let goes_on = game.outcome().is_none();
    let has_pieces = game.kind().variant().is_some();
    let type_move = TypeMove { id: None, board: buttons.0.board, at: buttons.0.at };
    row([
        goes_on.then(|| match best {
            Some(best) => Action::new(Role::Main, say!(locale, "button-follow-line"), best.step(buttons.0.clone())),
            None => buttons.word(Role::Other, say!(locale, "button-best-line"), StudyWord::Best),
        }),
        (goes_on && has_pieces && shown.capabilities.forms)
            .then(|| Action::new(Role::Other, say!(locale, "button-type-move"), type_move)),
        has_pieces.then(|| buttons.word(Role::Other, say!(locale, "button-flip"), StudyWord::Flip)),
        Some(buttons.word(Role::Other, say!(locale, "button-post-position"), StudyWord::Post)),
        (goes_on && !game.setup().problem)
            .then(|| buttons.word(Role::Other, say!(locale, "button-play-from-here"), StudyWord::Play)),
    ])
}

pub fn of_board(shown: &Shown, list: &MoveList, best: Option<&BestLine>) -> Vec<Control> {
    let buttons = Buttons::on(shown.study);
    let narrator = games::previewing_narrator(shown.locale, &shown.game, shown.preview());
    let step = narrator.step("").filter(|_| shown.game.outcome().is_none());
    let question = say!(shown.locale, "study-try");
    // Always a menu, so that a move to try is not taken for one in the game.
    let tries = step.map(|step| buttons.moves(shown.locale, Step { question, as_menu: true, ..step }));
    let navigation = stepping(shown, &buttons).into_iter().chain(menu_of_moves(shown, list, &buttons));
    navigation.chain(tries.into_iter().flatten()).chain(tools(shown, &buttons, best)).collect()
}

/// What to type on a network without buttons. Empty on other networks.
pub fn in_words(shown: &Shown, best: Option<&BestLine>, is_explained: bool) -> Text {
    let Shown { locale, ref game, .. } = *shown;
    let typed = |step: String| Text::command(format!("{} {step}", StudyStep::SPEC.word));
    match best {
        _ if shown.capabilities.buttons => Text::default(),
        Some(best) => {
            let command = Command::from(best.step(StudyStep::default())).to_string();
            say!(locale, "study-type-to-follow", command = Text::command(command))
        }
        None if is_explained => {
            let example = games::narrator(locale, game).example_move();
            let example = example.or_else(|| Some(game.legal_moves().first()?.to_string()));
            let tries = example.map(|example| say!(locale, "study-type-to-try", command = typed(example)));
            Text::sentences([say!(locale, "study-type-all"), tries.unwrap_or_default()])
        }
        None => say!(locale, "study-type-briefly", is_variation = shown.left_at.is_some()),
    }
}
