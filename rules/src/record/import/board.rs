//! Collects a start position piece by piece while a record is read.

use crate::Side;
use crate::shogi::{Piece, PieceKind, Position, START_SFEN, Square, Variant};

/// A board and hands that have not been validated. They are turned into an SFEN, and the SFEN parser validates them.
#[derive(Default)]
pub(super) struct Board {
    /// By rank, each from file 9 to file 1.
    pub(super) ranks: [[Option<Piece>; 9]; 9],
    hands: [[usize; 8]; 2],
    /// The side that has all the remaining pieces in hand, as the defender in a mating problem does.
    pub(super) holds_the_rest: Option<Side>,
}

impl Board {
    pub(super) fn place_start_position(&mut self) {
        self.place_pieces(START_SFEN);
    }

    /// Adds the pieces of an SFEN that is known to be valid, and returns its player to move.
    pub(super) fn place_pieces(&mut self, sfen: &str) -> Option<Side> {
        let (position, _) = Position::from_sfen(Variant::Standard, sfen).ok()?;
        position.pieces().for_each(|(square, piece)| *self.at(square) = Some(piece));
        for side in Side::BOTH {
            PieceKind::IN_HAND.into_iter().for_each(|kind| self.give(side, kind, position.in_hand(side, kind).into()));
        }
        Some(position.turn())
    }

    pub(super) fn at(&mut self, square: Square) -> &mut Option<Piece> {
        &mut self.ranks[usize::from(square.rank() - 1)][usize::from(9 - square.file())]
    }

    pub(super) fn give(&mut self, side: Side, kind: PieceKind, count: usize) {
        self.hands[side.index()][kind as usize] += count;
    }

    fn in_hand(&self, side: Side, kind: PieceKind) -> usize {
        let held = |side: Side| self.hands[side.index()][kind as usize];
        if self.holds_the_rest != Some(side) || kind == PieceKind::King {
            return held(side);
        }
        let on_board = self.ranks.iter().flatten().flatten().filter(|piece| piece.kind == kind).count();
        usize::from(kind.in_a_set()).saturating_sub(on_board + held(side.opponent())).max(held(side))
    }

    pub(super) fn sfen(&self, turn: Side) -> String {
        let cell = |cell: Option<Piece>| cell.map_or_else(|| "1".to_owned(), |piece| piece.to_string());
        let board = self.ranks.map(|rank| rank.map(cell).concat()).join("/");
        let entry = |side, kind| match self.in_hand(side, kind) {
            0 => String::new(),
            count => format!("{count}{}", Piece { side, kind, promoted: false }),
        };
        let hands = Side::BOTH.map(|side| PieceKind::ALL.map(|kind| entry(side, kind)).concat()).concat();
        format!("{board} {} {hands}", if turn == Side::Black { 'b' } else { 'w' })
    }
}
