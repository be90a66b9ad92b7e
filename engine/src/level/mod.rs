//! The computer as an opponent, at five levels.

mod lookahead;
mod traps;

use std::ops::RangeInclusive;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use saisho_rules::{Game, Move, State};

use crate::shogi;

/// How strongly the computer plays, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// The strongest. It plays the cube games perfectly.
    pub const BEST: Self = Self(5);
    /// Stands for a [`shogi::OutsideEngine`], which the caller must ask for moves itself. In [`choose`] it plays as
    /// [`Level::BEST`].
    pub const OUTSIDE: Self = Self(6);

    /// Returns `None` unless `number` is from 1 to 5.
    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=5) { Some(Self(number)) } else { None }
    }

    /// As [`Level::new`], but 6 is [`Level::OUTSIDE`].
    pub const fn up_to_outside(number: u8) -> Option<Self> {
        if number == Self::OUTSIDE.0 { Some(Self::OUTSIDE) } else { Self::new(number) }
    }

    /// From 1 to 5, or 6 for [`Level::OUTSIDE`].
    pub const fn number(self) -> u8 {
        self.0
    }
}

/// How many moves of both players levels 1 to 4 look ahead in a cube game.
///
/// The depth is picked at random for each move. With one fixed depth for each level, the classic Saisho cube has too
/// few traps to tell five levels apart.
const LOOKAHEADS: [RangeInclusive<u16>; 4] = [1..=1, 1..=3, 3..=7, 6..=8];

/// How many decisions of both players levels 1 to 4 look ahead in a race. At 0 a level picks any safe move.
const DEPTHS: [RangeInclusive<u16>; 4] = [0..=1, 1..=2, 2..=4, 5..=6];

/// The computer's move, or `None` if the game is over. In shogi it never declares an impasse: the caller must check for
/// that.
///
/// `seed` picks among moves that look equal. `time` limits the search in shogi; the cube games need no limit.
pub fn choose(game: &Game, level: Level, seed: u64, time: Duration) -> Option<Move> {
    if game.outcome().is_some() {
        return None;
    }
    match game.state() {
        State::Shogi(state) => shogi::choose(state, level.min(Level::BEST).0, seed, time).map(Move::Shogi),
        State::Saisho(_) | State::Bushi(_) => {
            let legal = game.legal_moves();
            let mut rng = rng_for(game, seed);
            let candidates = match LOOKAHEADS.get(usize::from(level.0) - 1) {
                Some(lookahead) => lookahead::best_moves(game, &legal, rng.random_range(lookahead.clone())),
                None => traps::best_moves(game, &legal),
            };
            candidates.choose(&mut rng).copied()
        }
    }
}

/// The computer's move in a check race. No level plays a move that lets the opponent win at once, unless every move
/// does.
pub fn choose_in_race(game: &Game, level: Level, seed: u64) -> Option<Move> {
    let (State::Saisho(state), None) = (game.state(), game.outcome()) else { return None };
    let mut rng = rng_for(game, seed);
    let seen_at = |depth| Vec::from_iter(crate::race::best_moves(state, depth).into_iter().map(Move::Cube));
    let candidates = match DEPTHS.get(usize::from(level.0) - 1) {
        Some(depths) => seen_at(rng.random_range(depths.clone())),
        None => traps::best_moves(game, &seen_at(0)),
    };
    candidates.choose(&mut rng).copied()
}

/// A random generator that also depends on the move number, so that using one seed for a whole game does not make the
/// computer repeat itself.
fn rng_for(game: &Game, seed: u64) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(game.moves().len() as u64);
    rng
}

/// The moves that tie for the highest score.
fn best_rated<Score: Ord + Copy>(rated: impl IntoIterator<Item = (Move, Score)>) -> Vec<Move> {
    let rated: Vec<_> = rated.into_iter().collect();
    let best = rated.iter().map(|&(_, score)| score).max();
    rated.into_iter().filter(|&(_, score)| Some(score) == best).map(|(found, _)| found).collect()
}
