//! A game's timers: when to nudge a player, when to remind them, and when their time runs out.

use std::time::Duration;

use super::{DAY, MINUTE, Timestamp};

/// How long a challenge or an invitation stays open.
pub const CHALLENGE_LIFE: Duration = DAY.saturating_mul(3);
/// A player who acted this recently is assumed to be watching the board.
pub const ATTENTION_SPAN: Duration = MINUTE;

/// The timers that fire if the player to move does nothing: `nudge`, then `reminder`, then `deadline`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Alarms {
    /// When to ping the player, if the board did not because it was an edit or they prefer a direct message.
    pub nudge: Option<Timestamp>,
    pub reminder: Option<Timestamp>,
    pub deadline: Option<Timestamp>,
    /// The clock is paused until this time, the end of a vacation or an outage.
    pub paused_until: Option<Timestamp>,
}

impl Alarms {
    /// The alarms after the clock stops at `stopped` and resumes at `resumed` with the same time left.
    ///
    /// All code that moves a deadline goes through this method.
    pub fn restarted(self, stopped: Timestamp, resumed: Timestamp) -> Self {
        let stopped = self.clock_time(stopped);
        let moved = |alarm: Option<Timestamp>| alarm.map(|at| at + resumed.since(stopped) - stopped.since(resumed));
        Self { reminder: moved(self.reminder), deadline: moved(self.deadline), paused_until: Some(resumed), ..self }
    }

    /// Pauses the clock for an outage. Time during which it was already paused is not refunded twice.
    pub fn paused(self, from: Timestamp, to: Timestamp) -> Self {
        self.restarted(from, self.clock_time(from).max(to))
    }

    /// Adds time to the clock.
    pub fn extended(self, by: Duration) -> Self {
        let from = self.clock_time(Timestamp(0));
        Self { paused_until: self.paused_until, ..self.restarted(from, from + by) }
    }

    pub fn time_left(self, at: Timestamp) -> Option<Duration> {
        Some(self.deadline?.since(self.clock_time(at)))
    }

    /// The time from which the clock counts down: `at`, or the end of the pause if that is later.
    fn clock_time(self, at: Timestamp) -> Timestamp {
        self.paused_until.map_or(at, |until| until.max(at))
    }

    pub fn next(&self) -> Option<Timestamp> {
        self.nudge.or(self.reminder).or(self.deadline)
    }
}
