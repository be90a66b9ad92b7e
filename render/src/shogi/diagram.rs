//! The board as monospace text, in the letters of an SFEN.

use saisho_rules::Side;
use saisho_rules::shogi::{Piece, Square};

use super::scene::{self, Mark, Scene};
use super::words::Message;
use crate::locale::columns;
use crate::words;

const MAX_COLUMNS: usize = 80;
/// The columns that one square takes.
const CELL: usize = 4;

pub(super) fn diagram(scene: &Scene) -> String {
    let mut lines = wrapped([scene.headline.clone(), scene.move_number.clone()], MAX_COLUMNS);
    if let Some(last_move) = &scene.last_move {
        let side = scene.names.of(scene.position.turn().opponent());
        lines.push(Message::DiagramLast.with(scene.language, &[("side", side), ("move", last_move)]));
    }
    let (files, rows) = board(scene);
    let edge = "─".repeat(9 * CELL + 1);
    lines.extend([String::new(), hand(scene, scene.seat.opponent()), files, format!("┌{edge}┐")]);
    lines.extend(rows);
    lines.extend([format!("└{edge}┘"), hand(scene, scene.seat), String::new()]);
    lines.extend(wrapped(key(scene), MAX_COLUMNS));
    lines.join("\n")
}

/// The board in ten lines, with the hands and the key beside it.
pub(super) fn compact_diagram(scene: &Scene) -> String {
    let (files, rows) = board(scene);
    let room = MAX_COLUMNS - (9 * CELL + 7);
    let hand_lines = |side| wrapped_by(hand(scene, side).split(' ').map(str::to_owned), " ", room);
    let mut notes = hand_lines(scene.seat.opponent());
    let near = hand_lines(scene.seat);
    notes.push(String::new());
    notes.extend(wrapped(key(scene), room));
    notes.resize(rows.len() - near.len(), String::new());
    let beside = rows.into_iter().zip(notes.into_iter().chain(near));
    let lines = beside.map(|(row, note)| format!("{row}  {note}").trim_end().to_owned());
    std::iter::once(files).chain(lines).collect::<Vec<_>>().join("\n")
}

/// The line that numbers the files, and a line for each rank.
fn board(scene: &Scene) -> (String, Vec<String>) {
    let mut squares: Vec<Square> = Square::all().collect();
    squares.sort_by_key(|&square| {
        let (column, row) = scene::place(square, scene.seat);
        (row, column)
    });
    let files: String =
        squares[..9].iter().map(|&square| format!("  {} ", scene::coordinates(square, false).0)).collect();
    let rank = |row: &[Square]| {
        let cells: String = row.iter().map(|&square| cell(scene, square)).collect();
        // A kanji is two columns wide.
        let gap = if scene.japanese_ranks { "" } else { " " };
        format!("│{cells} │{gap}{}", scene::coordinates(row[0], scene.japanese_ranks).1)
    };
    (format!(" {}", files.trim_end()), squares.chunks(9).map(rank).collect())
}

/// The three characters of a marked square. A piece on the square replaces the middle one.
fn signs(mark: Mark) -> (char, char, char) {
    match mark {
        Mark::Left => (' ', 'o', ' '),
        Mark::Arrived => ('[', 'P', ']'),
        Mark::Taken => (' ', 'x', ' '),
        Mark::Check => ('!', 'K', '!'),
        Mark::Selected => ('<', 'P', '>'),
        Mark::Target => (' ', '*', ' '),
        Mark::Capture => ('*', 'P', '*'),
        Mark::CaptureInPlace => ('#', 'P', '#'),
    }
}

/// A square has room for only its most important mark.
fn shown_mark(scene: &Scene, square: Square) -> Option<Mark> {
    scene.marks.iter().filter(|(_, marked)| *marked == square).map(|&(mark, _)| mark).max()
}

fn cell(scene: &Scene, square: Square) -> String {
    let (before, empty, after) = shown_mark(scene, square).map_or((' ', '·', ' '), signs);
    let content = scene.position.piece_at(square).map_or(empty.to_string(), |piece| piece.to_string());
    format!("{:>CELL$}", format!("{before}{content}{after}"))
}

fn hand(scene: &Scene, side: Side) -> String {
    let entry = |(kind, count)| {
        let piece = Piece { side, kind, promoted: false };
        let held = if count > 1 { format!("{piece}×{count}") } else { piece.to_string() };
        let (before, _, after) = signs(Mark::Selected);
        if scene.is_selected_in_hand(side, kind) { format!("{before}{held}{after}") } else { held }
    };
    let held: Vec<String> = scene.hand(side).map(entry).collect();
    let pieces = if held.is_empty() { Message::DiagramNothing.text(scene.language) } else { held.join(" ") };
    Message::DiagramHand.with(scene.language, &[("side", &words::side(scene.language, side)), ("pieces", &pieces)])
}

/// Explains the letters, and only those marks that are on the board.
fn key(scene: &Scene) -> Vec<String> {
    let mut marks: Vec<Mark> = Square::all().filter_map(|square| shown_mark(scene, square)).collect();
    marks.sort_unstable();
    marks.dedup();
    let entry = |mark| {
        let message = match mark {
            Mark::Left => Message::KeyLeft,
            Mark::Arrived => Message::KeyArrived,
            Mark::Taken => Message::KeyTaken,
            Mark::Check => Message::KeyCheck,
            Mark::Selected => Message::KeySelected,
            Mark::Target => Message::KeyTarget,
            Mark::Capture => Message::KeyCapture,
            Mark::CaptureInPlace => Message::KeyCaptureInPlace,
        };
        message.with(scene.language, &[("mark", String::from_iter(<[char; 3]>::from(signs(mark))).trim())])
    };
    [Message::DiagramLetters.text(scene.language)].into_iter().chain(marks.into_iter().map(entry)).collect()
}

/// Joins phrases into as few lines as will hold them.
fn wrapped(phrases: impl IntoIterator<Item = String>, width: usize) -> Vec<String> {
    wrapped_by(phrases, " · ", width)
}

fn wrapped_by(phrases: impl IntoIterator<Item = String>, separator: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for phrase in phrases.into_iter().filter(|phrase| !phrase.is_empty()) {
        match lines.last_mut() {
            Some(line) if columns(line) + columns(separator) + columns(&phrase) <= width => {
                line.push_str(separator);
                line.push_str(&phrase);
            }
            _ => lines.push(phrase),
        }
    }
    lines
}
