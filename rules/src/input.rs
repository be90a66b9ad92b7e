//! Normalises typed text, so that different ways of typing the same thing compare equal.

use unicode_normalization::UnicodeNormalization;

/// Folds full-width forms and every kind of dash to ASCII, and drops invisible characters.
pub(crate) fn normalize(text: &str) -> String {
    text.nfkc()
        .filter(|c| !matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}'))
        .map(|c| match c {
            '\u{2010}'..='\u{2015}' | '\u{2212}' | 'ー' => '-',
            other => other,
        })
        .collect()
}

/// [`normalize`], and then lower case with no spaces or separators.
pub(crate) fn compact_lowercase(text: &str) -> String {
    let mut compact = normalize(text).to_lowercase();
    compact.retain(|c| !c.is_whitespace() && !matches!(c, '-' | '_' | ','));
    compact
}

/// The start of a text, short enough to quote in an error.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(60).collect()
}
