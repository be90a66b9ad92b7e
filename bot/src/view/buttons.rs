//! The buttons that several messages share.

use saisho_engine::Level;
use saisho_rules::GameKind;

use crate::chat::{Action, Role};
use crate::command;
use crate::domain::GameId;
use crate::games::Descriptor;
use crate::text::{Words, say};

pub fn rules(words: Words, kind: GameKind) -> Action {
    Action::new(Role::Other, say!(words, "button-rules"), command::Rules { game: Some(kind), page: None })
}

pub fn learn(words: Words, kind: GameKind) -> Action {
    Action::new(Role::Main, say!(words, "button-learn"), command::Learn { game: Some(kind) })
}

/// Takes a game that waits here, or else posts one. Its label says that everybody will see that.
pub fn play_anyone(words: Words, kind: GameKind) -> Action {
    let label = say!(words, "button-play-anyone", race = Descriptor::of(kind).has_races);
    Action::new(Role::Main, label, command::Play { game: Some(kind), ..Default::default() })
}

pub fn play_computer(words: Words, kind: GameKind, level: u8) -> Action {
    let play = command::Play { game: Some(kind), level: Level::new(level), ..Default::default() };
    Action::new(Role::Main, say!(words, "button-play-computer"), play)
}

/// For a player whose open challenge is waiting.
pub fn play_computer_meanwhile(words: Words, kind: GameKind) -> Action {
    Action {
        label: say!(words, "button-computer-meanwhile").plain(),
        role: Role::Other,
        ..play_computer(words, kind, 1)
    }
}

/// Offers a race to the opponent in a finished game.
pub fn check_race(words: Words, kind: GameKind, after: GameId) -> Action {
    let play = command::Play { game: Some(kind), after: Some(after), ..Default::default() };
    Action::new(Role::Main, say!(words, "button-check-race"), play)
}

pub fn show_board(words: Words, id: GameId) -> Action {
    Action::new(Role::Main, say!(words, "button-show-board"), command::Board { id: Some(id) })
}

pub fn settings(words: Words) -> Action {
    Action::new(Role::Other, say!(words, "button-settings"), command::Settings::default())
}
