//! Generates exactly the legal moves, in batches, and allocates nothing. Legality is written only here.

use std::ops::ControlFlow;

use super::bitboard::{Bitboard, EVERY_SQUARE, bit, far_ranks, file_of, has_several, squares};
use super::{Piece, PieceKind, Position, ShogiMove, Square, attacks};

/// Moves that differ only in where they end.
enum Batch {
    Board { from: Square, plain: Bitboard, promoting: Bitboard },
    Drops { kind: PieceKind, to: Bitboard },
    One(ShogiMove),
}

impl Batch {
    fn len(&self) -> u32 {
        match self {
            Self::Board { plain, promoting, .. } => plain.count_ones() + promoting.count_ones(),
            Self::Drops { to, .. } => to.count_ones(),
            Self::One(_) => 1,
        }
    }

    fn contains(&self, wanted: ShogiMove) -> bool {
        match (self, wanted) {
            (Self::Board { from, plain, promoting }, ShogiMove::Board { from: origin, to, promote }) => {
                *from == origin && bit(to) & if promote { promoting } else { plain } != 0
            }
            (Self::Drops { kind, to: targets }, ShogiMove::Drop { kind: dropped, to }) => {
                *kind == dropped && targets & bit(to) != 0
            }
            (Self::One(only), _) => *only == wanted,
            _ => false,
        }
    }

    #[inline]
    fn for_each(self, visit: &mut impl FnMut(ShogiMove)) {
        match self {
            Self::Board { from, plain, promoting } => {
                squares(promoting).for_each(|to| visit(ShogiMove::Board { from, to, promote: true }));
                squares(plain).for_each(|to| visit(ShogiMove::Board { from, to, promote: false }));
            }
            Self::Drops { kind, to } => squares(to).for_each(|to| visit(ShogiMove::Drop { kind, to })),
            Self::One(only) => visit(only),
        }
    }
}

/// Takes each batch, and may stop the generator.
trait Sink: FnMut(Batch) -> ControlFlow<()> {}
impl<F: FnMut(Batch) -> ControlFlow<()>> Sink for F {}

