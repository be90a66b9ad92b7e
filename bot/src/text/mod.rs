//! Every sentence that a player reads. The words are in `locales/`; this module picks and fills them.

mod catalog;
pub mod coach;
pub mod commands;
pub mod games;
mod language;
mod rich;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use catalog::Words;
pub use language::Language;
pub use rich::{Span, Text, clip};

use crate::rating::Rating;
use crate::timing::{TimeLimit, in_units};

/// `say!(words, "key", name = value, …)` formats a Fluent message.
macro_rules! say {
    ($words:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.say($key, vec![$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use say;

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
