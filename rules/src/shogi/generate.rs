//! Generates exactly the legal moves, in batches, and allocates nothing. Legality is written only here.

use std::ops::ControlFlow;

use super::bitboard::{Bitboard, EVERY_SQUARE, advance, bit, far_ranks, files_without, has_several, squares};
use super::{Piece, PieceKind, Position, ShogiMove, Square, Variant, attacks};
use crate::Side;

/// A group of moves: those of one piece, those of all the unpinned pawns, or the drops of one kind.
enum Batch {
    Board { from: Square, plain: Bitboard, promoting: Bitboard },
    Pawns { side: Side, plain: Bitboard, promoting: Bitboard },
    Drops { kind: PieceKind, to: Bitboard },
    One(ShogiMove),
}

impl Batch {
    #[inline(always)]
    fn len(&self) -> u32 {
        match self {
            Self::Board { plain, promoting, .. } | Self::Pawns { plain, promoting, .. } => {
                plain.count_ones() + if *promoting == 0 { 0 } else { promoting.count_ones() }
            }
            Self::Drops { to, .. } => to.count_ones(),
            Self::One(_) => 1,
        }
    }

    #[inline(always)]
    fn for_each(self, visit: &mut impl FnMut(ShogiMove)) {
        match self {
            Self::Board { from, plain, promoting } => {
                squares(promoting).for_each(|to| visit(ShogiMove::Board { from, to, promote: true }));
                squares(plain).for_each(|to| visit(ShogiMove::Board { from, to, promote: false }));
            }
            Self::Pawns { side, plain, promoting } => {
                squares(promoting).for_each(|to| visit(ShogiMove::Board { from: to.behind(side), to, promote: true }));
                squares(plain).for_each(|to| visit(ShogiMove::Board { from: to.behind(side), to, promote: false }));
            }
            Self::Drops { kind, to } => squares(to).for_each(|to| visit(ShogiMove::Drop { kind, to })),
            Self::One(only) => visit(only),
        }
    }
}

/// A callback that receives each batch, and can stop the generator early.
trait Sink: FnMut(Batch) -> ControlFlow<()> {}
impl<F: FnMut(Batch) -> ControlFlow<()>> Sink for F {}

/// Which of the legal moves are wanted.
#[derive(Clone, Copy)]
struct Scope {
    /// The pieces that may move.
    from: Bitboard,
    /// The squares that they may move to. For a void general's double move, this applies to the first step.
    onto: Bitboard,
    drops: bool,
}

const EVERY_MOVE: Scope = Scope { from: EVERY_SQUARE, onto: EVERY_SQUARE, drops: true };

impl Position {
    /// Calls `visit` with every legal move.
    #[inline]
    pub fn for_each_move(&self, visit: impl FnMut(ShogiMove)) {
        self.for_each_in(EVERY_MOVE, visit);
    }

    /// Calls `visit` with every legal move that lands on one of `targets`: the enemy's squares give the captures, and
    /// the rest give every other move. A void general that captures on its way counts as landing there, and a pass as
    /// landing on the mover's king.
    #[inline]
    #[doc(hidden)]
    pub fn for_each_move_onto(&self, targets: Bitboard, visit: impl FnMut(ShogiMove)) {
        self.for_each_in(Scope { onto: targets & EVERY_SQUARE, ..EVERY_MOVE }, visit);
    }

    /// Every legal move: piece by piece in the order of the squares, then the king's, then the drops.
    pub fn legal_moves(&self) -> Vec<ShogiMove> {
        let mut moves = Vec::new();
        self.for_each_move(|found| moves.push(found));
        moves.sort_by_key(|found| match *found {
            ShogiMove::Board { from, .. } if from != self.king(self.turn()) => from.index(),
            _ => usize::MAX,
        });
        moves
    }

