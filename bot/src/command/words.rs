//! Localised descriptions of commands, and explanations of parse errors.

use super::{CommandSpec, LONGEST_INPUT, OptionKind, OptionSpec, ParseError};
use crate::text::{Locale, Text, either, say};

pub fn describe(locale: Locale, command: &CommandSpec) -> Text {
    say!(locale, &key(command))
}

fn key(command: &CommandSpec) -> String {
    format!("command-{}", command.word.replace(' ', "-"))
}

/// Describes the command's group, or the command itself if it is in none.
pub fn describe_group(locale: Locale, command: &CommandSpec) -> Text {
    say!(locale, &format!("command-{}", command.first_word()))
}

pub fn describe_subcommand(locale: Locale, command: &CommandSpec, subcommand: &str) -> Text {
    say!(locale, &format!("command-{}.{subcommand}", command.word))
}

/// Uses the command's own description of the option if there is one, and the shared description otherwise.
pub fn describe_option(locale: Locale, command: &CommandSpec, option: &OptionSpec) -> Text {
    let own = format!("{}.{}", key(command), option.name);
    say!(locale, &if locale.has_attribute(&own) { own } else { format!("option-{}", option.name) })
}

/// The command once with each of its subcommands, or by itself if it has none.
pub fn forms(command: &CommandSpec) -> Vec<Text> {
    match command.subcommand() {
        Some(option) => {
            option.kind.choices().iter().map(|word| Text::command(format!("{} {word}", command.word))).collect()
        }
        None => vec![Text::command(command.word)],
    }
}

fn expected_values(locale: Locale, command: &CommandSpec, option: &OptionSpec) -> Text {
    match option.kind {
        OptionKind::Subcommand(_) => say!(locale, "use-subcommand", forms = either(locale, forms(command))),
        OptionKind::GameId | OptionKind::Number => say!(locale, "takes-number", option = option.name),
        kind if kind.choices().is_empty() => {
            say!(locale, "takes-text", option = option.name, description = describe_option(locale, command, option))
        }
        kind => {
            let choices = either(locale, kind.choices().into_iter().map(Text::words));
            say!(locale, "takes-choice", option = option.name, choices = choices)
        }
    }
}

fn list_options(locale: Locale, command: &CommandSpec) -> Text {
    let names: Vec<Text> = command.listed_options().map(|option| Text::words(option.name)).collect();
    say!(locale, "command-takes", command = command.word, count = names.len(), options = Text::join(names, ", "))
}

/// Says what was wrong and how to correct it. A command that is often taken for another also names that one.
pub fn explain(locale: Locale, error: &ParseError) -> Text {
    let instead = match error {
        ParseError::Stray { command, guess: None, .. } | ParseError::Missing { command, .. } => {
            Some(format!("{}.instead", key(command))).filter(|instead| locale.has_attribute(instead))
        }
        _ => None,
    };
    Text::sentences([fault(locale, error), instead.map(|instead| say!(locale, &instead)).unwrap_or_default()])
}

fn fault(locale: Locale, error: &ParseError) -> Text {
    let guess_or = |guess: Option<Text>, otherwise: Text| {
        guess.map_or(otherwise, |guess| say!(locale, "did-you-mean", guess = guess))
    };
    Text::sentences(match error {
        ParseError::TooLong => vec![say!(locale, "input-too-long", most = LONGEST_INPUT)],
        ParseError::UnknownCommand { typed, guess } => vec![
            say!(locale, "unknown-command", typed = Text::quote(typed)),
            guess_or(guess.as_ref().map(Text::command), say!(locale, "see-help")),
        ],
        ParseError::UnknownOption { command, typed, guess } => vec![
            say!(locale, "unknown-option", typed = Text::quote(typed)),
            guess_or(guess.map(Text::words), list_options(locale, command)),
        ],
        ParseError::Stray { command, typed, guess } => vec![
            say!(locale, "not-understood", typed = Text::quote(typed)),
            guess_or(guess.map(Text::words), list_options(locale, command)),
        ],
        ParseError::BadValue { command, option, typed, guess } => vec![
            say!(locale, "not-understood", typed = Text::quote(typed)),
            guess_or(guess.map(Text::words), expected_values(locale, command, option)),
        ],
        ParseError::Missing { command, option } => {
            vec![say!(locale, "something-missing"), expected_values(locale, command, option)]
        }
        ParseError::Repeated { option, .. } => vec![say!(locale, "given-twice", option = option.name)],
    })
}
