//! Bushi Shogi (Georg Dunkel, 2000): two squares, and a cube for each player.

use std::fmt;

use crate::cube::{Cube, CubeMove, IllegalCubeMove, Orientation, Roll};
use crate::{MoveError, Outcome, REPETITIONS, Reason, Side};

/// Both cubes and the player to move. Two equal positions count as a repetition.
///
/// It prints as Black's orientation and White's, such as `3e/1n`, with `-` for a cube not yet dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    orientations: [Option<Orientation>; 2],
    turn: Side,
}

impl Position {
    /// The empty board.
    pub(crate) const START: Self = Self { orientations: [None; 2], turn: Side::Black };

    /// A position after both drops.
    pub const fn new(black: Orientation, white: Orientation, turn: Side) -> Self {
        Self { orientations: [Some(black), Some(white)], turn }
    }

    /// The orientation of the cube of `side`, or `None` before it is dropped.
    pub const fn orientation(self, side: Side) -> Option<Orientation> {
        self.orientations[side.index()]
    }

    /// The player to move.
    pub const fn turn(self) -> Side {
        self.turn
    }

    /// Whether the opponent's sword points at `side`.
    pub fn in_check(self, cube: &Cube, side: Side) -> bool {
        self.orientation(side.opponent()).is_some_and(|theirs| cube.threatens(theirs, side))
    }

    /// Whether each samurai both looks and points a sword at the other. If so, the last mover has won.
    pub fn is_checkmate(self, cube: &Cube) -> bool {
        Side::BOTH
            .into_iter()
            .all(|side| self.orientation(side).is_some_and(|own| cube.confronts(own, side.opponent())))
    }

    /// The only legal move of a player in check, or `None` if the mover is not in check.
    pub fn forced_move(self, cube: &Cube) -> Option<CubeMove> {
        let own = self.orientation(self.turn).filter(|_| self.in_check(cube, self.turn))?;
        if cube.threatens(own, self.turn.opponent()) {
            Roll::toward(own.look(), self.turn).map(CubeMove::Roll)
        } else {
            Some(CubeMove::Rotate)
        }
    }

    /// The position after a move.
    pub fn after(mut self, cube: &Cube, cube_move: CubeMove) -> Result<Self, MoveError> {
        if self.is_checkmate(cube) {
            return Err(MoveError::GameOver);
        }
        let before = self.orientation(self.turn);
        let orientation = cube.moved(before, self.turn, cube_move)?;
        if before.is_none() && cube.threatens(orientation, self.turn.opponent()) {
            return Err(IllegalCubeMove::DropGivesCheck.into());
        }
        if let Some(forced) = self.forced_move(cube).filter(|&forced| forced != cube_move) {
            return Err(IllegalCubeMove::Forced(forced).into());
        }
        self.orientations[self.turn.index()] = Some(orientation);
        self.turn = self.turn.opponent();
        Ok(self)
    }

    /// Each legal move, in alphabetical order, with the position after it.
    pub fn successors(self, cube: &Cube) -> impl Iterator<Item = (CubeMove, Self)> {
        CubeMove::candidates(self.orientation(self.turn).is_some())
            .into_iter()
            .filter_map(move |cube_move| Some((cube_move, self.after(cube, cube_move).ok()?)))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [black, white] = self
            .orientations
            .map(|orientation| orientation.map_or_else(|| "-".to_owned(), |orientation| orientation.to_string()));
        write!(f, "{black}/{white}")
    }
}

/// A game of Bushi Shogi: the current position, and the earlier ones for the repetition rule.
#[derive(Clone, Debug)]
pub struct Bushi {
    cube: Cube,
    position: Position,
    earlier: Vec<Position>,
}

impl Bushi {
    /// An empty board. Both players have a copy of `cube`.
    pub fn new(cube: Cube) -> Self {
        Self { cube, position: Position::START, earlier: Vec::new() }
    }

    /// The cube that each player has.
    pub fn cube(&self) -> &Cube {
        &self.cube
    }

    /// The position.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Whether the opponent's sword points at `side`.
    pub fn in_check(&self, side: Side) -> bool {
        self.position.in_check(&self.cube, side)
    }

    /// How the game ended, if it has.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        if self.position.is_checkmate(&self.cube) {
            return Some(Outcome::Win(self.position.turn.opponent(), Reason::Checkmate));
        }
        let times_seen = 1 + self.earlier.iter().filter(|&&earlier| earlier == self.position).count();
        (times_seen >= REPETITIONS).then_some(Outcome::Draw(Reason::Repetition))
    }

    /// Every legal move, in alphabetical order. A finished game has none.
    pub(crate) fn legal_moves(&self) -> Vec<CubeMove> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        self.position.successors(&self.cube).map(|(cube_move, _)| cube_move).collect()
    }

    /// Plays a move, or says which rule it breaks and changes nothing.
    pub fn play(&mut self, cube_move: CubeMove) -> Result<(), MoveError> {
        if self.outcome().is_some() {
            return Err(MoveError::GameOver);
        }
        let next = self.position.after(&self.cube, cube_move)?;
        self.earlier.push(std::mem::replace(&mut self.position, next));
        Ok(())
    }
}
