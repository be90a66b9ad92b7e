//! Saisho Shogi (Francesco Fonseca, 2019): one square, and one cube that both players move.

use std::fmt;

use crate::cube::{Cube, CubeMove, IllegalCubeMove, Orientation, Roll};
use crate::{MoveError, Outcome, Reason, SetupError, Side};

/// The length of a game in the inventor's rules, counting both players' moves.
pub(crate) const CLASSIC_LENGTH: u16 = 100;
/// The longest length that a game may have.
pub(crate) const MAX_LENGTH: u16 = 1000;

/// Everything that decides which moves are legal. It holds neither the check counts nor the move number.
///
/// It prints as its orientation, or `-` before the drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    orientation: Option<Orientation>,
    turn: Side,
    last_roll: Option<Roll>,
}

impl Position {
    /// The empty board.
    pub const START: Self = Self { orientation: None, turn: Side::Black, last_roll: None };

    /// The cube's orientation, or `None` before the drop.
    pub const fn orientation(self) -> Option<Orientation> {
        self.orientation
    }

    /// The player to move.
    pub const fn turn(self) -> Side {
        self.turn
    }

    /// The opponent's last move, if it was a roll. The mover may not play the same roll, since it would undo that one.
    pub const fn last_roll(self) -> Option<Roll> {
        self.last_roll
    }

    /// Whether a flame points at `side`.
    pub fn in_check(self, cube: &Cube, side: Side) -> bool {
        self.orientation.is_some_and(|orientation| cube.threatens(orientation, side))
    }

    /// Whether both a flame and the emperor's look point at the player to move.
    pub fn is_checkmate(self, cube: &Cube) -> bool {
        self.orientation.is_some_and(|orientation| cube.confronts(orientation, self.turn))
    }

    /// The roll that a player in check must make, which is in the direction in which the emperor looks.
    pub fn forced_roll(self, cube: &Cube) -> Option<Roll> {
        let orientation = self.orientation.filter(|_| self.in_check(cube, self.turn))?;
        Roll::toward(orientation.look(), self.turn)
    }

    /// The position after a move.
    pub fn after(self, cube: &Cube, cube_move: CubeMove) -> Result<Self, MoveError> {
        if self.is_checkmate(cube) {
            return Err(MoveError::GameOver);
        }
        let orientation = cube.moved(self.orientation, self.turn, cube_move)?;
        let roll = match cube_move {
            CubeMove::Roll(roll) => Some(roll),
            CubeMove::Drop(_) | CubeMove::Rotate => None,
        };
        let broken_rule = match self.forced_roll(cube) {
            Some(forced) if roll != Some(forced) => Some(IllegalCubeMove::Forced(CubeMove::Roll(forced))),
            None if roll.is_some() && roll == self.last_roll => Some(IllegalCubeMove::Undo),
            _ if cube.confronts(orientation, self.turn) => Some(IllegalCubeMove::SelfCheckmate),
            _ if self.orientation.is_none() && cube.threatens(orientation, self.turn.opponent()) => {
                Some(IllegalCubeMove::DropGivesCheck)
            }
            _ => None,
        };
        match broken_rule {
            Some(rule) => Err(rule.into()),
            None => Ok(Self { orientation: Some(orientation), turn: self.turn.opponent(), last_roll: roll }),
        }
    }

    /// Each legal move, in alphabetical order, with the position after it.
    pub fn successors(self, cube: &Cube) -> impl Iterator<Item = (CubeMove, Self)> {
        CubeMove::candidates(self.orientation.is_some())
            .into_iter()
            .filter_map(move |cube_move| Some((cube_move, self.after(cube, cube_move).ok()?)))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.orientation {
            Some(orientation) => orientation.fmt(f),
            None => f.write_str("-"),
        }
    }
}

/// A game of Saisho Shogi: a position, the count of checks and the move number.
#[derive(Clone, Debug)]
pub struct Saisho {
    cube: Cube,
    length: u16,
    position: Position,
    moves_played: u16,
    checks_given: [u16; 2],
}

impl Saisho {
    /// An empty board, for a game whose checks are counted after move `length`.
    pub fn new(cube: Cube, length: u16) -> Result<Self, SetupError> {
        if !(1..=MAX_LENGTH).contains(&length) {
            return Err(SetupError::Length(length));
        }
        if Position::START.successors(&cube).next().is_none() {
            return Err(SetupError::NoLegalDrop);
        }
        Ok(Self { cube, length, position: Position::START, moves_played: 0, checks_given: [0; 2] })
    }

    /// The cube.
    pub fn cube(&self) -> &Cube {
        &self.cube
    }

    /// The number of moves after which the player who has given more checks wins.
    pub fn length(&self) -> u16 {
        self.length
    }

    /// The position.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The moves played by both players, the drop included.
    pub fn moves_played(&self) -> u16 {
        self.moves_played
    }

    /// The checks that `side` has scored, including those that the opponent gave to themselves.
    pub fn checks_given(&self, side: Side) -> u16 {
        self.checks_given[side.index()]
    }

    /// Whether a flame points at `side`.
    pub fn in_check(&self, side: Side) -> bool {
        self.position.in_check(&self.cube, side)
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let last_mover = self.position.turn.opponent();
        if self.position.is_checkmate(&self.cube) {
            Some(Outcome::Win(last_mover, Reason::Checkmate))
        } else if self.moves_played == self.length {
            let leader =
                Side::BOTH.into_iter().find(|&side| self.checks_given(side) > self.checks_given(side.opponent()));
            Some(leader.map_or(Outcome::Draw(Reason::Checks), |side| Outcome::Win(side, Reason::Checks)))
        } else if self.position.successors(&self.cube).next().is_none() {
            Some(Outcome::Win(last_mover, Reason::NoMove))
        } else {
            None
        }
    }

    /// Every legal move, in alphabetical order. A finished game has none.
    pub fn legal_moves(&self) -> Vec<CubeMove> {
        if self.moves_played == self.length {
            return Vec::new();
        }
        self.position.successors(&self.cube).map(|(cube_move, _)| cube_move).collect()
    }

    /// Plays a move, or says which rule it breaks and changes nothing.
    pub fn play(&mut self, cube_move: CubeMove) -> Result<(), MoveError> {
        if self.outcome().is_some() {
            return Err(MoveError::GameOver);
        }
        self.position = self.position.after(&self.cube, cube_move)?;
        self.moves_played += 1;
        for side in Side::BOTH {
            self.checks_given[side.index()] += u16::from(self.in_check(side.opponent()));
        }
        Ok(())
    }
}
