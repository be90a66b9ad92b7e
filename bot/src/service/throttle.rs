//! Limits how often one player may do something.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::Mutex;
use std::time::Duration;

use crate::domain::{Network, Timestamp};
use crate::sync::lock;

/// Allows a whole window's worth at once, and then an even flow.
pub struct Throttle {
    window: Duration,
    /// What doing it once uses up of the window.
    cost: Duration,
    /// For each player, when the whole allowance will be back, as the time since 1970.
    rested_at: Mutex<HashMap<(Network, String), Duration>>,
}

impl Throttle {
    pub fn new(times: NonZeroU32, window: Duration) -> Self {
        Self { window, cost: window / times.get(), rested_at: Mutex::default() }
    }

    /// Counts it, or says how long the player must wait.
    pub fn admit(&self, network: Network, user: &str, now: Timestamp) -> Result<(), Duration> {
        let now = now.since(Timestamp(0));
        let mut players = lock(&self.rested_at);
        if players.len() == players.capacity() {
            players.retain(|_, rested_at| *rested_at > now);
        }
        let rested_at = players.entry((network, user.to_owned())).or_insert(now);
        // The upper bound matters only if the clock has been set back.
        *rested_at = (*rested_at).clamp(now, now + self.window);
        match (*rested_at + self.cost).saturating_sub(now + self.window) {
            Duration::ZERO => {
                *rested_at += self.cost;
                Ok(())
            }
            wait => Err(wait),
        }
    }
}
