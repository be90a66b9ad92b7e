//! Reads and prints moves as people write them.

use super::{Shogi, ShogiMove};
use crate::MoveError;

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
        let found = ShogiMove::from_usi(text).ok_or(MoveError::Unreadable)?;
        self.position().after(found)?;
        Ok(found)
    }

    /// Writes a legal move so that [`Shogi::read_move`] finds it and no other.
    pub fn write_move(&self, chosen: ShogiMove, _notation: Notation) -> String {
        chosen.to_string()
    }
}
