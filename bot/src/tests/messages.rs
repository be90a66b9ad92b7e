//! The English messages are exactly those that the code asks for.

use std::collections::BTreeSet;

use fluent_bundle::FluentResource;
use saisho_render::Topic;
use saisho_rules::GameKind;

use super::sources;
use crate::command::COMMANDS;
use crate::domain::Language;
use crate::games::Descriptor;
use crate::text;

fn defined_keys() -> BTreeSet<String> {
    let mut defined = BTreeSet::new();
    for file in text::files(Language::English) {
        FluentResource::try_new(file.to_string()).map_err(|(_, errors)| errors).unwrap();
        let entries = file.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_lowercase()));
        for (key, _) in entries.filter_map(|line| line.split_once(" =")) {
            assert!(defined.insert(key.to_owned()), "{key} is defined twice");
        }
    }
    defined
}

/// The keys that the code puts together from the name of a command, an option, a game, a lesson step or a topic.
fn built_keys() -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    for spec in COMMANDS.iter().filter(|spec| spec.is_listed()) {
        keys.extend([spec.word, spec.first_word()].map(|word| format!("command-{}", word.replace(' ', "-"))));
        let described = spec.listed_options().filter(|option| Some(*option) != spec.subcommand());
        keys.extend(described.map(|option| format!("option-{}", option.name)));
    }
    // The error for a missing free-text option quotes its description, even in an unlisted command.
    let free_text = COMMANDS.iter().flat_map(|spec| spec.options).filter(|option| option.kind.is_free_text());
    keys.extend(free_text.map(|option| format!("option-{}", option.name)));
    for &kind in GameKind::ALL {
        keys.extend(["name", "pitch", "rules", "how-to-move"].map(|start| format!("{start}-{kind}")));
        for lesson in [false, Descriptor::of(kind).has_races()].map(|is_race| crate::games::Lesson { kind, is_race }) {
            keys.extend((1..=lesson.positions().len()).map(|step| format!("lesson-{}-{step}", lesson.name())));
        }
        keys.extend(Topic::of(kind).iter().map(|topic| format!("topic-{}", topic.name())));
    }
    keys
}

fn code() -> String {
    sources::without_tests().into_iter().map(|source| source.code).collect()
}

#[test]
fn every_message_is_used() {
    let code = code();
    let messages = text::files(Language::English).concat();
    let built = built_keys();
    let mut unused = defined_keys();
    unused.retain(|key| {
        !(built.contains(key) || code.contains(&format!("\"{key}\"")) || messages.contains(&format!("{{ {key} }}")))
    });
    assert_eq!(unused, BTreeSet::new());
}

#[test]
fn every_message_that_is_used_exists() {
    let code = code();
    let written_out = code.split("say!(").skip(1).filter_map(|call| {
        let second_argument = call.split_once(',')?.1.trim_start();
        Some(second_argument.strip_prefix('"')?.split_once('"')?.0.to_owned())
    });
    let used: BTreeSet<String> = written_out.chain(built_keys()).collect();
    assert!(used.contains("apology"));
    assert_eq!(used.difference(&defined_keys()).collect::<Vec<_>>(), [""; 0]);
}
