//! The terms of the evaluation: tables of weights, laid end to end, and the weights themselves.
//!
//! Every table is from its owner's point of view, and mirrored squares share their weights.

use saisho_rules::shogi::{Piece, Variant};

/// A table of weights with three dimensions, of which the last may be unused.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    /// Its heading in `weights.txt`.
    pub name: &'static str,
    /// The length of each dimension.
    pub shape: [usize; 3],
    start: usize,
}

impl Term {
    /// The index of one of this term's weights in the array of all weights.
    #[inline(always)]
    pub const fn at(&self, [first, second, third]: [usize; 3]) -> usize {
        debug_assert!(first < self.shape[0] && second < self.shape[1] && third < self.shape[2]);
        self.start + (first * self.shape[1] + second) * self.shape[2] + third
    }

    const fn end(&self) -> usize {
        self.start + self.shape[0] * self.shape[1] * self.shape[2]
    }
}

macro_rules! terms {
    ($($name:ident: $shape:expr,)*) => {
        terms!(@from 0; $($name: $shape,)*);
        /// Every term, in the order of the weights.
        pub const TERMS: &[Term] = &[$($name),*];
    };
    (@from $start:expr; $name:ident: $shape:expr, $($rest:tt)*) => {
        pub(super) const $name: Term = Term { name: stringify!($name), shape: $shape, start: $start };
        terms!(@from $name.end(); $($rest)*);
    };
    (@from $start:expr;) => {
        /// How many weights there are.
        pub const WEIGHT_COUNT: usize = $start;
    };
}

// `class` is as in `class` below. `force` is the strength of the attacker's hand, and `moving` is 1 if the side that
// scores the term is to move. Counts past the end of a dimension share its last weight.
terms! {
    MATERIAL: [1, 1, 16],          // class
    IN_HAND: [1, 1, 7],            // kind, for each piece
    HAND_COUNT: [1, 7, 7],         // kind, how many
    TEMPO: [1, 1, 8],              // force
    PLACE: [16, 5, 9],             // class, files from the edge, ranks ahead
    BY_OWN_KING: [16, 9, 17],      // class, files away, 8 + ranks in front of the king
    BY_ENEMY_KING: [16, 9, 17],    // class, files away, 8 + ranks beyond the king
    MOBILITY: [1, 16, 17],         // class, squares
    LOOSE: [1, 1, 16],             // class of an undefended piece
    PINNED: [1, 1, 16],            // class
    THREAT: [2, 4, 16],            // moving, manner, class of the victim
    CAMP_HOLES: [1, 4, 10],        // bishop and rook in hand, half the unguarded squares in the enemy's camp
    BESIEGER: [1, 2, 16],          // whether it reaches the enemy king's ring or only the next, class
    KING_PLACE: [4, 5, 9],         // half the force, the enemy king's files from the edge, its ranks ahead
    RING_SQUARE: [10, 3, 9],       // moving and direction, who stands there, attackers and defenders
    PRESSURE: [2, 8, 10],          // moving, force, attacks on the ring
    BREACHES: [2, 8, 5],           // moving, force, ring squares with more attackers than defenders
    OUTPOSTS: [1, 8, 8],           // force, squares of the next ring with attackers and no defender
    RING_HOLES: [1, 8, 9],         // force, empty ring squares that only the king defends
    ESCAPES: [2, 8, 6],            // moving, force, squares to which the king can step
    DROP_CHECK: [2, 3, 7],         // moving, escapes, kind that can be dropped with a safe check
    SLIDING_CHECK: [2, 8, 2],      // moving, force, bishop or rook with a safe check
}

/// The class by which a piece's weights are indexed. Pieces that move alike share one. The order is pawn to king,
/// tokin, the other promoted pieces that move as golds, horse, dragon, and then Void Shogi's promoted lance, knight,
/// silver and gold.
#[inline(always)]
pub(super) fn class(variant: Variant, piece: Piece) -> usize {
    const CLASSES: [[u8; 16]; 2] =
        [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 0, 10, 11, 0], [0, 1, 2, 3, 4, 5, 6, 7, 8, 12, 13, 14, 15, 10, 11, 0]];
    usize::from(CLASSES[usize::from(variant == Variant::Void)][piece.index() % 16] % 16)
}

/// All the weights. The length is a power of two, so that a mask can replace the bounds check.
pub(super) static WEIGHTS: [i16; WEIGHT_COUNT.next_power_of_two()] = read_weights(include_bytes!("weights.txt"));

/// Reads whole numbers, each followed by white space, and skips from `#` to the end of the line.
const fn read_weights<const N: usize>(text: &[u8]) -> [i16; N] {
    let mut weights = [0; N];
    let mut count = 0;
    let mut next = 0;
    let mut sign = 1;
    let mut in_comment = false;
    while next < text.len() {
        match text[next] {
            byte if in_comment => in_comment = byte != b'\n',
            b'#' => in_comment = true,
            b'-' => sign = -1,
            digit @ b'0'..=b'9' => weights[count] = 10 * weights[count] + sign * (digit - b'0') as i16,
            _ if next > 0 && text[next - 1].is_ascii_digit() => (count, sign) = (count + 1, 1),
            _ => {}
        }
        next += 1;
    }
    assert!(count == WEIGHT_COUNT || count == 0, "weights.txt does not fit the terms: empty it and run the tuner");
    weights
}
