//! A moment as people type it: `2h`, `19:00`, `fri 19:00 +09:00`, `2027-01-08 19:00`, or Discord's `<t:…>`.

use time::format_description::parse_borrowed;
use time::{Date, Time, UtcDateTime, UtcOffset, Weekday};

use super::time_limit::read_duration;
use super::{DAY, Timestamp};

/// Reads `text` in the first of these formats that fits.
macro_rules! read_as {
    ($type:ty, $text:expr, $formats:expr) => {
        $formats.into_iter().find_map(|format| <$type>::parse($text, &parse_borrowed::<2>(format).ok()?).ok())
    };
}

pub fn read_time_of_day(word: &str) -> Option<Time> {
    let formats = [
        "[hour padding:none]:[minute]",
        "[hour padding:none]:[minute]:[second]",
        "[hour repr:12 padding:none]:[minute][period case_sensitive:false]",
        "[hour repr:12 padding:none][period case_sensitive:false]",
    ];
    read_as!(Time, word, formats)
}

fn read_date(word: &str) -> Option<Date> {
    read_as!(Date, &word.replace('/', "-"), ["[year]-[month padding:none]-[day padding:none]"])
}

fn read_offset(word: &str) -> Option<UtcOffset> {
    let formats =
        ["[offset_hour sign:mandatory padding:none]:[offset_minute]", "[offset_hour sign:mandatory padding:none]"];
    match word.trim_start_matches("utc").trim_start_matches("gmt") {
        "" | "z" => Some(UtcOffset::UTC),
        "jst" => UtcOffset::from_hms(9, 0, 0).ok(),
        offset => read_as!(UtcOffset, offset, formats),
    }
}

fn read_weekday(word: &str) -> Option<Weekday> {
    let mut days = (0..7).map(|later| Weekday::Monday.nth_next(later));
    days.find(|day| word.len() >= 3 && day.to_string().to_lowercase().starts_with(word))
}

/// Without a date it is the next such moment after `now`, and without an offset it is in UTC.
pub fn read_moment(typed: &str, now: Timestamp) -> Option<Timestamp> {
    let typed = typed.trim().to_lowercase();
    if let Some(stamp) = typed.strip_prefix("<t:") {
        return Some(Timestamp(stamp.split([':', '>']).next()?.parse::<i64>().ok()?.checked_mul(1000)?));
    } else if let Some(wait) = read_duration(typed.trim_start_matches("in ")) {
        return Some(now + wait);
    }
    // In `2027-01-08t19:00z` and `19:00+09:00`, the parts have no spaces between them.
    let mut spaced = String::new();
    for (before, character) in std::iter::once(' ').chain(typed.chars()).zip(typed.chars()) {
        match character {
            't' if before.is_ascii_digit() => spaced.push(' '),
            '+' | '-' | 'z' if before.is_ascii_digit() && spaced.contains(':') => spaced.extend([' ', character]),
            _ => spaced.push(character),
        }
    }
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let at = words.iter().position(|word| read_time_of_day(word).is_some())?;
    let (time, offset) = (read_time_of_day(words[at])?, read_offset(&words[at + 1..].concat())?);
    let on = |date: Date| Timestamp(date.with_time(time).assume_offset(offset).unix_timestamp() * 1000);
    let today = UtcDateTime::from_unix_timestamp(now.0 / 1000).ok()?.to_offset(offset).date();
    let mut days = std::iter::successors(Some(today), |day| day.next_day()).take(8);
    match words[..at] {
        [] => days.map(on).find(|moment| *moment > now),
        ["today"] => Some(on(today)),
        ["tomorrow"] => Some(on(today) + DAY),
        [day] => match read_weekday(day) {
            Some(weekday) => days.find(|day| day.weekday() == weekday && on(*day) > now).map(on),
            None => read_date(day).map(on),
        },
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::HOUR;

    /// Friday, 1 January 2027, at noon.
    const NOW: Timestamp = Timestamp(1_798_804_800_000);

    #[test]
    fn moments_are_read_as_people_type_them() {
        for (typed, hours_from_now) in [
            ("2h", 2),
            ("in 3 days", 72),
            ("19:00", 7),
            ("7pm", 7),
            ("9:00", 21),
            ("12:00 UTC", 24),
            ("tomorrow 13:00", 25),
            ("Fri 13:00", 1),
            ("friday 11:00", 167),
            ("sat 19:00 +09:00", 22),
            ("sat 19:00 JST", 22),
            ("19:00 UTC-5", 12),
            ("19:00-05:00", 12),
            ("2027-01-02 12:00", 24),
            ("2027/1/2 12:00", 24),
            ("2027-01-02T12:00:00Z", 24),
            ("<t:1798808400:F>", 1),
        ] {
            assert_eq!(read_moment(typed, NOW), Some(NOW + hours_from_now * HOUR), "{typed}");
        }
        for typed in
            ["", "soon", "19", "25:00", "2027-02-30 12:00", "1/2 12:00", "19:00 EST", "<t:9223372036854775807>"]
        {
            assert_eq!(read_moment(typed, NOW), None, "{typed}");
        }
    }
}
