//! A strip under a board that says which game it is, whose turn, and what to type, for a chat that shows a picture alone.

use std::collections::BTreeSet;

use saisho_rules::Game;

use crate::View;
use crate::names::Names;
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{self, INK, IVORY, RED};
use crate::raster::shaping::Line;
use crate::raster::text::TextStyle;
use crate::words::Message;

const LINE: i32 = 48;
const MARGIN: i32 = 24;
const HEADING: TextStyle = TextStyle::new(40, RED);
const BODY: TextStyle = TextStyle::new(36, INK);
/// Some chats draw a timestamp over a picture's lower right corner, so the last line leaves this share of it free.
const FREE_CORNER_PERCENT: i32 = 24;

/// Breaks a paragraph into lines, between words or, in Japanese, between letters.
fn wrap(paragraph: &str, width: i32) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut start = 0;
    // Unicode allows no break before the prefix of a command such as "!roll", but does allow one after it.
    let mut ends: BTreeSet<usize> = paragraph.match_indices(' ').map(|(at, _)| at + 1).collect();
    ends.extend(unicode_linebreak::linebreaks(paragraph).map(|(end, _)| end));
    for end in ends {
        let splits_command = paragraph[..end].ends_with(|letter: char| letter.is_ascii_punctuation())
            && paragraph[end..].starts_with(|letter: char| letter.is_ascii_alphanumeric());
        if splits_command {
            continue;
        }
        let word = paragraph[std::mem::replace(&mut start, end)..end].replace('\u{a0}', " ");
        if !line.is_empty() && BODY.width(format!("{line}{word}").trim_end()) > width {
            lines.push(std::mem::take(&mut line));
        }
        line.push_str(&word);
    }
    lines.push(line);
    let tidied = lines.into_iter().map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    tidied.filter(|line| !line.is_empty()).collect()
}

/// Adds the strip under `board`. The board is returned unchanged if the view has nothing to put there.
pub(crate) fn add(board: Canvas, game: &Game, view: &View) -> Canvas {
    let Area { width, height, .. } = board.area();
    let prompt = view.prompt.as_deref().filter(|_| game.outcome().is_none());
    let whose_turn = prompt
        .filter(|_| view.caption.is_none())
        .map(|_| Message::ToMove.with(view.language, &[("side", Names::new(view).of(game.turn()))]).to_string());
    let heading = Vec::from_iter(view.title.clone().into_iter().chain(whose_turn)).join(" · ");
    let mut caption = view.caption.clone().unwrap_or_default();
    caption.retain(|letter| letter.is_whitespace() || Line::of(&letter.to_string()).is_whole);
    let full_width = width - 2 * MARGIN;
    let last_width = full_width - width * FREE_CORNER_PERCENT / 100;

    let mut lines = Vec::from_iter((!heading.is_empty()).then_some((HEADING, heading)));
    let prompt = wrap(prompt.unwrap_or_default(), last_width);
    let caption_width = if prompt.is_empty() { last_width } else { full_width };
    lines.extend(caption.lines().flat_map(|paragraph| wrap(paragraph, caption_width)).map(|line| (BODY, line)));
    let prompt_style = if caption.is_empty() { BODY } else { TextStyle::new(36, RED) };
    lines.extend(prompt.into_iter().map(|line| (prompt_style, line)));
    if lines.is_empty() {
        return board;
    }

    let strip = Area::new(0, height, width, lines.len() as i32 * LINE + MARGIN);
    let mut canvas = Canvas::new(width, strip.bottom());
    let ivory = palette::nearest(IVORY);
    canvas.copy_from(&board, board.area());
    canvas.repaint(strip, |_, _| ivory);
    for (row, (style, line)) in lines.iter().enumerate() {
        let room = if row + 1 == lines.len() { last_width } else { full_width };
        style.fit_at(&mut canvas, line, room, (MARGIN, height + MARGIN / 2 + LINE * row as i32 + LINE / 2));
    }
    canvas
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_never_split_between_lines() {
        let text = "Type !roll\u{a0}left, !roll\u{a0}front or !rotate";
        for width in (300..900).step_by(10) {
            let lines = wrap(text, width);
            for command in ["!roll left", "!roll front", "!rotate"] {
                assert!(lines.iter().any(|line| line.contains(command)), "{lines:?}");
            }
            assert!(lines.iter().all(|line| BODY.width(line) <= width), "{lines:?}");
        }
    }
}
