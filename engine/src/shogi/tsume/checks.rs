//! Lists the moves that give check, without playing every move to see.

use saisho_rules::shogi::bitboard::bit;
use saisho_rules::shogi::{Piece, PieceKind, Position, ShogiMove, Variant};

/// Calls `visit` with each legal check and the position after it.
pub(super) fn for_each_check(position: &Position, mut visit: impl FnMut(ShogiMove, &Position)) {
    let them = position.turn().opponent();
    let variant = position.variant();
    if !position.has_king(them) {
        return;
    }
    let mut origins = [0; 8];
    for kind in PieceKind::IN_HAND {
        let piece = Piece { side: them, kind, promoted: false };
        origins[kind as usize] = variant.attacks(piece, position.king(them), position.occupied());
    }
    let lines = origins[PieceKind::Rook as usize] | origins[PieceKind::Bishop as usize];
    position.for_each_move(|found| {
        let might_check = match found {
            ShogiMove::Drop { kind, to } => origins[kind as usize] & bit(to) != 0,
            // This filter holds only in standard shogi, since Void Shogi has other jumping pieces.
            ShogiMove::Board { from, to, .. } if variant == Variant::Standard => {
                lines & (bit(from) | bit(to)) != 0 || origins[PieceKind::Knight as usize] & bit(to) != 0
            }
            _ => true,
        };
        if might_check {
            let next = position.after_legal(found);
            if next.in_check() {
                visit(found, &next);
            }
        }
    });
}