    /// Whether there is any legal move. It stops at the first.
    #[inline(never)]
    pub fn has_move(&self) -> bool {
        let stop_at_a_move = &mut |batch: Batch| match batch.len() {
            0 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        };
        self.generate(EVERY_MOVE, stop_at_a_move).is_break()
    }

    /// Whether a move is legal.
    pub fn is_legal(&self, wanted: ShogiMove) -> bool {
        let scope = match wanted {
            ShogiMove::Board { from, to, .. } | ShogiMove::Through { from, via: to, .. } => {
                Scope { from: bit(from), onto: bit(to), drops: false }
            }
            ShogiMove::Drop { to, .. } => Scope { from: 0, onto: bit(to), drops: true },
            ShogiMove::Pass => EVERY_MOVE,
        };
        let mut is_found = false;
        self.for_each_in(scope, |found| is_found |= found == wanted);
        is_found
    }

    /// Counts the sequences of `depth` legal moves, with no regard to repetition.
    pub fn perft(&self, depth: u32) -> u64 {
        let mut count = 0;
        match depth {
            0 => count = 1,
            1 => count = self.count_moves().into(),
            _ => self.for_each_move(|found| count += self.after_legal(found).perft(depth - 1)),
        }
        count
    }

    fn count_moves(&self) -> u32 {
        let mut count = 0;
        let _ = self.generate(EVERY_MOVE, &mut |batch: Batch| {
            count += batch.len();
            ControlFlow::Continue(())
        });
        count
    }

    #[inline]
    fn for_each_in(&self, scope: Scope, mut visit: impl FnMut(ShogiMove)) {
        let _ = self.generate(scope, &mut |batch: Batch| {
            batch.for_each(&mut visit);
            ControlFlow::Continue(())
        });
    }

    #[inline]
    fn generate(&self, scope: Scope, sink: &mut impl Sink) -> ControlFlow<()> {
        let us = self.turn();
        let king = self.king(self.turn());
        let checkers = self.checkers();
        // Where a piece other than the king may land: anywhere if there is no check, or else where it captures or
        // blocks the one checking piece.
        let evasions = match squares(checkers).next() {
            None => EVERY_SQUARE,
            Some(_) if has_several(checkers) => 0,
            // A void general's check cannot be blocked.
            Some(checker) if self.piece_at(checker).is_some_and(Piece::is_void_general) => checkers,
            Some(checker) => checkers | attacks::between(king, checker),
        };
        let open = scope.onto & !self.of_side(us);
        let own_king = self.of_kind(us, PieceKind::King);
        self.piece_moves(scope.from & self.of_side(us) & !own_king, evasions & open, sink)?;
        if scope.from & own_king != 0 {
            self.king_moves(king, open, sink)?;
        }
        if self.variant() == Variant::Void {
            self.void_general_moves(king, scope, sink)?;
        }
        let empty = evasions & open & !self.occupied();
        if scope.drops && empty != 0 && self.has_hand(us) { self.drops(empty, sink) } else { ControlFlow::Continue(()) }
    }

