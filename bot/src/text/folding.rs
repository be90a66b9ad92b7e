//! Unicode normalisation of user input.

use unicode_normalization::UnicodeNormalization;

/// Converts full-width characters to plain ones (NFKC), and removes the invisible marks that editors leave.
pub fn fold(text: &str) -> String {
    // Remove the marks first: one between a letter and its accent would stop them from composing.
    let is_visible = |c: &char| !matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}');
    text.chars().filter(is_visible).nfkc().collect()
}
