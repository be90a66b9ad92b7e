//! The interface through which any game is told in words.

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
    /// The command that takes it, about no game yet.
    pub command: Command,
    pub is_trap: bool,
    pub card: Option<CardFacts>,
}

/// One question on the way to a move.
pub struct Step {
    pub question: Text,
    pub choices: Vec<Choice>,
    /// The choices are too many, or too wordy, for buttons.
    pub as_menu: bool,
}

impl Choice {
    pub fn new(command: Command, label: Text, detail: Option<Text>) -> Self {
        Self { label, detail, emoji: None, command, is_trap: false, card: None }
    }

    /// A move by its notation, which any game reads.
    pub fn by_notation(chosen: Move, label: Text, detail: Option<Text>) -> Self {
        let command = command::Move { notation: MoveText(chosen.to_string()), id: None, exercise: None };
        Self::new(command.into(), label, detail)
    }
}

/// Tells one kind of game in words.
pub trait Narrator: Send + Sync {
    /// The game's settings. A dealt cube's code is told only `with_code`, since it means nothing to a newcomer.
    fn settings(&self, deal: Deal, with_code: bool) -> Text;
    /// What a newcomer must know before the first move.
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
    /// The rule that rules out each move that a player might look for.
    fn barred_moves(&self) -> Text {
        Text::default()
    }
    /// The rule that ended the game, where the result alone would puzzle a newcomer.
    fn why_over(&self, _names: &[Text; 2]) -> Text {
        Text::default()
    }
    /// The position as `seat` sees it: enough to play from.
    fn position(&self, seat: Side) -> Text;
    fn choice(&self, chosen: Move) -> Choice;
    /// A legal move in a word or two, for a list of them.
    fn in_brief(&self, chosen: Move) -> Text {
        self.choice(chosen).label
    }

    /// A legal move together with what it brings about.
    fn effect(&self, chosen: Move) -> Text;
    /// The next question, after the answers in `path`. The empty path starts, and leads to every legal move.
    fn step(&self, path: &str) -> Option<Step>;
    /// A legal move to show how moves are typed, in a game that has too many to list.
    fn example_move(&self) -> Option<String> {
        None
    }
    /// Whether the player to move could win by declaring.
    fn may_declare(&self) -> bool {
        false
    }
    /// Teaches why a move is refused.
    fn explain(&self, typed: &str, error: &MoveError) -> Text;
}

/// "Check!", if the game goes on with the player to move in check.
pub fn check(locale: Locale, game: &Game) -> Text {
    if game.outcome().is_none() && game.in_check() { say!(locale, "check") } else { Text::default() }
}

pub fn side_name(locale: Locale, side: Side) -> Text {
    say!(locale, "side", side = side)
}

/// Black's and White's names, where the players have none.
pub fn side_names(locale: Locale) -> [Text; 2] {
    Side::BOTH.map(|side| side_name(locale, side))
}
