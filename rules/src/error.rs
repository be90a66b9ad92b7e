//! Why a move, or a list of moves, is refused.

use crate::cube::IllegalCubeMove;
use crate::shogi::{IllegalShogiMove, Impasse};
use crate::{Move, SetupError};

/// Why a move was not played. The game is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is no move of this game.
    #[error("it cannot be read as a move of this game")]
    Unreadable,
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The move breaks a rule of a cube game.
    #[error(transparent)]
    Cube(#[from] IllegalCubeMove),
    /// The move breaks a rule of shogi.
    #[error(transparent)]
    Shogi(#[from] IllegalShogiMove),
    /// The text fits each of these legal moves.
    #[error("it is ambiguous: it could be {}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or "))]
    Ambiguous(Vec<Move>),
    /// A declaration of impasse falls short.
    #[error("the declaration falls short: {0}")]
    ShortClaim(Impasse),
}

/// Why a setup and a list of moves make no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The setup is at fault.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// One of the moves is at fault.
    #[error("move {number} ({text}): {error}")]
    Move {
        /// Its place in the list, from 1.
        number: usize,
        /// The move as it was written.
        text: String,
        /// What is wrong with it.
        error: MoveError,
    },
}
