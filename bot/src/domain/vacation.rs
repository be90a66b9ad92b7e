//! A player's time away, and their allowance of it.

use std::time::Duration;

use super::{DAY, Season, Timestamp};

/// In a calendar year, in UTC.
pub const VACATION_A_YEAR: Duration = DAY.saturating_mul(30);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vacation {
    /// When the latest one ends or ended.
    pub until: Option<Timestamp>,
    /// What has been taken or booked in `year`, with any part of the latest vacation that reaches into the next.
    pub used: Duration,
    pub year: i32,
}

impl Vacation {
    pub fn still_to_run(self, now: Timestamp) -> Duration {
        self.until.map_or(Duration::ZERO, |until| until.since(now))
    }

    /// How much of the present year's allowance is gone. Each day counts in the year in which it falls.
    fn used_by(self, now: Timestamp) -> Duration {
        let season = Season::at(now);
        let booked = if self.year == season.year() {
            self.used
        } else {
            self.until.map_or(Duration::ZERO, |until| until.since(season.start_of_year()))
        };
        booked.saturating_sub(self.still_to_run(now))
    }

    /// The longest that a vacation from `now` could be.
    pub fn available(self, now: Timestamp) -> Duration {
        VACATION_A_YEAR.saturating_sub(self.used_by(now))
    }

    /// Away for this long from `now`, in place of what was booked. `None` if that is more than is left.
    pub fn changed_to(self, length: Duration, now: Timestamp) -> Option<Self> {
        let until = Some(now + length).filter(|_| !length.is_zero());
        let used = self.used_by(now) + length;
        (length <= self.available(now)).then(|| Self { until, used, year: Season::at(now).year() })
    }
}
