//! Reads JKF, the JSON kifu format.
//!
//! Each move stays raw JSON until it is played. That way variations need no recursion, and each move's offset in the
//! text is known. Inside this module an error's `line` holds that byte offset, and [`read`] turns it into a line
//! number.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::board::Board;
use super::tree::Tree;
use super::{Imported, ending, name, presets, unknown_line};
use crate::Side;
use crate::input::excerpt;
use crate::record::{RecordError, RecordFault, lines};
use crate::shogi::{Piece, START_SFEN, Square};

/// The deepest nesting of variations. It is limited because each level scans its text again.
const MAX_NESTING: usize = 200;

#[derive(Deserialize)]
struct Record<'a> {
    #[serde(default)]
    header: BTreeMap<String, &'a RawValue>,
    #[serde(borrow)]
    initial: Option<&'a RawValue>,
    moves: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct Initial {
    preset: String,
    data: Option<Diagram>,
}

#[derive(Deserialize)]
struct Diagram {
    color: usize,
    /// By file, then by rank.
    board: [[Cell; 9]; 9],
    /// Signed, since Kifu for JS turns KI2's empty hand into `"undefined": -1`.
    hands: [BTreeMap<String, i8>; 2],
}

#[derive(Deserialize)]
struct Cell {
    color: Option<usize>,
    kind: Option<String>,
}

#[derive(Deserialize)]
struct Entry<'a> {
    comments: Option<Vec<String>>,
    #[serde(rename = "move")]
    played: Option<Played>,
    special: Option<String>,
    #[serde(borrow)]
    forks: Option<Vec<Vec<&'a RawValue>>>,
}

#[derive(Deserialize)]
struct Played {
    color: Option<usize>,
    from: Option<Place>,
    /// Absent if the move goes to the same square as the last move.
    to: Option<Place>,
    piece: String,
    promote: Option<bool>,
    relative: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
struct Place {
    x: u8,
    y: u8,
}

pub(super) fn read(text: &str) -> Result<Imported, RecordError> {
    Source(text).record().map_err(|error| {
        let before = &text[..text.floor_char_boundary(error.line)];
        error.fault.at(lines::numbered(before).count())
    })
}

/// The whole text.
#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

impl<'a> Source<'a> {
    fn place_of(self, part: &str) -> usize {
        part.as_ptr().addr() - self.0.as_ptr().addr()
    }

    fn parse<T: Deserialize<'a>>(self, part: &'a str) -> Result<T, RecordError> {
        serde_json::from_str(part).map_err(|error| {
            let before: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
            RecordFault::Json(excerpt(cause)).at(self.place_of(part) + before)
        })
    }

    /// Refuses JSON that is nested too deeply, by counting brackets in one pass before anything is parsed.
    fn check_depth(self) -> Result<(), RecordError> {
        // Each variation opens three brackets, and a move's squares are five deep in the main line.
        const MAX_OPEN_BRACKETS: usize = 3 * MAX_NESTING + 5;
        let mut open = 0_usize;
        let mut in_string = false;
        let mut bytes = self.0.bytes().enumerate();
        while let Some((place, byte)) = bytes.next() {
            match (byte, in_string) {
                (b'"', _) => in_string = !in_string,
                (b'\\', true) => drop(bytes.next()),
                (b'[' | b'{', false) if open == MAX_OPEN_BRACKETS => {
                    return Err(RecordFault::TooDeep(MAX_NESTING).at(place));
                }
                (b'[' | b'{', false) => open += 1,
                (b']' | b'}', false) => open = open.saturating_sub(1),
                _ => {}
            }
        }
        Ok(())
    }

