//! King safety, scored for the attacker. Most of it depends on what the attacker has in hand.

use saisho_rules::Side;
use saisho_rules::shogi::bitboard::{Bitboard, bit, squares};
use saisho_rules::shogi::{Piece, PieceKind, Position, Square};

use super::terms::{
    BREACHES, DROP_CHECK, ESCAPES, KING_PLACE, OUTPOSTS, PRESSURE, RING_HOLES, RING_SQUARE, SLIDING_CHECK,
};
use super::{Accumulator, Attacks, count_sparse};

/// For each square, its ring (the squares one step away) and its outer ring (those two steps away).
static RINGS: [[Bitboard; 2]; 81] = {
    let mut rings = [[0; 2]; 81];
    let mut pair: usize = 0;
    while pair < 81 * 81 {
        let (centre, other) = (pair / 81, pair % 81);
        match ((centre / 9).abs_diff(other / 9), (centre % 9).abs_diff(other % 9)) {
            (0, 0) | (3.., _) | (_, 3..) => {}
            (0 | 1, 0 | 1) => rings[centre][0] |= 1 << other,
            _ => rings[centre][1] |= 1 << other,
        }
        pair += 1;
    }
    rings
};

#[inline(always)]
pub(super) fn surroundings(king: Square) -> &'static [Bitboard; 2] {
    &RINGS[king.index()]
}

/// A square's file from 0 to 8, and the number of ranks ahead of it from the point of view of `side`.
#[inline(always)]
pub(super) fn relative_square(side: Side, square: Square) -> (usize, usize) {
    const RELATIVE_SQUARES: [[(u8, u8); 128]; 2] = {
        let mut relative_squares = [[(0, 0); 128]; 2];
        let mut index = 0;
        while index < 81 {
            relative_squares[0][index as usize] = (index / 9, index % 9);
            relative_squares[1][index as usize] = (index / 9, 8 - index % 9);
            index += 1;
        }
        relative_squares
    };
    let (file, ahead) = RELATIVE_SQUARES[side.index()][square.index() % 128];
    (file.into(), ahead.into())
}

/// One side's attack on the other's king.
pub(super) struct KingAttack<'a> {
    pub(super) position: &'a Position,
    pub(super) us: Side,
    pub(super) ours: &'a Attacks,
    pub(super) theirs: &'a Attacks,
    /// The strength of our hand, from 0 to 7.
    pub(super) force: usize,
    /// 1 if we are to move.
    pub(super) moving: usize,
}

impl KingAttack<'_> {
    #[inline(always)]
    pub(super) fn tally(&self, tally: &mut impl Accumulator) {
        let &Self { position, us, ours, theirs, force, moving } = self;
        let them = us.opponent();
        let king = position.king(us.opponent());
        let [ring, outer_ring] = *surroundings(king);
        let (file, ahead) = relative_square(them, king);
        tally.add(KING_PLACE.at([force / 2, file.min(8 - file), ahead]));

        // After this shift, all the squares of the ring fit in 32 bits.
        let shift = king.index().saturating_sub(10);
        let [attacked, attacked_twice, guarded, guarded_twice, defenders, intruders] = [
            ours.attacked,
            ours.attacked_twice(),
            theirs.guarded,
            theirs.guarded_twice,
            position.of_side(them),
            position.of_side(us),
        ]
        .map(|set| (set >> shift) as u32);
        let mut breaches = 0;
        let mut holes = 0;
        let mut escapes = 0;
        for square in squares(ring) {
            let has = |set: u32| (set >> (square.index() - shift)) as usize & 1;
            let (attacks, guards) = (has(attacked) + has(attacked_twice), has(guarded) + has(guarded_twice));
            let occupant = has(defenders) + 2 * has(intruders);
            let (its_file, its_ahead) = relative_square(them, square);
            // Ahead, diagonally ahead, beside, diagonally behind, behind.
            let direction = if its_file == file { 2 * (its_ahead + 1 - ahead) } else { its_ahead + 2 - ahead };
            tally.add(RING_SQUARE.at([5 * moving + direction, occupant, 3 * attacks + guards]));
            breaches += usize::from(attacks > guards);
            holes += usize::from(occupant + guards == 0);
            escapes += usize::from(has(defenders) + attacks == 0);
        }
        tally.add(PRESSURE.at([moving, force, ours.ring_hits.min(9)]));
        tally.add(BREACHES.at([moving, force, breaches.min(4)]));
        tally.add(RING_HOLES.at([0, force, holes]));
        tally.add(ESCAPES.at([moving, force, escapes.min(5)]));
        tally.add(OUTPOSTS.at([0, force, count_sparse(outer_ring & ours.attacked & !theirs.guarded).min(7)]));
        self.safe_checks(king, escapes, tally);
    }

    /// Checks from squares where the checking piece cannot be taken.
    #[inline(always)]
    fn safe_checks(&self, king: Square, escapes: usize, tally: &mut impl Accumulator) {
        let &Self { position, us, ours, theirs, force, moving } = self;
        let checks = |kind| {
            let piece = Piece { side: us.opponent(), kind, promoted: false };
            position.variant().attacks(piece, king, position.occupied())
        };
        let safe = |supported: Bitboard| !theirs.guarded & (!theirs.ring | supported) & !bit(king);
        let for_drops = safe(ours.attacked) & !position.occupied();
        for kind in PieceKind::IN_HAND {
            if position.in_hand(us, kind) > 0 {
                let allowed = if kind == PieceKind::Pawn { position.files_without_pawn(us) } else { Bitboard::MAX };
                let can_check = checks(kind) & for_drops & allowed != 0;
                tally.add_times(DROP_CHECK.at([moving, escapes.min(2), kind as usize]), can_check.into());
            }
        }
        let for_moves = safe(ours.attacked_twice()) & !position.of_side(us);
        for (major, kind) in [PieceKind::Bishop, PieceKind::Rook].into_iter().enumerate() {
            let can_check = checks(kind) & for_moves & ours.by_majors[major] != 0;
            tally.add_times(SLIDING_CHECK.at([moving, force, major]), can_check.into());
        }
    }
}
