//! What a typed move says, in whichever notation, and the legal moves that fit it.

use super::modifier::{Attackers, Modifier};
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

/// How the piece gets to its square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Route {
    /// Not stated: a board move if one fits, and otherwise a drop.
    #[default]
    Unstated,
    Board,
    Drop,
    /// A void general's double move, which captures on this square first.
    Via(Square),
    /// A void general captures and returns to its square. The pattern's square, if any, is the captured piece's or its
    /// own.
    InPlace,
    Pass,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Promotion {
    /// Not stated: the move may promote or not.
    #[default]
    Unstated,
    /// Not stated in Japanese notation, where that means no promotion unless it is compulsory.
    OnlyIfForced,
    Taken,
    Declined,
}

/// Everything that a text says about a move. A part that is not stated matches anything.
#[derive(Clone, Debug, Default)]
pub(super) struct Pattern {
    pub(super) name: Option<Name>,
    pub(super) from: Option<Square>,
    /// The origin's file, if the text gives no rank for it.
    pub(super) from_file: Option<u8>,
    pub(super) to: Option<Square>,
    /// The text has 同, so the destination is where the last move ended.
    pub(super) recaptures: bool,
    /// The text marks the move as a capture.
    pub(super) captures: bool,
    pub(super) route: Route,
    pub(super) promotion: Promotion,
    pub(super) modifiers: Vec<Modifier>,
}

impl Pattern {
    pub(super) fn pass() -> Self {
        Self { route: Route::Pass, ..Self::default() }
    }

    /// Whether the text gives only a destination, with no piece or origin.
    pub(super) fn is_bare(&self) -> bool {
        self.name.is_none() && self.from.is_none() && matches!(self.route, Route::Unstated | Route::Board)
    }

    /// The legal moves that fit the pattern, or an error that explains why there are none.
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
                    // If the piece is named and no capture on the way is written, a double move is not meant.
                    _ => self.is_bare() && ends_on(to),
                };
                fits_route && self.promotion != Promotion::Taken && self.fits_mover(position, from, to)
            }
        }
    }

    /// Whether the text could describe a drop: it has no origin, capture, promotion or modifier.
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
                && Attackers { piece, to, rivals: position.rivals(piece, to) }.fits(from, &self.modifiers)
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
