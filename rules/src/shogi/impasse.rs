//! The 27-point rule, by which a player whose king has crossed the board may declare a win.

use std::fmt;

use super::{PieceKind, Position};
use crate::Side;

/// How close the player to move is to meeting the conditions for declaring a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Impasse {
    /// Whether the king is in the promotion zone.
    pub king_in_zone: bool,
    /// Whether the player is in check.
    pub in_check: bool,
    /// The number of the player's other pieces in the zone.
    pub pieces: u8,
    /// The points for those pieces and the hand: 5 for a rook or bishop, and 1 for any other, promoted or not. White
    /// also counts the pieces that are missing from the set, since White gives any handicap.
    pub points: u8,
    /// 28 for Black and 27 for White.
    pub points_needed: u8,
}

impl Impasse {
    /// The pieces needed in the zone, besides the king.
    pub const PIECES_NEEDED: u8 = 10;

    /// Whether a declaration would win.
    pub fn wins(&self) -> bool {
        self.king_in_zone && !self.in_check && self.pieces >= Self::PIECES_NEEDED && self.points >= self.points_needed
    }
}

impl fmt::Display for Impasse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pieces, points, points_needed, .. } = self;
        let zone = if self.king_in_zone { "in" } else { "not in" };
        let check = if self.in_check { " but in check" } else { "" };
        let needed = Self::PIECES_NEEDED;
        write!(
            f,
            "the king is {zone} the zone{check}, with {pieces} of {needed} pieces and {points} of {points_needed} points"
        )
    }
}

impl Position {
    /// How close the player to move is to meeting the conditions for declaring a win.
    pub fn impasse(&self) -> Impasse {
        let us = self.turn();
        let worth = |kind| if matches!(kind, PieceKind::Rook | PieceKind::Bishop) { 5 } else { 1 };
        let in_zone = self
            .pieces()
            .filter(|(at, piece)| piece.side == us && piece.kind != PieceKind::King && at.in_promotion_zone(us));
        let (pieces, on_board) =
            in_zone.fold((0, 0), |(count, points), (_, piece)| (count + 1, points + worth(piece.kind)));
        let in_hand: u8 = PieceKind::IN_HAND.into_iter().map(|kind| self.in_hand(us, kind) * worth(kind)).sum();
        let given: u8 = PieceKind::IN_HAND.into_iter().map(|kind| self.missing(kind) * worth(kind)).sum();
        Impasse {
            king_in_zone: self.has_king(us) && self.king(us).in_promotion_zone(us),
            in_check: self.in_check(),
            pieces,
            points: on_board + in_hand + if us == Side::White { given } else { 0 },
            points_needed: if us == Side::Black { 28 } else { 27 },
        }
    }

    /// How many pieces of a kind are neither on the board nor in a hand.
    fn missing(&self, kind: PieceKind) -> u8 {
        let owned = |side| self.of_kind(side, kind).count_ones() as u8 + self.in_hand(side, kind);
        kind.in_a_set().saturating_sub(owned(Side::Black) + owned(Side::White))
    }
}
