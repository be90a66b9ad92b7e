//! Imports a position, whose moves become the main line.

use super::Imported;
use super::tree::Tree;
use crate::record::{RecordError, RecordFault, lines};
use crate::shogi::{PositionText, ShogiMove};

/// Whether a line starts as a USI command, an SFEN or a list of USI moves does.
pub(super) fn identifies_format(line: &str) -> bool {
    is_start_position(line) || is_move_list(line) || is_keyword(line)
}

fn is_keyword(text: &str) -> bool {
    ["position", "sfen"].iter().any(|keyword| first_word(text).eq_ignore_ascii_case(keyword))
}

/// Whether a text starts with `startpos`, or with the board of an SFEN.
fn is_start_position(text: &str) -> bool {
    let word = first_word(text);
    let is_board = word.matches('/').count() > 3 && word.chars().all(|c| c.is_ascii_alphanumeric() || "/+".contains(c));
    is_board || word.eq_ignore_ascii_case("startpos")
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

/// Reads the first position, and treats anything above it as a title. A `#` starts a remark, to the end of its line.
pub(super) fn read(text: &str) -> Result<Imported, RecordError> {
    let first = |test: fn(&str) -> bool| lines::numbered(text).find(|(_, line)| test(line));
    let (line, _) = first(identifies_format).or_else(|| first(is_link)).ok_or(RecordFault::UnknownFormat.at(1))?;
    let lines = lines::numbered(text).skip(line - 1);
    let mut words: Vec<&str> =
        lines.flat_map(|(_, text)| text.split_whitespace().take_while(|word| !word.starts_with('#'))).collect();
    let starts: Vec<usize> = (0..words.len()).filter(|&at| is_start_position(words[at])).collect();
    if let Some(&second) = starts.get(1) {
        words.truncate(second);
        while words.pop_if(|word| is_keyword(word)).is_some() {}
    }
    let text = words.join(" ");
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
    Ok(Imported { games: starts.len().max(1), ..tree.finish([None, None])? })
}
