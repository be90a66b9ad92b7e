//! A client for an external USI engine. It does not rely on the engine to answer, or to play legal moves.

mod connection;
mod error;
mod process;
mod queue;
mod report;
#[cfg(all(test, unix))]
mod tests;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use saisho_rules::shogi::{Shogi, Variant};
use saisho_rules::{Game, GameKind, Setup, Side, State};

use self::connection::Connection;
pub use self::error::OutsideError;
use self::queue::Queue;
use super::{Analysis, Limits, Searcher};
use crate::Review;
use crate::review::review_by;

/// The search time of `check`. An engine may load its book during its first search, and resign if it is stopped before
/// that is done.
const CHECK_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug)]
struct Timeouts {
    /// How long the handshake may take. An engine loads its evaluation during it.
    handshake: Duration,
    /// How long to wait for a move after sending `stop`.
    after_stop: Duration,
    /// How long to wait for other callers to finish.
    queue: Duration,
    /// How long to wait after a failure before starting the engine again.
    restart: Duration,
}

const TIMEOUTS: Timeouts = Timeouts {
    handshake: Duration::from_secs(20),
    after_stop: Duration::from_secs(2),
    queue: Duration::from_secs(5),
    restart: Duration::from_secs(10),
};

#[derive(Debug, Default)]
enum Status {
    #[default]
    Unstarted,
    Running(Connection),
    FailedAt(Instant),
}

/// A USI engine for standard shogi, in one process that callers share in order of arrival.
///
/// The process starts on first use, in the program's own folder, without the `DISCORD_*` and `MATRIX_*` variables. It
/// is killed when this is dropped and when it fails, and after a failure it is not started for 10 seconds.
///
/// Every call blocks: for up to 5 seconds for its turn, 20 for a start, and 2 past the time given for a search.
#[derive(Debug)]
pub struct OutsideEngine {
    path: PathBuf,
    timeouts: Timeouts,
    status: Queue<Status>,
}

impl OutsideEngine {
    /// Creates the client without starting the program, which will be run with no arguments.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), timeouts: TIMEOUTS, status: Queue::default() }
    }

    /// Checks that the engine can make a legal move, and returns the engine's name.
    ///
    /// # Errors
    ///
    /// If the engine cannot be started, or gives no legal move in time.
    pub fn check(&self) -> Result<String, OutsideError> {
        let game = Game::new(&Setup::new(GameKind::Shogi)).map_err(|_| OutsideError::Unsupported)?;
        let state = supported(&game)?;
        self.ask(|connection| connection.search(&game, state, CHECK_TIME).map(|_| connection.name.clone()))
    }

    /// As [`Searcher::analyse`]. The move is legal, and the line is cut at its first illegal move.
    ///
    /// Centipawns are on the engine's own scale. If it gives no score, a short search of ours does.
    ///
    /// # Errors
    ///
    /// If the game is not supported, or the engine cannot be started or gives no legal move in time.
    pub fn analyse(&self, game: &Game, time: Duration) -> Result<Analysis, OutsideError> {
        let state = supported(game)?;
        if state.outcome().is_some() {
            return Ok(Searcher::new(0).analyse(state, Limits::nodes(0)));
        }
        self.ask(|connection| connection.search(game, state, time))
    }

    /// As [`review`](crate::review()), with `time` for the whole game. Other callers can use the engine between its
    /// positions.
    ///
    /// Where the engine resigns, our own search judges the position.
    ///
    /// # Errors
    ///
    /// Those of [`OutsideEngine::analyse`], and [`OutsideError::TooSlow`] once it has taken twice `time` and 5 seconds.
    pub fn review(&self, game: &Game, time: Duration) -> Result<Review, OutsideError> {
        supported(game)?;
        // Start the engine first, so that starting does not use up the review's time.
        self.ask(|_| Ok(()))?;
        let started = Instant::now();
        let most = time.saturating_mul(2).saturating_add(self.timeouts.queue);
        review_by(game, time, |position, limits| {
            if started.elapsed() > most {
                return Err(OutsideError::TooSlow);
            }
            match self.analyse(position, limits.time) {
                Err(OutsideError::Resigned) => Ok(Searcher::new(1).analyse(supported(position)?, limits)),
                analysis => analysis,
            }
        })
    }

    /// Waits for this caller's turn, starts the process if necessary, and runs `question`. A failure kills the process.
    fn ask<T>(&self, question: impl FnOnce(&Connection) -> Result<T, OutsideError>) -> Result<T, OutsideError> {
        let in_turn = |status: &mut Status| {
            if matches!(status, Status::FailedAt(when) if when.elapsed() < self.timeouts.restart) {
                return Err(OutsideError::Resting);
            }
            let connection = match std::mem::take(status) {
                Status::Running(connection) => connection,
                _ => Connection::open(&self.path, self.timeouts)
                    .inspect_err(|_| *status = Status::FailedAt(Instant::now()))?,
            };
            let answer = question(&connection);
            *status = match answer {
                Ok(_) | Err(OutsideError::Resigned) => Status::Running(connection),
                Err(_) => Status::FailedAt(Instant::now()),
            };
            answer
        };
        self.status.in_turn(self.timeouts.queue, in_turn).unwrap_or(Err(OutsideError::Busy))
    }
}

/// The game's state, if it is standard shogi with both kings. Many engines crash on a position with one king.
fn supported(game: &Game) -> Result<&Shogi, OutsideError> {
    let State::Shogi(state) = game.state() else { return Err(OutsideError::Unsupported) };
    let position = state.position();
    let is_usual = position.variant() == Variant::Standard && Side::BOTH.iter().all(|&side| position.has_king(side));
    if is_usual { Ok(state) } else { Err(OutsideError::Unsupported) }
}
