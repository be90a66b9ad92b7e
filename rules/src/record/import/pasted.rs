//! Repairs a record that was pasted into a chat, which may add a code fence and turn line breaks into spaces.

use super::kif_line::{self, Line};
use super::{csa, ending, position};
use crate::record::RecordFault;
use crate::shogi::ShogiMove;

/// The text without a byte-order mark, a fence or an end-of-file mark.
pub(super) fn unwrapped(text: &str) -> &str {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(|c: char| c.is_whitespace() || c.is_control());
    let text = text.strip_suffix("```").unwrap_or(text);
    let Some(fenced) = text.trim_start().strip_prefix("```") else { return text };
    let languages = ["kifu", "kif", "ki2", "csa", "jkf", "json", "text", "txt"];
    languages.iter().find_map(|language| fenced.strip_prefix(language)).unwrap_or(fenced)
}

/// The kind of line that a word starts.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    Comment,
    /// A line that only the head of a record has, such as a player's name. It shows that a comment above it has ended.
    Head,
    /// A move, or whose turn it is. A comment could say the same.
    Play,
    Ending,
    Other,
}

/// Restores line breaks. `start` gets the words of the current line and those that are left, and says what kind of
/// line the first of them starts, if any.
///
/// A comment ends at a line break, so without one it may run to the end of the text. That is refused if it matters.
fn with_breaks(text: &str, mut start: impl FnMut(&[&str], &[&str]) -> Option<Start>) -> Result<String, RecordFault> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let mut lines = Vec::new();
    let mut first = 0;
    let mut in_comment = false;
    let mut has_played = false;
    for at in 0..words.len() {
        match start(&words[first..at], &words[at..]) {
            None => continue,
            Some(Start::Play) if in_comment => return Err(RecordFault::EndlessComment),
            Some(Start::Play) => has_played = true,
            Some(Start::Comment) => in_comment = true,
            Some(Start::Head) if !has_played => in_comment = false,
            Some(Start::Head | Start::Other) if in_comment => continue,
            Some(Start::Head | Start::Other | Start::Ending) => {}
        }
        lines.push(words[std::mem::replace(&mut first, at)..at].join(" "));
    }
    lines.push(words[first..].join(" "));
    Ok(lines.join("\n"))
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the next word is part of a diagram's note of the move that led to it, as in `手数＝58 △同　桂 まで`.
fn is_in_last_move_note(line: &[&str], rest: &[&str]) -> bool {
    let ends_it = |word: &&str| word.ends_with("まで");
    line.first().is_some_and(|first| kif_line::is_move_count(first))
        && line.len() <= 3
        && !line.iter().any(ends_it)
        && rest.iter().take(4 - line.len()).any(ends_it)
}

pub(super) fn kif_lines(text: &str) -> Result<String, RecordFault> {
    let is_lone_mark = |word: &str| word.strip_prefix(|c| kif_line::mover(c).is_some()) == Some("");
    let mut in_moves = false;
    let mut is_numbered = false;
    with_breaks(text, |line, rest| {
        let word = rest[0];
        let next = rest.get(1).copied().unwrap_or_default();
        // In KI2 a number before a move is the end of a header.
        let may_be_number = is_numbered || (!in_moves && (word == "1" || kif_line::starts_as_unmarked_move(next)));
        if is_in_last_move_note(line, rest) {
            return None;
        } else if may_be_number && is_number(word) && kif_line::starts_as_move(next) {
            (in_moves, is_numbered) = (true, true);
            return Some(if ending::leading_word(next).is_some() { Start::Ending } else { Start::Play });
        } else if word.starts_with(kif_line::COMMENT_MARKS) {
            return Some(Start::Comment);
        }
        match Line::of(word) {
            Line::Heading => {
                (in_moves, is_numbered) = (true, true);
                Some(Start::Head)
            }
            Line::Moves if is_numbered || line.last().is_some_and(|last| is_lone_mark(last)) => None,
            Line::Moves => {
                let unmarked = word.trim_start_matches(|c| kif_line::mover(c).is_some());
                let is_move = is_lone_mark(word) || kif_line::starts_as_unmarked_move(unmarked);
                in_moves |= is_move;
                is_move.then_some(Start::Play)
            }
            Line::Turn(_) => Some(Start::Play),
            Line::Summary => Some(if word.contains("手で") { Start::Ending } else { Start::Other }),
            found if found.is_head() => Some(Start::Head),
            _ if word.starts_with("変化：") || word.starts_with("---") => Some(Start::Other),
            Line::Header(label, _) if label.is_ascii() => None,
            Line::Numbered(..) | Line::Unknown => (!in_moves && word == "９" && next == "８").then_some(Start::Other),
            _ => Some(Start::Other),
        }
    })
}

pub(super) fn csa_lines(text: &str) -> Result<String, RecordFault> {
    let mut in_moves = false;
    with_breaks(text, |_, rest| match rest[0] {
        word if csa::is_move(word) && word.len() >= 7 => {
            in_moves = true;
            Some(Start::Play)
        }
        "+" | "-" => (!in_moves).then_some(Start::Play),
        word if word.starts_with(['\'', '#']) => Some(Start::Comment),
        word if word.starts_with('%') => Some(Start::Ending),
        word if word == "/" || csa::is_time(word) || csa::is_information(word) => Some(Start::Other),
        word => csa::starts_header(word).then_some(Start::Head),
    })
}

pub(super) fn position_lines(text: &str) -> Result<String, RecordFault> {
    with_breaks(text, |line, rest| match rest[0] {
        word if word.starts_with('#') => Some(Start::Comment),
        word if ShogiMove::from_usi(word.trim_end_matches(',')).is_some() => Some(Start::Play),
        word => (position::identifies_format(word) && !line.is_empty()).then_some(Start::Head),
    })
}

pub(super) fn plain_lines(text: &str) -> Result<String, RecordFault> {
    const LABELS: [&str; 9] = ["Black:", "White:", "Game:", "Cube:", "Length:", "Fog:", "Start:", "Result:", "End:"];
    with_breaks(text, |line, rest| {
        let first = line.first().copied().unwrap_or_default();
        let next = rest.get(1).copied().unwrap_or_default();
        let may_have_move = first.starts_with(|c: char| c.is_ascii_digit()) || ["Start:", "Fog:"].contains(&first);
        let is_move = may_have_move && is_number(rest[0]) && !is_number(next) && !LABELS.contains(&next);
        (is_move || LABELS.contains(&rest[0])).then_some(Start::Other)
    })
}
