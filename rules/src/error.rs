//! Why a move, or a list of moves, is refused.

use crate::cube::IllegalCubeMove;
use crate::shogi::{IllegalShogiMove, Impasse};
use crate::{Move, SetupError};

/// Why a move was not played. The game is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text cannot be read as a move of this game.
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
    /// The text could mean any of these legal moves.
    #[error("it is ambiguous: it could be {}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or "))]
    Ambiguous(Vec<Move>),
    /// The player declared an impasse without meeting its conditions.
    #[error("the declaration falls short: {0}")]
    ShortClaim(Impasse),
}

/// Why a game cannot be replayed from a setup and a list of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The setup is invalid.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// One of the moves cannot be played.
    #[error("move {number} ({text}): {error}")]
    Move {
        /// The move's number in the list, from 1.
        number: usize,
        /// The move as it was written.
        text: String,
        /// What is wrong with it.
        error: MoveError,
    },
}
