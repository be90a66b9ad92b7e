//! The [`Narrator`] trait, which describes any game in words.

use saisho_rules::{Game, Move, MoveError, Side};

use crate::chat::CardFacts;
use crate::command::{self, Command, MoveText};
use crate::domain::Deal;
use crate::text::{Locale, Text, say};

/// A legal move, or a step toward one, as it is offered to the player.
pub struct Choice {
    pub label: Text,
    pub detail: Option<Text>,
    pub emoji: Option<&'static str>,
    /// The command that makes this choice. Its game id is not set yet.
    pub command: Command,
    pub is_trap: bool,
    pub card: Option<CardFacts>,
}

/// One menu in the process of choosing a move.
pub struct Step {
    pub question: Text,
    pub choices: Vec<Choice>,
    /// Whether the choices are too many or too long for buttons.
    pub as_menu: bool,
}

impl Choice {
    pub fn new(command: Command, label: Text, detail: Option<Text>) -> Self {
        Self { label, detail, emoji: None, command, is_trap: false, card: None }
    }

    /// A choice that plays `chosen` with `/move`, which works in every game.
    pub fn by_notation(chosen: Move, label: Text, detail: Option<Text>) -> Self {
        let command = command::Move { notation: MoveText(chosen.to_string()), id: None, exercise: None };
        Self::new(command.into(), label, detail)
    }
}

/// Describes a game in words.
pub trait Narrator: Send + Sync {
    /// The game's settings. A dealt cube's code is included only if `with_code`, as it means nothing to a newcomer.
    fn settings(&self, deal: Deal, with_code: bool) -> Text;
    /// The goal of the game, shown before the first move.
    fn aim(&self) -> Text;
    /// The move number.
    fn progress(&self) -> Text;
    /// What has just been played, as it looks from `seat`. `names` are Black's and White's.
    fn last_move(&self, names: &[Text; 2], seat: Side) -> Text;
    /// The running score, if the game keeps one. `names` are Black's and White's.
    fn score(&self, _names: &[Text; 2]) -> Text {
        Text::default()
    }
    /// What the player to move must know, such as that they are in check.
    fn prompt(&self) -> Text;
    /// Explains why each move that a player might expect is illegal.
    fn barred_moves(&self) -> Text {
        Text::default()
    }
    /// The rule that ended the game, where the result alone would puzzle a newcomer.
    fn why_over(&self, _names: &[Text; 2]) -> Text {
        Text::default()
    }
    /// The position as `seat` sees it, in enough detail to play without the picture.
    fn position(&self, seat: Side) -> Text;
    fn choice(&self, chosen: Move) -> Choice;
    /// A legal move in a word or two, for a list of them.
    fn in_brief(&self, chosen: Move) -> Text {
        self.choice(chosen).label
    }

    /// Describes a legal move and its result.
    fn effect(&self, chosen: Move) -> Text;
    /// The next menu, after the choices in `path`. Every legal move can be reached from the empty path.
    fn step(&self, path: &str) -> Option<Step>;
    /// A legal move to show how moves are typed, in a game that has too many to list.
    fn example_move(&self) -> Option<String> {
        None
    }
    /// Whether the player to move could win by declaring.
    fn may_declare(&self) -> bool {
        false
    }
    /// Explains why a move was refused.
    fn explain(&self, typed: &str, error: &MoveError) -> Text;
}

/// "Check!", if the game goes on with the player to move in check.
pub fn check(locale: Locale, game: &Game) -> Text {
    if game.outcome().is_none() && game.in_check() { say!(locale, "check") } else { Text::default() }
}

pub fn side_name(locale: Locale, side: Side) -> Text {
    say!(locale, "side", side = side)
}

/// "Black" and "White", for use in place of the players' names.
pub fn side_names(locale: Locale) -> [Text; 2] {
    Side::BOTH.map(|side| side_name(locale, side))
}
