//! Small phrases that many messages share.

use std::time::Duration;

use super::{Locale, Text, say};
use crate::domain::{Season, ShownRating, TimeLimit, Timestamp, Zone, in_units};

/// "a, b or c".
pub fn either(locale: Locale, options: impl IntoIterator<Item = Text>) -> Text {
    let mut options: Vec<Text> = options.into_iter().collect();
    match options.pop() {
        Some(last) if !options.is_empty() => say!(locale, "either", rest = Text::join(options, ", "), last = last),
        only => only.unwrap_or_default(),
    }
}

pub fn duration(locale: Locale, duration: Duration) -> Text {
    let (count, unit) = in_units(duration);
    say!(locale, "duration", count = count, unit = unit)
}

/// "3 days" or "40 minutes", rounded down to the largest unit of which there are two.
pub fn time_left(locale: Locale, left: Duration) -> Text {
    // Without this slack, the 3 days of a new turn would read as 2 a moment later.
    let seconds = left.as_secs() + (left.as_secs() / 50).min(60) + 1;
    let unit = [86_400, 3600, 60].into_iter().find(|unit| seconds >= 2 * unit).unwrap_or(1);
    duration(locale, Duration::from_secs(seconds / unit * unit))
}

pub fn time_limit(locale: Locale, limit: TimeLimit) -> Text {
    let [bank, increment, each_move] =
        [limit.bank, limit.increment, limit.each_move].map(|time| duration(locale, time));
    match (limit.has_bank(), limit.each_move.is_zero()) {
        (false, true) => say!(locale, "time-unlimited"),
        (false, false) => say!(locale, "time-a-move", time = each_move),
        (true, true) => {
            say!(locale, "time-bank", bank = bank, increment = increment, gains = !limit.increment.is_zero())
        }
        (true, false) => say!(locale, "time-byoyomi", bank = bank, byoyomi = each_move),
    }
}

/// What a clock shows: "9:41", "3h 20m" or "2d 5h".
pub fn clock(locale: Locale, left: Duration) -> Text {
    let (minutes, seconds) = (left.as_secs() / 60, left.as_secs() % 60);
    match minutes / 60 {
        0 => Text::words(format!("{minutes}:{seconds:02}")),
        hours => say!(locale, "clock", days = hours / 24, hours = hours % 24, minutes = minutes % 60),
    }
}

pub fn rating(locale: Locale, rating: ShownRating) -> Text {
    say!(locale, "rating", rating = rating.value, provisional = rating.is_provisional)
}

/// "November 2026".
pub fn season(locale: Locale, season: Season) -> Text {
    say!(locale, "season", month = season.month(), year = season.year().to_string())
}

/// "31 December", for a day that is counted from 1970.
pub fn date(locale: Locale, day: i64) -> Text {
    let date = Timestamp::start_of(day).to_utc();
    say!(locale, "date", month = date.month().unsigned_abs(), day = date.day().unsigned_abs())
}

/// "Friday 19:00", on a zone's clocks.
pub fn weekday_and_time(locale: Locale, at: Timestamp, zone: &Zone) -> Text {
    let local = zone.local(at);
    let weekday = local.weekday().to_monday_one_offset().unsigned_abs();
    say!(locale, "weekday-and-time", weekday = weekday, time = local.strftime("%R").to_string())
}

/// Asks which of these zones a name means.
pub fn which_zone(locale: Locale, zones: &[Zone]) -> Text {
    say!(locale, "which-zone", zones = either(locale, zones.iter().map(|zone| Text::words(zone.to_string()))))
}
