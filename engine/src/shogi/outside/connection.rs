//! The client side of USI: the handshake, and one search.

use std::path::Path;
use std::time::{Duration, Instant};

use saisho_rules::Game;
use saisho_rules::shogi::{START_SFEN, Shogi};

use super::process::Process;
use super::report::{Report, printable};
use super::{OutsideError, Timeouts};
use crate::shogi::Analysis;

/// Some engines take a byoyomi of 0 for no limit.
const SHORTEST_SEARCH: Duration = Duration::from_millis(10);
const LONGEST_SEARCH: Duration = Duration::from_secs(3_600);
/// How often `stop` is repeated. An engine may ignore one that arrives before its search has begun.
const BETWEEN_STOPS: Duration = Duration::from_millis(50);

/// An engine that is ready to search.
#[derive(Debug)]
pub(super) struct Connection {
    process: Process,
    pub(super) name: String,
    after_stop: Duration,
}

impl Connection {
    pub(super) fn open(path: &Path, timeouts: Timeouts) -> Result<Self, OutsideError> {
        let process = Process::start(path).map_err(|cause| OutsideError::CannotStart { path: path.into(), cause })?;
        let mut name = path.display().to_string();
        let deadline = Instant::now() + timeouts.handshake;
        process.send("usi")?;
        listen(&process, "usiok", deadline, |words| {
            if let ["id", "name", words @ ..] = words {
                name = printable(&words.join(" "));
            }
        })?;
        process.send("setoption name USI_Ponder value false")?;
        process.send("isready")?;
        listen(&process, "readyok", deadline, |_| {})?;
        process.send("usinewgame")?;
        Ok(Self { process, name, after_stop: timeouts.after_stop })
    }

    /// Asks the engine for its move. `state` must be the shogi state of `game`.
    pub(super) fn search(&self, game: &Game, state: &Shogi, time: Duration) -> Result<Analysis, OutsideError> {
        let process = &self.process;
        let time = time.clamp(SHORTEST_SEARCH, LONGEST_SEARCH);
        process.discard_replies();
        process.send(&position_command(game))?;
        process.send(&format!("go btime 0 wtime 0 byoyomi {}", time.as_millis()))?;
        let mut report = Report::default();
        let mut wait_until = |deadline| {
            listen(process, "bestmove", deadline, |words| {
                if let ["info", words @ ..] = words {
                    report.update(words);
                }
            })
        };
        let due = Instant::now() + time;
        let mut answer = wait_until(due);
        let last_chance = due + self.after_stop;
        // Many engines think for a second or two at least, unless they are stopped.
        while matches!(answer, Err(OutsideError::NoAnswer(_))) && Instant::now() < last_chance {
            process.send("stop")?;
            answer = wait_until(last_chance.min(Instant::now() + BETWEEN_STOPS));
        }
        report.conclude(state, &answer?)
    }
}

/// Waits for a line that starts with `awaited`, and returns its second word. Each earlier line is passed to `on_line`.
fn listen(
    process: &Process,
    awaited: &'static str,
    deadline: Instant,
    mut on_line: impl FnMut(&[&str]),
) -> Result<String, OutsideError> {
    loop {
        let line = process.receive(awaited, deadline)?;
        match line.split_whitespace().collect::<Vec<_>>().as_slice() {
            [first, rest @ ..] if *first == awaited => return Ok(rest.first().copied().unwrap_or_default().to_owned()),
            words => on_line(words),
        }
    }
}

/// The `position` command. It lists every move, so that the engine can see repetitions.
fn position_command(game: &Game) -> String {
    let mut words = match game.setup().sfen.as_deref() {
        None | Some(START_SFEN) => vec!["position startpos".to_owned()],
        Some(sfen) => vec![format!("position sfen {sfen}")],
    };
    if !game.moves().is_empty() {
        words.push("moves".to_owned());
        words.extend(game.moves().iter().map(ToString::to_string));
    }
    words.join(" ")
}
