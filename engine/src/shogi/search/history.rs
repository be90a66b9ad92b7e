//! The history heuristic: how often each quiet move caused a cut-off, overall and after the two moves before it.

use saisho_rules::shogi::{Position, ShogiMove};

use super::table::releasable_vec;
use crate::shogi::exchange::landed;

const LANDINGS: usize = 16 * 81;
/// Earlier moves are hashed into this many rows. One row for each would take five times the memory, and most would stay
/// empty.
const ROWS: usize = 1021;
const ORIGINS: usize = 81 + 8;
const CEILING: i32 = 8_192;

/// The rows of the last two moves.
pub(super) type Context = [usize; 2];

/// An index below `2 * LANDINGS` for a move's piece and destination.
#[inline(always)]
pub(super) fn landing(position: &Position, chosen: ShogiMove) -> usize {
    landed(position, chosen).map_or(0, |(piece, to)| piece.index() * 81 + to.index())
}

#[inline]
pub(super) fn context(last_landing: usize, landing_before: usize) -> Context {
    [last_landing % ROWS, (landing_before + 2 * LANDINGS) % ROWS]
}

pub(super) struct History {
    /// The rows by context, then the scores by side, origin and destination.
    scores: Vec<i16>,
}

impl History {
    pub(super) fn new() -> Self {
        Self { scores: releasable_vec(ROWS * LANDINGS + 2 * ORIGINS * 81, 0) }
    }

    #[inline(always)]
    fn places(position: &Position, context: Context, chosen: ShogiMove) -> [usize; 3] {
        let (origin, to) = match chosen {
            ShogiMove::Board { from, to, .. } => (from.index(), to.index()),
            ShogiMove::Drop { kind, to } => (81 + kind as usize, to.index()),
            _ => (0, 0),
        };
        let landing = landing(position, chosen) % LANDINGS;
        let general = ROWS * LANDINGS + (position.turn().index() * ORIGINS + origin) * 81 + to;
        [general, context[0] * LANDINGS + landing, context[1] * LANDINGS + landing]
    }

    /// A move's history score, which lies within plus or minus three times `CEILING`.
    #[inline(always)]
    pub(super) fn score(&self, position: &Position, context: Context, chosen: ShogiMove) -> i32 {
        Self::places(position, context, chosen).into_iter().map(|place| i32::from(self.scores[place])).sum()
    }

    /// Adds `bonus` to a move's scores. The bonus shrinks as a score nears `CEILING`, so that none exceeds it.
    pub(super) fn reward(&mut self, position: &Position, context: Context, chosen: ShogiMove, bonus: i32) {
        for place in Self::places(position, context, chosen) {
            let score = &mut self.scores[place];
            *score += (bonus - i32::from(*score) * bonus.abs() / CEILING) as i16;
        }
    }
}
