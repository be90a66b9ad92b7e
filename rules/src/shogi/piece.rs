//! The pieces, and the two sets of promotions.

use std::fmt;

use super::bitboard::{self, Bitboard};
use super::{Square, attacks};
use crate::Side;

/// Which promotions are in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Standard shogi.
    Standard,
    /// Void Shogi: the lance, knight, silver and gold promote to pieces of their own.
    Void,
}

impl Variant {
    /// Whether pieces of this kind have a promoted form.
    pub const fn promotes(self, kind: PieceKind) -> bool {
        match kind {
            PieceKind::King => false,
            PieceKind::Gold => matches!(self, Self::Void),
            _ => true,
        }
    }

    /// The squares that a piece on `from` attacks, when only the squares in `occupied` block it.
    #[inline(always)]
    #[doc(hidden)]
    pub fn attacks(self, piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
        attacks::of(self, piece, from, occupied)
    }

    /// The squares to which a piece could move from `from` on an empty board.
    pub fn reach(self, piece: Piece, from: Square) -> impl Iterator<Item = Square> {
        bitboard::squares(attacks::of(self, piece, from, 0))
    }
}

/// What a piece is when unpromoted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum PieceKind {
    Pawn,
    Lance,
    Knight,
    Silver,
    Gold,
    Bishop,
    Rook,
    King,
}

impl PieceKind {
    /// From the pawn to the king.
    pub const ALL: [Self; 8] =
        [Self::Pawn, Self::Lance, Self::Knight, Self::Silver, Self::Gold, Self::Bishop, Self::Rook, Self::King];
    /// The kinds that can be in hand, in the order of an SFEN.
    pub const IN_HAND: [Self; 7] =
        [Self::Rook, Self::Bishop, Self::Gold, Self::Silver, Self::Knight, Self::Lance, Self::Pawn];

    /// Its capital letter.
    pub const fn letter(self) -> char {
        b"PLNSGBRK"[self as usize] as char
    }

    /// The inverse of [`PieceKind::letter`], in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter().eq_ignore_ascii_case(&letter))
    }

    /// A stable name, such as `pawn`.
    pub const fn name(self) -> &'static str {
        ["pawn", "lance", "knight", "silver", "gold", "bishop", "rook", "king"][self as usize]
    }

    /// How many pieces of this kind a shogi set has, for both players together.
    pub const fn in_a_set(self) -> u8 {
        [18, 4, 4, 4, 4, 2, 2, 2][self as usize]
    }

    /// The number of far ranks from which it could never move unpromoted.
    pub(super) const fn dead_ranks(self) -> u8 {
        match self {
            Self::Pawn | Self::Lance => 1,
            Self::Knight => 2,
            _ => 0,
        }
    }
}

/// A piece on the board. It prints as in an SFEN: `+G` for Black, `p` for White.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Its owner.
    pub side: Side,
    /// What it is when unpromoted.
    pub kind: PieceKind,
    /// Whether it has been turned over.
    pub promoted: bool,
}

impl Piece {
    /// Whether it is Void Shogi's promoted gold.
    pub const fn is_void_general(self) -> bool {
        self.promoted && matches!(self.kind, PieceKind::Gold)
    }

    /// A unique index from 0 to 31, for tables.
    #[inline]
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        self.side.index() * 16 + self.promoted as usize * 8 + self.kind as usize
    }

    #[inline]
    pub(super) const fn from_index(index: usize) -> Self {
        // This `match` compiles to a bit mask, whereas indexing `ALL` would read memory.
        let kind = match index % 8 {
            0 => PieceKind::Pawn,
            1 => PieceKind::Lance,
            2 => PieceKind::Knight,
            3 => PieceKind::Silver,
            4 => PieceKind::Gold,
            5 => PieceKind::Bishop,
            6 => PieceKind::Rook,
            _ => PieceKind::King,
        };
        Self { side: if index & 16 == 0 { Side::Black } else { Side::White }, kind, promoted: index & 8 != 0 }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.side {
            Side::Black => self.kind.letter(),
            Side::White => self.kind.letter().to_ascii_lowercase(),
        };
        write!(f, "{}{letter}", if self.promoted { "+" } else { "" })
    }
}
