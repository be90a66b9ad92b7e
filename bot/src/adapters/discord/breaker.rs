//! Counts the answers that Discord holds against an address: 401, 403 and 429. It bans one at 10,000 in ten minutes.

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

    /// A channel that has refused the bot is not to be tried again.
    pub fn is_wary(&self) -> bool {
        self.count() >= WARN_AT
    }

    /// Nothing is to be sent but the first answer to an interaction.
    pub fn is_tripped(&self) -> bool {
        self.count() >= TRIP_AT
    }
}
