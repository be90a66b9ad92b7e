//! Sets of squares, one bit each.

use super::Square;
use crate::Side;

pub(super) type Bitboard = u128;

pub(super) const EVERY_SQUARE: Bitboard = (1 << 81) - 1;
const FIRST_FILE: Bitboard = 0x1ff;
const FIRST_RANK: Bitboard = EVERY_SQUARE / FIRST_FILE;

pub(super) const fn bit(square: Square) -> Bitboard {
    1 << square.index()
}

/// The `count` ranks farthest from `side`.
pub(super) const fn far_ranks(side: Side, count: u8) -> Bitboard {
    let on_one_file = (1 << count) - 1;
    match side {
        Side::Black => FIRST_RANK * on_one_file,
        Side::White => FIRST_RANK * (on_one_file << (9 - count)),
    }
}

pub(super) const fn file_of(square: Square) -> Bitboard {
    FIRST_FILE << (9 * (square.file() - 1))
}

pub(super) const fn has_several(set: Bitboard) -> bool {
    set & set.wrapping_sub(1) != 0
}

pub(super) fn squares(mut set: Bitboard) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| Square::at(set.trailing_zeros() as usize))?;
        set &= set - 1;
        Some(lowest)
    })
}
