//! The cube that Saisho and Bushi Shogi are played with, and how it turns.
//!
//! A cube code lists faces 1 to 6, each as its weapon and the way its figure looks on this net,
//! lying flat, printed side up, with north at the top:
//!
//! ```text
//!     5
//!   4 1 3        classic cube:  Tn-Fs-Lw-Rw-Fe-Rs
//!     2
//!     6
//! ```

mod code;
mod compass;
mod moves;

pub use code::CubeCodeError;
pub use compass::{Direction, Orientation};
pub use moves::{CubeMove, IllegalCubeMove, Roll};

use crate::Side;

/// Where a figure's weapon points, from the figure's own point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weapon {
    /// In the direction in which it looks.
    Front,
    /// To its left.
    Left,
    /// To its right.
    Right,
    /// To its front, left and right at once.
    Three,
}

impl Weapon {
    /// Whether the weapon of a figure that looks toward `look` points toward `target`.
    pub fn points(self, look: Direction, target: Direction) -> bool {
        match self {
            Self::Front => target == look,
            Self::Left => target == look.clockwise().opposite(),
            Self::Right => target == look.clockwise(),
            Self::Three => target != look.opposite(),
        }
    }
}

/// One face, as it lies on the net of a cube code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    /// Where its weapon points.
    pub weapon: Weapon,
    /// The direction in which its figure looks on the net.
    pub look: Direction,
}

/// A cube. It parses from, and prints as, its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    faces: [Face; 6],
}

/// For each face of the net and each of its edges (north, east, south, west): the face across
/// that edge, and the clockwise quarter turns that this face takes when laid flat beside it.
const NEIGHBOURS: [[(u8, u8); 4]; 6] = [
    [(5, 0), (3, 0), (2, 0), (4, 0)],
    [(1, 0), (3, 1), (6, 0), (4, 3)],
    [(5, 1), (6, 2), (2, 3), (1, 0)],
    [(5, 3), (1, 0), (2, 1), (6, 2)],
    [(6, 0), (3, 3), (1, 0), (4, 1)],
    [(2, 0), (3, 2), (5, 0), (4, 2)],
];

impl Cube {
    /// The cube of Dunkel's example game: `Tn-Fs-Lw-Rw-Fe-Rs`.
    pub const CLASSIC: Self = Self::new([
        Face { weapon: Weapon::Three, look: Direction::North },
        Face { weapon: Weapon::Front, look: Direction::South },
        Face { weapon: Weapon::Left, look: Direction::West },
        Face { weapon: Weapon::Right, look: Direction::West },
        Face { weapon: Weapon::Front, look: Direction::East },
        Face { weapon: Weapon::Right, look: Direction::South },
    ]);

    /// A cube with these faces, 1 to 6.
    pub const fn new(faces: [Face; 6]) -> Self {
        Self { faces }
    }

    /// Faces 1 to 6.
    pub const fn faces(&self) -> &[Face; 6] {
        &self.faces
    }

    fn top(&self, orientation: Orientation) -> Face {
        self.faces[usize::from(orientation.face() - 1)]
    }

    /// The weapon on the top face.
    pub fn weapon(&self, orientation: Orientation) -> Weapon {
        self.top(orientation).weapon
    }

    /// Whether the top face has a weapon toward `target`.
    pub fn points(&self, orientation: Orientation, target: Direction) -> bool {
        self.weapon(orientation).points(orientation.look(), target)
    }

    /// Whether the top face has a weapon toward the seat of `side`.
    pub fn threatens(&self, orientation: Orientation, side: Side) -> bool {
        self.points(orientation, Direction::toward(side))
    }

    /// Whether the top face both looks and points a weapon toward the seat of `side`.
    pub fn confronts(&self, orientation: Orientation, side: Side) -> bool {
        self.threatens(orientation, side) && orientation.look() == Direction::toward(side)
    }

    /// The face on the cube's `edge` side, as it lies when unfolded flat beside the top face.
    pub fn neighbour(&self, orientation: Orientation, edge: Direction) -> Orientation {
        let net_turns = orientation.look().turns_from(self.top(orientation).look);
        let net_edge = edge.turned(4 - net_turns);
        let (face, extra_turns) = NEIGHBOURS[usize::from(orientation.face() - 1)][net_edge as usize];
        let look = self.faces[usize::from(face - 1)].look.turned(net_turns + extra_turns);
        Orientation::of(face, look)
    }

    /// This cube as unfolded from each of its 24 orientations. The results have different codes but play identically.
    pub fn unfoldings(&self) -> impl Iterator<Item = Self> {
        Orientation::all().map(move |top| {
            let beside = |edge| self.neighbour(top, edge);
            let south = beside(Direction::South);
            let east = beside(Direction::East);
            let west = beside(Direction::West);
            let north = beside(Direction::North);
            let net = [top, south, east, west, north, self.neighbour(south, Direction::South)];
            Self::new(net.map(|face| Face { weapon: self.weapon(face), look: face.look() }))
        })
    }

    /// The orientation after the cube is tipped toward `way`, which brings the face on the opposite side to the top.
    pub fn rolled(&self, orientation: Orientation, way: Direction) -> Orientation {
        self.neighbour(orientation, way.opposite())
    }

    /// The orientation after `mover` makes a move. It checks only that the cube is dropped first and once, and no other
    /// rule.
    pub(crate) fn moved(
        &self,
        from: Option<Orientation>,
        mover: Side,
        cube_move: CubeMove,
    ) -> Result<Orientation, IllegalCubeMove> {
        match (from, cube_move) {
            (None, CubeMove::Drop(dropped)) => Ok(dropped),
            (None, _) => Err(IllegalCubeMove::NotDropped),
            (Some(_), CubeMove::Drop(_)) => Err(IllegalCubeMove::AlreadyDropped),
            (Some(from), CubeMove::Rotate) => Ok(from.rotated()),
            (Some(from), CubeMove::Roll(roll)) => Ok(self.rolled(from, roll.direction(mover))),
        }
    }
}
