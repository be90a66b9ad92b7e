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
        /// The operating system's error.
        cause: io::Error,
    },
    /// The engine exited or closed its output before it sent this word.
    #[error("the engine ended before it said `{0}`")]
    Died(&'static str),
    /// The engine did not send this word in time.
    #[error("the engine did not say `{0}` in time")]
    NoAnswer(&'static str),
    /// The engine does not read its input.
    #[error("the engine does not read its input")]
    NotReading,
    /// It wrote a line far longer than any in USI.
    #[error("the engine wrote a line of more than {} bytes", super::process::LONGEST_LINE)]
    EndlessLine,
    /// It chose this move, which is not legal.
    #[error("the engine played `{0}`, which is not a legal move")]
    IllegalMove(String),
    /// The engine resigned, or gave `resign` as its best line. The process keeps running.
    #[error("the engine resigned where there is a move")]
    Resigned,
    /// Other callers kept the engine busy for too long. The process keeps running.
    #[error("the engine is busy")]
    Busy,
    /// A review ran far over its time. The process keeps running.
    #[error("the engine is too slow to review the game in time")]
    TooSlow,
    /// The engine failed a moment ago, and the delay before a restart has not passed.
    #[error("the engine failed a moment ago, and is not started again yet")]
    Resting,
    /// The game is not standard shogi with both kings. The engine was not asked.
    #[error("the engine is only asked about standard shogi with both kings")]
    Unsupported,
}
