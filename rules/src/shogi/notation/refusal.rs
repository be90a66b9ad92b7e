//! Chooses the most helpful error for a move that can be read but matches no legal move.

use std::cmp::Reverse;

use super::pattern::{Name, Pattern, Promotion, Route};
use crate::MoveError;
use crate::shogi::IllegalShogiMove::{
    self, Blocked, CannotPromote, CannotReach, NoPieceAt, NoSuchPiece, NotInHand, NothingToCapture, Occupied,
    OwnPieceAt,
};
use crate::shogi::{Piece, PieceKind, Position, ShogiMove, Square};

impl Pattern {
    /// Tries each move that may have been meant, and reports on the one that came nearest to being legal.
    pub(super) fn refusal(&self, position: &Position) -> MoveError {
        let rule = match self.route {
            Route::Pass => position.after(ShogiMove::Pass).err(),
            Route::Drop => self.fault_of_drop(position),
            _ => {
                let as_drop = self.allows_drop().then(|| self.fault_of_drop(position)).flatten();
                as_drop.into_iter().chain(self.fault_on_board(position)).max_by_key(|&rule| plausibility(rule))
            }
        };
        rule.map_or(MoveError::Unreadable, MoveError::Shogi)
    }

    fn fault_of_drop(&self, position: &Position) -> Option<IllegalShogiMove> {
        let Name { kind, .. } = self.name.filter(|name| !name.promoted)?;
        let to = self.to?;
        let promotion = CannotPromote(Piece { side: position.turn(), kind, promoted: false });
        position.after(ShogiMove::Drop { kind, to }).err().or((self.promotion == Promotion::Taken).then_some(promotion))
    }

    fn fault_on_board(&self, position: &Position) -> Option<IllegalShogiMove> {
        let side = position.turn();
        let own = || position.pieces().filter(|(_, piece)| piece.side == side);
        if let Some(from) = self.from.filter(|&from| own().all(|(square, _)| square != from)) {
            return Some(NoPieceAt(from));
        }
        let needs_general = matches!(self.route, Route::Via(_) | Route::InPlace);
        let name = self.name.or(needs_general.then_some(Name::promoted(PieceKind::Gold)));
        let distance =
            |from: Square| self.to.map_or(0, |to| from.file().abs_diff(to.file()) + from.rank().abs_diff(to.rank()));
        own()
            .filter(|&(from, _)| self.from.is_none_or(|written| written == from))
            .filter(|&(_, piece)| name.is_none_or(|name| name == Name::of(piece)))
            .map(|(from, piece)| (from, self.fault_of_piece(position, from, piece)))
            .max_by_key(|&(from, rule)| (plausibility(rule), Reverse(distance(from))))
            .map(|(_, rule)| rule)
            .or(name.map(|Name { kind, promoted }| NoSuchPiece(Piece { side, kind, promoted })))
    }

    /// The rule that the move breaks, assuming that the player meant this piece.
    fn fault_of_piece(&self, position: &Position, from: Square, piece: Piece) -> IllegalShogiMove {
        let to = self.to.unwrap_or(from);
        let attempt = match self.route {
            Route::Via(via) => ShogiMove::Through { from, via, to },
            Route::InPlace => match from.step(piece.side, 0, 1) {
                Some(via) if to == via || to == from => ShogiMove::Through { from, via, to: from },
                _ => return CannotReach(piece, to),
            },
            _ => ShogiMove::Board { from, to, promote: self.promotes(position, from, to) },
        };
        match position.after(attempt).err() {
            Some(rule @ (CannotReach(..) | Blocked(_) | OwnPieceAt(_) | NothingToCapture(_))) => rule,
            _ if !self.fits_mover(position, from, attempt.destination().unwrap_or(to)) => NoSuchPiece(piece),
            _ if self.captures && !position.has_enemy_at(to) => NothingToCapture(to),
            Some(rule) => rule,
            // The only remaining case is a void general's double move that was written with a promotion.
            None => CannotPromote(piece),
        }
    }
}

/// The further a move gets before it breaks a rule, the likelier it is to be the one meant.
fn plausibility(rule: IllegalShogiMove) -> u8 {
    match rule {
        NotInHand(_) => 0,
        CannotReach(..) => 1,
        NoSuchPiece(_) => 2,
        Occupied(_) => 3,
        Blocked(_) => 4,
        _ => 5,
    }
}
