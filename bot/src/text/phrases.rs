//! Small phrases that many messages share.

use std::time::Duration;

use super::{Text, Words, say};
use crate::domain::{Rating, Season, TimeLimit, in_units};

/// "a, b or c".
pub fn either(words: Words, options: impl IntoIterator<Item = Text>) -> Text {
    let mut options: Vec<Text> = options.into_iter().collect();
    match options.pop() {
        Some(last) if !options.is_empty() => say!(words, "either", rest = Text::join(options, ", "), last = last),
        only => only.unwrap_or_default(),
    }
}

pub fn duration(words: Words, duration: Duration) -> Text {
    let (count, unit) = in_units(duration);
    say!(words, "duration", count = count, unit = unit)
}

pub fn time_limit(words: Words, limit: TimeLimit) -> Text {
    let [bank, increment, each_move] = [limit.bank, limit.increment, limit.each_move].map(|time| duration(words, time));
    match (limit.has_bank(), limit.each_move.is_zero()) {
        (false, true) => say!(words, "time-unlimited"),
        (false, false) => say!(words, "time-a-move", time = each_move),
        (true, true) => {
            say!(words, "time-bank", bank = bank, increment = increment, gains = !limit.increment.is_zero())
        }
        (true, false) => say!(words, "time-byoyomi", bank = bank, byoyomi = each_move),
    }
}

/// What a clock shows: "9:41", "3h 20m" or "2d 5h".
pub fn clock(words: Words, left: Duration) -> Text {
    let (minutes, seconds) = (left.as_secs() / 60, left.as_secs() % 60);
    match minutes / 60 {
        0 => Text::words(format!("{minutes}:{seconds:02}")),
        hours => say!(words, "clock", days = hours / 24, hours = hours % 24, minutes = minutes % 60),
    }
}

pub fn rating(words: Words, rating: &Rating) -> Text {
    say!(words, "rating", rating = rating.value(), provisional = rating.is_provisional())
}

/// "November 2026".
pub fn season(words: Words, season: Season) -> Text {
    say!(words, "season", month = season.month(), year = season.year().to_string())
}
