//! Reads the `go` command, and shares out the clock.

use std::iter;
use std::time::Duration;

use saisho_rules::Side;
use saisho_rules::shogi::ShogiMove;

use crate::shogi::Limits;

/// Kept back from a clock, for the reply to reach the GUI.
const LATENCY: Duration = Duration::from_millis(30);
/// The limits for a `go` command that sets no readable limit.
pub(super) const FALLBACK: Limits = Limits::time(Duration::from_secs(1));
/// The number of moves that the remaining time is divided among, unless `movestogo` is smaller.
const MOVES_AHEAD: u64 = 40;
const WORDS: [&str; 13] = [
    "ponder",
    "infinite",
    "btime",
    "wtime",
    "binc",
    "winc",
    "byoyomi",
    "movestogo",
    "movetime",
    "nodes",
    "depth",
    "mate",
    "searchmoves",
];

/// What a `go` command asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Go {
    pub(super) limits: Limits,
    pub(super) ponder: bool,
    /// The answer waits for `stop`.
    pub(super) infinite: bool,
    /// Whether to solve a mating problem instead of choosing a move.
    pub(super) mate: bool,
    /// The moves to choose among; all, if it is empty.
    pub(super) only: Vec<ShogiMove>,
    /// An error message for each argument that was ignored.
    pub(super) faults: Vec<String>,
}

impl Go {
    pub(super) fn read(words: &[&str], turn: Side) -> Self {
        let mut go =
            Self { limits: Limits::NONE, ponder: false, infinite: false, mate: false, only: vec![], faults: vec![] };
        let mut clocks = [None; 2];
        let mut increments = [None; 2];
        let mut byoyomi = None;
        let mut moves_to_go = None;
        let mut depth = None;
        let mut is_endless = words.is_empty();
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            let is_endless_mate = word == "mate" && words.next_if_eq(&"infinite").is_some();
            let mut values = iter::from_fn(|| words.next_if(|next| !WORDS.contains(next)));
            let mut number = || {
                // A GUI may send a clock that has run below zero.
                let number = values.next().and_then(|text| text.parse::<i64>().ok());
                go.faults.extend(number.is_none().then(|| format!("go {word} needs a whole number")));
                number.map(|number| number.max(0).unsigned_abs())
            };
            let mut time = || number().map(Duration::from_millis);
            match word {
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                "btime" => clocks[0] = time(),
                "wtime" => clocks[1] = time(),
                "binc" => increments[0] = time(),
                "winc" => increments[1] = time(),
                "byoyomi" => byoyomi = time(),
                "movestogo" => moves_to_go = number().filter(|&moves| moves > 0),
                "movetime" => go.limits.time = time().unwrap_or(go.limits.time),
                "nodes" => go.limits.nodes = number().unwrap_or(go.limits.nodes),
                "depth" => depth = number().map(|depth| depth.clamp(1, Limits::NONE.depth.into()) as u8),
                "mate" if is_endless_mate => (go.mate, is_endless) = (true, true),
                "mate" => (go.mate, go.limits.time) = (true, time().unwrap_or(go.limits.time)),
                "searchmoves" => values.for_each(|text| match ShogiMove::from_usi(text) {
                    Some(chosen) => go.only.push(chosen),
                    None => go.faults.push(format!("searchmoves {text} is not in USI notation")),
                }),
                _ => {
                    values.for_each(drop);
                    go.faults.push(format!("go has no parameter {word}"));
                }
            }
        }
        go.limits.depth = depth.unwrap_or(go.limits.depth);
        let given = [clocks[turn.index()], increments[turn.index()], byoyomi];
        if given.iter().any(Option::is_some) {
            let moves = moves_to_go.map_or(MOVES_AHEAD, |moves| moves.min(MOVES_AHEAD));
            go.share_clock(given.map(Option::unwrap_or_default), moves as u32);
        }
        if go.limits == Limits::NONE && depth.is_none() && !(is_endless || go.infinite || go.ponder) {
            go.limits = FALLBACK;
        }
        go
    }

    fn share_clock(&mut self, [clock, increment, byoyomi]: [Duration; 3], moves: u32) {
        let available = if (clock + byoyomi).is_zero() { increment } else { clock + byoyomi };
        let share = clock / moves + increment;
        // A difficult move may borrow time from later moves, but at most half of theirs.
        let extra = (2 * share).min((clock - clock / moves) / 2 + 2 * increment);
        let most = (share + extra + byoyomi).min(available - LATENCY.min(available / 2));
        self.limits.time = self.limits.time.min(most);
        // Byoyomi that is not used is lost.
        self.limits.soft_time = share * 2 / 3 + byoyomi;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn milliseconds(command: &str, turn: Side) -> u128 {
        Go::read(&command.split(' ').collect::<Vec<_>>(), turn).limits.time.as_millis()
    }

    #[test]
    fn a_move_never_takes_the_whole_clock() {
        assert_eq!(milliseconds("btime 0 wtime 0 byoyomi 1000", Side::Black), 970);
        assert_eq!(milliseconds("btime 40000 wtime 400", Side::Black), 3_000);
        assert_eq!(milliseconds("btime 40000 wtime 400", Side::White), 30);
        assert_eq!(milliseconds("btime 500 wtime 500 binc 5000 winc 5000", Side::Black), 470);
        assert_eq!(milliseconds("btime -5 wtime 0 byoyomi 20", Side::Black), 10);
    }

    #[test]
    fn the_clock_is_shared_among_the_moves_to_go() {
        assert_eq!(milliseconds("btime 40000 wtime 0 movestogo 10", Side::Black), 12_000);
        assert_eq!(milliseconds("btime 40000 wtime 0 movestogo 2", Side::Black), 30_000);
        assert_eq!(milliseconds("btime 40000 wtime 0 movestogo 1", Side::Black), 39_970);
    }

    #[test]
    fn a_bad_word_costs_no_other_and_leaves_a_limit() {
        assert_eq!(milliseconds("haste 3 depth movetime 70", Side::Black), 70);
        for command in ["fast", "movetime soon", "mate", "movestogo 10", "wtime 5"] {
            assert_eq!(milliseconds(command, Side::Black), 1_000, "{command}");
        }
    }
}
