//! Reads the `go` command, and shares out the clock.

use std::time::Duration;

use saisho_rules::Side;

use crate::shogi::Limits;

/// Kept back from a clock, for the reply to reach the GUI.
const LATENCY: Duration = Duration::from_millis(30);

/// What a `go` command asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Go {
    pub(super) limits: Limits,
    pub(super) ponder: bool,
    /// The answer waits for `stop`.
    pub(super) infinite: bool,
    /// It is a mating problem.
    pub(super) mate: bool,
}

impl Go {
    pub(super) fn read(words: &[&str], turn: Side) -> Result<Self, String> {
        let mut go = Self { limits: Limits::NONE, ponder: false, infinite: false, mate: false };
        let (mut clocks, mut increments, mut byoyomi) = ([None; 2], [None; 2], None);
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            let is_endless_mate = word == "mate" && words.next_if_eq(&"infinite").is_some();
            let mut number = || {
                // A GUI may send a clock that has run below zero.
                let number = words.next().and_then(|text| text.parse::<i64>().ok());
                number.map(|number| number.max(0).unsigned_abs()).ok_or(format!("go {word} needs a whole number"))
            };
            let mut time = || number().map(Duration::from_millis);
            match word {
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                "btime" => clocks[0] = Some(time()?),
                "wtime" => clocks[1] = Some(time()?),
                "binc" => increments[0] = Some(time()?),
                "winc" => increments[1] = Some(time()?),
                "byoyomi" => byoyomi = Some(time()?),
                "movetime" => go.limits.time = time()?,
                "nodes" => go.limits.nodes = number()?,
                "depth" => go.limits.depth = number()?.clamp(1, Limits::NONE.depth.into()) as u8,
                "mate" if is_endless_mate => go.mate = true,
                "mate" => (go.mate, go.limits.time) = (true, time()?),
                _ => return Err(format!("go has no parameter {word}")),
            }
        }
        let given = [clocks[turn.index()], increments[turn.index()], byoyomi];
        if given.iter().any(Option::is_some) {
            go.share_clock(given.map(Option::unwrap_or_default));
        }
        Ok(go)
    }

    fn share_clock(&mut self, [clock, increment, byoyomi]: [Duration; 3]) {
        let available = if (clock + byoyomi).is_zero() { increment } else { clock + byoyomi };
        let share = clock / 40 + increment;
        let most = (3 * share + byoyomi).min(available - LATENCY.min(available / 2));
        self.limits.time = self.limits.time.min(most);
        // Byoyomi that is not used is lost.
        self.limits.usual_time = share * 2 / 3 + byoyomi;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn milliseconds(command: &str, turn: Side) -> u128 {
        Go::read(&command.split(' ').collect::<Vec<_>>(), turn).unwrap().limits.time.as_millis()
    }

    #[test]
    fn a_move_never_takes_the_whole_clock() {
        assert_eq!(milliseconds("btime 0 wtime 0 byoyomi 1000", Side::Black), 970);
        assert_eq!(milliseconds("btime 40000 wtime 400", Side::Black), 3_000);
        assert_eq!(milliseconds("btime 40000 wtime 400", Side::White), 30);
        assert_eq!(milliseconds("btime 500 wtime 500 binc 5000 winc 5000", Side::Black), 470);
        assert_eq!(milliseconds("btime -5 wtime 0 byoyomi 20", Side::Black), 10);
    }
}
