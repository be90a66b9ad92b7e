//! Why a text is no record.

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
    /// The text is KIF.
    #[error("this is a KIF file, which cannot be read; export the game as a plain-text record")]
    Kif,
    /// The record is of this other version.
    #[error("the record is of version {0}, and this program reads version {VERSION}")]
    Version(u32),
    /// The text ends before the line with this label.
    #[error("the record is cut short: its `{0}:` line is missing")]
    CutShort(&'static str),
    /// Something else stands where the line with this label belongs.
    #[error("the `{0}:` line should come here")]
    MissingLine(&'static str),
    /// A line's value cannot be read.
    #[error("`{label}:` must be followed by {form}, not `{found}`")]
    Value {
        /// The line's label.
        label: &'static str,
        /// What may stand there.
        form: &'static str,
        /// The start of what does.
        found: String,
    },
    /// The cube code is at fault.
    #[error(transparent)]
    Cube(#[from] CubeCodeError),
    /// The settings make no game.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The SFEN has been put in one letter case.
    #[error("the SFEN has lost its letter case, which tells Black's pieces from White's")]
    SfenCase,
    /// The line is neither the move of this number nor the result.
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
    /// The last line counts other moves than there are.
    #[error("the record should have {stated} moves, but has {found}")]
    MoveCount {
        /// The count in the last line.
        stated: usize,
        /// The moves before it.
        found: usize,
    },
    /// The game is not the one that was written.
    #[error("the checksum does not fit: a setting, a move, the result or the SFEN's letter case has been changed")]
    Checksum,
    /// Text follows the last line.
    #[error("nothing may follow the `End:` line; a file holds one record")]
    AfterEnd,
}
