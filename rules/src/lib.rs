//! The rules of the games that Saisho hosts. No I/O, clock, chance or async.
//!
//! A [`Game`] is a [`Setup`] plus the moves played since.
//!
//! ```
//! use saisho_rules::{Game, GameKind, Setup, Side};
//!
//! let game = Game::replay(&Setup::new(GameKind::Saisho), ["*2w", "front", "left"])?;
//! assert_eq!(game.outcome().and_then(|end| end.winner()), Some(Side::Black));
//! # Ok::<(), saisho_rules::ReplayError>(())
//! ```
//!
//! Items that are hidden from these docs serve `saisho-engine`. They are no promise, and may change in any release.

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
