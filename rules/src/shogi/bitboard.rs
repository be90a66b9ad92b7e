//! Sets of squares, one bit each, for code that looks at many positions.

use super::Square;
use crate::Side;

/// A set of squares: bit [`Square::index`] stands for each.
pub type Bitboard = u128;

/// The whole board.
pub(super) const EVERY_SQUARE: Bitboard = (1 << 81) - 1;
const FIRST_FILE: Bitboard = 0x1ff;
const FIRST_RANK: Bitboard = EVERY_SQUARE / FIRST_FILE;

/// Reading a bit from here is quicker than shifting 128 of them. Its length spares a bounds check.
static BITS: [Bitboard; 128] = {
    let mut bits = [0; 128];
    let mut index = 0;
    while index < 81 {
        bits[index] = 1 << index;
        index += 1;
    }
    bits
};

/// The set of one square.
#[inline]
pub const fn bit(square: Square) -> Bitboard {
    BITS[square.index() % 128]
}

/// The `count` ranks farthest from `side`.
#[inline]
pub const fn far_ranks(side: Side, count: u8) -> Bitboard {
    let on_one_file = (1 << count) - 1;
    match side {
        Side::Black => FIRST_RANK * on_one_file,
        Side::White => FIRST_RANK * (on_one_file << (9 - count)),
    }
}

pub(super) const fn file_of(square: Square) -> Bitboard {
    FIRST_FILE << (9 * (square.file() - 1))
}

/// The files that hold none of `pawns`, of which no file has two.
#[inline]
pub(super) const fn files_without(pawns: Bitboard) -> Bitboard {
    const LAST_RANK: Bitboard = FIRST_RANK << 8;
    // A pawn borrows the top bit of its file, and each top bit that is left is smeared down its file.
    let tops = (LAST_RANK - pawns) & LAST_RANK;
    tops | (tops - (tops >> 8))
}

/// Each square moved one rank forward, as `side` sits. None may be on the last rank.
#[inline]
pub const fn advance(side: Side, set: Bitboard) -> Bitboard {
    match side {
        Side::Black => set >> 1,
        Side::White => set << 1,
    }
}

#[inline]
pub(super) const fn has_several(set: Bitboard) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// The squares of a set, in order.
#[inline]
pub fn squares(mut set: Bitboard) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| Square::at(set.trailing_zeros() as usize))?;
        set &= set - 1;
        Some(lowest)
    })
}
