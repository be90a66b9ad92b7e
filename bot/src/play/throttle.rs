//! Limits how often one player may do something.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::Mutex;
use std::time::Duration;

use crate::domain::{Network, Timestamp};
use crate::sync::lock;

/// A rate limit that allows a whole window's worth at once, and then an even flow.
pub struct Throttle {
    window: Duration,
    /// The part of the window that one use takes up.
    cost: Duration,
    players: Mutex<HashMap<(Network, String), Usage>>,
}

/// Both are times since 1970.
struct Usage {
    /// When the whole allowance will be back.
    rested_at: Duration,
    /// The latest moment as of which the player has been counted.
    latest: Duration,
}

impl Throttle {
    pub fn new(times: NonZeroU32, window: Duration) -> Self {
        Self { window, cost: window / times.get(), players: Mutex::default() }
    }

    /// Counts one use, or returns how long the player must wait.
    pub fn admit(&self, network: Network, user: &str, now: Timestamp) -> Result<(), Duration> {
        self.admit_as_of(network, user, now, now)
    }

    /// Counts a use as of when it was sent, so that a backlog is judged at the pace at which it was typed.
    pub fn admit_as_of(
        &self,
        network: Network,
        user: &str,
        sent_at: Timestamp,
        now: Timestamp,
    ) -> Result<(), Duration> {
        let [sent_at, now] = [sent_at, now].map(|time| time.since(Timestamp(0)));
        let mut players = lock(&self.players);
        if players.len() == players.capacity() {
            players.retain(|_, usage| usage.rested_at > sent_at.min(now));
        }
        let unused = Usage { rested_at: Duration::ZERO, latest: Duration::ZERO };
        let usage = players.entry((network, user.to_owned())).or_insert(unused);
        // A use that is read out of order counts as of the latest one, or the time between the two would look used up.
        let at = sent_at.max(usage.latest).min(now);
        // The upper bound matters only if the clock has been set back.
        *usage = Usage { rested_at: usage.rested_at.clamp(at, at + self.window), latest: at };
        match (usage.rested_at + self.cost).saturating_sub(at + self.window) {
            Duration::ZERO => {
                usage.rested_at += self.cost;
                Ok(())
            }
            wait => Err(wait),
        }
    }

    /// Refunds a use that was admitted and then could not be carried out.
    pub fn give_back(&self, network: Network, user: &str) {
        if let Some(usage) = lock(&self.players).get_mut(&(network, user.to_owned())) {
            usage.rested_at = usage.rested_at.saturating_sub(self.cost);
        }
    }
}
