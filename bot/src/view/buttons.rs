//! The buttons that several messages share.

use saisho_engine::Level;
use saisho_rules::GameKind;

use crate::chat::{Action, Role};
use crate::command::{self, CubeText};
use crate::domain::{CubeChoice, GameId, Length};
use crate::text::{Words, say};

pub fn rules(words: Words, kind: GameKind) -> Action {
    Action::new(Role::Other, say!(words, "button-rules"), command::Rules { game: Some(kind), page: None })
}

pub fn learn(words: Words, kind: GameKind) -> Action {
    Action::new(Role::Main, say!(words, "button-learn"), command::Learn { game: Some(kind) })
}

/// Posts an open challenge: to that game, or with `None` to the community's usual one.
pub fn start_game(words: Words, game: Option<GameKind>) -> Action {
    Action::new(Role::Main, say!(words, "button-challenge"), command::Challenge { game, ..Default::default() })
}

pub fn play_computer(words: Words, kind: GameKind, level: u8) -> Action {
    let challenge = command::Challenge { game: Some(kind), level: Level::new(level), ..Default::default() };
    Action::new(Role::Main, say!(words, "button-play-computer"), challenge)
}

/// Offers a short game on a fair cube: to the same opponent if it comes `after` a game, or else to anyone.
pub fn check_race(words: Words, kind: GameKind, after: Option<GameId>) -> Action {
    let challenge = command::Challenge {
        game: Some(kind),
        cube: Some(CubeText(CubeChoice::Shuffled.to_string())),
        length: Some(Length::Short),
        after,
        ..Default::default()
    };
    Action::new(Role::Main, say!(words, "button-check-race"), challenge)
}

pub fn show_board(words: Words, id: GameId) -> Action {
    Action::new(Role::Main, say!(words, "button-show-board"), command::Board { id: Some(id) })
}

pub fn settings(words: Words) -> Action {
    Action::new(Role::Other, say!(words, "button-settings"), command::Settings::default())
}
