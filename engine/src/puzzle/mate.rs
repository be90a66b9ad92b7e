//! Exhaustive search for short mates in shogi. Lengths count the attacker's own moves.
//!
//! No position can come up four times in so few moves, so repetition plays no part.

use saisho_rules::shogi::{Position, ShogiMove};

use crate::shogi::captures_without_gain;

/// Which moves the attacker may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attack {
    /// Only checks, against every reply. It is far quicker, and a mate that it finds holds however moves are counted.
    Checks,
    /// Any legal move, and futile drops are no defence. Only this can prove that there is no mate.
    AnyMove,
}

impl Attack {
    /// The moves that force mate within `moves`, checks first.
    pub(super) fn mating_moves(self, position: &Position, moves: u16) -> impl Iterator<Item = ShogiMove> {
        let (mut checks, mut quiet) = (Vec::new(), Vec::new());
        position.for_each_move(|found| {
            if position.after_legal(found).in_check() {
                checks.push(found);
            } else if self == Self::AnyMove {
                quiet.push(found);
            }
        });
        let mut last_escape = None;
        let mates = move |&found: &ShogiMove| self.is_lost(&position.after_legal(found), moves - 1, &mut last_escape);
        checks.into_iter().chain(quiet).filter(mates)
    }

    /// Whether the player to move can force mate within `moves`.
    pub(super) fn mates(self, position: &Position, moves: u16) -> bool {
        if (self, moves) == (Self::AnyMove, 1) {
            // This is the hot path, and ordering checks first would cost more than it saves here.
            let mut found_mate = false;
            position.for_each_move(|found| found_mate = found_mate || self.is_mate(&position.after_legal(found)));
            return found_mate;
        }
        moves > 0 && self.mating_moves(position, moves).next().is_some()
    }

    /// The length of the shortest mate, if it is within `most`.
    pub(super) fn shortest(self, position: &Position, most: u16) -> Option<u16> {
        (1..=most).find(|&moves| self.mates(position, moves))
    }

    /// Whether `reply` is a drop that can be taken for a mate within `moves` more, without using the piece.
    pub(super) fn is_futile(self, position: &Position, reply: ShogiMove, moves: u16) -> bool {
        let (Self::AnyMove, true, ShogiMove::Drop { to, .. }) = (self, position.in_check(), reply) else {
            return false;
        };
        captures_without_gain(&position.after_legal(reply), to).any(|(_, next)| self.is_lost(&next, moves, &mut None))
    }

    /// Whether the player to move has no defence.
    pub(super) fn is_mate(self, position: &Position) -> bool {
        if self == Self::Checks || !position.in_check() {
            return !position.has_move();
        }
        let replies = position.legal_moves();
        replies.iter().all(|reply| matches!(reply, ShogiMove::Drop { .. }))
            && replies.into_iter().all(|reply| self.is_futile(position, reply, 0))
    }

    /// Whether every reply is mated within `moves`. The last reply that escaped is tried first, since it often escapes
    /// again.
    fn is_lost(self, position: &Position, moves: u16, last_escape: &mut Option<ShogiMove>) -> bool {
        if moves == 0 {
            return self.is_mate(position);
        }
        let mut replies = position.legal_moves();
        if let Some(at) = replies.iter().position(|&reply| Some(reply) == *last_escape) {
            replies.swap(0, at);
        }
        let escape = replies
            .into_iter()
            .find(|&reply| !self.mates(&position.after_legal(reply), moves) && !self.is_futile(position, reply, moves));
        *last_escape = escape.or(*last_escape);
        escape.is_none()
    }
}
