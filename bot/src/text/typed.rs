//! Sanitises user input, so that it is safe to show inside the bot's messages.

use icu_properties::props::{BidiClass, DefaultIgnorableCodePoint, Emoji};
use icu_properties::{CodePointMapData, CodePointSetData};

const BLANK_BRAILLE: char = '\u{2800}';
const EMOJI_STYLE: char = '\u{fe0f}';
const KEYCAP: char = '\u{20e3}';

fn is_invisible(c: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c) || matches!(c, '\u{fff9}'..='\u{fffb}')
}

/// Whether an invisible character changes how its neighbours look, as in an emoji or a Persian word.
fn shapes_its_neighbours(before: char, invisible: char, after: Option<char>) -> bool {
    let is_emoji = |c: char| !c.is_ascii() && CodePointSetData::new::<Emoji>().contains(c);
    // From Arabic to Sinhala, the scripts whose letters join.
    let can_join = |c: char| is_emoji(c) || matches!(c, '\u{620}'..='\u{dff}');
    match invisible {
        '\u{200c}' | '\u{200d}' => (can_join(before) || before == EMOJI_STYLE) && after.is_some_and(can_join),
        EMOJI_STYLE => is_emoji(before) || after == Some(KEYCAP),
        // Tag characters, which encode the region of a flag such as Scotland's.
        '\u{e0020}'..='\u{e007f}' => matches!(before, '🏴' | '\u{e0020}'..='\u{e007e}'),
        _ => false,
    }
}

/// Removes characters that could break the line, move a terminal's cursor, reverse later text or hide anything.
pub fn one_line(typed: &str) -> String {
    let mut line = String::new();
    let mut rest = typed.chars().peekable();
    while let Some(c) = rest.next() {
        if c.is_control() || c.is_whitespace() || c == BLANK_BRAILLE {
            line.push(' ');
        } else if !is_invisible(c)
            || line.chars().next_back().is_some_and(|before| shapes_its_neighbours(before, c, rest.peek().copied()))
        {
            line.push(c);
        }
    }
    line.trim().to_owned()
}

/// Wraps `written`, the markup for `line`, in Unicode isolates if `line` has right-to-left text, which would
/// otherwise reorder the numbers and names beside it.
pub fn isolated(line: &str, written: String) -> String {
    let reorders = |c| {
        let class = CodePointMapData::<BidiClass>::new().get(c);
        [BidiClass::RightToLeft, BidiClass::ArabicLetter, BidiClass::ArabicNumber].contains(&class)
    };
    // The left-to-right mark is for clients that take a whole message's direction from its first letter.
    if line.chars().any(reorders) { format!("\u{200e}\u{2068}{written}\u{2069}") } else { written }
}

/// Escapes each character that could control a terminal, as in `\u{1b}`. Line breaks are kept.
pub fn for_terminal(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        match c {
            '\n' => safe.push(c),
            _ if c.is_control() || matches!(c, '\u{202a}'..='\u{202e}') => safe.extend(c.escape_default()),
            _ => safe.push(c),
        }
    }
    safe
}
