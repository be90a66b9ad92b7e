//! Limits on buttons and select menus.

use serde_json::Value;

use super::{Verdict, characters, distinct, length, list, require};
use crate::{items, text};

pub(super) fn check_rows(rows: &[Value]) -> Verdict {
    for row in rows {
        require(row["type"] == 1, "a component is outside any action row")?;
        let components = list(row, "components", 1..=5)?;
        for component in components {
            match component["type"].as_u64() {
                Some(2) => check_button(component)?,
                Some(3) if components.len() == 1 => check_select(component)?,
                Some(5) if components.len() == 1 => {
                    length(component, "custom_id", 1..=100).and(length(component, "placeholder", 0..=150))?;
                }
                Some(3 | 5) => return Err("a select shares its row".into()),
                _ => return Err(format!("the stand-in knows no component of type {}", component["type"])),
            }
        }
    }
    distinct(rows.iter().flat_map(|row| items(&row["components"])), "custom_id")
}

fn check_button(button: &Value) -> Verdict {
    length(button, "label", 0..=80)?;
    require(characters(&button["label"]) > 0 || button["emoji"].is_object(), "a button has no label or emoji")?;
    check_emoji(&button["emoji"])?;
    match button["style"].as_u64() {
        Some(1..=4) => length(button, "custom_id", 1..=100).and(length(button, "url", 0..=0)),
        Some(5) => length(button, "url", 1..=512).and(length(button, "custom_id", 0..=0)),
        _ => Err(format!("a button has style {}", button["style"])),
    }
}

fn check_select(select: &Value) -> Verdict {
    length(select, "custom_id", 1..=100)?;
    length(select, "placeholder", 0..=150)?;
    let options = list(select, "options", 1..=25)?;
    for option in options {
        length(option, "label", 1..=100)?;
        length(option, "value", 1..=100)?;
        length(option, "description", 0..=100)?;
        check_emoji(&option["emoji"])?;
    }
    let [fewest, most] = ["min_values", "max_values"].map(|field| select[field].as_u64().unwrap_or(1));
    require(fewest <= most && (1..=options.len() as u64).contains(&most), "min_values or max_values cannot be met")?;
    distinct(options, "value")
}

fn check_emoji(emoji: &Value) -> Verdict {
    let is_unicode = emoji.is_object() && emoji["id"].is_null();
    require(!is_unicode || looks_like_emoji(text(&emoji["name"])), format!("{} is no emoji", emoji["name"]))
}

/// Goes by Unicode block, which is enough to catch plain arrows, shapes, letters and kanji.
fn looks_like_emoji(symbol: &str) -> bool {
    let is_keycap = symbol.ends_with('\u{20e3}');
    is_keycap
        || symbol.starts_with(|first| {
            matches!(first,
                '‼' | '⁉' | 'ℹ' | '↔'..='↙' | '↩' | '↪' | '⌚' | '⌛' | '⏩'..='⏳' | '⏸'..='⏺' | '▪' | '▫' | '▶' | '◀'
                | '◻'..='◾' | '☀'..='☕' | '☘'..='➿' | '⤴' | '⤵' | '⬅'..='⬇' | '⬛' | '⬜' | '⭐' | '⭕'
                | '\u{1f170}'..='\u{1f7f0}' | '\u{1f90c}'..='\u{1f9ff}' | '\u{1fa70}'..='\u{1faff}')
        })
}
