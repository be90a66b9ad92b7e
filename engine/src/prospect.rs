//! Hints, and the proved or estimated value of a move for the player who makes it.

use std::time::Duration;

use saisho_rules::{Game, Move, State};

use crate::Verdict;
use crate::exact::best_move;
use crate::shogi::{Limits, Score, Searcher};

/// The advantage in shogi, in centipawns, from which a player counts as winning.
const CLEAR_ADVANTAGE: i32 = 400;
/// The size of the transposition table for a hint or a review.
pub(crate) const TABLE_MEGABYTES: usize = 8;

/// What a move leads to for the player who makes it. A mate's length counts both players' moves, this one included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    /// Proved, in a cube game.
    Exact(Verdict),
    /// The shogi engine's opinion.
    Estimate(Score),
}

impl Prospect {
    /// Which way the game is going. In shogi, an advantage of less than four pawns is even.
    pub(crate) fn standing(self) -> Standing {
        match self {
            Self::Exact(verdict) => verdict.into(),
            Self::Estimate(Score::MateIn(_) | Score::Centipawns(CLEAR_ADVANTAGE..)) => Standing::Winning,
            Self::Estimate(Score::Centipawns(advantage)) if advantage > -CLEAR_ADVANTAGE => Standing::Even,
            Self::Estimate(_) => Standing::Losing,
        }
    }
}

/// The best move and what it leads to, or `None` if the game is over. `time` limits the search in shogi.
pub fn hint(game: &Game, time: Duration) -> Option<(Move, Prospect)> {
    match game.state() {
        _ if game.outcome().is_some() => None,
        State::Shogi(state) => {
            let analysis = Searcher::new(TABLE_MEGABYTES).analyse(state, Limits::time(time));
            Some((Move::Shogi(analysis.best?), Prospect::Estimate(analysis.score)))
        }
        State::Saisho(_) | State::Bushi(_) => best_move(game).map(|(best, verdict)| (best, Prospect::Exact(verdict))),
    }
}

/// Which way a game is going for one player. A greater standing is a better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Standing {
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
