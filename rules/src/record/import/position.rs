//! Imports a position, whose moves become the main line.

use super::Imported;
use super::tree::Tree;
use crate::record::{RecordError, RecordFault, lines};
use crate::shogi::{PositionText, ShogiMove};

/// Whether a line starts as a USI command, an SFEN or a list of USI moves does.
pub(super) fn identifies_format(line: &str) -> bool {
    let word = first_word(line).to_ascii_lowercase();
    let is_board = word.matches('/').count() > 3 && word.chars().all(|c| c.is_ascii_alphanumeric() || "/+".contains(c));
    is_board || is_move_list(line) || ["position", "sfen", "startpos"].contains(&word.as_str())
}

pub(super) fn is_link(line: &str) -> bool {
    ["http://", "https://", "lishogi.org/"].iter().any(|start| first_word(line).starts_with(start))
}

fn is_move_list(line: &str) -> bool {
    ShogiMove::from_usi(first_word(line)).is_some()
}

fn first_word(line: &str) -> &str {
    let line = line.trim_start().trim_start_matches(['"', '`', '“', '<']);
    line.split(|c: char| c.is_whitespace() || c == '_').next().unwrap_or_default()
}

/// Reads the position that starts at `line`. Anything above that is treated as a title.
pub(super) fn read(text: &str, line: usize) -> Result<Imported, RecordError> {
    let text = lines::numbered(text).skip(line - 1).map(|(_, text)| text).collect::<Vec<_>>().join(" ");
    let text = if is_move_list(&text) { format!("startpos moves {text}") } else { text };
    let text = PositionText::read(&text).map_err(|error| RecordFault::Setup(error.into()).at(line))?;
    let mut tree = Tree::new(&text.sfen, line)?;
    for written in &text.moves {
        // Some programs end the list with the engine's `resign` or `win`.
        match written.as_str() {
            "resign" => tree.end("投了", None),
            "win" => tree.end("入玉勝ち", None),
            _ => tree.play(written, None, line)?,
        }
    }
    tree.finish([None, None])
}
