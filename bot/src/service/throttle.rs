//! Limits how fast one player may send commands.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::Mutex;
use std::time::Duration;

use crate::domain::{MINUTE, Network, Timestamp};
use crate::sync::lock;

/// Allows a minute's worth of commands at once, and then an even flow.
pub struct Throttle {
    /// What one command uses up of the minute.
    cost: Duration,
    /// For each player, when the whole allowance will be back, as the time since 1970.
    rested_at: Mutex<HashMap<(Network, String), Duration>>,
}

impl Throttle {
    pub fn new(per_minute: NonZeroU32) -> Self {
        Self { cost: MINUTE / per_minute.get(), rested_at: Mutex::default() }
    }

    /// Counts a command, or says how long the player must wait.
    pub fn admit(&self, network: Network, user: &str, now: Timestamp) -> Result<(), Duration> {
        let now = now.since(Timestamp(0));
        let mut players = lock(&self.rested_at);
        if players.len() == players.capacity() {
            players.retain(|_, rested_at| *rested_at > now);
        }
        let rested_at = players.entry((network, user.to_owned())).or_insert(now);
        // The upper bound matters only if the clock has been set back.
        *rested_at = (*rested_at).clamp(now, now + MINUTE);
        match (*rested_at + self.cost).saturating_sub(now + MINUTE) {
            Duration::ZERO => {
                *rested_at += self.cost;
                Ok(())
            }
            wait => Err(wait),
        }
    }
}