impl Position {
    /// Calls `visit` with every legal move.
    #[inline]
    pub fn for_each_move(&self, mut visit: impl FnMut(ShogiMove)) {
        self.any_batch(|batch| {
            batch.for_each(&mut visit);
            false
        });
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<ShogiMove> {
        let mut moves = Vec::new();
        self.for_each_move(|found| moves.push(found));
        moves
    }

    /// Whether there is any legal move. It stops at the first.
    pub fn has_move(&self) -> bool {
        self.any_batch(|batch| batch.len() > 0)
    }

    /// Whether a move is legal.
    pub fn is_legal(&self, wanted: ShogiMove) -> bool {
        self.any_batch(|batch| batch.contains(wanted))
    }

    /// Counts the sequences of `depth` legal moves, with no regard to repetition.
    pub fn perft(&self, depth: u32) -> u64 {
        let mut count = 0;
        match depth {
            0 => count = 1,
            1 => {
                self.any_batch(|batch| {
                    count += u64::from(batch.len());
                    false
                });
            }
            _ => self.for_each_move(|found| count += self.after_legal(found).perft(depth - 1)),
        }
        count
    }

    #[inline]
    fn any_batch(&self, mut test: impl FnMut(Batch) -> bool) -> bool {
        self.generate(&mut |batch| if test(batch) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            .is_break()
    }

    fn generate(&self, sink: &mut impl Sink) -> ControlFlow<()> {
        let (us, king) = (self.turn(), self.king(self.turn()));
        let checkers = self.attackers(king, us.opponent(), self.occupied());
        // Where a piece other than the king must land: anywhere, or on the one checker or its line.
        let landing = match squares(checkers).next() {
            None => EVERY_SQUARE,
            Some(_) if has_several(checkers) => 0,
            // What stands between a void general and the king does not block it.
            Some(checker) if self.piece_at(checker).is_some_and(Piece::is_void_general) => checkers,
            Some(checker) => checkers | attacks::between(king, checker),
        };
        self.piece_moves(king, landing & !self.of_side(us), sink)?;
        self.king_moves(king, sink)?;
        self.void_general_moves(king, checkers != 0, sink)?;
        self.drops(landing & !self.occupied(), sink)
    }

    /// The mover's pieces that alone stand between their king and a sliding enemy.
    fn pinned(&self, king: Square) -> Bitboard {
        let them = self.turn().opponent();
        let snipers = self.attackers(king, them, self.of_side(them));
        squares(snipers)
            .filter(|&sniper| !self.piece_at(sniper).is_some_and(Piece::is_void_general))
            .map(|sniper| attacks::between(king, sniper) & self.occupied())
            .filter(|&shields| !has_several(shields))
            .fold(0, |pinned, shield| pinned | shield)
    }

    fn piece_moves(&self, king: Square, landing: Bitboard, sink: &mut impl Sink) -> ControlFlow<()> {
        let (us, occupied, pinned) = (self.turn(), self.occupied(), self.pinned(king));
        let zone = far_ranks(us, 3);
        for from in squares(self.of_side(us) & !bit(king)) {
            let Some(piece) = self.piece_at(from) else { continue };
            let mut targets = attacks::of(self.variant(), piece, from, occupied) & landing;
            if pinned & bit(from) != 0 {
                targets &= self.pin_line(king, from);
            }
            sink(if piece.promoted || !self.variant().promotes(piece.kind) {
                Batch::Board { from, plain: targets, promoting: 0 }
            } else {
                let promoting = if zone & bit(from) != 0 { targets } else { targets & zone };
                Batch::Board { from, plain: targets & !far_ranks(us, piece.kind.dead_ranks()), promoting }
            })?;
        }
        ControlFlow::Continue(())
    }

    /// Where a pinned piece may go: up to and onto its pinner. A void general could jump beyond it.
    fn pin_line(&self, king: Square, pinned: Square) -> Bitboard {
        let ray = attacks::ray_through(king, pinned);
        let beyond = squares(ray & self.of_side(self.turn().opponent()))
            .fold(0, |beyond, enemy| beyond | (ray & !attacks::between(king, enemy) & !bit(enemy)));
        ray & !beyond
    }

    fn king_moves(&self, from: Square, sink: &mut impl Sink) -> ControlFlow<()> {
        let us = self.turn();
        let king = Piece { side: us, kind: PieceKind::King, promoted: false };
        // The king does not shield the squares behind it.
        let occupied = self.occupied() ^ bit(from);
        let steps = squares(attacks::of(self.variant(), king, from, 0) & !self.of_side(us));
        let safe =
            steps.filter(|&to| self.attackers(to, us.opponent(), occupied) == 0).fold(0, |safe, to| safe | bit(to));
        sink(Batch::Board { from, plain: safe, promoting: 0 })
    }

    /// Captures on the way, and the pass. The general's other moves are those of a jumping piece.
    fn void_general_moves(&self, king: Square, in_check: bool, sink: &mut impl Sink) -> ControlFlow<()> {
        let us = self.turn();
        let generals = self.of_piece(Piece { side: us, kind: PieceKind::Gold, promoted: true }) & !far_ranks(us, 1);
        for from in squares(generals) {
            let Some(via) = from.step(us, 0, 1).filter(|&via| self.of_side(us.opponent()) & bit(via) != 0) else {
                continue;
            };
            for to in second_steps(via) {
                // Two pieces may leave the board and two lines may open, so the king is simply looked at afresh.
                let occupied = self.occupied() & !bit(from) & !bit(via) | bit(to);
                let is_free = to == from || self.of_side(us) & bit(to) == 0;
                if is_free && self.attackers(king, us.opponent(), occupied) & !bit(via) & !bit(to) == 0 {
                    sink(Batch::One(ShogiMove::Through { from, via, to }))?;
                }
            }
        }
        if generals != 0 && !in_check { sink(Batch::One(ShogiMove::Pass)) } else { ControlFlow::Continue(()) }
    }

    fn drops(&self, landing: Bitboard, sink: &mut impl Sink) -> ControlFlow<()> {
        let us = self.turn();
        for kind in PieceKind::IN_HAND.into_iter().filter(|&kind| self.in_hand(us, kind) > 0) {
            let mut to = landing & !far_ranks(us, kind.dead_ranks());
            if kind == PieceKind::Pawn {
                to &= !self.pawn_files();
                let checking = self.king(us.opponent()).step(us, 0, -1).filter(|&square| to & bit(square) != 0);
                if let Some(mating) =
                    checking.filter(|&to| !self.after_legal(ShogiMove::Drop { kind, to }).answers_pawn_check())
                {
                    to ^= bit(mating);
                }
            }
            sink(Batch::Drops { kind, to })?;
        }
        ControlFlow::Continue(())
    }

    /// The files on which the mover has an unpromoted pawn.
    pub(super) fn pawn_files(&self) -> Bitboard {
        let pawns = self.of_piece(Piece { side: self.turn(), kind: PieceKind::Pawn, promoted: false });
        squares(pawns).fold(0, |files, pawn| files | file_of(pawn))
    }

    /// [`Position::has_move`], kept out of line because the generator calls it. No drop answers a
    /// pawn's check, so the recursion goes no deeper.
    #[inline(never)]
    fn answers_pawn_check(&self) -> bool {
        self.has_move()
    }
}

/// Where a void general may go from the square ahead of it.
pub(super) fn second_steps(via: Square) -> impl Iterator<Item = Square> {
    [(0, 1), (1, 0), (0, -1), (-1, 0)]
        .into_iter()
        .filter_map(move |(right, ahead)| via.step(crate::Side::Black, right, ahead))
}
