//! Parses a time as people type it: `2h`, `19:00`, `fri 19:00 +09:00`, `2027-01-08 19:00`, or Discord's `<t:…>`.

use jiff::ToSpan;
use jiff::civil::{Date, Time};
use jiff::fmt::strtime;
use jiff::tz::Offset;

use super::time_limit::read_duration;
use super::{DAY, Timestamp};

/// Parses `19:00`, `19:00:30`, `7:30pm` or `7pm`, in lower case.
pub fn read_time_of_day(word: &str) -> Option<Time> {
    ["%H:%M", "%H:%M:%S", "%I:%M%P", "%I%P"].into_iter().find_map(|format| {
        // `strptime` also accepts `19:5` and `19:00:60`, so check that the time prints back as it was typed.
        Time::strptime(format, word).ok().filter(|time| time.strftime(format).to_string().ends_with(word))
    })
}

/// Parses `2027-01-08` or `2027/1/8`. The year needs four digits, since `8/1/27` is ambiguous.
fn read_date(word: &str) -> Option<Date> {
    let word = word.replace('/', "-");
    Date::strptime("%F", &word).ok().filter(|_| word.trim_start_matches(['+', '-']).find('-') == Some(4))
}

/// Parses an offset from UTC, such as `+9`, `utc-05:30` or `jst`.
fn read_offset(word: &str) -> Option<Offset> {
    let (sign, digits) = match word.trim_start_matches("utc").trim_start_matches("gmt") {
        "" | "z" => return Some(Offset::UTC),
        "jst" => return Some(Offset::constant(9)),
        offset => offset.split_at_checked(1)?,
    };
    // `%:::z` needs two digits for the hour, and would also accept seconds.
    let padding = if digits.split(':').next()?.len() == 1 { "0" } else { "" };
    strtime::parse("%:::z", format!("{sign}{padding}{digits}")).ok()?.offset().filter(|_| digits.len() <= "09:00".len())
}

/// Whether `word` names the date's weekday, by at least its first three letters.
fn is_weekday_of(date: Date, word: &str) -> bool {
    word.len() >= 3 && date.strftime("%A").to_string().to_lowercase().starts_with(word)
}

/// A time with no date means its next occurrence after `now`. A time with no offset is in UTC.
pub fn read_moment(typed: &str, now: Timestamp) -> Option<Timestamp> {
    let typed = typed.trim().to_lowercase();
    if let Some(stamp) = typed.strip_prefix("<t:") {
        return Some(Timestamp(stamp.split([':', '>']).next()?.parse::<i64>().ok()?.checked_mul(1000)?));
    } else if let Some(wait) = read_duration(typed.trim_start_matches("in ")) {
        return Some(now + wait);
    }
    // Put spaces between the parts of `2027-01-08t19:00z` and `19:00+09:00`.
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
    let time = read_time_of_day(words[at])?;
    let offset = read_offset(&words[at + 1..].concat())?;
    let on = |date: Date| Timestamp(Timestamp::from_utc(date.to_datetime(time)).0 - i64::from(offset.seconds()) * 1000);
    let today = now.to_utc().checked_add(offset.duration_since(Offset::UTC)).ok()?.date();
    let mut days = today.series(1.day()).take(8);
    match words[..at] {
        [] => days.map(on).find(|moment| *moment > now),
        ["today"] => Some(on(today)),
        ["tomorrow"] => Some(on(today) + DAY),
        [day] => days.find(|&date| is_weekday_of(date, day) && on(date) > now).or_else(|| read_date(day)).map(on),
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
        let unreadable = ["", "soon", "19", "19:5", "1/2 12:00", "8/1/27 12:00", "19:00 EST", "19:00 é"];
        let out_of_range = ["25:00", "19:00:60", "2027-02-30 12:00", "10000-01-01 12:00", "<t:9223372036854775807>"];
        for typed in unreadable.into_iter().chain(out_of_range) {
            assert_eq!(read_moment(typed, NOW), None, "{typed}");
        }
    }
}
