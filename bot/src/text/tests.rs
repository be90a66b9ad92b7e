use std::collections::{BTreeMap, BTreeSet};

use fluent_bundle::FluentResource;

use super::*;
use crate::domain::{Language, Named};

#[test]
fn a_players_text_is_never_read_as_markup() {
    let name = "**`/resign`** \u{e000}";
    let text = say!(Locale::new(Language::English), "either", rest = Text::quote(name), last = Text::quote("b"));
    assert_eq!(text.0, [Span::Quote(name.into()), Span::Words(" or ".into()), Span::Quote("b".into())]);
}

#[test]
fn a_quote_is_one_short_harmless_line() {
    assert_eq!(Text::quote("a\nb\u{1b}[2J\u{202e}c").plain(), "a b [2Jc");
    assert_eq!(Text::quote(&"😀".repeat(100)).plain(), "😀".repeat(19) + "…");
}

/// Each message and attribute of a language, with the variables and the commands in it.
fn outline(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let mut outline = BTreeMap::<String, BTreeSet<String>>::new();
    let mut message = "";
    let mut key = String::new();
    for file in files(language) {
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
    for &language in Language::ALL {
        let translated = outline(language);
        for (key, expected) in &english {
            assert_eq!(translated.get(key), Some(expected), "{key} in {language:?}");
        }
        assert_eq!(translated.keys().find(|key| !english.contains_key(*key)), None, "unused in {language:?}");
    }
}

#[test]
fn a_quote_keeps_only_the_invisible_characters_that_shape_it() {
    for whole in
        ["👩\u{200d}🚀", "❤\u{fe0f}\u{200d}🔥", "1\u{fe0f}\u{20e3}", "علی\u{200c}رضا", "🏴\u{e0067}\u{e0062}\u{e007f}"]
    {
        assert_eq!(Text::quote(whole).bare(), whole);
    }
    assert_eq!(Text::quote("\u{feff}a\u{200d}n\u{ad}n\u{e0067}\u{200c}").plain(), "ann");
    assert_eq!(Text::quote("\u{200b}\u{115f} \u{2060}").plain(), "???");
}
