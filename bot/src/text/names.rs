//! Display names: cleaned up, shortened for lists, and numbered when two players share one.

use unicode_normalization::UnicodeNormalization;

use super::rich::{NOTHING_VISIBLE, clip, one_short_line};

/// The longest name in a list, chosen so that a page of names fits in one message.
const LONGEST_IN_LIST: usize = 24;

/// The name as it is shown. Two names that differ only in what cannot be seen come out the same.
pub fn tidied(name: &str) -> String {
    let line: String = one_short_line(name).nfc().collect();
    if line.is_empty() { NOTHING_VISIBLE.to_owned() } else { line.split_whitespace().collect::<Vec<_>>().join(" ") }
}

pub fn shortened(name: &str) -> String {
    clip(name, LONGEST_IN_LIST)
}

/// The suffix for the second and later players who share a name.
pub fn number_suffix(number: i64) -> String {
    format!(" ({number})")
}

/// "sam (2)". The result fits in a list, so the number is never cut off.
pub fn numbered(name: &str, number: i64) -> String {
    let suffix = number_suffix(number);
    clip(name, LONGEST_IN_LIST.saturating_sub(suffix.len())) + suffix.as_str()
}

/// Whether `shown` is `name` after [`tidied`], with or without a number.
pub fn is_form_of(shown: &str, name: &str) -> bool {
    let name = tidied(name);
    let number = shown.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')?.1.parse().ok());
    shown == name || number.is_some_and(|number| shown == numbered(&name, number))
}
