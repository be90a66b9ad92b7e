//! The stretches of time that a leaderboard can cover.

use std::fmt;
use std::ops::Range;

use strum::{IntoStaticStr, VariantArray, VariantNames};
use time::{Date, Month, UtcDateTime};

use super::{DAY, Timestamp, millis};

/// A calendar month in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Season {
    months_since_1970: i32,
}

impl Season {
    pub fn at(moment: Timestamp) -> Self {
        let date = UtcDateTime::from_unix_timestamp(moment.0 / 1000).unwrap_or(UtcDateTime::UNIX_EPOCH);
        Self::new(date.year(), date.month().into())
    }

    fn new(year: i32, month: u8) -> Self {
        Self { months_since_1970: (year - 1970) * 12 + i32::from(month) - 1 }
    }

    /// Reads `2026-11`.
    pub fn read(typed: &str) -> Option<Self> {
        let (year, month) = typed.split_once(['-', '/', '.'])?;
        let (year, month) = (year.parse().ok()?, month.parse().ok()?);
        ((1970..=9998).contains(&year) && (1..=12).contains(&month)).then(|| Self::new(year, month))
    }

    pub fn year(self) -> i32 {
        1970 + self.months_since_1970.div_euclid(12)
    }

    /// From 1 to 12.
    pub fn month(self) -> u8 {
        self.months_since_1970.rem_euclid(12) as u8 + 1
    }

    pub fn plus(self, months: i32) -> Self {
        Self { months_since_1970: self.months_since_1970 + months }
    }

    fn first_day(self) -> i64 {
        let date = Month::try_from(self.month()).and_then(|month| Date::from_calendar_date(self.year(), month, 1));
        date.map_or(i64::MAX, |date| (date - UtcDateTime::UNIX_EPOCH.date()).whole_days())
    }

    pub fn start_of_year(self) -> Timestamp {
        Self::new(self.year() - 1, 12).end()
    }

    pub fn end(self) -> Timestamp {
        Timestamp(self.days().end.saturating_mul(millis(DAY)))
    }

    /// Counted from 1970.
    pub fn days(self) -> Range<i64> {
        self.first_day()..self.plus(1).first_day()
    }
}

impl fmt::Display for Season {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}", self.year(), self.month())
    }
}

/// The time that a leaderboard covers, up to now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Period {
    Week,
    Month,
    Season,
    All,
}

/// Every day, counted from 1970.
pub const ALL_DAYS: Range<i64> = 0..i64::MAX;

impl Period {
    /// Counted from 1970.
    pub fn days(self, now: Timestamp) -> Range<i64> {
        match self {
            Self::Week => now.day() - 6..ALL_DAYS.end,
            Self::Month => now.day() - 29..ALL_DAYS.end,
            Self::Season => Season::at(now).days().start..ALL_DAYS.end,
            Self::All => ALL_DAYS,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_season_runs_from_the_first_of_its_month_in_utc_to_the_first_of_the_next() {
        let new_year = Timestamp(1_798_761_600_000);
        assert_eq!(Season::at(new_year).to_string(), "2027-01");
        let december = Season::at(Timestamp(new_year.0 - 1));
        assert_eq!(Some(december), Season::read("2026/12"));
        assert_eq!(december.days(), new_year.day() - 31..new_year.day());
        assert_eq!(Season::read("2028-2").unwrap().days().count(), 29);
        for typed in ["2026-13", "2026-0", "26-11", "2026", "2026-11-01", "99999999999-1"] {
            assert_eq!(Season::read(typed), None, "{typed}");
        }
    }
}
