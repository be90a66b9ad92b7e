//! A quick test for a mate in one, cheap enough for every leaf.

use saisho_rules::shogi::bitboard::{bit, squares};
use saisho_rules::shogi::{Piece, PieceKind, Position, ShogiMove, Square};

use super::eval::Evaluation;

/// Finds a mate by a move next to the king or by a knight drop. It misses other mates, but never reports a false one.
pub(super) fn mate_in_one(position: &Position, evaluation: &Evaluation) -> Option<ShogiMove> {
    let us = position.turn();
    let them = position.turn().opponent();
    let variant = position.variant();
    if !position.has_king(them) {
        return None;
    }
    let (ours, theirs) = (&evaluation.ours, &evaluation.theirs);
    let king = position.king(them);
    let empty = !position.occupied();
    let escapes = theirs.ring & !position.of_side(them) & !ours.attacked;
    let contacts = theirs.ring & ours.attacked & !theirs.guarded & !position.of_side(us);
    if contacts == 0 && escapes != 0 {
        return None;
    }
    // The attack maps only find candidates. Each is then verified with the move generator.
    let might_mate = |piece: Piece, to: Square| {
        let covered = variant.attacks(piece, to, 0);
        covered & bit(king) != 0 && escapes & !covered == 0
    };
    let mates = |chosen: &ShogiMove| position.is_legal(*chosen) && !position.after_legal(*chosen).has_move();

    for kind in PieceKind::IN_HAND {
        if kind == PieceKind::Pawn || position.in_hand(us, kind) == 0 {
            continue;
        }
        let piece = Piece { side: us, kind, promoted: false };
        let places = match kind {
            PieceKind::Knight => variant.attacks(Piece { side: them, ..piece }, king, 0) & !theirs.guarded,
            _ => contacts,
        };
        let drops = squares(places & empty).filter(|&to| might_mate(piece, to));
        if let Some(mating) = drops.map(|to| ShogiMove::Drop { kind, to }).find(mates) {
            return Some(mating);
        }
    }
    for to in squares(contacts) {
        for from in squares(position.attackers(to, us, position.occupied())) {
            let piece = position.piece_at(from)?;
            let may_promote = !piece.promoted && (from.in_promotion_zone(us) || to.in_promotion_zone(us));
            // The moving piece is itself one attacker of the square. Its support may be a slider that stands behind it.
            let is_supported = || {
                ours.attacked_twice() & bit(to) != 0
                    || position.attackers(to, us, position.occupied() ^ bit(from)) != bit(from)
            };
            let mating = [true, false]
                .into_iter()
                .filter(|&promote| may_promote || !promote)
                .filter(|&promote| might_mate(Piece { promoted: piece.promoted || promote, ..piece }, to))
                .filter(|_| is_supported())
                .map(|promote| ShogiMove::Board { from, to, promote })
                .find(mates);
            if mating.is_some() {
                return mating;
            }
        }
    }
    None
}
