//! The moments at which a game needs the bot with nobody present.

use std::time::Duration;

use super::{DAY, LONGEST_LIMIT, MINUTE, TimeLimit, Timestamp};

/// How long a challenge or an invitation stays open.
pub const CHALLENGE_LIFE: Duration = DAY.saturating_mul(3);
/// A player who acted this recently is taken to be watching the board.
pub const ATTENTION_SPAN: Duration = MINUTE;

/// What is to happen if the awaited player does nothing. The three come in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Alarms {
    /// When to ping the player, if their board was changed in place: an edit pings nobody.
    pub nudge: Option<Timestamp>,
    pub reminder: Option<Timestamp>,
    pub deadline: Option<Timestamp>,
}

impl Alarms {
    /// For a turn that starts now. Until both sides have moved, even a game with no limit gets a deadline.
    pub fn for_turn(limit: TimeLimit, has_begun: bool, now: Timestamp) -> Self {
        let limit = limit.0.or((!has_begun).then_some(LONGEST_LIMIT));
        Self { nudge: None, reminder: limit.map(|limit| now + limit * 4 / 5), deadline: limit.map(|limit| now + limit) }
    }

    pub fn next(&self) -> Option<Timestamp> {
        self.nudge.or(self.reminder).or(self.deadline)
    }
}
