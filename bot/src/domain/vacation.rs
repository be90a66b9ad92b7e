//! Vacations, which pause a player's clocks, and the yearly allowance for them.

use std::time::Duration;

use super::{DAY, Season, Timestamp};

/// The allowance for each calendar year (UTC).
pub const VACATION_A_YEAR: Duration = DAY.saturating_mul(30);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vacation {
    /// When the latest vacation ends or ended.
    pub until: Option<Timestamp>,
    /// The time taken or booked in `year`, including any of the latest vacation that runs into the next year.
    pub used: Duration,
    pub year: i32,
}

impl Vacation {
    pub fn still_to_run(self, now: Timestamp) -> Duration {
        self.until.map_or(Duration::ZERO, |until| until.since(now))
    }

    /// How much of this year's allowance has been used. Each day counts towards the year in which it falls.
    fn used_by(self, now: Timestamp) -> Duration {
        let season = Season::at(now);
        let booked = if self.year == season.year() {
            self.used
        } else {
            self.until.map_or(Duration::ZERO, |until| until.since(season.start_of_year()))
        };
        booked.saturating_sub(self.still_to_run(now))
    }

    /// The longest vacation that could start at `now`.
    pub fn available(self, now: Timestamp) -> Duration {
        VACATION_A_YEAR.saturating_sub(self.used_by(now))
    }

    /// Replaces any booked vacation with one of `length` from `now`. `None` if that exceeds the allowance.
    pub fn changed_to(self, length: Duration, now: Timestamp) -> Option<Self> {
        let until = Some(now + length).filter(|_| !length.is_zero());
        let used = self.used_by(now) + length;
        (length <= self.available(now)).then(|| Self { until, used, year: Season::at(now).year() })
    }
}
