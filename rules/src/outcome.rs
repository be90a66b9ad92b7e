//! How games end.

use strum::{IntoStaticStr, VariantArray};

use crate::Side;

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The side won.
    Win(Side, Reason),
    /// Neither side won.
    Draw(Reason),
    /// The game was called off, and has no result.
    Aborted,
}

impl Outcome {
    /// The winner, if there is one.
    pub const fn winner(self) -> Option<Side> {
        match self {
            Self::Win(side, _) => Some(side),
            Self::Draw(_) | Self::Aborted => None,
        }
    }

    /// Why the game was won or drawn.
    pub const fn reason(self) -> Option<Reason> {
        match self {
            Self::Win(_, reason) | Self::Draw(reason) => Some(reason),
            Self::Aborted => None,
        }
    }
}

/// Why a game was won or drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// Checkmate.
    Checkmate,
    /// Saisho reached its last move, and the number of checks given decided it.
    Checks,
    /// The player to move had no legal move.
    NoMove,
    /// The same position came up for the fourth time.
    Repetition,
    /// The loser repeated the position by giving check with every move.
    PerpetualCheck,
    /// The winner declared a shogi impasse.
    Impasse,
    /// The loser gave up.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The players agreed.
    Agreement,
    /// The game reached the most moves that its host allows.
    MoveLimit,
    /// The loser played an illegal move, did not turn up or was disconnected. Only imported records end this way.
    Forfeit,
}

impl Reason {
    /// Every reason.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// A stable name, such as `no-move`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The inverse of [`Reason::name`].
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|reason| reason.name() == name)
    }
}
