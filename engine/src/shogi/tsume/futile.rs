//! Futile drops. Composers do not count a drop as a defence if taking it mates just the same, without the piece taken.

use saisho_rules::shogi::bitboard::{bit, squares};
use saisho_rules::shogi::{Position, ShogiMove, Square};

/// Each way to take the piece that has just been dropped on `to` with check, and the position after it in which the
/// attacker has not gained that piece. A mate from there is a mate in the real position too.
pub(crate) fn captures_without_gain(position: &Position, to: Square) -> impl Iterator<Item = (ShogiMove, Position)> {
    let attacker = position.turn();
    let defender = attacker.opponent();
    let takers = squares(position.attackers(to, attacker, position.occupied()));
    let captures = takers.flat_map(move |from| [true, false].map(|promote| ShogiMove::Board { from, to, promote }));
    captures.filter(|&capture| position.is_legal(capture)).filter_map(move |capture| {
        let kind = position.piece_at(to)?.kind;
        let mut next = position.after_legal(capture);
        next.change_hand(attacker, kind, -1);
        // A defender who has more of that piece gets it back. That hardly helps them, and drops of all kinds then lead
        // to one position. It is only done when the check has come nearer, so that it cannot go on for ever.
        let is_nearer = next.attackers(next.king(defender), attacker, next.occupied()) & bit(to) != 0;
        if is_nearer && next.in_hand(defender, kind) > 0 {
            next.change_hand(defender, kind, 1);
        }
        next.in_check().then_some((capture, next))
    })
}

/// Whether the player who is mated in `line` could answer one of its checks with a drop, and does not.
pub(super) fn passes_over_drops(position: &Position, line: &[ShogiMove]) -> bool {
    let is_drop = |chosen: &ShogiMove| matches!(chosen, ShogiMove::Drop { .. });
    let mut position = *position;
    for ply in 0..=line.len() {
        let played = line.get(ply);
        let is_defender = (line.len() - ply).is_multiple_of(2);
        if is_defender && !played.is_some_and(is_drop) && position.legal_moves().iter().any(is_drop) {
            return true;
        }
        let Some(next) = played.and_then(|&played| position.after(played).ok()) else { break };
        position = next;
    }
    false
}
