//! What a diagram of the rules can be about.

use saisho_rules::GameKind;
use strum::{EnumString, IntoStaticStr};

/// The subject of a diagram of the rules.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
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
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Reads a [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        name.parse().ok()
    }
}
