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
}

impl Alarms {
    /// The reminder and the deadline, with a wait that was to come before them made longer or shorter.
    pub fn with_wait_changed(self, from: Duration, to: Duration) -> Self {
        let moved = |alarm: Option<Timestamp>| alarm.map(|at| at + to - from);
        Self { reminder: moved(self.reminder), deadline: moved(self.deadline), ..self }
    }

    pub fn next(&self) -> Option<Timestamp> {
        self.nudge.or(self.reminder).or(self.deadline)
    }
}
