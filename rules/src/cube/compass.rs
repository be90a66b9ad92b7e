//! Directions on the table, and the 24 orientations of a cube.

use std::fmt;

use crate::Side;

/// A direction on the table. Black sits south, so east is Black's right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Toward White.
    North,
    /// Black's right.
    East,
    /// Toward Black.
    South,
    /// Black's left.
    West,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The direction of a player's seat.
    pub(crate) const fn toward(side: Side) -> Self {
        match side {
            Side::Black => Self::South,
            Side::White => Self::North,
        }
    }

    /// A quarter turn clockwise.
    #[must_use]
    pub const fn clockwise(self) -> Self {
        self.turned(1)
    }

    /// A half turn.
    #[must_use]
    pub(crate) const fn opposite(self) -> Self {
        self.turned(2)
    }

    /// This direction as `seat` sees it, with north standing for "away from me".
    #[must_use]
    pub const fn seen_from(self, seat: Side) -> Self {
        match seat {
            Side::Black => self,
            Side::White => self.opposite(),
        }
    }

    /// `n`, `e`, `s` or `w`.
    pub(crate) const fn letter(self) -> char {
        ['n', 'e', 's', 'w'][self as usize]
    }

    pub(super) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter)
    }

    pub(super) const fn turned(self, quarters: u8) -> Self {
        Self::ALL[(self as usize + quarters as usize) % 4]
    }

    pub(super) const fn turns_from(self, start: Self) -> u8 {
        (self as u8 + 4 - start as u8) % 4
    }
}

/// The top face, and the direction in which its figure looks. It prints as `2e`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Orientation {
    face: u8,
    look: Direction,
}

impl Orientation {
    /// Returns `None` unless `face` is from 1 to 6.
    pub fn new(face: u8, look: Direction) -> Option<Self> {
        (1..=6).contains(&face).then_some(Self { face, look })
    }

    pub(super) const fn of(face: u8, look: Direction) -> Self {
        Self { face, look }
    }

    /// All 24, in the alphabetical order of their names.
    pub fn all() -> impl Iterator<Item = Self> {
        use Direction::{East, North, South, West};
        (1..=6).flat_map(|face| [East, North, South, West].map(|look| Self { face, look }))
    }

    /// The number of the top face, from 1 to 6.
    pub const fn face(self) -> u8 {
        self.face
    }

    /// The direction in which the top face's figure looks.
    pub const fn look(self) -> Direction {
        self.look
    }

    /// A unique index from 0 to 23, for tables.
    pub const fn index(self) -> usize {
        (self.face as usize - 1) * 4 + self.look as usize
    }

    /// The orientation after a quarter turn clockwise, seen from above.
    #[must_use]
    pub const fn rotated(self) -> Self {
        Self { face: self.face, look: self.look.clockwise() }
    }
}

impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.face, self.look.letter())
    }
}
