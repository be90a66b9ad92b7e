//! Imports a position, whose moves become the main line.

use super::Imported;
use super::tree::Tree;
use crate::record::{RecordError, RecordFault};
use crate::shogi::PositionText;

/// Whether a line starts as a USI command, an SFEN or a link does.
pub(super) fn is_typical(line: &str) -> bool {
    let line = line.trim_start_matches(['"', '`', '“', '<']);
    let word = line.split([' ', '_']).next().unwrap_or_default().to_ascii_lowercase();
    let is_board = word.matches('/').count() > 3 && word.chars().all(|c| c.is_ascii_alphanumeric() || "/+".contains(c));
    is_board
        || ["position", "sfen", "startpos"].contains(&word.as_str())
        || ["http://", "https://", "lishogi.org/"].iter().any(|start| word.starts_with(start))
}

/// `line` is where the position starts.
pub(super) fn read(text: &str, line: usize) -> Result<Imported, RecordError> {
    let text = PositionText::read(text).map_err(|error| RecordFault::Setup(error.into()).at(line))?;
    let mut tree = Tree::new(&text.sfen, line)?;
    for written in &text.moves {
        // Some programs end the list as the engine ended the game.
        match written.as_str() {
            "resign" => tree.end("投了", None),
            "win" => tree.end("入玉勝ち", None),
            _ => tree.play(written, None, line)?,
        }
    }
    tree.finish([None, None])
}
