//! Static exchange evaluation: the material that a move wins after both sides have made every profitable capture on its
//! square.

use saisho_rules::shogi::bitboard::{bit, squares};
use saisho_rules::shogi::{Piece, Position, ShogiMove, Square, Variant};

/// The value of capturing each piece, in standard and in Void Shogi. It counts both the piece leaving the board and
/// entering a hand.
const CAPTURE_VALUES: [[i32; 16]; 2] = [
    [190, 600, 720, 1000, 1140, 1500, 1750, 30_000, 560, 800, 880, 1040, 0, 1850, 2150, 0],
    [190, 700, 780, 1040, 1200, 1500, 1750, 30_000, 560, 1150, 1100, 1200, 1450, 1850, 2150, 0],
];

#[inline]
pub(super) fn capture_value(variant: Variant, piece: Piece) -> i32 {
    CAPTURE_VALUES[usize::from(variant == Variant::Void)][piece.index() % 16]
}

#[inline]
fn capture_value_at(position: &Position, square: Square) -> i32 {
    position.piece_at(square).map_or(0, |piece| capture_value(position.variant(), piece))
}

/// The piece as it is after the move, and its square. Returns `None` for a pass.
#[inline(always)]
pub(super) fn landed(position: &Position, chosen: ShogiMove) -> Option<(Piece, Square)> {
    match chosen {
        ShogiMove::Board { from, to, promote } => {
            position.piece_at(from).map(|piece| (Piece { promoted: piece.promoted || promote, ..piece }, to))
        }
        ShogiMove::Through { from, to, .. } => position.piece_at(from).map(|piece| (piece, to)),
        ShogiMove::Drop { kind, to } => Some((Piece { side: position.turn(), kind, promoted: false }, to)),
        _ => None,
    }
}

#[inline]
pub(super) fn is_capture(position: &Position, chosen: ShogiMove) -> bool {
    match chosen {
        ShogiMove::Board { to, .. } => position.piece_at(to).is_some(),
        other => matches!(other, ShogiMove::Through { .. }),
    }
}

/// The material that a move gains by capturing and promoting, before any reply.
#[inline(always)]
pub(super) fn gain(position: &Position, chosen: ShogiMove) -> i32 {
    match chosen {
        ShogiMove::Board { to, promote: false, .. } => capture_value_at(position, to),
        ShogiMove::Board { from, to, .. } => {
            let promoted = landed(position, chosen).map_or(0, |(piece, _)| capture_value(position.variant(), piece));
            capture_value_at(position, to) + promoted - capture_value_at(position, from)
        }
        ShogiMove::Through { from, via, to } => {
            capture_value_at(position, via) + if to == from { 0 } else { capture_value_at(position, to) }
        }
        _ => 0,
    }
}

/// Whether the move wins at least `threshold`. Pins, and promotions by the recaptures, are ignored.
pub(super) fn wins_at_least(position: &Position, chosen: ShogiMove, threshold: i32) -> bool {
    let Some((piece, to)) = landed(position, chosen) else { return threshold <= 0 };
    // How far the side that captured last is above its threshold, if nothing recaptures.
    let mut margin = gain(position, chosen) - threshold;
    if margin < 0 {
        return false;
    }
    let mut occupancy = !bit(to) & position.occupied();
    match chosen {
        ShogiMove::Board { from, .. } => occupancy &= !bit(from),
        ShogiMove::Through { from, via, .. } => occupancy &= !bit(from) & !bit(via),
        _ => {}
    }
    let mut last = piece.side;
    let mut at_stake = capture_value(position.variant(), piece);
    while margin < at_stake {
        let recapturers = position.attackers(to, last.opponent(), occupancy) & occupancy;
        let Some((cheapest, from)) = squares(recapturers).map(|from| (capture_value_at(position, from), from)).min()
        else {
            break;
        };
        occupancy ^= bit(from);
        (last, margin, at_stake) = (last.opponent(), at_stake - margin - 1, cheapest);
    }
    last == piece.side
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(sfen: &str, usi: &str) -> i32 {
        let (position, _) = Position::from_sfen(Variant::Void, sfen).unwrap();
        let chosen = ShogiMove::from_usi(usi).unwrap();
        (-5_000..5_000).rev().find(|&threshold| wins_at_least(&position, chosen, threshold)).unwrap()
    }

    #[test]
    fn an_exchange_runs_until_it_stops_paying() {
        let [pawn, _, _, _, gold, _, rook, ..] = CAPTURE_VALUES[1];
        assert_eq!(value("k8/9/9/4p4/9/9/9/4R4/K8 b -", "5h5d"), pawn);
        assert_eq!(value("k8/9/4g4/4p4/9/9/9/4R4/K8 b -", "5h5d"), pawn - rook);
        assert_eq!(value("k8/9/4g4/4p4/9/9/9/4R4/K3L4 b -", "5h5d"), pawn - rook + gold);
        assert_eq!(value("k8/9/9/4p4/9/9/9/9/K8 b G", "G*5e"), -gold);
        assert_eq!(value("k8/9/4g4/4p4/4+G4/9/9/9/K8 b -", "5e5d5c"), pawn + gold);
    }
}
