//! The static evaluation.

use saisho_rules::Side;
use saisho_rules::shogi::bitboard::Bitboard;
use saisho_rules::shogi::{Piece, PieceKind, Position};

use super::exchange::swing;

#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub(super) ring: Bitboard,
    pub(super) guarded: Bitboard,
    pub(super) attacked: Bitboard,
    pub(super) attacked_twice: Bitboard,
}

pub(super) struct Survey([Reach; 2]);

impl Survey {
    pub(super) fn of(position: &Position) -> Self {
        let mut sides = [Reach::default(); 2];
        for (from, piece) in position.pieces() {
            let reach = &mut sides[piece.side.index()];
            let attacks = position.variant().attacks(piece, from, position.occupied());
            reach.attacked_twice |= reach.attacked & attacks;
            reach.attacked |= attacks;
            *if piece.kind == PieceKind::King { &mut reach.ring } else { &mut reach.guarded } |= attacks;
        }
        Self(sides)
    }

    pub(super) fn of_side(&self, side: Side) -> &Reach {
        &self.0[side.index()]
    }

    pub(super) fn evaluate(&self, position: &Position) -> i32 {
        let worth =
            |piece: Piece| swing(position.variant(), piece) / if piece.side == position.turn() { 2 } else { -2 };
        let held = Side::BOTH
            .into_iter()
            .flat_map(|side| PieceKind::IN_HAND.map(|kind| Piece { side, kind, promoted: false }));
        position.pieces().map(|(_, piece)| worth(piece)).sum::<i32>()
            + held.map(|piece| worth(piece) * i32::from(position.in_hand(piece.side, piece.kind))).sum::<i32>()
    }
}
