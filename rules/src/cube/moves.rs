//! The moves of the cube games, and their notation.

use std::fmt;
use std::str::FromStr;

use strum::{IntoStaticStr, VariantArray};

use super::{Direction, Orientation};
use crate::input::compact_lowercase;
use crate::{MoveError, Side};

/// A way to tip the cube, from the mover's own seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Roll {
    /// Away from the mover.
    Front,
    /// To the mover's left.
    Left,
    /// To the mover's right.
    Right,
}

impl Roll {
    /// The direction on the table in which `mover` tips the cube.
    pub const fn direction(self, mover: Side) -> Direction {
        match self {
            Self::Front => Direction::North,
            Self::Left => Direction::West,
            Self::Right => Direction::East,
        }
        .seen_from(mover)
    }

    /// The roll that tips the cube toward `way`. Nobody rolls toward their own seat.
    pub(crate) fn toward(way: Direction, mover: Side) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|roll| roll.direction(mover) == way)
    }

    /// `front`, `left` or `right`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A move of a cube game. It prints as `*6e`, `front`, `left`, `right` or `rotate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CubeMove {
    /// Puts the cube on its square.
    Drop(Orientation),
    /// Tips it over.
    Roll(Roll),
    /// Turns it a quarter clockwise, seen from above.
    Rotate,
}

impl CubeMove {
    /// The moves of a cube that is on its square, in alphabetical order.
    pub const TURNS: [Self; 4] =
        [Self::Roll(Roll::Front), Self::Roll(Roll::Left), Self::Roll(Roll::Right), Self::Rotate];

    /// Every move that could be legal, in alphabetical order: the drops before the cube is dropped, and the turns
    /// after.
    pub(crate) fn candidates(dropped: bool) -> Vec<Self> {
        if dropped { Self::TURNS.to_vec() } else { Orientation::all().map(Self::Drop).collect() }
    }
}

impl fmt::Display for CubeMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Drop(orientation) => write!(f, "*{orientation}"),
            Self::Roll(roll) => f.write_str(roll.name()),
            Self::Rotate => f.write_str("rotate"),
        }
    }
}

fn read_drop(text: &str) -> Option<Orientation> {
    let text = text.strip_prefix("drop").unwrap_or(text);
    let (face, look) = text.strip_prefix('*').unwrap_or(text).split_at_checked(1)?;
    let look = match look {
        "n" | "north" => Direction::North,
        "e" | "east" => Direction::East,
        "s" | "south" => Direction::South,
        "w" | "west" => Direction::West,
        _ => return None,
    };
    Orientation::new(face.parse().ok()?, look)
}

impl FromStr for CubeMove {
    type Err = MoveError;

    /// Reads the printed form and its spoken forms (`roll left`, `drop 6e`), in any case or width.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = compact_lowercase(text);
        match text.strip_prefix("roll").unwrap_or(&text) {
            "front" | "forward" | "forwards" => Ok(Self::Roll(Roll::Front)),
            "left" => Ok(Self::Roll(Roll::Left)),
            "right" => Ok(Self::Roll(Roll::Right)),
            _ if text == "rotate" => Ok(Self::Rotate),
            _ => read_drop(&text).map(Self::Drop).ok_or(MoveError::Unreadable),
        }
    }
}

/// The rule of a cube game that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalCubeMove {
    /// The cube is not on its square yet.
    #[error("the cube must be dropped first")]
    NotDropped,
    /// The cube is on its square already.
    #[error("the cube has been dropped already")]
    AlreadyDropped,
    /// The drop points a weapon at the opponent.
    #[error("a drop may not give check")]
    DropGivesCheck,
    /// The mover is in check, and this is the only legal reply.
    #[error("the mover is in check, and must play {0}")]
    Forced(CubeMove),
    /// The roll would undo the opponent's last roll.
    #[error("it would undo the opponent's roll")]
    Undo,
    /// The move would point both a flame and the emperor's look at the mover, which is checkmate.
    #[error("it would checkmate the mover")]
    SelfCheckmate,
}
