//! The words that Japanese notation adds when several pieces of one kind can reach a square, by the Japan Shogi
//! Association's rules.

use std::cmp::Ordering;

use crate::Side;
use crate::shogi::{Piece, PieceKind, Square};

/// Directions are from the mover's point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Modifier {
    FromRight,
    FromLeft,
    Straight,
    Forward,
    Back,
    Sideways,
}

impl Modifier {
    pub(super) const fn kanji(self) -> char {
        ['右', '左', '直', '上', '引', '寄'][self as usize]
    }
}

/// All the pieces of one kind that attack one square.
pub(super) struct Attackers {
    pub(super) piece: Piece,
    pub(super) to: Square,
    pub(super) rivals: Vec<Square>,
}

impl Attackers {
    /// Whether every modifier is true of the piece on `from`.
    pub(super) fn fits(&self, from: Square, modifiers: &[Modifier]) -> bool {
        modifiers.iter().all(|&modifier| match modifier {
            Modifier::FromRight => self.comes_from(from, 1),
            Modifier::FromLeft => self.comes_from(from, -1),
            Modifier::Straight => self.rightward(from) == 0 && self.motion(from) == Modifier::Forward,
            motion => self.motion(from) == motion,
        })
    }

    /// The customary modifiers for the piece on `from`; `None` if none single it out, as can happen in Void Shogi.
    pub(super) fn single_out(&self, from: Square) -> Option<Vec<Modifier>> {
        let motion = self.motion(from);
        let mut choices = vec![vec![], vec![motion]];
        if self.rightward(from) == 0 && !self.is_dragon_or_horse() {
            choices.push(vec![Modifier::Straight]);
        } else {
            let flank = if self.comes_from(from, 1) { Modifier::FromRight } else { Modifier::FromLeft };
            choices.extend([vec![flank], vec![flank, motion]]);
        }
        choices.into_iter().find(|choice| self.rivals.iter().all(|&rival| self.fits(rival, choice) == (rival == from)))
    }

    fn is_dragon_or_horse(&self) -> bool {
        self.piece.promoted && matches!(self.piece.kind, PieceKind::Rook | PieceKind::Bishop)
    }

    fn motion(&self, from: Square) -> Modifier {
        match self.to.ranks_ahead(self.piece.side).cmp(&from.ranks_ahead(self.piece.side)) {
            Ordering::Less => Modifier::Forward,
            Ordering::Equal => Modifier::Sideways,
            Ordering::Greater => Modifier::Back,
        }
    }

    /// How many files to the right of the destination a square is.
    fn rightward(&self, from: Square) -> i8 {
        let files = self.to.file().cast_signed() - from.file().cast_signed();
        if self.piece.side == Side::Black { files } else { -files }
    }

    /// Whether the piece comes from the right (`sign` 1) or the left (-1).
    ///
    /// Dragons and horses are compared with each other. Other pieces are compared with the destination,
    /// and with each other only when none stands on that side of it.
    fn comes_from(&self, from: Square, sign: i8) -> bool {
        let offset = |square| self.rightward(square) * sign;
        let offsets = || self.rivals.iter().map(|&rival| offset(rival));
        let (least, most) = (offsets().min().unwrap_or(0), offsets().max().unwrap_or(0));
        if least < most && (self.is_dragon_or_horse() || most == 0) { offset(from) == most } else { offset(from) > 0 }
    }
}
