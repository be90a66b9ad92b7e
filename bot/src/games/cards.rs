//! The cards of Saisho in words: what each legal move gains, and who decides next.

use saisho_rules::cube::{CubeMove, Orientation};
use saisho_rules::race::{self, Card};
use saisho_rules::{Game, State};

use crate::chat::CardFacts;
use crate::text::{Locale, Text, say};

/// How far ahead a player is shown what each move does.
#[derive(Clone, Copy, PartialEq)]
pub enum Preview {
    /// Only the face that comes on top, as in a puzzle.
    Face,
    Move,
    /// The move with the forced moves that follow it.
    Race,
}

#[derive(Default)]
pub struct Cards {
    all: Vec<Card>,
    shows_traps: bool,
}

impl Cards {
    /// There are none in fog, or in another game than Saisho.
    pub fn of(game: &Game, preview: Preview) -> Self {
        let is_race = preview == Preview::Race;
        match game.state() {
            State::Saisho(state) if preview != Preview::Face && !game.is_fogged() && game.outcome().is_none() => {
                Self { all: race::cards(state, is_race), shows_traps: race::shows_traps(game, is_race) }
            }
            _ => Self::default(),
        }
    }

    fn find(&self, chosen: CubeMove) -> Option<&Card> {
        self.all.iter().find(|card| card.chosen == chosen)
    }

    pub fn is_trap(&self, chosen: CubeMove) -> bool {
        self.shows_traps && self.find(chosen).is_some_and(|card| card.is_trap)
    }

    pub fn facts(&self, chosen: CubeMove) -> Option<CardFacts> {
        self.find(chosen).map(CardFacts::from)
    }

    /// How the cube lies after all the moves of a card.
    pub fn ends_as(&self, chosen: CubeMove) -> Option<Orientation> {
        self.find(chosen)?.after.position().orientation()
    }

    /// `name` is that of the move, and gets its gain or a warning: "Roll left +2", or "Roll front ⚠️ trap".
    pub fn marked(&self, locale: Locale, chosen: CubeMove, name: Text) -> Text {
        match self.is_trap(chosen) {
            true => say!(locale, "race-trap", choice = name),
            false => Text::join([name, self.facts(chosen).map(gains).unwrap_or_default()], " "),
        }
    }

    /// "you +2, you again".
    pub fn in_words(&self, locale: Locale, chosen: CubeMove) -> Option<Text> {
        let card = self.find(chosen)?;
        if self.is_trap(chosen) {
            return Some(say!(locale, "card-trap"));
        }
        let parts = [
            (card.gained > 0).then(|| say!(locale, "card-gain", checks = card.gained)),
            (card.conceded > 0).then(|| say!(locale, "card-concession", checks = card.conceded)),
            (card.gained + card.conceded == 0).then(|| say!(locale, "card-no-gain")),
            Some(say!(locale, "card-next", next = card.next.name())),
        ];
        Some(Text::join(parts.into_iter().flatten(), ", "))
    }
}

/// "+2", "+1 −1", or nothing.
fn gains(facts: CardFacts) -> Text {
    let signed = |(sign, checks): (char, u16)| (checks > 0).then(|| Text::words(format!("{sign}{checks}")));
    Text::join([('+', facts.you), ('−', facts.opponent)].into_iter().filter_map(signed), " ")
}

/// A move's command with its gain or a warning. The gain is in brackets, so that nobody types it.
pub fn marked_command(locale: Locale, command: Text, is_trap: bool, facts: Option<CardFacts>) -> Text {
    match facts.map(gains).filter(|gains| !gains.0.is_empty()) {
        _ if is_trap => say!(locale, "race-trap", choice = command),
        Some(gains) => say!(locale, "command-with-gain", command = command, gains = gains),
        None => command,
    }
}
