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
    limit.0.map_or_else(
        || say!(words, "time-unlimited"),
        |limit| say!(words, "time-a-move", time = duration(words, limit)),
    )
}

pub fn rating(words: Words, rating: &Rating) -> Text {
    say!(words, "rating", rating = rating.value(), provisional = rating.is_provisional())
}

/// "November 2026".
pub fn season(words: Words, season: Season) -> Text {
    say!(words, "season", month = season.month(), year = season.year().to_string())
}
