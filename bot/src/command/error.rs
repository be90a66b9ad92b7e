//! Errors from parsing a command.

use super::{CommandSpec, OptionSpec};

/// The maximum length of a command, in characters.
pub const LONGEST_INPUT: usize = 500;

/// Each `guess` is the closest valid spelling. `Stray` is a bare word that fits none of the options.
#[derive(Clone, Debug, PartialEq)]
pub enum ParseError {
    TooLong,
    UnknownCommand { typed: String, guess: Option<String> },
    UnknownOption { command: &'static CommandSpec, typed: String, guess: Option<&'static str> },
    Stray { command: &'static CommandSpec, typed: String, guess: Option<&'static str> },
    BadValue { command: &'static CommandSpec, option: &'static OptionSpec, typed: String, guess: Option<&'static str> },
    Missing { command: &'static CommandSpec, option: &'static OptionSpec },
    Repeated { command: &'static CommandSpec, option: &'static OptionSpec },
}

/// The candidate that `typed` is most likely a misspelling of.
pub(super) fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let distance = |candidate: &str| match strsim::damerau_levenshtein(&typed, candidate) {
        _ if typed.len() >= 3 && candidate.starts_with(&typed) => Some(1),
        // Numbers are never guessed: 30 is as near to 20 as to 50.
        _ if candidate.starts_with(|c: char| c.is_ascii_digit()) => None,
        edits => (edits <= if candidate.len() > 5 { 2 } else { 1 }).then_some(edits),
    };
    candidates.into_iter().filter_map(|candidate| Some((distance(candidate)?, candidate))).min().map(|(_, best)| best)
}
