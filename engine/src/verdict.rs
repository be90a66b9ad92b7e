//! What a move leads to under perfect play.

use std::cmp::Ordering;
use std::fmt;

/// What a move leads to for the player who makes it. A greater verdict is a better one.
///
/// The winner mates as fast as possible and the loser delays as long as possible. Having no move counts as being mated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Is mated after this many moves of both players, this one included.
    LossIn(u16),
    /// Ends this many checks behind.
    LossBy(u16),
    /// Draws.
    Draw,
    /// Ends this many checks ahead.
    WinBy(u16),
    /// Mates after this many moves of both players, this one included.
    WinIn(u16),
}

impl Verdict {
    fn rank(self) -> (i8, i32) {
        match self {
            Self::LossIn(moves) => (-2, i32::from(moves)),
            Self::LossBy(lead) => (-1, -i32::from(lead)),
            Self::Draw => (0, 0),
            Self::WinBy(lead) => (1, i32::from(lead)),
            Self::WinIn(moves) => (2, -i32::from(moves)),
        }
    }
}

impl Ord for Verdict {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LossIn(moves) => write!(f, "loss in {moves}"),
            Self::LossBy(lead) => write!(f, "loss by {lead}"),
            Self::Draw => f.write_str("draw"),
            Self::WinBy(lead) => write!(f, "win by {lead}"),
            Self::WinIn(moves) => write!(f, "win in {moves}"),
        }
    }
}
