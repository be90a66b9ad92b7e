//! Classifies the lines of KIF and KI2. The two formats differ only in how they list moves.

use super::diagram::NUMERALS;
use super::ending;
use crate::Side;
use crate::input::{compact_lowercase, normalize};

/// What a comment, a remark about the file and a bookmark begin with.
pub(super) const COMMENT_MARKS: [char; 4] = ['*', '＊', '#', '&'];

#[derive(Clone, Copy)]
pub(super) enum Line<'a> {
    /// A blank line, a remark about the file, a bookmark, or a diagram's row of file numbers.
    Skipped,
    Comment(&'a str),
    Header(&'a str, &'a str),
    Edge,
    Rank,
    Turn(Side),
    /// The heading over KIF's moves.
    Heading,
    /// A numbered move or ending of KIF: its number, and the rest of the line.
    Numbered(usize, &'a str),
    /// A line of KI2 moves, which have no numbers.
    Moves,
    Summary,
    Variation(usize),
    Unknown,
}

impl<'a> Line<'a> {
    /// Classifies a line, which must already be trimmed.
    pub(super) fn of(text: &'a str) -> Self {
        let Some(first) = text.chars().next() else { return Self::Skipped };
        match first {
            '*' | '＊' => Self::Comment(&text[first.len_utf8()..]),
            '#' | '&' => Self::Skipped,
            '|' | '｜' => Self::Rank,
            '9' | '９' if compact_lowercase(text) == "987654321" => Self::Skipped,
            _ if mover(first).is_some() => Self::Moves,
            _ if text.starts_with("+--") => Self::Edge,
            _ if text.starts_with("まで") => Self::Summary,
            _ if is_move_count(text) || text.starts_with("盤面反転") || text.starts_with("盤面回転") => {
                Self::Skipped
            }
            _ if text.starts_with("手数") && text.contains("指手") => Self::Heading,
            _ => Self::numbered(text).or_else(|| Self::labelled(text)).unwrap_or(match text {
                "先手番" | "下手番" => Self::Turn(Side::Black),
                "後手番" | "上手番" => Self::Turn(Side::White),
                // Match the whole line, since a title may start with an ending keyword: 詰将棋, 投了図.
                _ if starts_as_unmarked_move(text) || ending::leading_word(text) == Some(without_time(text)) => {
                    Self::Moves
                }
                _ => Self::Unknown,
            }),
        }
    }

    /// Whether it is a line that only the head of a record has: a player's name, or part of the start position.
    pub(super) fn is_head(self) -> bool {
        match self {
            Self::Header(label, _) => label.starts_with("手合") || side(label).is_some() || hand_owner(label).is_some(),
            Self::Edge | Self::Rank | Self::Heading => true,
            _ => false,
        }
    }

    fn numbered(text: &'a str) -> Option<Self> {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = text[..text.len() - rest.len()].parse::<u32>().ok()?;
        let written = rest.trim_start_matches('.').trim_start();
        // A title may also start with a number, but is unlikely to start with a lone 1.
        let is_move = starts_as_move(written) || (number == 1 && rest.starts_with(char::is_whitespace));
        is_move.then_some(Self::Numbered(number as usize, written))
    }

    fn labelled(text: &'a str) -> Option<Self> {
        // A hand needs no colon.
        let hand = || {
            Some(text.split_once(char::is_whitespace).unwrap_or((text, "")))
                .filter(|(label, _)| label.ends_with("の持駒"))
        };
        let (label, value) = text.split_once(['：', ':']).or_else(hand)?;
        Some(match label.trim() {
            "変化" => {
                compact_lowercase(value).trim_end_matches(['手', '目']).parse().map_or(Self::Unknown, Self::Variation)
            }
            // This colon belongs to a move's time, and not to a header.
            label if label.contains('(') && !text.contains('：') => return None,
            label => Self::Header(label, value.trim()),
        })
    }
}

/// Whether a line is distinctive enough to identify the text as KIF or KI2.
pub(super) fn identifies_format(text: &str) -> bool {
    match Line::of(text) {
        Line::Header(label, _) => !label.is_ascii(),
        Line::Numbered(_, written) => starts_as_move(written),
        Line::Skipped | Line::Comment(_) | Line::Unknown => false,
        _ => true,
    }
}

/// Whether a line says how many moves led to a diagram.
pub(super) fn is_move_count(text: &str) -> bool {
    text.starts_with("手数＝") || text.starts_with("手数=")
}

/// The side that a title such as 先手 stands for.
pub(super) fn side(title: &str) -> Option<Side> {
    match title {
        "先手" | "下手" | "攻方" | "詰方" => Some(Side::Black),
        "後手" | "上手" | "玉方" | "受方" => Some(Side::White),
        _ => None,
    }
}

/// The title, which may be empty, in a header's label such as 先手の持駒. `None` if it is not the label of a hand.
pub(super) fn hand_owner(label: &str) -> Option<&str> {
    Some(label.strip_suffix("持駒").or_else(|| label.strip_suffix("持ち駒"))?.trim_end_matches('の'))
}

/// The side that a mark such as ▲ or △ stands for.
pub(super) fn mover(mark: char) -> Option<Side> {
    match mark {
        '▲' | '▼' | '☗' => Some(Side::Black),
        '△' | '▽' | '☖' => Some(Side::White),
        _ => None,
    }
}

/// Whether the text starts with a move or an ending, with or without a side mark.
pub(super) fn starts_as_move(text: &str) -> bool {
    let text = text.strip_prefix(|c| mover(c).is_some()).unwrap_or(text);
    starts_as_unmarked_move(text) || ending::leading_word(text).is_some()
}

/// Whether the text starts with a move that has no side mark.
pub(super) fn starts_as_unmarked_move(text: &str) -> bool {
    let is_digit = |c| matches!(c, '1'..='9' | '１'..='９');
    let is_piece = |c| "歩香桂銀金角飛玉王と成杏圭全馬龍竜同".contains(c);
    let mut chars = text.chars();
    match (chars.next(), chars.next(), chars.next()) {
        (Some('同' | '仝'), next, _) => next.is_none_or(|c| c.is_whitespace() || c == 'じ' || is_piece(c)),
        (Some(file), Some(rank), Some(piece)) if is_digit(file) => {
            (NUMERALS.contains(&rank) || is_digit(rank)) && is_piece(piece)
        }
        _ => text.starts_with("パス"),
    }
}

/// Whether the text contains a move with a side mark.
pub(super) fn holds_move(text: &str) -> bool {
    text.split(|c| mover(c).is_some()).skip(1).any(starts_as_unmarked_move)
}

/// Whether a line that cannot be read may be what is left of a move.
pub(super) fn may_be_damaged_move(text: &str) -> bool {
    text.starts_with(char::is_numeric)
        || text.char_indices().any(|(at, c)| mover(c).is_some() || starts_as_unmarked_move(&text[at..]))
}

/// The moves on a line, without their times.
pub(super) fn moves_on(text: &str) -> Vec<&str> {
    let parts = match Line::of(text) {
        Line::Numbered(_, written) => vec![written],
        Line::Moves => split_moves(text),
        _ => Vec::new(),
    };
    let is_move = |part: &&str| {
        !part.starts_with("まで") && ending::leading_word(part.trim_start_matches(|c| mover(c).is_some())).is_none()
    };
    parts.into_iter().filter(is_move).map(without_time).collect()
}

/// Splits a line of KI2 into moves: before each side mark, and at a space before an unmarked move, an ending or the
/// closing line.
pub fn split_moves(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (place, c) in text.char_indices().skip(1) {
        let (so_far, rest) = (&text[start..place], &text[place..]);
        let is_unmarked_start = so_far.ends_with(char::is_whitespace)
            && (starts_as_move(rest) || rest.starts_with("まで"))
            && starts_as_move(so_far);
        if mover(c).is_some() || is_unmarked_start {
            parts.push(so_far);
            start = place;
        }
        if text[start..].starts_with("まで") {
            break;
        }
    }
    parts.push(&text[start..]);
    parts
}

/// A move of KIF without its times, or the `+` that announces a variation.
pub(super) fn without_time(mut text: &str) -> &str {
    let is_time = |time: &str| {
        let time = normalize(time);
        let inside = time.strip_suffix(')').unwrap_or_default();
        inside.contains(':') && inside.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ":/.-".contains(c))
    };
    loop {
        text = text.trim_end_matches(|c: char| c == '+' || c.is_whitespace());
        match text.rsplit_once(['(', '（']) {
            Some((written, time)) if is_time(time) => text = written,
            _ => return text,
        }
    }
}
