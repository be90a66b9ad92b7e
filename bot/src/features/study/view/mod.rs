//! A study board's messages.

mod controls;
mod move_list;
mod shown;

use saisho_rules::{Game, Move, MoveError};

use self::controls::Buttons;
use self::move_list::MoveList;
use super::model::Study;
use crate::chat::{Message, MessageKind, Role};
use crate::command::StudyWord;
use crate::games::{self, Descriptor};
use crate::play::view::audience::player_name;
use crate::text::{Locale, Span, Text, say};

pub use self::move_list::BestLine;
pub use self::shown::{Shown, seat};

fn private(shown: &Shown, text: Text, path: &str) -> Message {
    Message { kind: MessageKind::Study(shown.study.id), ..Message::private(text).with_picture(shown.picture(path)) }
}

/// The board. With `is_explained`, a network without buttons gets the full list of what can be typed.
pub fn board(shown: &Shown, best: Option<&BestLine>, is_explained: bool) -> Message {
    let list = MoveList::of(shown);
    let comment = shown.study.tree.node(shown.study.node).map(|node| &node.comment).filter(|text| !text.is_empty());
    let comment = comment.map(|comment| say!(shown.locale, "study-comment", comment = Text::long_quote(comment)));
    let lines = [
        shown.heading(),
        list.nearby(),
        shown.result(),
        comment.unwrap_or_default(),
        list.alternatives(),
        best.map(|best| best.in_words(shown)).unwrap_or_default(),
        controls::in_words(shown, best, is_explained),
    ];
    let mut message = private(shown, Text::lines(lines), &best.map(BestLine::first_move).unwrap_or_default());
    if shown.capabilities.buttons {
        message.controls = controls::of_board(shown, &list, best);
    }
    message
}

/// Asks for the rest of a move, once its start has been picked. `None` if `path` leads to no move.
pub fn picking(shown: &Shown, path: &str) -> Option<Message> {
    let step = games::narrator(shown.locale, &shown.game).step(path)?;
    let buttons = Buttons::on(shown.study);
    let mut message = private(shown, Text::lines([shown.heading(), step.question.clone()]), path);
    message.controls = buttons.moves(shown.locale, step);
    Some(message.with_buttons([buttons.stay(say!(shown.locale, "button-another-piece"))]))
}

/// Says why a move was refused. An ambiguous move gets a button for each reading.
pub fn refused_move(locale: Locale, study: &Study, game: &Game, typed: &str, error: &MoveError) -> Message {
    let narrator = games::narrator(locale, game);
    let (text, candidates) = match error {
        MoveError::Unreadable => (say!(locale, "study-unreadable", typed = Text::quote(typed)), &[][..]),
        MoveError::Ambiguous(candidates) => (narrator.explain(typed, error), &candidates[..]),
        _ => (narrator.explain(typed, error), &[][..]),
    };
    let button = |&chosen: &Move| Buttons::on(study).step(Role::Other, narrator.choice(chosen).label, chosen);
    Message::private(text).with_buttons(candidates.iter().map(button))
}

pub fn against_whom(shown: &Shown, has_company: bool) -> Message {
    let locale = shown.locale;
    let buttons = Buttons::on(shown.study);
    let text = say!(locale, "study-against-whom", side = games::side_name(locale, seat(shown.study, &shown.game)));
    let computer = buttons.word(Role::Main, say!(locale, "button-play-computer"), StudyWord::Computer);
    let anyone =
        has_company.then(|| buttons.word(Role::Main, say!(locale, "button-challenge-anyone"), StudyWord::Challenge));
    if !shown.capabilities.buttons {
        return Message::private(Text::lines([text, say!(locale, "study-type-opponent", has_company = has_company)]));
    }
    let back = buttons.stay(say!(locale, "button-back-to-study"));
    private(shown, text, "").with_buttons([Some(computer), anyone, Some(back)].into_iter().flatten())
}

/// The position as a public message, with the SFEN from which they can study it themselves.
pub fn posted(shown: &Shown) -> Message {
    let Shown { locale, ref game, .. } = *shown;
    let turn = || say!(locale, "alt-to-move", side = games::side_name(locale, game.turn()));
    let result = Some(shown.result()).filter(|result| !result.0.is_empty());
    let sfen = Descriptor::of(game.kind()).options.sfen.then(|| Text(vec![Span::Code(game.position())]));
    let text = say!(locale, "study-posted", player = player_name(locale, shown.reader), place = shown.place());
    let text = Text::lines([Text::sentences([text, result.unwrap_or_else(turn)]), sfen.unwrap_or_default()]);
    Message::public(text).with_picture(shown.picture(""))
}
