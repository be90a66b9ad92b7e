//! Repairs a record that was pasted into a chat, which may add a code fence and turn line breaks into spaces.

use super::csa;
use super::kif_line::{self, Line};

/// The text without a byte-order mark, a fence or an end-of-file mark.
pub(super) fn unwrapped(text: &str) -> &str {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(|c: char| c.is_whitespace() || c.is_control());
    let text = text.strip_suffix("```").unwrap_or(text);
    let Some(fenced) = text.trim_start().strip_prefix("```") else { return text };
    let languages = ["kifu", "kif", "ki2", "csa", "jkf", "json", "text", "txt"];
    languages.iter().find_map(|language| fenced.strip_prefix(language)).unwrap_or(fenced)
}

/// Restores line breaks. `starts_line` gets the current line, a word and the word after it, and says whether a new line
/// starts at that word.
fn with_breaks(text: &str, mut starts_line: impl FnMut(&str, &str, &str) -> bool) -> String {
    let mut words = text.split_ascii_whitespace().peekable();
    let mut lines = String::new();
    let mut start = 0;
    while let Some(word) = words.next() {
        let is_start = starts_line(&lines[start..], word, words.peek().copied().unwrap_or_default());
        if !lines.is_empty() {
            lines.push(if is_start { '\n' } else { ' ' });
            start = if is_start { lines.len() } else { start };
        }
        lines.push_str(word);
    }
    lines
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn kif_lines(text: &str) -> String {
    let mut in_moves = false;
    let mut is_numbered = false;
    with_breaks(text, |line, word, next| {
        let in_comment = line.starts_with('*');
        // In KI2 a number before a move is the end of a comment or a header.
        let may_be_number = is_numbered || (!in_moves && (word == "1" || kif_line::starts_as_unmarked_move(next)));
        if may_be_number && is_number(word) && kif_line::starts_as_move(next) {
            (in_moves, is_numbered) = (true, true);
            return true;
        }
        match Line::of(word) {
            Line::Heading => {
                (in_moves, is_numbered) = (true, true);
                true
            }
            // A move that is mentioned in a comment is followed by hiragana. A real move has none except と.
            Line::Moves => {
                let is_marked = word.starts_with(|c| kif_line::mover(c).is_some());
                let is_prose = word.contains(|c| matches!(c, 'ぁ'..='ん' | '、' | '。') && c != 'と');
                let is_move = if is_marked {
                    !(is_numbered || (in_comment && is_prose)) && kif_line::starts_as_move(word)
                } else {
                    !in_moves && !in_comment && kif_line::starts_as_unmarked_move(word)
                };
                in_moves |= is_move;
                is_move
            }
            _ if word.starts_with("変化：") => true,
            Line::Header(label, _) => !in_moves && !label.is_ascii(),
            Line::Summary => !in_comment || word.contains("手で"),
            Line::Rank | Line::Edge | Line::Turn(_) | Line::Skipped => !(in_moves && in_comment),
            Line::Comment(_) | Line::Variation(_) => true,
            Line::Numbered(..) | Line::Unknown => !in_moves && word == "９" && next == "８",
        }
    })
}

pub(super) fn csa_lines(text: &str) -> String {
    let has_times = text.split([' ', ',']).any(csa::is_time);
    let mut in_moves = false;
    with_breaks(text, |line, word, next| {
        if csa::is_move(word) && word.len() >= 7 {
            // An engine's comment lists the moves that it expects. Only a move that was really played has a time after
            // it.
            let is_expected = line.starts_with("'**") && has_times && !word.contains(",T") && !csa::is_time(next);
            in_moves |= !is_expected;
            return !is_expected;
        }
        word.starts_with(['\'', '%']) || if in_moves { csa::is_time(word) } else { csa::starts_header(word) }
    })
}

pub(super) fn plain_lines(text: &str) -> String {
    const LABELS: [&str; 9] = ["Black:", "White:", "Game:", "Cube:", "Length:", "Fog:", "Start:", "Result:", "End:"];
    with_breaks(text, |line, word, next| {
        let follows_move = line.starts_with(|c: char| c.is_ascii_digit());
        let follows_setting = line.starts_with("Start:") || line.starts_with("Fog:");
        LABELS.contains(&word)
            || (is_number(word) && !is_number(next) && !LABELS.contains(&next) && (follows_move || follows_setting))
    })
}
