//! Move ordering: yields the most promising moves first, and generates each group only when it is needed.

use std::cmp::Reverse;

use saisho_rules::shogi::bitboard::{Bitboard, bit, far_ranks};
use saisho_rules::shogi::{Piece, PieceKind, Position, ShogiMove, Variant};

use super::history::{Context, History};
use crate::shogi::exchange::{capture_value, gain, is_capture, landed, wins_at_least};

/// A move and how good it looks.
pub(super) type Ranked = (i32, ShogiMove);

/// Whether a move declines a promotion that would only add to the piece's moves. Declining can then help only to avoid
/// a pawn-drop mate.
#[inline]
pub(super) fn is_pointless_non_promotion(position: &Position, chosen: ShogiMove) -> bool {
    let ShogiMove::Board { from, to, promote: false } = chosen else { return false };
    let us = position.turn();
    (bit(from) | bit(to)) & far_ranks(us, 3) != 0
        && position.piece_at(from).is_some_and(|piece| match piece.kind {
            _ if piece.promoted => false,
            PieceKind::King => false,
            PieceKind::Pawn | PieceKind::Bishop | PieceKind::Rook => true,
            PieceKind::Lance if to.ranks_ahead(us) == 1 => true,
            _ => position.variant() == Variant::Void,
        })
}

