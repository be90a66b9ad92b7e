use std::collections::BTreeSet;
use std::path::Path;

use fluent_bundle::FluentResource;

use super::catalog::ENGLISH_FILES;
use super::*;

fn source_under(folder: &Path) -> String {
    let read = |path: &Path| if path.is_dir() { source_under(path) } else { std::fs::read_to_string(path).unwrap() };
    std::fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn every_message_parses_and_is_used_and_every_used_message_exists() {
    let mut defined = BTreeSet::new();
    for file in ENGLISH_FILES {
        FluentResource::try_new(file.to_string()).map_err(|(_, errors)| errors).unwrap();
        let entries = file.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_lowercase()));
        for (key, _) in entries.filter_map(|line| line.split_once(" =")) {
            assert!(defined.insert(key), "{key} is defined twice");
        }
    }
    let source = source_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let messages = ENGLISH_FILES.concat();
    for key in &defined {
        // Keys such as `command-roll` are put together from a command's or a game's name.
        let is_built = key.match_indices('-').any(|(at, _)| source.contains(&format!("\"{}-{{", &key[..at])));
        let is_named = source.contains(&format!("\"{key}\"")) || messages.contains(&format!("{{ {key} }}"));
        assert!(is_built || is_named, "{key} is unused");
    }
    for call in source.split(concat!("say", "!(")).skip(1) {
        let second_argument = call.split_once(',').map_or("", |(_, rest)| rest.trim_start());
        if let Some((key, _)) = second_argument.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
            assert!(key == "key" || defined.contains(key), "{key} is missing");
        }
    }
}

#[test]
fn a_players_text_is_never_read_as_markup() {
    let name = "**`/resign`** \u{e000}";
    let text = say!(Words::english(), "either", rest = Text::quote(name), last = Text::quote("b"));
    assert_eq!(text.0, [Span::Quote(name.into()), Span::Words(" or ".into()), Span::Quote("b".into())]);
}

#[test]
fn a_quote_is_one_short_harmless_line() {
    assert_eq!(Text::quote("a\nb\u{1b}[2J\u{202e}c").plain(), "a b [2Jc");
    assert_eq!(Text::quote(&"😀".repeat(100)).plain(), "😀".repeat(19) + "…");
}
