//! Reads and prints moves as people write them.
//!
//! Text is first read into a [`Pattern`](pattern::Pattern), with no look at the board, and only then matched
//! against the legal moves. That keeps unreadable, illegal and ambiguous moves apart.

mod csa;
mod japanese;
mod kif;
mod modifier;
mod pattern;
mod refusal;
mod scanner;
mod western;

use super::bitboard::{bit, squares};
use super::{Piece, Position, Shogi, ShogiMove, Square, attacks};
use crate::input::normalize;
use crate::{Move, MoveError};
use pattern::Pattern;

/// A way of writing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `7g7f`.
    Usi,
    /// `P-7f`.
    Western,
    /// `☗７六歩`, without its side mark.
    Japanese,
}

impl Shogi {
    /// Finds the legal move that `text` names, in any notation.
    pub fn read_move(&self, text: &str) -> Result<ShogiMove, MoveError> {
        // Stored games are replayed through here.
        if let Some(found) = ShogiMove::from_usi(text) {
            self.position().after(found)?;
            return Ok(found);
        }
        let mut fitting = Vec::new();
        let mut refusal = MoveError::Unreadable;
        for pattern in self.readings(text) {
            match pattern.find(self) {
                Ok(moves) => fitting.extend(moves),
                Err(error) => refusal = error,
            }
        }
        fitting.sort_by_cached_key(ToString::to_string);
        fitting.dedup();
        match fitting[..] {
            [] => Err(refusal),
            [only] => Ok(only),
            _ => Err(MoveError::Ambiguous(fitting.into_iter().map(Move::Shogi).collect())),
        }
    }

    /// Writes a legal move so that [`Shogi::read_move`] finds it and no other.
    pub fn write_move(&self, chosen: ShogiMove, notation: Notation) -> String {
        match notation {
            Notation::Usi => chosen.to_string(),
            Notation::Western => western::write(self.position(), chosen),
            Notation::Japanese => japanese::write(self, chosen),
        }
    }

    /// The possible readings of the text. There are two when a leading number could be either a move number or a
    /// square.
    fn readings(&self, text: &str) -> impl Iterator<Item = Pattern> {
        let mut text = normalize(text).to_lowercase();
        text.retain(|c| !is_decoration(c));
        let text = text.trim_start().trim_end_matches(|c: char| matches!(c, '!' | '?') || c.is_whitespace());
        let read =
            |text| western::read(text).or_else(|| japanese::read(text)).or_else(|| csa::read(text, self.position()));

        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = &text[..text.len() - rest.len()];
        let after_number = if rest.starts_with(['.', ')']) {
            read(rest.trim_start_matches(['.', ')', ' ']))
        } else if !number.is_empty() && rest.starts_with(char::is_whitespace) {
            // With no dot, the number in `77 76` or `69 G58` is far more likely a square.
            let is_move_number = scanner::Scanner::new(number).square().is_none()
                || number.len() > 2
                || number.parse() == Ok(self.move_number());
            read(rest).filter(|pattern| is_move_number && !pattern.is_bare())
        } else {
            None
        };
        read(text).into_iter().chain(after_number)
    }

    /// Where the last move ended, which is the square that 同 stands for.
    fn last_destination(&self) -> Option<Square> {
        self.last_move()?.chosen.destination()
    }
}

/// Whether a character is a side mark such as ☗ or ▲, or a Unicode variation selector.
fn is_decoration(c: char) -> bool {
    let is_side_mark =
        matches!(c, '■'..='◿' | '☖' | '☗' | '⛉' | '⛊' | '⚪' | '⚫' | '⬛' | '⬜' | '⬟' | '⬠' | '🔺'..='🔽');
    is_side_mark || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

impl Position {
    /// The squares of all pieces like `piece` that attack `to`. Pinned pieces are included, so that a reader of the
    /// notation need not work out pins.
    fn rivals(&self, piece: Piece, to: Square) -> Vec<Square> {
        squares(self.of_piece(piece))
            .filter(|&from| attacks::of(self.variant(), piece, from, self.occupied()) & bit(to) != 0)
            .collect()
    }

    /// Whether the move would also be legal with a promotion.
    fn could_promote(&self, from: Square, to: Square) -> bool {
        self.is_legal(ShogiMove::Board { from, to, promote: true })
    }

    fn has_enemy_at(&self, square: Square) -> bool {
        self.piece_at(square).is_some_and(|piece| piece.side != self.turn())
    }
}
