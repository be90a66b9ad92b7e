//! How each piece moves, and the tables that are built from that at compile time.

use super::bitboard::{Bitboard, bit};
use super::{Piece, PieceKind, Square, Variant};
use crate::Side;

/// Offsets in squares to the right and ahead, from the point of view of the piece's owner.
type Offsets = &'static [(i8, i8)];

const ORTHOGONAL: Offsets = &[(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONAL: Offsets = &[(1, 1), (1, -1), (-1, -1), (-1, 1)];
const ANY_WAY: Offsets = &[(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
const GOLD: Offsets = &[(0, 1), (1, 1), (1, 0), (0, -1), (-1, 0), (-1, 1)];

/// The offsets that a piece steps or jumps by, and the directions in which it slides.
const fn movement(variant: Variant, piece: Piece) -> (Offsets, Offsets) {
    use PieceKind::{Bishop, Gold, King, Knight, Lance, Pawn, Rook, Silver};
    match (piece.kind, piece.promoted, variant) {
        (Pawn, false, _) => (&[(0, 1)], &[]),
        (Lance, false, _) => (&[], &[(0, 1)]),
        (Knight, false, _) => (&[(-1, 2), (1, 2)], &[]),
        (Silver, false, _) => (&[(0, 1), (1, 1), (1, -1), (-1, -1), (-1, 1)], &[]),
        (Bishop, false, _) => (&[], DIAGONAL),
        (Rook, false, _) => (&[], ORTHOGONAL),
        (Bishop, true, _) => (ORTHOGONAL, DIAGONAL),
        (Rook, true, _) => (DIAGONAL, ORTHOGONAL),
        (King, ..) | (Silver, true, Variant::Void) => (ANY_WAY, &[]),
        (Lance, true, Variant::Void) => (&[], &[(0, 1), (1, 1), (-1, 1), (0, -1)]),
        (Knight, true, Variant::Void) => {
            (&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)], &[])
        }
        (Gold, true, Variant::Void) => (&[(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (-1, 1), (0, 2)], &[]),
        (Gold, ..) | (Pawn | Lance | Knight | Silver, true, _) => (GOLD, &[]),
    }
}

/// The eight directions, from Black's point of view. The first four lead to higher square numbers, and direction `7 -
/// d` is the opposite of `d`.
const DIRECTIONS: [(i8, i8); 8] = [(0, -1), (-1, 1), (-1, 0), (-1, -1), (1, 1), (1, 0), (1, -1), (0, 1)];

/// For each square and direction, the squares out to the edge.
static RAYS: [[Bitboard; 8]; 81] = {
    let mut rays = [[0; 8]; 81];
    let mut entry = 0;
    while entry < 81 * 8 {
        let mut square = Square::at(entry / 8);
        let (right, ahead) = DIRECTIONS[entry % 8];
        while let Some(next) = square.step(Side::Black, right, ahead) {
            rays[entry / 8][entry % 8] |= bit(next);
            square = next;
        }
        entry += 1;
    }
    rays
};

struct MoveTable {
    steps: [Bitboard; 81],
    /// The directions in which the piece slides, as one bit for each of [`DIRECTIONS`].
    slides: u8,
}

const fn move_table(variant: Variant, piece: Piece) -> MoveTable {
    let (steps, slides) = movement(variant, piece);
    let mut move_table = MoveTable { steps: [0; 81], slides: 0 };
    let mut entry = 0;
    while entry < 81 * steps.len() {
        let (right, ahead) = steps[entry / 81];
        if let Some(to) = Square::at(entry % 81).step(piece.side, right, ahead) {
            move_table.steps[entry % 81] |= bit(to);
        }
        entry += 1;
    }
    entry = 0;
    while entry < 8 * slides.len() {
        let slide = slides[entry / 8];
        let direction = entry % 8;
        if slide.0 == DIRECTIONS[direction].0 && slide.1 == DIRECTIONS[direction].1 {
            move_table.slides |= 1 << if matches!(piece.side, Side::Black) { direction } else { 7 - direction };
        }
        entry += 1;
    }
    move_table
}

const fn move_tables(variant: Variant) -> [MoveTable; 32] {
    let mut move_tables = [const { MoveTable { steps: [0; 81], slides: 0 } }; 32];
    let mut index = 0;
    while index < 32 {
        move_tables[index] = move_table(variant, Piece::from_index(index));
        index += 1;
    }
    move_tables
}

static MOVE_TABLES: [[MoveTable; 32]; 2] = [move_tables(Variant::Standard), move_tables(Variant::Void)];

/// The squares in one direction, up to and including the first that is occupied.
#[inline(always)]
fn slide(from: Square, direction: usize, occupied: Bitboard) -> Bitboard {
    let ray = RAYS[from.index()][direction];
    let blockers = ray & occupied;
    if direction < 4 {
        ray & (blockers ^ blockers.wrapping_sub(1))
    } else {
        ray & (Bitboard::MAX << (blockers | 1).ilog2())
    }
}

/// Where a piece on `from` steps or jumps to.
#[inline(always)]
pub(super) fn steps(variant: Variant, piece: Piece, from: Square) -> Bitboard {
    MOVE_TABLES[variant as usize][piece.index()].steps[from.index()]
}

const ROOK_SLIDES: u8 = 0b1010_0101;
const BISHOP_SLIDES: u8 = !ROOK_SLIDES;

/// The squares that a piece on `from` attacks.
#[inline(always)]
pub(super) fn of(variant: Variant, piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    let move_table = &MOVE_TABLES[variant as usize][piece.index()];
    move_table.steps[from.index()] | if move_table.slides == 0 { 0 } else { slides(move_table.slides, from, occupied) }
}

#[inline]
fn slides(mut directions: u8, from: Square, occupied: Bitboard) -> Bitboard {
    let along = |direction| slide(from, direction, occupied);
    match directions {
        ROOK_SLIDES => along(0) | along(2) | along(5) | along(7),
        BISHOP_SLIDES => along(1) | along(3) | along(4) | along(6),
        _ => {
            let mut attacked = 0;
            while directions != 0 {
                attacked |= along(directions.trailing_zeros() as usize);
                directions &= directions - 1;
            }
            attacked
        }
    }
}

/// The squares from which each slider would attack one square of an empty board.
pub(super) struct Lines {
    pub(super) rook: Bitboard,
    pub(super) bishop: Bitboard,
    /// Indexed by the side that owns the sliding piece.
    pub(super) lance: [Bitboard; 2],
    pub(super) white_horse: [Bitboard; 2],
}

pub(super) static LINES_TO: [Lines; 81] = {
    let mut lines = [const { Lines { rook: 0, bishop: 0, lance: [0; 2], white_horse: [0; 2] } }; 81];
    let mut square = 0;
    while square < 81 {
        let ray = &RAYS[square];
        lines[square] = Lines {
            rook: ray[0] | ray[2] | ray[5] | ray[7],
            bishop: ray[1] | ray[3] | ray[4] | ray[6],
            lance: [ray[0], ray[7]],
            white_horse: [ray[0] | ray[7] | ray[3] | ray[6], ray[0] | ray[7] | ray[1] | ray[4]],
        };
        square += 1;
    }
    lines
};

/// The direction from one square to another, if they share a line.
static TOWARD: [[Option<u8>; 81]; 81] = {
    let mut toward = [[None; 81]; 81];
    let mut entry = 0;
    while entry < 81 * 8 {
        let mut ray = RAYS[entry / 8][entry % 8];
        while ray != 0 {
            toward[entry / 8][ray.trailing_zeros() as usize] = Some((entry % 8) as u8);
            ray &= ray - 1;
        }
        entry += 1;
    }
    toward
};

#[inline]
fn direction_toward(from: Square, to: Square) -> Option<usize> {
    TOWARD[from.index()][to.index()].map(|direction| usize::from(direction % 8))
}

/// The squares from `from` toward `to`, up to and including the first that is occupied.
pub(super) fn slide_toward(from: Square, to: Square, occupied: Bitboard) -> Bitboard {
    direction_toward(from, to).map_or(0, |direction| slide(from, direction, occupied))
}

/// The squares strictly between two that share a line.
#[inline]
pub(super) fn between(one: Square, other: Square) -> Bitboard {
    direction_toward(one, other)
        .map_or(0, |direction| RAYS[one.index()][direction] & RAYS[other.index()][7 - direction])
}
