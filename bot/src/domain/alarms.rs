//! The moments at which a game needs the bot with nobody present.

use std::time::Duration;

use super::{DAY, MINUTE, Timestamp};

/// How long a challenge or an invitation stays open.
pub const CHALLENGE_LIFE: Duration = DAY.saturating_mul(3);
/// A player who acted this recently is taken to be watching the board.
pub const ATTENTION_SPAN: Duration = MINUTE;

/// What is to happen if the awaited player does nothing. The three come in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Alarms {
    /// When to ping the player, if their board did not: it was an edit, or they want a direct message.
    pub nudge: Option<Timestamp>,
    pub reminder: Option<Timestamp>,
    pub deadline: Option<Timestamp>,
    /// The clock stands still until then, which is the end of a vacation or of an outage.
    pub paused_until: Option<Timestamp>,
}

impl Alarms {
    /// The alarms of a clock that stops at `stopped`, and runs on from `resumed` with the time that it had.
    ///
    /// Every deadline that moves is worked out here.
    pub fn restarted(self, stopped: Timestamp, resumed: Timestamp) -> Self {
        let stopped = self.clock_time(stopped);
        let moved = |alarm: Option<Timestamp>| alarm.map(|at| at + resumed.since(stopped) - stopped.since(resumed));
        Self { reminder: moved(self.reminder), deadline: moved(self.deadline), paused_until: Some(resumed), ..self }
    }

    /// The same for an outage. Any part of it in which the clock stood anyway is not given back twice.
    pub fn paused(self, from: Timestamp, to: Timestamp) -> Self {
        self.restarted(from, self.clock_time(from).max(to))
    }

    /// The same for a gift of time.
    pub fn extended(self, by: Duration) -> Self {
        let from = self.clock_time(Timestamp(0));
        Self { paused_until: self.paused_until, ..self.restarted(from, from + by) }
    }

    /// What is on the clock at a moment.
    pub fn time_left(self, at: Timestamp) -> Option<Duration> {
        Some(self.deadline?.since(self.clock_time(at)))
    }

    /// Where the clock's hand is at a moment: there, or at the end of a pause that is not over.
    fn clock_time(self, at: Timestamp) -> Timestamp {
        self.paused_until.map_or(at, |until| until.max(at))
    }

    pub fn next(&self) -> Option<Timestamp> {
        self.nudge.or(self.reminder).or(self.deadline)
    }
}
