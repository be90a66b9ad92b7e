//! The 81 squares.

use std::fmt;

use crate::Side;

/// A square. Files count from Black's right and ranks from White's side. It prints as in USI: `7g`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    /// Returns `None` unless both the file and the rank are from 1 to 9.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if matches!((file, rank), (1..=9, 1..=9)) { Some(Self((file - 1) * 9 + rank - 1)) } else { None }
    }

    pub(super) const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    /// Every square, in the alphabetical order of their names.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..81).map(Self)
    }

    /// Reads the printed form.
    pub fn from_name(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else { return None };
        Self::new(file.checked_sub(b'0')?, rank.checked_sub(b'a' - 1)?)
    }

    /// As Japanese notation writes it: `７六`.
    pub fn in_japanese(self) -> String {
        let nth = |figures: &str, number: u8| figures.chars().nth(usize::from(number - 1));
        [nth("１２３４５６７８９", self.file()), nth("一二三四五六七八九", self.rank())].into_iter().flatten().collect()
    }

    /// From 1 to 9.
    pub const fn file(self) -> u8 {
        self.0 / 9 + 1
    }

    /// From 1 (`a`) to 9 (`i`).
    pub const fn rank(self) -> u8 {
        self.0 % 9 + 1
    }

    /// A unique index from 0 to 80, for tables.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The square that is `right` steps to the right and `ahead` steps forward, from the point of view of `side`.
    #[inline]
    pub(crate) const fn step(self, side: Side, right: i8, ahead: i8) -> Option<Self> {
        let sign = match side {
            Side::Black => -1,
            Side::White => 1,
        };
        Self::new(
            self.file().wrapping_add_signed(right.wrapping_mul(sign)),
            self.rank().wrapping_add_signed(ahead.wrapping_mul(sign)),
        )
    }

    /// The square behind this one from the point of view of `side`. That square must be on the board.
    #[inline]
    pub(super) const fn behind(self, side: Side) -> Self {
        match side {
            Side::Black => Self(self.0 + 1),
            Side::White => Self(self.0 - 1),
        }
    }

    /// How many ranks lie in front of this square, from the point of view of `side`.
    #[inline]
    pub const fn ranks_ahead(self, side: Side) -> u8 {
        match side {
            Side::Black => self.rank() - 1,
            Side::White => 9 - self.rank(),
        }
    }

    /// Whether it is in the three ranks where the pieces of `side` promote.
    #[inline]
    pub const fn in_promotion_zone(self, side: Side) -> bool {
        self.ranks_ahead(side) < 3
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), char::from(b'a' + self.rank() - 1))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
