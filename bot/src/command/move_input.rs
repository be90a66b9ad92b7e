//! A move taken from a command, not yet checked against a game.

use std::fmt;

use saisho_rules::cube::CubeMove;
use saisho_rules::{Game, Move, MoveError};

pub enum MoveInput {
    Cube(CubeMove),
    /// Notation. Parsing it needs the game.
    Written(String),
}

impl MoveInput {
    /// Resolves the input to a legal move in `game`.
    pub fn read(&self, game: &Game) -> Result<Move, MoveError> {
        match *self {
            Self::Cube(turn) => game.clone().play(Move::Cube(turn)).map(|()| Move::Cube(turn)),
            Self::Written(ref text) => game.read_move(text),
        }
    }

    /// Plays the move. Unlike [`Self::read`], this also accepts an impasse declaration.
    pub fn play(&self, game: &mut Game) -> Result<(), MoveError> {
        match *self {
            Self::Cube(turn) => game.play(Move::Cube(turn)),
            Self::Written(ref text) => game.enter(text),
        }
    }
}

impl fmt::Display for MoveInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cube(CubeMove::Roll(direction)) => write!(f, "roll {}", direction.name()),
            Self::Cube(other) => other.fmt(f),
            Self::Written(text) => f.write_str(text),
        }
    }
}
