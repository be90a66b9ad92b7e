//! What a typed move says, in whichever notation, and the legal moves that fit it.

use super::modifier::{Approach, Modifier};
use crate::MoveError;
use crate::shogi::{IllegalShogiMove, Piece, PieceKind, Position, Shogi, ShogiMove, Square};

/// A piece as notation names it, with no owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Name {
    pub(super) kind: PieceKind,
    pub(super) promoted: bool,
}

impl Name {
    pub(super) const fn plain(kind: PieceKind) -> Self {
        Self { kind, promoted: false }
    }

    pub(super) const fn promoted(kind: PieceKind) -> Self {
        Self { kind, promoted: true }
    }

    pub(super) const fn of(piece: Piece) -> Self {
        Self { kind: piece.kind, promoted: piece.promoted }
    }
}

/// The way that the piece takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Route {
    /// On the board if it can, or else from the hand.
    #[default]
    Unstated,
    Board,
    Drop,
    /// By a capture on this square.
    Via(Square),
    /// A capture in place. The pattern's square, if any, is the victim's or the void general's.
    InPlace,
    Pass,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Promotion {
    /// Either may be meant.
    #[default]
    Unstated,
    /// What silence means in Japanese.
    OnlyIfForced,
    Taken,
    Declined,
}

/// Everything that a text says about a move. What it leaves out is open.
#[derive(Clone, Debug, Default)]
pub(super) struct Pattern {
    pub(super) name: Option<Name>,
    pub(super) from: Option<Square>,
    /// The file of the origin, where that is all that is given of it.
    pub(super) from_file: Option<u8>,
    pub(super) to: Option<Square>,
    /// 同: the square is where the last move ended.
    pub(super) recaptures: bool,
    /// An enemy stands on the square.
    pub(super) captures: bool,
    pub(super) route: Route,
    pub(super) promotion: Promotion,
    pub(super) modifiers: Vec<Modifier>,
}

impl Pattern {
    pub(super) fn pass() -> Self {
        Self { route: Route::Pass, ..Self::default() }
    }

    /// Whether it gives a square and nothing about who goes there.
    pub(super) fn is_bare(&self) -> bool {
        self.name.is_none() && self.from.is_none() && matches!(self.route, Route::Unstated | Route::Board)
    }

    /// The legal moves that fit, of which there is at least one, or why none does.
    pub(super) fn find(mut self, game: &Shogi) -> Result<Vec<ShogiMove>, MoveError> {
        if self.recaptures {
            self.to = Some(self.recapture_square(game)?);
            self.captures = true;
        }
        let position = game.position();
        let mut moves = position.legal_moves();
        moves.retain(|&candidate| self.fits(position, candidate));
        let is_drop = |candidate: &ShogiMove| matches!(candidate, ShogiMove::Drop { .. });
        if self.name.is_some() && !moves.iter().all(is_drop) {
            moves.retain(|candidate| !is_drop(candidate));
        }
        if moves.is_empty() { Err(self.refusal(position)) } else { Ok(moves) }
    }

    fn recapture_square(&self, game: &Shogi) -> Result<Square, MoveError> {
        match (self.to, game.last_destination()) {
            (None, Some(last)) => Ok(last),
            (None, None) if game.last_move().is_none() => Err(IllegalShogiMove::NoLastMove.into()),
            // A game that starts from an SFEN has no last move to contradict the square.
            (Some(written), last) if last == Some(written) || game.last_move().is_none() => Ok(written),
            (Some(written), _) if !game.position().has_enemy_at(written) => {
                Err(IllegalShogiMove::NothingToCapture(written).into())
            }
            _ => Err(MoveError::Unreadable),
        }
    }

    fn fits(&self, position: &Position, candidate: ShogiMove) -> bool {
        let ends_on = |to| self.to == Some(to) && (!self.captures || position.has_enemy_at(to));
        match candidate {
            ShogiMove::Pass => self.route == Route::Pass,
            ShogiMove::Drop { kind, to } => {
                ends_on(to) && self.allows_drop() && self.name.is_none_or(|name| name == Name::plain(kind))
            }
            ShogiMove::Board { from, to, promote } => {
                matches!(self.route, Route::Unstated | Route::Board)
                    && ends_on(to)
                    && self.fits_mover(position, from, to)
                    && (self.promotion == Promotion::Unstated || promote == self.promotes(position, from, to))
            }
            ShogiMove::Through { from, via, to } => {
                let fits_route = match self.route {
                    Route::Via(written) => written == via && ends_on(to),
                    Route::InPlace => to == from && self.to.is_none_or(|written| written == via || written == from),
                    // Once the piece is named, to be silent about a capture on the way is to make none.
                    _ => self.is_bare() && ends_on(to),
                };
                fits_route && self.promotion != Promotion::Taken && self.fits_mover(position, from, to)
            }
        }
    }

    /// Whether nothing written speaks of a piece on the board.
    pub(super) fn allows_drop(&self) -> bool {
        matches!(self.route, Route::Unstated | Route::Drop)
            && matches!(self.promotion, Promotion::Unstated | Promotion::OnlyIfForced)
            && !self.captures
            && self.from.is_none()
            && self.from_file.is_none()
            && self.modifiers.is_empty()
    }

    /// Whether the name, the origin and the modifiers all describe the piece on `from`.
    pub(super) fn fits_mover(&self, position: &Position, from: Square, to: Square) -> bool {
        position.piece_at(from).is_some_and(|piece| {
            self.name.is_none_or(|name| name == Name::of(piece))
                && self.from.is_none_or(|written| written == from)
                && self.from_file.is_none_or(|written| written == from.file())
                && Approach { piece, to, rivals: position.rivals(piece, to) }.fits(from, &self.modifiers)
        })
    }

    /// Whether the move is to promote. If that is unstated, only when it must.
    pub(super) fn promotes(&self, position: &Position, from: Square, to: Square) -> bool {
        match self.promotion {
            Promotion::Taken => true,
            Promotion::Declined => false,
            Promotion::Unstated | Promotion::OnlyIfForced => position
                .piece_at(from)
                .is_some_and(|piece| !piece.promoted && to.ranks_ahead(piece.side) < piece.kind.dead_ranks()),
        }
    }
}
