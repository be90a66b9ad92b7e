//! Tidies what people type.

use unicode_normalization::UnicodeNormalization;

/// Turns full-width forms into plain ones, and drops the invisible marks that editors leave.
pub fn fold(text: &str) -> String {
    // The marks go first, since one of them would keep a letter and its accent apart.
    let is_visible = |c: &char| !matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}');
    text.chars().filter(is_visible).nfkc().collect()
}
