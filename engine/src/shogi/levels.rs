//! Five strengths of play. The weaker levels search less deeply, and add a random bonus to each move.

use std::time::Duration;

use saisho_rules::shogi::{Shogi, ShogiMove};

use super::limits::{Budget, Signals};
use super::{Limits, Searcher};

/// The moves of both players during which even the top level varies its play.
const OPENING_PLIES: usize = 16;

/// The deliberate errors that make a level weaker and its play varied.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    seed: u64,
    /// The most centipawns by which it may favour one move over another.
    spread: u64,
    /// Whether moves are judged by the static evaluation alone, which walks into captures and mates.
    pub(super) ignores_replies: bool,
}

impl Noise {
    pub(super) const NONE: Self = Self { seed: 0, spread: 0, ignores_replies: false };

    /// The random bonus, in centipawns, that is added to a move's score at the root.
    pub(super) fn bonus_for(self, chosen: ShogiMove) -> i32 {
        let (name, spread) = match chosen {
            ShogiMove::Board { from, to, .. } => (from.index() * 81 + to.index(), self.spread),
            // There are so many drops that, with the full spread, one of them would nearly always get the largest
            // bonus.
            ShogiMove::Drop { kind, to } => ((81 + kind as usize) * 81 + to.index(), self.spread / 2),
            _ => return 0,
        };
        (splitmix64(self.seed.wrapping_add(name as u64)) % (spread + 1)) as i32
    }
}

fn splitmix64(number: u64) -> u64 {
    let mut bits = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Narrows `limits` to what a level may use, and returns the level's noise for this move.
pub(super) fn limit_to_level(game: &Shogi, level: u8, seed: u64, limits: Limits) -> (Limits, Noise) {
    let seed = splitmix64(splitmix64(seed) ^ game.position().key());
    let (depth, nodes, spread) = match level {
        ..=1 => (1, u64::MAX, 260),
        2 => (2, 1_000, 160),
        3 => (5, 3_000, 80),
        4 => (12, 15_000, 35),
        5.. => (u8::MAX, u64::MAX, if game.visits().len() <= OPENING_PLIES { 25 } else { 0 }),
    };
    let limits = Limits { depth: limits.depth.min(depth), nodes: limits.nodes.min(nodes), ..limits };
    (limits, Noise { seed, spread, ignores_replies: level <= 1 && !seed.is_multiple_of(3) })
}

/// The move of a player of `level`, from 1 to 5; `None` when the game is over. Other levels count as the nearest.
///
/// It takes at most about `time` and 11 MB, which it frees. Levels below 5 need only a fraction of a second, and if
/// they get that, the same seed gives the same move. It never declares an impasse: the caller must check for that.
pub fn choose(game: &Shogi, level: u8, seed: u64, time: Duration) -> Option<ShogiMove> {
    let (limits, noise) = limit_to_level(game, level, seed, Limits { soft_time: time / 4 * 3, ..Limits::time(time) });
    let signals = Signals::default();
    // Start the clock first, so that allocating the table counts toward the time.
    let budget = Budget::new(limits, &signals);
    Searcher::new(if level >= 5 { 8 } else { 1 }).run(game, budget, noise, &[], &mut |_| {}).best
}
