//! The chat commands. Each is defined once, in [`COMMANDS`]; Discord's registration, the text
//! parser and `/help` all come from there.

mod definitions;
mod parse;
#[cfg(test)]
mod tests;

use std::fmt;

pub use definitions::{COMMANDS, CommandSpec, HELP_TOPICS, Name, OptionKind, OptionSpec};
pub use parse::{fold, parse};

use crate::model::{ExerciseId, GameId};

/// The most characters in a command.
pub const LONGEST_INPUT: usize = 500;

/// Why some input is no command. Each guess is the nearest thing that would have been right.
#[derive(Clone, Debug, PartialEq)]
pub enum ParseError {
    TooLong,
    UnknownCommand {
        typed: String,
        guess: Option<String>,
    },
    UnknownOption {
        command: &'static CommandSpec,
        typed: String,
        guess: Option<&'static str>,
    },
    /// A bare word that suits none of the options.
    Stray {
        command: &'static CommandSpec,
        typed: String,
        guess: Option<&'static str>,
    },
    BadValue {
        command: &'static CommandSpec,
        option: &'static OptionSpec,
        typed: String,
        guess: Option<&'static str>,
    },
    Missing {
        command: &'static CommandSpec,
        option: &'static OptionSpec,
    },
    Repeated {
        command: &'static CommandSpec,
        option: &'static OptionSpec,
    },
}

/// A command whose options are known and whose values suit them. It prints as it would be typed.
#[derive(Clone, Debug, PartialEq)]
pub struct Invocation {
    pub spec: &'static CommandSpec,
    values: Vec<(&'static OptionSpec, String)>,
}

impl Invocation {
    /// Checks named values against a command's definition.
    pub fn new(name: &str, values: impl IntoIterator<Item = (String, String)>) -> Result<Self, ParseError> {
        let mut invocation = Self::bare(name)?;
        for (option, value) in values {
            invocation.set(invocation.option(&option)?, &value)?;
        }
        invocation.complete()
    }

    /// The command with no values yet, not even those that it needs.
    pub fn bare(name: &str) -> Result<Self, ParseError> {
        match COMMANDS.iter().find(|spec| spec.word.eq_ignore_ascii_case(name)) {
            Some(spec) => Ok(Self { spec, values: Vec::new() }),
            None => Err(ParseError::UnknownCommand { typed: name.to_owned(), guess: guess_command(name) }),
        }
    }

    pub fn option(&self, name: &str) -> Result<&'static OptionSpec, ParseError> {
        let options = self.spec.options;
        options.iter().find(|option| option.name.eq_ignore_ascii_case(name)).ok_or_else(|| ParseError::UnknownOption {
            command: self.spec,
            typed: name.to_owned(),
            guess: nearest(name, self.spec.listed_options().map(|option| option.name)),
        })
    }

    pub fn set(&mut self, option: &'static OptionSpec, typed: &str) -> Result<(), ParseError> {
        let command = self.spec;
        let typed = typed.trim();
        if typed.chars().count() > LONGEST_INPUT {
            return Err(ParseError::TooLong);
        }
        if typed.is_empty() {
            return Err(ParseError::Missing { command, option });
        }
        if self.get(option.name).is_some() {
            return Err(ParseError::Repeated { command, option });
        }
        let value = option.kind.read(typed).ok_or_else(|| ParseError::BadValue {
            command,
            option,
            typed: typed.to_owned(),
            guess: nearest(typed, option.kind.choices()),
        })?;
        self.values.push((option, value));
        Ok(())
    }

    fn complete(self) -> Result<Self, ParseError> {
        match self.spec.options.iter().find(|option| option.required && self.get(option.name).is_none()) {
            Some(option) => Err(ParseError::Missing { command: self.spec, option }),
            None => Ok(self),
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(option, _)| option.name == name).map(|(_, value)| value.as_str())
    }

    pub fn number<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(|value| value == "yes")
    }

    pub fn game_id(&self) -> Option<GameId> {
        self.number("id").map(GameId)
    }

    pub fn exercise_id(&self) -> Option<ExerciseId> {
        self.number("exercise").map(ExerciseId)
    }

    /// The value of the option that names a player, for the adapter to look up.
    pub fn player(&self) -> Option<&str> {
        self.values.iter().find(|(option, _)| option.kind == OptionKind::Player).map(|(_, value)| value.as_str())
    }
}

impl fmt::Display for Invocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.spec.word)?;
        let needs_its_name = |value: &str| value.split_whitespace().any(|word| parse::labelled(word).is_some());
        // In the order of the definition, which has the one required option first.
        self.spec.options.iter().try_for_each(|option| match self.get(option.name) {
            Some(value) if option.required && !needs_its_name(value) => write!(f, " {value}"),
            Some(value) => write!(f, " {}:{value}", option.name),
            None => Ok(()),
        })
    }
}

/// The candidate that `typed` is most likely a slip for.
fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let distance = |candidate: &str| match strsim::damerau_levenshtein(&typed, candidate) {
        _ if typed.len() >= 3 && candidate.starts_with(&typed) => Some(1),
        // One slip turns a number into any other.
        _ if candidate.starts_with(|c: char| c.is_ascii_digit()) => None,
        slips => (slips <= if candidate.len() > 5 { 2 } else { 1 }).then_some(slips),
    };
    candidates.into_iter().filter_map(|candidate| Some((distance(candidate)?, candidate))).min().map(|(_, best)| best)
}

fn guess_command(typed: &str) -> Option<String> {
    let as_subcommand = |spec: &CommandSpec| {
        let typed = typed.strip_prefix(spec.word).unwrap_or(typed);
        Some(format!("{} {}", spec.word, nearest(typed, spec.subcommand()?.kind.choices())?))
    };
    let listed = || COMMANDS.iter().filter(|spec| spec.listed);
    listed().find_map(as_subcommand).or_else(|| nearest(typed, listed().map(|spec| spec.word)).map(str::to_owned))
}