    #[inline]
    fn piece_moves(&self, movers: Bitboard, landing: Bitboard, sink: &mut impl Sink) -> ControlFlow<()> {
        if movers == 0 || landing == 0 {
            return ControlFlow::Continue(());
        }
        let us = self.turn();
        let occupied = self.occupied();
        let pinned = self.pinned(us);
        let zone = far_ranks(us, 3);

        let pawns = movers & !pinned & self.of_piece(Piece { side: us, kind: PieceKind::Pawn, promoted: false });
        let ahead = advance(us, pawns) & landing;
        sink(Batch::Pawns { side: us, plain: ahead & !far_ranks(us, 1), promoting: ahead & zone })?;

        for from in squares(movers ^ pawns) {
            let Some(piece) = self.piece_at(from) else { continue };
            let mut targets = attacks::of(self.variant(), piece, from, occupied) & landing;
            if pinned != 0 && pinned & bit(from) != 0 {
                // A pinned piece may move only as far as the piece that pins it. A void general could otherwise jump
                // past it.
                targets &= attacks::slide_toward(self.king(us), from, occupied ^ bit(from));
            }
            if targets == 0 {
                continue;
            }
            let (mut plain, mut promoting) = (targets, 0);
            if (targets | bit(from)) & zone != 0 && !piece.promoted && self.variant().promotes(piece.kind) {
                promoting = if zone & bit(from) != 0 { targets } else { targets & zone };
                plain &= !far_ranks(us, piece.kind.dead_ranks());
            }
            sink(Batch::Board { from, plain, promoting })?;
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn king_moves(&self, from: Square, open: Bitboard, sink: &mut impl Sink) -> ControlFlow<()> {
        let us = self.turn();
        let king = Piece { side: us, kind: PieceKind::King, promoted: false };
        let steps = attacks::steps(self.variant(), king, from) & open;
        if steps == 0 {
            return ControlFlow::Continue(());
        }
        sink(Batch::Board { from, plain: steps & !self.guarded_around(from, steps, us.opponent()), promoting: 0 })
    }

    /// Generates a void general's double moves and its pass. Its other moves are generated like any jumping piece's.
    fn void_general_moves(&self, king: Square, scope: Scope, sink: &mut impl Sink) -> ControlFlow<()> {
        let us = self.turn();
        let generals = self.of_piece(Piece { side: us, kind: PieceKind::Gold, promoted: true }) & !far_ranks(us, 1);
        let victims = self.of_side(us.opponent()) & scope.onto;
        for from in squares(generals & scope.from) {
            let Some(via) = from.step(us, 0, 1).filter(|&via| victims & bit(via) != 0) else {
                continue;
            };
            for to in second_steps(via) {
                // Two captures can open two lines at once, so test the king's safety directly instead of using pins.
                let occupied = self.occupied() & !bit(from) & !bit(via) | bit(to);
                let is_free = to == from || self.of_side(us) & bit(to) == 0;
                if is_free && self.attackers_of_king(us, occupied) & !bit(via) & !bit(to) == 0 {
                    sink(Batch::One(ShogiMove::Through { from, via, to }))?;
                }
            }
        }
        let can_pass = generals != 0 && !self.in_check() && scope.onto & bit(king) != 0;
        if can_pass { sink(Batch::One(ShogiMove::Pass)) } else { ControlFlow::Continue(()) }
    }

    fn drops(&self, landing: Bitboard, sink: &mut impl Sink) -> ControlFlow<()> {
        let us = self.turn();
        for kind in PieceKind::IN_HAND.into_iter().filter(|&kind| self.in_hand(us, kind) > 0) {
            let mut to = landing & !far_ranks(us, kind.dead_ranks());
            if kind == PieceKind::Pawn {
                to &= self.files_without_pawn(us);
                let checking = self
                    .king(us.opponent())
                    .step(us, 0, -1)
                    .filter(|&square| to & bit(square) != 0 && self.has_king(us.opponent()));
                // A pawn's check cannot be answered by a drop, so this recursion is only one level deep.
                if let Some(mating) = checking.filter(|&to| !self.after_legal(ShogiMove::Drop { kind, to }).has_move())
                {
                    to ^= bit(mating);
                }
            }
            sink(Batch::Drops { kind, to })?;
        }
        ControlFlow::Continue(())
    }

    /// The files on which `side` has no unpromoted pawn.
    #[inline]
    #[doc(hidden)]
    pub fn files_without_pawn(&self, side: Side) -> Bitboard {
        files_without(self.of_piece(Piece { side, kind: PieceKind::Pawn, promoted: false }))
    }
}

/// Where a void general may go from the square ahead of it.
pub(super) fn second_steps(via: Square) -> impl Iterator<Item = Square> {
    [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter_map(move |(right, ahead)| via.step(Side::Black, right, ahead))
}
