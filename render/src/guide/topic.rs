//! What a diagram of the rules can be about.

use saisho_rules::GameKind;

/// The subject of a diagram of the rules.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    /// A cube before and after each of its four moves.
    Moves,
    /// Safety, check and checkmate in a cube game.
    Checks,
    /// How each unpromoted piece moves.
    Pieces,
    /// How each promoted piece moves.
    Promotions,
}

impl Topic {
    /// The topics that a game has, in the order to show them in.
    pub fn of(kind: GameKind) -> &'static [Self] {
        match kind {
            GameKind::Saisho | GameKind::Bushi => &[Self::Moves, Self::Checks],
            GameKind::Shogi => &[Self::Pieces, Self::Promotions],
            GameKind::Void => &[Self::Promotions, Self::Pieces],
        }
    }

    /// Its name in commands and in stored data.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Checks => "checks",
            Self::Pieces => "pieces",
            Self::Promotions => "promotions",
        }
    }

    /// Reads a [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Moves, Self::Checks, Self::Pieces, Self::Promotions].into_iter().find(|topic| topic.name() == name)
    }
}
