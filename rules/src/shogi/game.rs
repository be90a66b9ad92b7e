//! A game of shogi: the position, and the history that the repetition rule and the notations need.

use super::{Piece, Position, SfenError, ShogiMove, Variant};
use crate::{MoveError, Outcome, REPETITIONS, Reason, Side};

/// A move, with the piece that moved and any pieces that it captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The move.
    pub chosen: ShogiMove,
    /// The piece as it was before any promotion; `None` for a pass.
    pub piece: Option<Piece>,
    /// What a void general captured on its way.
    pub captured_on_the_way: Option<Piece>,
    /// What was captured where the piece ended.
    pub captured: Option<Piece>,
}

impl Position {
    /// The piece that a legal move would move, and any that it would capture.
    pub fn describe(&self, chosen: ShogiMove) -> Played {
        let enemy_at = |square| self.piece_at(square).filter(|piece| piece.side != self.turn());
        let (piece, captured_on_the_way) = match chosen {
            ShogiMove::Board { from, .. } => (self.piece_at(from), None),
            ShogiMove::Through { from, via, .. } => (self.piece_at(from), enemy_at(via)),
            ShogiMove::Drop { kind, .. } => (Some(Piece { side: self.turn(), kind, promoted: false }), None),
            ShogiMove::Pass => (None, None),
        };
        Played { chosen, piece, captured_on_the_way, captured: chosen.destination().and_then(enemy_at) }
    }
}

/// What the repetition rule needs to know about a position that has occurred.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Visit {
    /// Its [`Position::key`].
    pub key: u64,
    /// Whether the player to move was in check.
    pub in_check: bool,
}

impl From<&Position> for Visit {
    #[inline]
    fn from(position: &Position) -> Self {
        Self { key: position.key(), in_check: position.in_check() }
    }
}

/// A point in a game to return to. Its size does not depend on the game's length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bookmark {
    position: Position,
    move_number: u32,
    last_move: Option<Played>,
    visits: usize,
    outcome: Option<Outcome>,
}

/// A game of standard or Void Shogi.
#[derive(Clone, Debug)]
pub struct Shogi {
    position: Position,
    move_number: u32,
    last_move: Option<Played>,
    /// What the three fields above were before the last move.
    previous: Option<(Position, u32, Option<Played>)>,
    /// Every position so far, this one last.
    visits: Vec<Visit>,
    outcome: Option<Outcome>,
}

impl Shogi {
    /// Starts from an SFEN, such as [`START_SFEN`](super::START_SFEN), or from any other text that
    /// [`Position::from_sfen`] takes. Moves in the text lead to the start, and are no part of the game.
    pub fn new(variant: Variant, sfen: &str) -> Result<Self, SfenError> {
        Position::from_sfen(variant, sfen).map(Self::starting_at)
    }

    /// As [`Shogi::new`], but one side may lack its king, as the attacker in a mating problem does.
    pub fn problem(variant: Variant, sfen: &str) -> Result<Self, SfenError> {
        Position::from_problem_sfen(variant, sfen).map(Self::starting_at)
    }

    pub(super) fn starting_at((position, move_number): (Position, u32)) -> Self {
        let mut game =
            Self { position, move_number, last_move: None, previous: None, visits: Vec::new(), outcome: None };
        game.record_position();
        game
    }

    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The number of the next move, as an SFEN counts. It stops at 65,535, the highest that an SFEN may give.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The position as an SFEN.
    pub fn sfen(&self) -> String {
        self.position.to_sfen(self.move_number)
    }

    /// The last move, if any has been played.
    pub fn last_move(&self) -> Option<Played> {
        self.last_move
    }

    /// The game as it was one move ago, which is needed to write or describe the last move. Nothing is replayed.
    ///
    /// Only one move is remembered: the game that this returns gives `None`, as does one with no moves.
    pub fn before_last_move(&self) -> Option<Self> {
        let (position, move_number, last_move) = self.previous?;
        let visits = self.visits.split_last()?.1.to_vec();
        Some(Self { position, move_number, last_move, previous: None, visits, outcome: None })
    }

    pub(crate) fn bookmark(&self) -> Bookmark {
        let Self { position, move_number, last_move, outcome, .. } = *self;
        Bookmark { position, move_number, last_move, visits: self.visits.len(), outcome }
    }

    /// Takes back the moves since `bookmark`, which must have been made earlier in this same line of play.
    pub(crate) fn return_to(&mut self, bookmark: Bookmark) {
        let Bookmark { position, move_number, last_move, visits: count, outcome } = bookmark;
        let mut visits = std::mem::take(&mut self.visits);
        visits.truncate(count);
        *self = Self { position, move_number, last_move, previous: None, visits, outcome };
    }

    /// Every position so far, this one last.
    #[doc(hidden)]
    pub fn visits(&self) -> &[Visit] {
        &self.visits
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Every legal move. A finished game has none.
    pub fn legal_moves(&self) -> Vec<ShogiMove> {
        if self.outcome.is_some() { Vec::new() } else { self.position.legal_moves() }
    }

    /// Plays a move, or says which rule it breaks and changes nothing.
    pub fn play(&mut self, chosen: ShogiMove) -> Result<(), MoveError> {
        if self.outcome.is_some() {
            return Err(MoveError::GameOver);
        }
        let next = self.position.after(chosen)?;
        let before = self.last_move.replace(self.position.describe(chosen));
        self.previous = Some((std::mem::replace(&mut self.position, next), self.move_number, before));
        self.move_number = (self.move_number + 1).min(u16::MAX.into());
        self.record_position();
        Ok(())
    }

    /// Records the position just reached, and whether it ends the game.
    fn record_position(&mut self) {
        let visit = Visit::from(&self.position);
        self.visits.push(visit);
        let turn = self.position.turn();
        self.outcome = if self.position.has_move() {
            self.repetition(turn)
        } else {
            Some(Outcome::Win(turn.opponent(), if visit.in_check { Reason::Checkmate } else { Reason::NoMove }))
        };
    }

    fn repetition(&self, turn: Side) -> Option<Outcome> {
        let key = self.position.key();
        let (first, _) =
            self.visits.iter().enumerate().rev().filter(|(_, visit)| visit.key == key).nth(REPETITIONS - 1)?;
        // Counting back from the current position, `turn` was to move in every second one.
        let always_checked =
            |skip| self.visits[first + 1..].iter().rev().skip(skip).step_by(2).all(|visit| visit.in_check);
        Some(match (always_checked(0), always_checked(1)) {
            (true, false) => Outcome::Win(turn, Reason::PerpetualCheck),
            (false, true) => Outcome::Win(turn.opponent(), Reason::PerpetualCheck),
            _ => Outcome::Draw(Reason::Repetition),
        })
    }
}
