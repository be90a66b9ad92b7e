//! Splits a record into lines, and removes the markup that editors and chats add.

use super::{RecordError, RecordFault};
use crate::input::{compact_lowercase, normalize};

/// A line that is not blank, without its markup.
pub(super) struct Line {
    pub(super) number: usize,
    pub(super) text: String,
}

impl Line {
    /// The text after `label:`, if the line starts with that label.
    pub(super) fn value_of(&self, label: &str) -> Option<&str> {
        let (written, value) = self.text.split_once(':')?;
        compact_lowercase(written).eq_ignore_ascii_case(label).then(|| value.trim())
    }

    /// The version of the format, if this is a record's first line.
    pub(super) fn version(&self) -> Option<u32> {
        compact_lowercase(&self.text).rsplit_once("saishorecord")?.1.parse().ok()
    }

    pub(super) fn error(&self, fault: impl Into<RecordFault>) -> RecordError {
        RecordError { line: self.number, fault: fault.into() }
    }
}

/// The raw lines, numbered from 1. Any kind of line ending is accepted.
pub(super) fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.split("\r\n").flat_map(|part| part.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'])))
}

/// The lines with their markup removed, leaving out those that are then empty.
pub(super) fn split(text: &str) -> Vec<Line> {
    numbered(text)
        .map(|(number, line)| Line { number, text: clean(line) })
        .filter(|line| !line.text.is_empty())
        .collect()
}

/// Removes markup from a line. That includes the asterisk of a drop: Markdown both adds and removes asterisks, so they
/// cannot be relied on.
fn clean(line: &str) -> String {
    let mut line = normalize(&without_colours(line));
    line.retain(|c| c.is_whitespace() || !(c.is_control() || is_markup(c)));
    line.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '>' | '-' | '•')).trim_end().to_owned()
}

/// Drops a terminal's colour codes, such as `ESC[1;31m`.
fn without_colours(line: &str) -> String {
    let mut parts = line.split("\u{1b}[");
    let first = parts.next();
    let rest = parts.map(|part| {
        part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix(['m', 'K']).unwrap_or(part)
    });
    first.into_iter().chain(rest).collect()
}

fn is_markup(c: char) -> bool {
    let is_quote_mark = matches!(c, '"' | '\'' | '‘'..='‟' | '«' | '»' | '「'..='』');
    let is_invisible = matches!(c, '\u{ad}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    is_quote_mark || is_invisible || matches!(c, '*' | '\\' | '`' | '~' | '_')
}
