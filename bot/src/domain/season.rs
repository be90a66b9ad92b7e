//! The periods that a leaderboard can cover.

use std::fmt;
use std::ops::Range;

use jiff::ToSpan;
use jiff::civil::Date;
use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::Timestamp;

/// A calendar month in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Season {
    first_day: Date,
}

impl Season {
    pub fn at(moment: Timestamp) -> Self {
        Self { first_day: moment.to_utc().date().first_of_month() }
    }

    /// Parses `2026-11`.
    pub fn read(typed: &str) -> Option<Self> {
        let (year, month) = typed.split_once(['-', '/', '.'])?;
        let first_day = Date::new(year.parse().ok()?, month.parse().ok()?, 1).ok()?;
        (1970..=9998).contains(&first_day.year()).then_some(Self { first_day })
    }

    pub fn year(self) -> i32 {
        self.first_day.year().into()
    }

    /// From 1 to 12.
    pub fn month(self) -> u8 {
        self.first_day.month().unsigned_abs()
    }

    pub fn plus(self, months: i16) -> Self {
        Self { first_day: self.first_day.saturating_add(months.months()).first_of_month() }
    }

    pub fn start_of_year(self) -> Timestamp {
        Timestamp::from_utc(self.first_day.first_of_year().into())
    }

    pub fn end(self) -> Timestamp {
        Timestamp::from_utc(self.plus(1).first_day.into())
    }

    /// The month's days, numbered as by [`Timestamp::day`].
    pub fn days(self) -> Range<i64> {
        Timestamp::from_utc(self.first_day.into()).day()..self.end().day()
    }
}

impl fmt::Display for Season {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.first_day.strftime("%Y-%m").fmt(f)
    }
}

/// How far back from now a leaderboard reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Period {
    Week,
    Month,
    Season,
    All,
}

/// Every day, numbered as by [`Timestamp::day`].
pub const ALL_DAYS: Range<i64> = 0..i64::MAX;

impl Period {
    /// The period's days, numbered as by [`Timestamp::day`].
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
        assert_eq!(Season::at(Timestamp(i64::MAX)).to_string(), "1970-01");
        for typed in ["2026-13", "2026-0", "26-11", "2026", "2026-11-01", "99999999999-1"] {
            assert_eq!(Season::read(typed), None, "{typed}");
        }
    }
}
