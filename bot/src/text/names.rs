//! The forms of a player's name: tidied, shortened for a list, and numbered to tell it from a namesake's.

use unicode_normalization::UnicodeNormalization;

use super::rich::{NOTHING_VISIBLE, clip, one_short_line};

/// In a list, so that a page of them fits one message.
const LONGEST_IN_LIST: usize = 24;

/// The name as it is shown. Two names that differ only in what cannot be seen come out the same.
pub fn tidied(name: &str) -> String {
    let line: String = one_short_line(name).nfc().collect();
    if line.is_empty() { NOTHING_VISIBLE.to_owned() } else { line.split_whitespace().collect::<Vec<_>>().join(" ") }
}

pub fn shortened(name: &str) -> String {
    clip(name, LONGEST_IN_LIST)
}

/// What follows the name of the second, third or later player who has it.
pub fn number_suffix(number: i64) -> String {
    format!(" ({number})")
}

/// "sam (2)". It is short enough for a list, so that its number is never cut off.
pub fn numbered(name: &str, number: i64) -> String {
    let suffix = number_suffix(number);
    clip(name, LONGEST_IN_LIST.saturating_sub(suffix.len())) + suffix.as_str()
}

/// Whether `shown` is the network's `name` for somebody, tidied and perhaps numbered.
pub fn is_form_of(shown: &str, name: &str) -> bool {
    let name = tidied(name);
    let number = shown.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')?.1.parse().ok());
    shown == name || number.is_some_and(|number| shown == numbered(&name, number))
}
