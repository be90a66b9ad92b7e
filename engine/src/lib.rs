//! The computer's side of Saisho: exact solvers for the cube games, a shogi engine, and the opponents,
//! hints, reviews and puzzles that are built on them.
//!
//! ```
//! use saisho_engine::{Verdict, solve};
//! use saisho_rules::{Game, GameKind, Setup};
//!
//! let game = Game::replay(&Setup::new(GameKind::Saisho), ["*3w"]).unwrap();
//! let (first_move, verdict) = solve(&game).unwrap()[0];
//! assert_eq!((first_move.to_string(), verdict), ("front".to_owned(), Verdict::WinIn(1)));
//! ```
//!
//! Items that are hidden from these docs serve the tests and examples. They are no promise, and may change in any
//! release.

#![warn(unreachable_pub)]

mod bushi;
mod exact;
mod level;
mod prospect;
mod puzzle;
pub mod race;
mod review;
mod saisho;
pub mod shogi;
mod shuffled;
mod verdict;

pub use exact::solve;
pub use level::{Level, choose, choose_in_race};
pub use prospect::{Prospect, hint};
pub use puzzle::{Grade, Judgement, Puzzle, judge, puzzle};
pub use review::{Mistake, Review, line_after, review, review_race, turning_point};
pub use shuffled::fair_cube;
pub use verdict::Verdict;
