//! Answers one `go`, on the search's thread.

use std::io::{self, Write};
use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

use saisho_rules::shogi::{Shogi, ShogiMove};

use super::Output;
use super::go::Go;
use super::setup::Options;
use crate::shogi::levels::{Noise, limit_to_level};
use crate::shogi::limits::{Budget, Signals};
use crate::shogi::tsume::{Solution, solve};
use crate::shogi::{Analysis, Limits, Score, Searcher};

pub(super) fn solve_problem(
    game: &Shogi,
    go: &Go,
    options: Options,
    signals: &Signals,
    output: &Output<impl Write>,
) -> io::Result<()> {
    match solve(game.position(), Budget::new(go.limits, signals), options.megabytes) {
        Solution::Mate(mate) => {
            if mate.passes_over_drops {
                output.send("info string drops that only delay the mate are not counted")?;
            }
            if mate.has_longer_variation {
                output.send("info string another defence lasts two plies longer, and leaves a piece over")?;
            }
            output.send(&format!("checkmate {}", to_usi(&mate.line)))
        }
        Solution::NoMate => output.send("checkmate nomate"),
        Solution::Unknown => {
            // The solver can give up early on very long lines, but `go mate infinite` must not report a timeout before
            // `stop`.
            while go.limits == Limits::NONE && !signals.stop.load(Ordering::Relaxed) {
                thread::park();
            }
            output.send("checkmate timeout")
        }
    }
}

pub(super) fn choose_move(
    searcher: &mut Searcher,
    game: &Shogi,
    go: &Go,
    options: Options,
    signals: &Signals,
    output: &Output<impl Write>,
) -> io::Result<()> {
    let reply = if go.only.is_empty() && game.position().impasse().wins() {
        "win".to_owned()
    } else {
        let (limits, noise) = match options {
            Options { level: 5, seed: 0, .. } => (go.limits, Noise::NONE),
            Options { level, seed, .. } => limit_to_level(game, level, seed, go.limits),
        };
        let started = Instant::now();
        let mut written = Ok(());
        let analysis = searcher.run(game, Budget::new(limits, signals), noise, &go.only, &mut |analysis| {
            if written.is_ok() {
                written = output.send(&info(analysis, started.elapsed()));
            }
        });
        written?;
        match analysis.line[..] {
            [] => "resign".to_owned(),
            [best] => best.to_string(),
            [best, expected, ..] => format!("{best} ponder {expected}"),
        }
    };
    // The protocol forbids an early answer to `go infinite` and `go ponder`.
    while !signals.stop.load(Ordering::Relaxed) && (go.infinite || signals.pondering.load(Ordering::Relaxed)) {
        thread::park();
    }
    output.send(&format!("bestmove {reply}"))
}

fn info(analysis: &Analysis, elapsed: Duration) -> String {
    let Analysis { depth, nodes, line, .. } = analysis;
    let score = match analysis.score {
        Score::Centipawns(centipawns) => format!("cp {centipawns}"),
        Score::MateIn(plies) => format!("mate {plies}"),
        Score::MatedIn(plies) => format!("mate -{plies}"),
    };
    let time = elapsed.as_millis();
    let speed = u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1);
    format!("info depth {depth} time {time} nodes {nodes} nps {speed} score {score} pv {}", to_usi(line))
}

fn to_usi(line: &[ShogiMove]) -> String {
    line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
