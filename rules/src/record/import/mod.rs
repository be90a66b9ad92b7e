//! Detects a record's format and reads it.

mod board;
mod branches;
mod csa;
mod diagram;
mod ending;
mod jkf;
mod kif;
mod kif_games;
mod kif_line;
mod pasted;
mod plain;
mod position;
mod presets;
mod tree;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

pub use self::kif_line::split_moves;
use super::{RecordError, RecordFault, lines};
use crate::{Game, Move, Setup};

/// The most bytes that a record's file may have.
pub const MOST_BYTES: usize = 2 * 1024 * 1024;
/// The most moves in a record, variations included.
const MAX_MOVES: usize = 100_000;
/// The most moves in one line of play. The longest mating problem has 1,525.
const MAX_LINE_MOVES: usize = 4_000;

/// A fully read record. Every move in it is legal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// How the game starts.
    pub setup: Setup,
    /// Black's name and White's, where the record gives them.
    pub names: [Option<String>; 2],
    /// The tree of moves. Node 0 is the start, a parent comes before its children, and a first child continues the line.
    pub nodes: Vec<Node>,
    /// The game at the end of the main line, concluded if the record states a result.
    pub game: Game,
    /// How many games the text holds. Only the first is read.
    pub games: usize,
}

/// A point in a record's tree of moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    /// The index of the node before; `None` for the start.
    pub parent: Option<usize>,
    /// The move that leads here; `None` for the start.
    pub played: Option<Move>,
    /// The record's comment on this move, with LF between lines.
    pub comment: String,
}

/// The text of a file in UTF-8, Shift_JIS or EUC-JP, or in UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"jp"), Utf8Detection::Allow).decode(bytes).0
}

/// Reads KIF, KI2, CSA, JKF, the plain-text record, or a position with its moves. The content tells which.
///
/// It returns the whole record or an error, never a partial record. Of several games it reads the first.
///
/// ```
/// let record = saisho_rules::record::import("▲７六歩 △３四歩")?;
/// assert_eq!(record.game.moves().len(), 2);
/// # Ok::<(), saisho_rules::record::RecordError>(())
/// ```
pub fn import(text: &str) -> Result<Imported, RecordError> {
    // Count characters: decoding can add bytes to Japanese text, but never gives more characters than the file had
    // bytes.
    if text.chars().nth(MOST_BYTES).is_some() {
        return Err(RecordFault::TooLarge(MOST_BYTES).at(1));
    }
    let text = pasted::unwrapped(text);
    if text.trim_start().starts_with('{') {
        return jkf::read(text);
    }
    let mut filled = lines::numbered(text).filter(|(_, line)| !line.trim().is_empty());
    match (filled.next(), filled.next()) {
        // Report errors on the one line that the sender sees, and not on the lines that are reconstructed from it.
        (Some((number, line)), None) => read_lines(line, true).map_err(|error| error.fault.at(number)),
        _ => read_lines(text, false),
    }
}

#[derive(Clone, Copy)]
enum Format {
    Csa,
    Position,
    Kif,
    Psn,
}

impl Format {
    /// The format that a line gives away, if it is distinctive enough.
    fn of(line: &str) -> Option<Self> {
        let is_psn_tag =
            line.strip_prefix('[').and_then(|tag| tag.split_once(" \"")).is_some_and(|(name, _)| name.is_ascii());
        match line {
            _ if csa::identifies_format(line) => Some(Self::Csa),
            _ if position::identifies_format(line) => Some(Self::Position),
            _ if is_psn_tag => Some(Self::Psn),
            _ => kif_line::identifies_format(line).then_some(Self::Kif),
        }
    }

    /// The first recognisable line decides, so that a later name or comment cannot change the format.
    fn of_lines(text: &str) -> Option<Self> {
        // Try a link last: above a record, a link only says where the record came from.
        let link = || lines::numbered(text).any(|(_, line)| position::is_link(line)).then_some(Self::Position);
        lines::numbered(text).find_map(|(_, line)| Self::of(line.trim())).or_else(link)
    }
}

/// Reads any format but JKF. A text of one line may be a record that has lost its line breaks.
fn read_lines(text: &str, is_one_line: bool) -> Result<Imported, RecordError> {
    let with_breaks = |restore: fn(&str) -> Result<String, RecordFault>| match is_one_line {
        true => restore(text).map(Cow::from).map_err(|fault| fault.at(1)),
        false => Ok(Cow::from(text)),
    };
    if let Some(record) = plain::read(&with_breaks(pasted::plain_lines)?) {
        return record;
    }
    // On one line, a comment at the start hides all that follows it.
    let is_hidden = is_one_line && text.trim_start().starts_with(kif_line::COMMENT_MARKS);
    let format = if is_hidden { text.split_whitespace().find_map(Format::of) } else { Format::of_lines(text) };
    match format.ok_or(RecordFault::UnknownFormat.at(1))? {
        Format::Csa => csa::read(&with_breaks(pasted::csa_lines)?),
        Format::Position => position::read(&with_breaks(pasted::position_lines)?),
        Format::Kif => kif::read(&with_breaks(pasted::kif_lines)?),
        Format::Psn => Err(RecordFault::Psn.at(1)),
    }
}

/// A player's name, unless it is blank.
fn name(text: &str) -> Option<String> {
    Some(super::one_line(text)).filter(|name| !name.is_empty())
}

fn unknown_line(text: &str) -> RecordFault {
    RecordFault::UnknownLine(crate::input::excerpt(text))
}
