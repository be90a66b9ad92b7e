//! Sets of squares, one bit each, for code that looks at many positions.

use super::Square;
use crate::Side;

/// A set of squares: bit [`Square::index`] stands for each.
pub type Bitboard = u128;

/// The whole board.
pub(super) const EVERY_SQUARE: Bitboard = (1 << 81) - 1;
const FIRST_FILE: Bitboard = 0x1ff;
const FIRST_RANK: Bitboard = EVERY_SQUARE / FIRST_FILE;

/// The bit of each square. A lookup is faster than a 128-bit shift, and having 128 entries avoids a bounds check.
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

/// The files that contain none of `pawns`. No file may contain two of them.
#[inline]
pub(super) const fn files_without(pawns: Bitboard) -> Bitboard {
    const LAST_RANK: Bitboard = FIRST_RANK << 8;
    // The subtraction clears the top bit of each file that has a pawn. The next line fills each file whose top bit is
    // left.
    let tops = (LAST_RANK - pawns) & LAST_RANK;
    tops | (tops - (tops >> 8))
}

/// Moves each square one rank forward for `side`. None may be on the last rank.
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
