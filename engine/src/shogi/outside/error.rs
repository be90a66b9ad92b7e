//! Why an outside engine gave no answer.

use std::io;
use std::path::PathBuf;

/// Why an [`OutsideEngine`](super::OutsideEngine) gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OutsideError {
    /// The system would not run the program.
    #[error("the engine at {} cannot be started: {cause}", path.display())]
    CannotStart {
        /// The program.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// It ended, or closed its output, before it said this word.
    #[error("the engine ended before it said `{0}`")]
    Died(&'static str),
    /// It did not say this word in time.
    #[error("the engine did not say `{0}` in time")]
    NoAnswer(&'static str),
    /// It leaves its commands unread.
    #[error("the engine does not read its input")]
    NotReading,
    /// It wrote a line far longer than any in USI.
    #[error("the engine wrote a line of more than {} bytes", super::process::LONGEST_LINE)]
    EndlessLine,
    /// It chose this move, which is not legal.
    #[error("the engine played `{0}`, which is not a legal move")]
    IllegalMove(String),
    /// It resigned, or gave `resign` as its line. The process is kept.
    #[error("the engine resigned where there is a move")]
    Resigned,
    /// Other callers had the process for too long. It is kept.
    #[error("the engine is busy")]
    Busy,
    /// A review ran far over its time. The process is kept.
    #[error("the engine is too slow to review the game in time")]
    TooSlow,
    /// It failed a moment ago, and is not started again yet.
    #[error("the engine failed a moment ago, and is not started again yet")]
    Resting,
    /// The game is not standard shogi with both kings. The engine was not asked.
    #[error("the engine is only asked about standard shogi with both kings")]
    Unsupported,
}
