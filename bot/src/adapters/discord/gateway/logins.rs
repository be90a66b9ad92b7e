//! Paces the logins of all shards. Discord resets the token of a bot that exceeds its daily limit.

use std::time::Duration;

use serde::Deserialize;
use tokio::time::{Instant, sleep_until};

use crate::domain::DAY;

/// Discord's minimum time between two logins.
const BETWEEN_LOGINS: Duration = Duration::from_secs(5);
/// With fewer logins left than this, they are spread over the rest of the day.
const SCARCE: u64 = 100;
/// The logins that are never used. Discord's count may lag, and another process may have the same token.
const RESERVE: u64 = 10;

/// Today's logins, as Discord counts them.
#[derive(Deserialize)]
pub struct LoginLimit {
    pub total: u64,
    pub remaining: u64,
    /// In milliseconds.
    pub reset_after: u64,
}

impl LoginLimit {
    pub fn usable(&self) -> u64 {
        self.remaining.saturating_sub(RESERVE)
    }
}

pub struct Logins {
    each_day: u64,
    /// Without the reserve.
    remaining: u64,
    resets_at: Instant,
    latest: Option<Instant>,
}

impl Logins {
    pub fn new(limit: &LoginLimit) -> Self {
        let now = Instant::now();
        Self {
            each_day: limit.total.saturating_sub(RESERVE),
            remaining: limit.usable(),
            resets_at: now + Duration::from_millis(limit.reset_after).min(DAY),
            // So few are left only after a loop of restarts. Count the last of them as just made, to slow that loop.
            latest: (limit.usable() < SCARCE).then_some(now),
        }
    }

    fn next(&self) -> Instant {
        match (self.remaining, self.latest) {
            (0, _) => self.resets_at,
            (_, None) => Instant::now(),
            (SCARCE.., Some(latest)) => latest + BETWEEN_LOGINS,
            (few, Some(latest)) => latest + ((self.resets_at - latest) / few as u32).max(BETWEEN_LOGINS),
        }
    }

    pub async fn wait(&self) {
        let next = self.next();
        if next > Instant::now() + BETWEEN_LOGINS {
            let minutes = (next - Instant::now()).as_secs().div_ceil(60);
            tracing::warn!(left = self.remaining, "few of today's logins are left, so the next is in {minutes} min");
        }
        sleep_until(next).await;
    }

    pub fn spend(&mut self) {
        let now = Instant::now();
        if self.resets_at <= now {
            self.remaining = self.each_day;
            self.resets_at = now + DAY;
        }
        self.remaining = self.remaining.saturating_sub(1);
        self.latest = Some(now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_that_are_always_turned_away_stay_within_the_days_logins() {
        let start = Instant::now();
        let mut logins = Logins { each_day: 1000, remaining: 1000, resets_at: start + DAY, latest: None };
        let mut made = 0;
        while logins.next() < start + DAY {
            logins.latest = Some(logins.next());
            made += 1;
            logins.remaining -= 1;
        }
        assert!((990..=1000).contains(&made), "{made}");
        assert!(logins.latest.unwrap() > start + DAY * 9 / 10, "some are kept for the end of the day");
    }

    #[tokio::test(start_paused = true)]
    async fn a_bot_that_crashes_after_each_login_never_touches_the_reserve() {
        let day_ends = Instant::now() + DAY;
        let mut remaining = 1000;
        loop {
            let reset_after = (day_ends - Instant::now()).as_millis() as u64;
            Logins::new(&LoginLimit { total: 1000, remaining, reset_after }).wait().await;
            if Instant::now() >= day_ends {
                break;
            }
            remaining -= 1;
        }
        assert!((RESERVE..RESERVE + 5).contains(&remaining), "{remaining}");
    }
}
