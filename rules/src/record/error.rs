//! Why a record cannot be read.

use super::VERSION;
use crate::cube::CubeCodeError;
use crate::{MoveError, SetupError};

/// Why a record was refused, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
#[non_exhaustive]
pub struct RecordError {
    /// The line, from 1, with blank lines counted.
    pub line: usize,
    /// What is wrong there.
    pub fault: RecordFault,
}

/// What is wrong with a line of a record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordFault {
    /// No line names the format.
    #[error("this is not a game record, which starts with `Saisho record {VERSION}`")]
    NotARecord,
    /// The text is KIF, which [`import`](super::import) reads.
    #[error("this is a KIF file, and not a plain-text record")]
    Kif,
    /// The record has this version number, which is not supported.
    #[error("the record is of version {0}, and this program reads version {VERSION}")]
    Version(u32),
    /// The text ends before the line with this label.
    #[error("the record is cut short: its `{0}:` line is missing")]
    CutShort(&'static str),
    /// The line with this label was expected, and another was found.
    #[error("the `{0}:` line should come here")]
    MissingLine(&'static str),
    /// A line's value cannot be read.
    #[error("`{label}:` must be followed by {form}, not `{found}`")]
    Value {
        /// The line's label.
        label: &'static str,
        /// A description of the valid values.
        form: &'static str,
        /// The start of the value that was found.
        found: String,
    },
    /// The cube code is invalid.
    #[error(transparent)]
    Cube(#[from] CubeCodeError),
    /// The settings are invalid.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The SFEN is all in upper or all in lower case, so Black's pieces cannot be told from White's.
    #[error("the SFEN has lost its letter case, which tells Black's pieces from White's")]
    SfenCase,
    /// Either the move with this number or the result was expected.
    #[error("move {0} or the `Result:` line should come here")]
    MissingMove(usize),
    /// The move of this number cannot be played.
    #[error("move {0} is refused: {1}")]
    Move(usize, MoveError),
    /// The moves do not allow the stated result.
    #[error("the result is given as `{stated}`, but the moves lead to `{played}`")]
    Contradiction {
        /// The result in the record.
        stated: String,
        /// The result on the board.
        played: String,
    },
    /// The number of moves that the record states differs from the number that it holds.
    #[error("the record should have {stated} moves, but has {found}")]
    MoveCount {
        /// The count in the last line.
        stated: usize,
        /// The number of moves that were read.
        found: usize,
    },
    /// The checksum does not match, so the record was changed after it was written.
    #[error("the checksum does not fit: a setting, a move, the result or the SFEN's letter case has been changed")]
    Checksum,
    /// Text follows the last line.
    #[error("nothing may follow the `End:` line; a file holds one record")]
    AfterEnd,
    /// The text is in none of the formats that [`import`](super::import) reads.
    #[error("this is not KIF, KI2, CSA, JKF, a Saisho record or a position")]
    UnknownFormat,
    /// The text is in PSN, which is not read.
    #[error("this is PSN, which cannot be read; save the game as KIF or CSA")]
    Psn,
    /// The record has lost its line breaks, and what follows a comment may be either moves or more of the comment.
    #[error("without line breaks there is no telling where a comment ends and the moves go on")]
    EndlessComment,
    /// The text is longer than this many bytes.
    #[error("the record is larger than {0} bytes")]
    TooLarge(usize),
    /// There are more moves than this, variations included.
    #[error("the record has more than {0} moves in all")]
    TooManyMoves(usize),
    /// A line of play has more moves than this.
    #[error("a line of play is longer than {0} moves")]
    TooLong(usize),
    /// Variations are nested more deeply than this.
    #[error("variations are nested more than {0} deep")]
    TooDeep(usize),
    /// The line that starts with this text is not valid at this point in the format.
    #[error("`{0}` cannot be read here")]
    UnknownLine(String),
    /// The record names this unknown handicap, and has no board diagram.
    #[error("the handicap `{0}` is unknown, and there is no board diagram")]
    UnknownHandicap(String),
    /// The board diagram or a hand is damaged.
    #[error("the board diagram needs 9 ranks of 9 squares, and hands of pieces with counts")]
    Diagram,
    /// A move cannot be played.
    #[error("move {number} ({text}) is refused: {error}")]
    BadMove {
        /// The move's number in its line of play, from 1.
        number: usize,
        /// The start of what was written.
        text: String,
        /// What is wrong with it.
        error: MoveError,
    },
    /// The move of this number is marked as the other player's.
    #[error("move {0} is marked for the player who is not to move")]
    OutOfTurn(usize),
    /// The moves' numbers skip or repeat.
    #[error("move {expected} should come here, not move {found}")]
    MoveNumber {
        /// The number that was expected.
        expected: usize,
        /// The number that is written.
        found: usize,
    },
    /// A variation replaces the move of this number, which no line before it reaches.
    #[error("a variation starts at move {0}, which no line before it reaches")]
    Variation(usize),
    /// A move follows the result.
    #[error("the game has ended before this line")]
    AfterResult,
    /// The text is not valid JSON or not valid JKF, for this reason.
    #[error("the JKF cannot be read: {0}")]
    Json(String),
}

impl RecordFault {
    pub(super) fn at(self, line: usize) -> RecordError {
        RecordError { line, fault: self }
    }
}