/// Whether the piece that moves gives check. A discovered check is not seen.
#[inline(always)]
pub(super) fn checks_directly(position: &Position, chosen: ShogiMove) -> bool {
    landed(position, chosen).is_some_and(|(piece, to)| {
        let side = piece.side.opponent();
        let origins = position.variant().attacks(Piece { side, ..piece }, position.king(side), position.occupied());
        origins & bit(to) != 0 && position.has_king(side)
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    ListCaptures,
    Captures,
    Killer(usize),
    ListQuiet,
    Quiet,
    LosingCaptures,
}

pub(super) struct Picker {
    stage: Stage,
    /// The table's move, then the killers.
    hints: [Option<ShogiMove>; 3],
    context: Context,
    /// Three sections: losing captures up to `losing`, moves already returned up to `next`, and then those still to
    /// come.
    moves: Vec<Ranked>,
    losing: usize,
    next: usize,
    /// In a quiescence search, the squares that captures and promotions may land on. `None` means every move.
    only_onto: Option<Bitboard>,
    only_checks: bool,
}

impl Picker {
    /// How many quiet moves are picked by a linear scan before the rest are sorted. A cut-off usually comes before the
    /// sort.
    const FOUND_BY_SCAN: usize = 5;

    /// A picker of every legal move. `buffer` is passed only to reuse its allocation.
    pub(super) fn new(hints: [Option<ShogiMove>; 3], context: Context, mut buffer: Vec<Ranked>) -> Self {
        buffer.clear();
        let stage = Stage::TableMove;
        Self { stage, hints, context, moves: buffer, losing: 0, next: 0, only_onto: None, only_checks: false }
    }

    /// Restricts the picker to captures and promotions on `targets` that do not lose material.
    pub(super) fn only_gains_onto(&mut self, targets: Bitboard) {
        self.only_onto = Some(targets);
    }

    /// From now on, leaves out the quiet moves that give no check.
    pub(super) fn skip_quiet_moves(&mut self, position: &Position) {
        if !self.only_checks && self.stage == Stage::Quiet {
            let mut kept = self.next;
            for index in self.next..self.moves.len() {
                if checks_directly(position, self.moves[index].1) {
                    self.moves[kept] = self.moves[index];
                    kept += 1;
                }
            }
            self.moves.truncate(kept);
        }
        self.only_checks = true;
    }

    pub(super) fn into_buffer(self) -> Vec<Ranked> {
        self.moves
    }

    pub(super) fn next(&mut self, position: &Position, history: &History) -> Option<ShogiMove> {
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::ListCaptures;
                    if self.hints[0].is_some_and(|hint| position.is_legal(hint)) {
                        return self.hints[0];
                    }
                }
                Stage::ListCaptures => self.list_captures(position),
                Stage::Captures => match self.take_best() {
                    Some(capture) if wins_at_least(position, capture, -50) => return Some(capture),
                    Some(_) => {
                        self.moves.swap(self.losing, self.next - 1);
                        self.losing += 1;
                    }
                    None if self.only_onto.is_some() => return None,
                    None => self.stage = Stage::Killer(1),
                },
                Stage::Killer(slot) => {
                    self.stage = if slot == 1 { Stage::Killer(2) } else { Stage::ListQuiet };
                    let is_new = self.hints[slot] != self.hints[0];
                    if self.hints[slot].is_some_and(|it| is_new && !is_capture(position, it) && position.is_legal(it)) {
                        return self.hints[slot];
                    }
                    // A killer that gets here is a capture, illegal or already played, so skipping it among the quiet
                    // moves loses nothing.
                }
                Stage::ListQuiet => self.list_quiet_moves(position, history),
                Stage::Quiet => match self.take_quiet() {
                    Some(quiet) if self.hints.contains(&Some(quiet)) => {}
                    Some(quiet) => return Some(quiet),
                    None => (self.stage, self.next) = (Stage::LosingCaptures, 0),
                },
                Stage::LosingCaptures => {
                    self.next += 1;
                    return self.moves[..self.losing].get(self.next - 1).map(|&(_, capture)| capture);
                }
            }
        }
    }

    fn list_captures(&mut self, position: &Position) {
        let targets = self.only_onto.unwrap_or_else(|| position.of_side(position.turn().opponent()));
        position.for_each_move_onto(targets, |found| {
            if matches!(found, ShogiMove::Drop { .. }) || Some(found) == self.hints[0] {
                return;
            }
            let gain = gain(position, found);
            if gain > 0 && !is_pointless_non_promotion(position, found) {
                let risked = landed(position, found).map_or(0, |(piece, _)| capture_value(position.variant(), piece));
                self.moves.push((8 * gain - risked.min(2_500), found));
            }
        });
        self.stage = Stage::Captures;
    }

    fn list_quiet_moves(&mut self, position: &Position, history: &History) {
        self.moves.truncate(self.losing);
        let them = position.turn().opponent();
        let mut targets = !position.of_side(them);
        if self.only_checks {
            // Together these three pieces cover every square that a check can come from, except for some jumps in Void
            // Shogi.
            let origins = |kind| {
                let piece = Piece {
                    side: them,
                    kind,
                    promoted: kind == PieceKind::Knight && position.variant() == Variant::Void,
                };
                position.variant().attacks(piece, position.king(them), position.occupied())
            };
            targets &= origins(PieceKind::Rook) | origins(PieceKind::Bishop) | origins(PieceKind::Knight);
        }
        position.for_each_move_onto(targets, |found| {
            if !is_pointless_non_promotion(position, found) && (!self.only_checks || checks_directly(position, found)) {
                let prior = match found {
                    ShogiMove::Board { promote: true, .. } => 3_000,
                    ShogiMove::Drop { .. } => -300,
                    _ => 0,
                };
                self.moves.push((prior + history.score(position, self.context, found), found));
            }
        });
        (self.stage, self.next) = (Stage::Quiet, self.losing);
    }

    #[inline]
    fn take_best(&mut self) -> Option<ShogiMove> {
        let rest = &mut self.moves[self.next..];
        let (best, _) = rest.iter().enumerate().min_by_key(|(_, (rank, _))| Reverse(*rank))?;
        rest.swap(0, best);
        self.next += 1;
        Some(rest[0].1)
    }

    fn take_quiet(&mut self) -> Option<ShogiMove> {
        let taken = self.next - self.losing;
        if taken < Self::FOUND_BY_SCAN {
            return self.take_best();
        }
        if taken == Self::FOUND_BY_SCAN {
            self.moves[self.next..].sort_unstable_by_key(|&(rank, _)| Reverse(rank));
        }
        let &(_, quiet) = self.moves.get(self.next)?;
        self.next += 1;
        Some(quiet)
    }
}