    fn record(self) -> Result<Imported, RecordError> {
        self.check_depth()?;
        let record: Record = self.parse(self.0)?;
        let mut tree = match record.initial {
            Some(initial) => {
                let place = self.place_of(initial.get());
                Tree::new(&self.parse::<Initial>(initial.get())?.sfen().map_err(|fault| fault.at(place))?, place)?
            }
            None => Tree::new(START_SFEN, 0)?,
        };
        // Read the latest variation first, so that the tree's current line still passes through each earlier branch
        // point.
        let mut waiting = vec![(None, record.moves)];
        while let Some((fork_depth, entries)) = waiting.pop() {
            let Some(place) = entries.first().map(|first| self.place_of(first.get())) else { continue };
            if let Some(depth) = fork_depth
                && !tree.branch(depth, &[], place)?
            {
                return Err(RecordFault::Variation(depth + 1).at(place));
            }
            for raw in entries {
                let entry = self.parse::<Entry>(raw.get())?;
                let depth = tree.depth();
                entry.add_to(&mut tree, self.place_of(raw.get()))?;
                waiting.extend(entry.forks.into_iter().flatten().rev().map(|fork| (Some(depth), fork)));
            }
        }
        let header = |title: &str| name(&self.parse::<String>(record.header.get(title)?.get()).ok()?);
        tree.finish([["先手", "下手"], ["後手", "上手"]].map(|titles| titles.into_iter().find_map(header)))
    }
}

fn side(color: usize) -> Option<Side> {
    Side::BOTH.get(color).copied()
}

impl Initial {
    fn sfen(&self) -> Result<String, RecordFault> {
        match &self.data {
            Some(diagram) => diagram.sfen().ok_or(RecordFault::Diagram),
            None => presets::of_jkf(&self.preset).ok_or_else(|| RecordFault::UnknownHandicap(excerpt(&self.preset))),
        }
    }
}

impl Diagram {
    fn sfen(&self) -> Option<String> {
        let mut board = Board::default();
        for square in Square::all() {
            let cell = &self.board[usize::from(square.file() - 1)][usize::from(square.rank() - 1)];
            if let Some(kind) = &cell.kind {
                *board.at(square) = Some(Piece::from_csa_name(kind, side(cell.color?)?)?);
            }
        }
        for (owner, hand) in Side::BOTH.into_iter().zip(&self.hands) {
            for (kind, &count) in hand.iter().filter(|&(_, &count)| count > 0) {
                let piece = Piece::from_csa_name(kind, owner).filter(|piece| !piece.promoted)?;
                board.give(owner, piece.kind, count.unsigned_abs().into());
            }
        }
        Some(board.sfen(side(self.color)?))
    }
}

impl Entry<'_> {
    fn add_to(&self, tree: &mut Tree, place: usize) -> Result<(), RecordError> {
        if let Some(played) = &self.played {
            let text = played.text(tree).ok_or_else(|| unknown_line(&played.piece).at(place))?;
            tree.play(&text, played.color.and_then(side), place)?;
        }
        if let Some(special) = &self.special {
            let word = ending::of_csa(special, tree.position().turn()).or_else(|| ending::leading_word(special));
            tree.end(word.ok_or_else(|| unknown_line(special).at(place))?, None);
        }
        self.comments.iter().flatten().for_each(|comment| tree.comment(comment));
        Ok(())
    }
}

impl Played {
    /// The move in Japanese notation, which can express everything that JKF can.
    fn text(&self, tree: &Tree) -> Option<String> {
        let position = tree.position();
        let piece = Piece::from_csa_name(&self.piece, position.turn())?;
        let to = self.to.map_or_else(|| "同".to_owned(), |Place { x, y }| format!("{x}{y}"));
        let name = piece.japanese_name();
        let promotion = if self.promote == Some(true) { "成" } else { "" };
        if let Some(Place { x, y }) = self.from {
            return Some(format!("{to}{name}{promotion}({x}{y})"));
        }
        // No origin means a drop, except in a file that was made from KI2 and never filled in.
        let could_drop = !piece.promoted && self.promote != Some(true) && position.in_hand(piece.side, piece.kind) > 0;
        let relative = self.relative.as_deref().unwrap_or(if could_drop && self.to.is_some() { "H" } else { "" });
        let word = |letter| "LCRUMDH".find(letter).and_then(|index| "左直右上寄引打".chars().nth(index));
        let words: String = relative.chars().map(word).collect::<Option<_>>()?;
        Some(format!("{to}{name}{words}{promotion}"))
    }
}
