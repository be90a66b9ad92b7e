use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fluent_bundle::FluentResource;

use super::*;

fn source_under(folder: &Path) -> String {
    let read = |path: &Path| if path.is_dir() { source_under(path) } else { std::fs::read_to_string(path).unwrap() };
    std::fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn every_message_parses_and_is_used_and_every_used_message_exists() {
    let mut defined = BTreeSet::new();
    for file in Language::English.files() {
        FluentResource::try_new(file.to_string()).map_err(|(_, errors)| errors).unwrap();
        let entries = file.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_lowercase()));
        for (key, _) in entries.filter_map(|line| line.split_once(" =")) {
            assert!(defined.insert(key), "{key} is defined twice");
        }
    }
    let source = source_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let messages = Language::English.files().concat();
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
    let text =
        say!(Words::new(crate::text::Language::English), "either", rest = Text::quote(name), last = Text::quote("b"));
    assert_eq!(text.0, [Span::Quote(name.into()), Span::Words(" or ".into()), Span::Quote("b".into())]);
}

#[test]
fn a_quote_is_one_short_harmless_line() {
    assert_eq!(Text::quote("a\nb\u{1b}[2J\u{202e}c").plain(), "a b [2Jc");
    assert_eq!(Text::quote(&"😀".repeat(100)).plain(), "😀".repeat(19) + "…");
}

/// Each message and attribute of a language, with the variables and the commands in it.
fn outline(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let (mut outline, mut message, mut key) = (BTreeMap::<String, BTreeSet<String>>::new(), "", String::new());
    for file in language.files() {
        FluentResource::try_new(file.to_string()).map_err(|(_, errors)| errors).unwrap();
        for line in file.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
            match line.split_once(" =").map(|(name, _)| name) {
                Some(name) if !name.starts_with(' ') => (message, key) = (name, name.to_owned()),
                Some(name) if name.trim().starts_with('.') => key = format!("{message}{}", name.trim()),
                _ => {}
            }
            let word =
                |rest: &str| rest.chars().take_while(|c| c.is_ascii_alphabetic() || *c == '_').collect::<String>();
            let marked = ["$", "`/"]
                .into_iter()
                .flat_map(|mark| line.split(mark).skip(1).map(move |rest| format!("{mark}{}", word(rest))));
            outline.entry(key.clone()).or_default().extend(marked);
        }
    }
    outline
}

#[test]
fn every_language_has_exactly_the_english_messages_with_their_variables_and_commands() {
    let english = outline(Language::English);
    for language in Language::ALL {
        let translated = outline(language);
        for (key, expected) in &english {
            assert_eq!(translated.get(key), Some(expected), "{key} in {language:?}");
        }
        assert_eq!(translated.keys().find(|key| !english.contains_key(*key)), None, "unused in {language:?}");
    }
}
