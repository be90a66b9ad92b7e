#![doc = include_str!("../README.md")]
#![warn(unreachable_pub)]

pub mod bushi;
pub mod cube;
mod error;
mod game;
mod input;
mod outcome;
pub mod race;
pub mod record;
pub mod saisho;
mod setup;
pub mod shogi;
mod side;

pub use error::{MoveError, ReplayError};
pub use game::{Game, Move, State};
pub use outcome::{Outcome, Reason};
pub use setup::{GameKind, Setup, SetupError};
pub use side::Side;

/// A game of Bushi or shogi ends when the same position has occurred this many times.
const REPETITIONS: usize = 4;
