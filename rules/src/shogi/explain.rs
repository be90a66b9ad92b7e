//! Names the rule that an illegal move breaks. It never decides whether a move is legal.

use super::bitboard::bit;
use super::generate::second_steps;
use super::{Piece, PieceKind, Position, ShogiMove, Square, attacks};

/// The rule of shogi that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalShogiMove {
    /// The mover has no piece on the square.
    #[error("the mover has no piece on {0}")]
    NoPieceAt(Square),
    /// The mover has no such piece on the board, or none on the square that the notation gives.
    #[error("the mover has no such piece there")]
    NoSuchPiece(Piece),
    /// The piece does not move that way.
    #[error("that piece does not move so as to reach {1}")]
    CannotReach(Piece, Square),
    /// Another piece is in the way to the square.
    #[error("the way to {0} is blocked")]
    Blocked(Square),
    /// The mover's own piece stands on the square.
    #[error("the mover's own piece is on {0}")]
    OwnPieceAt(Square),
    /// The move is written as a capture, and no enemy stands on the square.
    #[error("there is nothing to capture on {0}")]
    NothingToCapture(Square),
    /// The mover is in check, and the move does not answer it.
    #[error("it does not get the king out of check")]
    StaysInCheck,
    /// The move would put the mover's king in check.
    #[error("it would put the mover's king in check")]
    ExposesKing,
    /// Unpromoted, the piece could never move again.
    #[error("the piece must promote, since it could never move again")]
    MustPromote(PieceKind),
    /// The piece has no promoted form, or is promoted already.
    #[error("that piece cannot promote")]
    CannotPromote(Piece),
    /// The move neither starts nor ends in the far three ranks.
    #[error("a piece promotes only on a move that starts or ends in the far three ranks")]
    OutsideZone,
    /// The mover has no such piece in hand.
    #[error("the mover has no {} in hand", .0.name())]
    NotInHand(PieceKind),
    /// A drop needs an empty square.
    #[error("a drop needs an empty square, and {0} is not")]
    Occupied(Square),
    /// The dropped piece could never move.
    #[error("a {} may not be dropped where it could never move", .0.name())]
    DeadDrop(PieceKind),
    /// The mover has an unpromoted pawn on this file.
    #[error("the mover already has an unpromoted pawn on file {0}")]
    TwoPawns(u8),
    /// A pawn may not be dropped to give checkmate.
    #[error("a pawn may not be dropped to give checkmate")]
    PawnDropMate,
    /// Only a void general that is not on the last rank can pass.
    #[error("a pass needs a void general that is not on the last rank")]
    CannotPass,
    /// The move is written with 同 ("the same square as the last move"), but no move has been played.
    #[error("同 stands for the square of the last move, and there is no last move")]
    NoLastMove,
}

impl Position {
    pub(super) fn rule_broken_by(&self, chosen: ShogiMove) -> IllegalShogiMove {
        let king_fault = if self.in_check() { IllegalShogiMove::StaysInCheck } else { IllegalShogiMove::ExposesKing };
        let specific_fault = match chosen {
            ShogiMove::Board { from, to, promote } => self.check_board_move(from, to, promote),
            ShogiMove::Through { from, via, to } => self.check_move_through(from, via, to),
            ShogiMove::Drop { kind, to } => self.check_drop(kind, to),
            ShogiMove::Pass => {
                let us = self.turn();
                let mut pieces = self.pieces();
                let has_general =
                    pieces.any(|(at, piece)| piece.side == us && piece.is_void_general() && at.ranks_ahead(us) > 0);
                ensure(has_general, IllegalShogiMove::CannotPass)
            }
        };
        specific_fault.err().unwrap_or(king_fault)
    }

    fn own_piece(&self, square: Square) -> Option<Piece> {
        self.piece_at(square).filter(|piece| piece.side == self.turn())
    }

    fn check_board_move(&self, from: Square, to: Square, promote: bool) -> Result<(), IllegalShogiMove> {
        let piece = self.own_piece(from).ok_or(IllegalShogiMove::NoPieceAt(from))?;
        let reaches = |occupied| attacks::of(self.variant(), piece, from, occupied) & bit(to) != 0;
        ensure(reaches(0), IllegalShogiMove::CannotReach(piece, to))?;
        ensure(reaches(self.occupied()), IllegalShogiMove::Blocked(to))?;
        ensure(self.own_piece(to).is_none(), IllegalShogiMove::OwnPieceAt(to))?;
        if promote {
            ensure(!piece.promoted && self.variant().promotes(piece.kind), IllegalShogiMove::CannotPromote(piece))?;
            ensure(
                from.in_promotion_zone(piece.side) || to.in_promotion_zone(piece.side),
                IllegalShogiMove::OutsideZone,
            )
        } else {
            ensure(
                piece.promoted || to.ranks_ahead(piece.side) >= piece.kind.dead_ranks(),
                IllegalShogiMove::MustPromote(piece.kind),
            )
        }
    }

    fn check_move_through(&self, from: Square, via: Square, to: Square) -> Result<(), IllegalShogiMove> {
        let piece = self.own_piece(from).ok_or(IllegalShogiMove::NoPieceAt(from))?;
        let is_its_path = from.step(piece.side, 0, 1) == Some(via) && second_steps(via).any(|end| end == to);
        ensure(piece.is_void_general() && is_its_path, IllegalShogiMove::CannotReach(piece, to))?;
        ensure(
            self.piece_at(via).is_some_and(|taken| taken.side != piece.side),
            IllegalShogiMove::NothingToCapture(via),
        )?;
        ensure(to == from || self.own_piece(to).is_none(), IllegalShogiMove::OwnPieceAt(to))
    }

    fn check_drop(&self, kind: PieceKind, to: Square) -> Result<(), IllegalShogiMove> {
        let us = self.turn();
        ensure(self.in_hand(us, kind) > 0, IllegalShogiMove::NotInHand(kind))?;
        ensure(self.piece_at(to).is_none(), IllegalShogiMove::Occupied(to))?;
        ensure(to.ranks_ahead(us) >= kind.dead_ranks(), IllegalShogiMove::DeadDrop(kind))?;
        if kind == PieceKind::Pawn {
            ensure(self.files_without_pawn(us) & bit(to) != 0, IllegalShogiMove::TwoPawns(to.file()))?;
            let king_is_safe = self.attackers_of_king(us, self.occupied() | bit(to)) == 0;
            ensure(!king_is_safe, IllegalShogiMove::PawnDropMate)?;
        }
        Ok(())
    }
}

fn ensure(holds: bool, otherwise: IllegalShogiMove) -> Result<(), IllegalShogiMove> {
    if holds { Ok(()) } else { Err(otherwise) }
}
