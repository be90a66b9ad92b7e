//! Time zones, and the names that people give them.

use std::fmt;
use std::time::Duration;

use jiff::civil::DateTime;
use jiff::fmt::strtime;
use jiff::tz::{self, Offset, TimeZone};
use jiff::{ToSpan, ZonedDateTime};

use super::{Timestamp, in_units};

/// Each abbreviation stands for a region's clocks, summer and winter alike, since people write "EST" all year.
const ABBREVIATIONS: &[(&str, &[&str])] = &[
    ("utc gmt z", &["UTC"]),
    ("et est edt eastern", &["America/New_York"]),
    ("ct cdt central", &["America/Chicago"]),
    ("cst", &["America/Chicago", "Asia/Shanghai", "America/Mexico_City"]),
    ("mt mdt mountain", &["America/Denver"]),
    ("mst", &["America/Denver", "America/Phoenix"]),
    ("pt pst pdt pacific", &["America/Los_Angeles"]),
    ("ast", &["America/Halifax", "Asia/Riyadh"]),
    ("brt", &["America/Sao_Paulo"]),
    ("bst uk", &["Europe/London"]),
    ("wet west", &["Europe/Lisbon"]),
    ("cet cest mez mesz", &["Europe/Berlin"]),
    ("eet eest", &["Europe/Athens"]),
    ("msk", &["Europe/Moscow"]),
    ("sast", &["Africa/Johannesburg"]),
    ("ist", &["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]),
    ("india", &["Asia/Kolkata"]),
    ("sgt", &["Asia/Singapore"]),
    ("hkt", &["Asia/Hong_Kong"]),
    ("kst", &["Asia/Seoul"]),
    ("jst 日本 日本時間 東京", &["Asia/Tokyo"]),
    ("awst", &["Australia/Perth"]),
    ("aet aedt", &["Australia/Sydney"]),
    ("aest", &["Australia/Sydney", "Australia/Brisbane"]),
    ("nzt nzst nzdt", &["Pacific/Auckland"]),
];

/// No place is further from UTC than this many hours.
const FURTHEST_OFFSET: i32 = 14;

/// A region's clocks, such as `Europe/Berlin`, or a fixed offset from UTC.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone(TimeZone);

impl Default for Zone {
    fn default() -> Self {
        Self(TimeZone::UTC)
    }
}

/// Parses `+9`, `-0530` or `utc+09:00`.
fn read_offset(typed: &str) -> Option<Offset> {
    let (sign, digits) = typed.trim_start_matches("utc").trim_start_matches("gmt").split_at_checked(1)?;
    // These formats need two digits for the hour, and would also accept seconds.
    let padding = if digits.split(':').next()?.len() == 1 { "0" } else { "" };
    let read = |format| strtime::parse(format, format!("{sign}{padding}{digits}")).ok()?.offset();
    let is_in_use = |offset: &Offset| offset.seconds().abs() <= FURTHEST_OFFSET * 3600;
    ["%:::z", "%z"].into_iter().find_map(read).filter(|_| digits.len() <= "09:00".len()).filter(is_in_use)
}

impl Zone {
    /// Reads a zone as [`Display`](fmt::Display) writes it.
    pub fn read(name: &str) -> Option<Self> {
        read_offset(&name.to_lowercase()).map(TimeZone::fixed).or_else(|| TimeZone::get(name).ok()).map(Self)
    }

    /// The zones that a name, a city, an abbreviation or an offset may mean.
    pub fn meanings(typed: &str) -> Vec<Self> {
        let typed = typed.trim().to_lowercase();
        let typed = typed.trim_end_matches(" time").replace(' ', "_");
        if let Some((_, names)) = ABBREVIATIONS.iter().find(|(short, _)| short.split(' ').any(|short| short == typed)) {
            return names.iter().filter_map(|name| Self::read(name)).collect();
        } else if let Some(zone) = Self::read(&typed).or_else(|| Self::read(&typed.replace('_', ""))) {
            return vec![zone];
        }
        let city = format!("/{typed}");
        Self::all().filter(|zone| zone.to_string().to_lowercase().ends_with(&city)).collect()
    }

    /// Every region, without the other names that some of them have.
    pub fn all() -> impl Iterator<Item = Self> {
        let zones = tz::db().available().filter_map(|name| TimeZone::get(name.as_str()).ok());
        zones.filter(|zone| zone.is_primary() && zone.location().is_some()).map(Self)
    }

    /// Whether it is a bare offset, which says nothing of when the clocks change.
    pub fn is_offset(&self) -> bool {
        self.0.iana_name().is_none()
    }

    /// The date and time on this zone's clocks.
    pub fn local(&self, at: Timestamp) -> ZonedDateTime {
        jiff::Timestamp::from_millisecond(at.0).unwrap_or_default().to_zoned_datetime(self.0.clone())
    }

    /// When this zone's clocks show `local`. `None` if a change of the clocks skips that time or repeats it.
    pub fn moment(&self, local: DateTime) -> Option<Timestamp> {
        self.0.to_ambiguous_timestamp(local).unambiguous().ok().map(|at| Timestamp(at.as_millisecond()))
    }

    /// The first time after `after` in a series that begins at `first` and repeats every so many `days`, by the local
    /// clocks. A time that a change of the clocks skips comes an hour later, and one that it repeats comes only once.
    pub fn next_in_series(&self, first: DateTime, days: i32, after: Timestamp) -> Option<Timestamp> {
        let mut times = first.series(days.days()).filter_map(|local| self.0.to_timestamp(local).ok());
        times.find(|at| at.as_millisecond() > after.0).map(|at| Timestamp(at.as_millisecond()))
    }

    /// The time `delay` after `at`. Whole days keep the local hour, even if the clocks change meanwhile.
    pub fn later(&self, at: Timestamp, delay: Duration) -> Timestamp {
        let by_days = || {
            let (days, "day") = in_units(delay) else { return None };
            self.local(at).checked_add(jiff::Span::new().try_days(i64::try_from(days).ok()?).ok()?).ok()
        };
        by_days().map_or(at + delay, |later| Timestamp(later.timestamp().as_millisecond()))
    }

    /// "2027-03-05 19:00 CET".
    pub fn format(&self, at: Timestamp) -> String {
        self.local(at).strftime(if self.is_offset() { "%F %R UTC%:z" } else { "%F %R %Z" }).to_string()
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.iana_name() {
            Some(name) => f.write_str(name),
            None => self.local(Timestamp(0)).strftime("UTC%:z").fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zone_is_found_by_its_name_its_city_an_abbreviation_or_an_offset() {
        for (typed, expected) in [
            ("europe/berlin", "Europe/Berlin"),
            ("Berlin", "Europe/Berlin"),
            ("New York time", "America/New_York"),
            ("buenos aires", "America/Argentina/Buenos_Aires"),
            ("Istanbul", "Europe/Istanbul"),
            ("EST", "America/New_York"),
            ("日本時間", "Asia/Tokyo"),
            ("UTC", "UTC"),
            ("+9", "UTC+09:00"),
            ("GMT -0330", "UTC-03:30"),
            ("IST", "Asia/Kolkata Europe/Dublin Asia/Jerusalem"),
            ("-21:00", ""),
            ("Narnia", ""),
            ("", ""),
        ] {
            let found = Zone::meanings(typed);
            assert_eq!(Vec::from_iter(found.iter().map(Zone::to_string)).join(" "), expected, "{typed}");
            assert!(found.iter().all(|zone| Zone::read(&zone.to_string()).as_ref() == Some(zone)), "{typed}");
        }
        assert!(ABBREVIATIONS.iter().flat_map(|(_, names)| *names).all(|name| Zone::read(name).is_some()));
    }
}
