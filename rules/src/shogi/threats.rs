//! Which pieces attack a square, and which are pinned.

use super::PieceKind::{Bishop, Gold, King, Knight, Lance, Pawn, Rook, Silver};
use super::attacks::{self, LINES_TO};
use super::bitboard::{Bitboard, bit, has_several, squares};
use super::{Piece, Position, Square, Variant};
use crate::Side;

/// For each square of a king, the squares from which a step or a jump could land beside it.
static VICINITY: [Bitboard; 81] = {
    let mut vicinity = [0; 81];
    let mut entry = 0;
    while entry < 81 * 49 {
        let (right, ahead) = ((entry % 7) as i8 - 3, (entry / 7 % 7) as i8 - 3);
        if let Some(near) = Square::at(entry / 49).step(Side::Black, right, ahead) {
            vicinity[entry / 49] |= bit(near);
        }
        entry += 1;
    }
    vicinity
};

impl Position {
    /// The pieces of `side` that attack `target`, when only the squares in `occupied` block them.
    #[inline]
    #[doc(hidden)]
    pub fn attackers(&self, target: Square, side: Side, occupied: Bitboard) -> Bitboard {
        let unblocked = squares(self.snipers(target, side))
            .filter(|&sniper| attacks::between(target, sniper) & occupied == 0)
            .fold(0, |unblocked, sniper| unblocked | bit(sniper));
        unblocked | self.steppers(target, side)
    }

    /// The enemy pieces that attack the king of `side`, when only the squares in `occupied` block them.
    #[inline]
    pub(super) fn attackers_of_king(&self, side: Side, occupied: Bitboard) -> Bitboard {
        if self.has_king(side) { self.attackers(self.king(side), side.opponent(), occupied) } else { 0 }
    }

    /// The pieces of `side` that alone stand between their king and a sliding enemy.
    #[inline]
    #[doc(hidden)]
    pub fn pinned(&self, side: Side) -> Bitboard {
        if !self.has_king(side) {
            return 0;
        }
        let king = self.king(side);
        let shields = squares(self.snipers(king, side.opponent()))
            .map(|sniper| attacks::between(king, sniper) & self.occupied())
            .filter(|&shields| !has_several(shields));
        shields.fold(0, |pinned, shield| pinned | shield) & self.of_side(side)
    }

    /// A set that shows which of the king's `steps` are attacked by `enemy`. The king is left out as a blocker, so it
    /// cannot retreat along a line of attack.
    #[inline]
    pub(super) fn guarded_around(&self, king: Square, steps: Bitboard, enemy: Side) -> Bitboard {
        let occupied = self.occupied() ^ bit(king);
        let mut guarded = 0;
        for from in squares(self.of_side(enemy) & VICINITY[king.index()]) {
            guarded |= self.piece_at(from).map_or(0, |piece| attacks::steps(self.variant(), piece, from));
        }
        for to in squares(steps & !guarded) {
            if squares(self.snipers(to, enemy)).any(|sniper| attacks::between(to, sniper) & occupied == 0) {
                guarded |= bit(to);
            }
        }
        guarded
    }

    /// The pieces of `side` that would slide to `target` on an empty board.
    #[inline(always)]
    fn snipers(&self, target: Square, side: Side) -> Bitboard {
        let lines = &LINES_TO[target.index()];
        let lances = self.of_kind(side, Lance);
        let mut snipers = lines.rook & self.of_kind(side, Rook)
            | lines.bishop & self.of_kind(side, Bishop)
            | lines.lance[side.index()] & lances & !self.promoted();
        if self.variant() == Variant::Void {
            snipers |= lines.white_horse[side.index()] & lances & self.promoted();
        }
        snipers
    }

    /// The pieces of `side` that step or jump to `target`.
    #[inline(always)]
    fn steppers(&self, target: Square, side: Side) -> Bitboard {
        if self.of_side(side) & VICINITY[target.index()] == 0 {
            return 0;
        }
        // Attacks are symmetric: put the opponent's piece of the same kind on the target, and see which squares it
        // attacks.
        let origins =
            |kind, promoted| attacks::steps(Variant::Void, Piece { side: side.opponent(), kind, promoted }, target);
        let all = |kind| self.of_kind(side, kind);
        let unpromoted = origins(Pawn, false) & all(Pawn)
            | origins(Knight, false) & all(Knight)
            | origins(Silver, false) & all(Silver)
            | origins(Gold, false) & all(Gold)
            | origins(King, false) & all(King);
        let minors = match self.variant() {
            Variant::Standard => origins(Gold, false) & (all(Pawn) | all(Lance) | all(Knight) | all(Silver)),
            Variant::Void => {
                origins(Pawn, true) & all(Pawn)
                    | origins(Knight, true) & all(Knight)
                    | origins(Silver, true) & all(Silver)
                    | origins(Gold, true) & all(Gold)
            }
        };
        let majors = origins(King, false) & (all(Bishop) | all(Rook));
        unpromoted & !self.promoted() | (minors | majors) & self.promoted()
    }
}
