//! A player's time away, and their allowance of it.

use std::time::Duration;

use super::{DAY, Season, Timestamp};

/// In a calendar year, in UTC.
pub const VACATION_A_YEAR: Duration = DAY.saturating_mul(30);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vacation {
    /// When the latest one ends or ended.
    pub until: Option<Timestamp>,
    /// What has been taken or booked in `year`. A vacation counts in the year in which it was last changed.
    pub used: Duration,
    pub year: i32,
}

impl Vacation {
    pub fn still_to_run(self, now: Timestamp) -> Duration {
        self.until.map_or(Duration::ZERO, |until| until.since(now))
    }

    fn used_by(self, now: Timestamp) -> Duration {
        if self.year == Season::at(now).year() {
            self.used.saturating_sub(self.still_to_run(now))
        } else {
            Duration::ZERO
        }
    }

    /// The longest that a vacation from `now` could be.
    pub fn available(self, now: Timestamp) -> Duration {
        VACATION_A_YEAR.saturating_sub(self.used_by(now))
    }

    /// Away for this long from `now`, in place of what was booked. `None` if that is more than is left.
    pub fn changed_to(self, length: Duration, now: Timestamp) -> Option<Self> {
        let until = Some(now + length).filter(|_| !length.is_zero());
        (length <= self.available(now)).then(|| Self {
            until,
            used: self.used_by(now) + length,
            year: Season::at(now).year(),
        })
    }
}
