//! A circuit breaker. Discord bans an IP address that gets 10,000 responses of 401, 403 or 429 in ten minutes.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use tokio::time::Instant;

use crate::sync::lock;

const COUNTED_FOR: Duration = Duration::from_secs(10 * 60);
const WARN_AT: usize = 250;
const TRIP_AT: usize = 5000;

#[derive(Default)]
pub struct Breaker(Mutex<VecDeque<Instant>>);

impl Breaker {
    fn count(&self) -> usize {
        let mut answers = lock(&self.0);
        let old = answers.partition_point(|at| at.elapsed() > COUNTED_FOR);
        answers.drain(..old);
        answers.len()
    }

    pub fn note_invalid_answer(&self) {
        lock(&self.0).push_back(Instant::now());
        match self.count() {
            WARN_AT => tracing::warn!("Discord refuses many requests; channels that refuse the bot are left alone"),
            TRIP_AT => tracing::error!("Discord refuses too many requests; only commands are answered for now"),
            _ => {}
        }
    }

    /// Whether to stop retrying the channels that have refused the bot.
    pub fn is_wary(&self) -> bool {
        self.count() >= WARN_AT
    }

    /// Whether to send nothing but first answers to interactions.
    pub fn is_tripped(&self) -> bool {
        self.count() >= TRIP_AT
    }
}
