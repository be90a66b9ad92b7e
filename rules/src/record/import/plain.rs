//! Imports the plain-text record.

use super::{Imported, MAX_LINE_MOVES, Node, name};
use crate::record::{self, RecordError, RecordFault, lines};

/// The most lines that a record can have besides its moves.
const OTHER_LINES: usize = 9;

/// Returns `None` if the text is in another format, even if a player's name there looks like this format's first line.
pub(super) fn read(text: &str) -> Option<Result<Imported, RecordError>> {
    let lines = lines::split(text);
    let is_start = |index: usize| {
        let has_names = lines.get(index + 1).is_some_and(|next| next.value_of("Black").is_some());
        (has_names || lines[index].text.starts_with("Saisho")) && lines[index].version().is_some()
    };
    let mut starts = (0..lines.len()).filter(|&index| is_start(index));
    let first = starts.next()?;
    // A player's name can look like a first line too, so a later game counts only straight after an `End:` line.
    let later: Vec<usize> = starts.filter(|&index| lines[index - 1].value_of("End").is_some()).collect();
    let last_line = later.first().map_or(usize::MAX, |&second| lines[second - 1].number);
    let text = &Vec::from_iter(lines::numbered(text).take(last_line).map(|(_, line)| line)).join("\n");
    let lines = &lines[first..later.first().copied().unwrap_or(lines.len())];
    if let Some(line) = lines.get(MAX_LINE_MOVES + OTHER_LINES) {
        return Some(Err(line.error(RecordFault::TooLong(MAX_LINE_MOVES))));
    }
    // Take the names from the raw text, since the reader strips underscores and quotation marks.
    let names = [1, 2].map(|index| {
        let (_, written) = lines::numbered(text).nth(lines.get(index)?.number - 1)?;
        name(written.split_once(':')?.1)
    });
    Some(record::read(text).map(|game| {
        let moves = game.moves().iter().enumerate();
        let moves = moves.map(|(index, &played)| Node { parent: Some(index), played: Some(played), ..Node::default() });
        let nodes = std::iter::once(Node::default()).chain(moves).collect();
        Imported { setup: game.setup().clone(), names, nodes, game, games: 1 + later.len() }
    }))
}
