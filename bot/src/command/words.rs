//! Words about the commands themselves: descriptions, and what was wrong with one.

use super::{CommandSpec, LONGEST_INPUT, OptionKind, OptionSpec, ParseError};
use crate::text::{Text, Words, either, say};

pub fn describe(words: Words, command: &CommandSpec) -> Text {
    say!(words, &key(command))
}

fn key(command: &CommandSpec) -> String {
    format!("command-{}", command.word.replace(' ', "-"))
}

/// The same for the group that it is in, if it is in one.
pub fn describe_group(words: Words, command: &CommandSpec) -> Text {
    say!(words, &format!("command-{}", command.first_word()))
}

pub fn describe_subcommand(words: Words, command: &CommandSpec, subcommand: &str) -> Text {
    say!(words, &format!("command-{}.{subcommand}", command.word))
}

/// In the command's own words for it, if it has any.
pub fn describe_option(words: Words, command: &CommandSpec, option: &OptionSpec) -> Text {
    let own = format!("{}.{}", key(command), option.name);
    say!(words, &if words.has_attribute(&own) { own } else { format!("option-{}", option.name) })
}

/// Each way to start the command: itself, or itself with each subcommand.
pub fn forms(command: &CommandSpec) -> Vec<Text> {
    match command.subcommand() {
        Some(option) => {
            option.kind.choices().iter().map(|word| Text::command(format!("{} {word}", command.word))).collect()
        }
        None => vec![Text::command(command.word)],
    }
}

fn what_it_takes(words: Words, command: &CommandSpec, option: &OptionSpec) -> Text {
    match option.kind {
        OptionKind::Subcommand(_) => say!(words, "use-subcommand", forms = either(words, forms(command))),
        OptionKind::GameId | OptionKind::Number => say!(words, "takes-number", option = option.name),
        kind if kind.choices().is_empty() => {
            say!(words, "takes-text", option = option.name, description = describe_option(words, command, option))
        }
        kind => say!(
            words,
            "takes-choice",
            option = option.name,
            choices = either(words, kind.choices().into_iter().map(Text::words))
        ),
    }
}

fn its_options(words: Words, command: &'static CommandSpec) -> Text {
    let names = command.listed_options().map(|option| Text::words(option.name));
    say!(
        words,
        "command-takes",
        command = command.word,
        count = command.listed_options().count(),
        options = Text::join(names, ", ")
    )
}

/// Names the fault and the way on.
pub fn explain(words: Words, error: &ParseError) -> Text {
    let guess_or = |guess: Option<Text>, otherwise: Text| {
        guess.map_or(otherwise, |guess| say!(words, "did-you-mean", guess = guess))
    };
    Text::sentences(match error {
        ParseError::TooLong => vec![say!(words, "input-too-long", most = LONGEST_INPUT)],
        ParseError::UnknownCommand { typed, guess } => vec![
            say!(words, "unknown-command", typed = Text::quote(typed)),
            guess_or(guess.as_ref().map(Text::command), say!(words, "see-help")),
        ],
        ParseError::UnknownOption { command, typed, guess } => vec![
            say!(words, "unknown-option", typed = Text::quote(typed)),
            guess_or(guess.map(Text::words), its_options(words, command)),
        ],
        ParseError::Stray { command, typed, guess } => vec![
            say!(words, "not-understood", typed = Text::quote(typed)),
            guess_or(guess.map(Text::words), its_options(words, command)),
        ],
        ParseError::BadValue { command, option, typed, guess } => vec![
            say!(words, "not-understood", typed = Text::quote(typed)),
            guess_or(guess.map(Text::words), what_it_takes(words, command, option)),
        ],
        ParseError::Missing { command, option } => {
            vec![say!(words, "something-missing"), what_it_takes(words, command, option)]
        }
        ParseError::Repeated { option, .. } => vec![say!(words, "given-twice", option = option.name)],
    })
}
