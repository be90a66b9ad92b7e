//! Every sentence that a player reads. The words are in `locales/`; this module picks and fills them.

mod catalog;
pub mod commands;
pub mod games;
mod rich;
#[cfg(test)]
mod tests;

pub use catalog::Words;
pub use rich::{Span, Text, clip};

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
