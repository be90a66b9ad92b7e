//! Timestamps, clocks and durations.

use std::ops::{Add, Sub};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, Instant, SystemTime};

use jiff::SignedDuration;
use jiff::civil::{DateTime, date};
use serde::{Deserialize, Serialize};

pub const MINUTE: Duration = Duration::from_secs(60);
pub const HOUR: Duration = Duration::from_secs(60 * 60);
pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const EPOCH: DateTime = date(1970, 1, 1).at(0, 0, 0, 0);

/// The source of the current time. It is passed to the service, so that tests can control it.
pub type Clock = Arc<dyn Fn() -> Timestamp + Send + Sync>;

/// Milliseconds since 1970, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, sqlx::Type)]
#[sqlx(transparent)]
pub struct Timestamp(pub i64);

impl Timestamp {
    pub fn now() -> Self {
        Self(millis(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()))
    }

    pub fn from_utc(utc: DateTime) -> Self {
        Self(utc.duration_since(EPOCH).as_millis() as i64)
    }

    /// The date and time in UTC, or the start of 1970 if the year has more than four digits.
    pub fn to_utc(self) -> DateTime {
        EPOCH.checked_add(SignedDuration::from_millis(self.0)).unwrap_or(EPOCH)
    }

    /// The midnight at which a [`day`](Self::day) begins.
    pub fn start_of(day: i64) -> Self {
        Self(day.saturating_mul(millis(DAY)))
    }

    /// Whole days since 1970.
    pub fn day(self) -> i64 {
        self.0 / millis(DAY)
    }

    /// The time from `earlier` to this moment, or zero if this one comes first.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0).try_into().unwrap_or(0))
    }
}

/// Counts the consecutive `days` that end today or yesterday. `days` has the latest first.
pub fn streak(days: &[i64], today: i64) -> usize {
    let Some(&latest) = days.first().filter(|latest| today - **latest <= 1) else { return 0 };
    (0..).zip(days).take_while(|(back, day)| **day == latest - back).count()
}

/// A monotonic clock: it starts at the system time and ignores later changes to it.
pub struct SteadyClock {
    started: Instant,
    time_at_start: AtomicI64,
}

impl SteadyClock {
    pub fn start() -> Self {
        Self { started: Instant::now(), time_at_start: Timestamp::now().0.into() }
    }

    pub fn now(&self) -> Timestamp {
        Timestamp(self.time_at_start.load(Ordering::Relaxed)) + self.started.elapsed()
    }

    pub fn move_by(&self, milliseconds: i64) {
        self.time_at_start.fetch_add(milliseconds, Ordering::Relaxed);
    }
}

pub fn millis(duration: Duration) -> i64 {
    duration.as_millis().try_into().unwrap_or(i64::MAX)
}

impl Add<Duration> for Timestamp {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(millis(duration)))
    }
}

impl Sub<Duration> for Timestamp {
    type Output = Self;

    fn sub(self, duration: Duration) -> Self {
        Self(self.0.saturating_sub(millis(duration)))
    }
}

/// A duration as a whole number of the largest unit that gives one.
pub fn in_units(duration: Duration) -> (u64, &'static str) {
    let seconds = duration.as_secs();
    let units = [(DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")].map(|(unit, name)| (unit.as_secs(), name));
    let (size, name) = units.into_iter().find(|(size, _)| seconds.is_multiple_of(*size)).unwrap_or((1, "second"));
    (seconds / size, name)
}
