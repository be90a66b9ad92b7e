//! How a game stands for one player, whether that is proved or estimated.

use crate::Verdict;

/// Which way a game is going for one player. A greater standing is a better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Standing {
    /// Lost against perfect play, or in shogi clearly behind.
    Losing,
    /// Drawn, or in shogi close.
    Even,
    /// Won with perfect play, or in shogi clearly ahead.
    Winning,
}

impl From<Verdict> for Standing {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::LossIn(_) | Verdict::LossBy(_) => Self::Losing,
            Verdict::Draw => Self::Even,
            Verdict::WinBy(_) | Verdict::WinIn(_) => Self::Winning,
        }
    }
}
