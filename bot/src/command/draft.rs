//! A partly parsed command. This is the only place where options are looked up by name.

use super::error::nearest;
use super::{COMMANDS, Command, CommandSpec, LONGEST_INPUT, OptionKind, OptionSpec, ParseError};
use crate::domain::GameId;

/// A command's options so far, each validated and in its canonical spelling.
#[derive(Clone, Debug)]
pub struct Draft {
    pub spec: &'static CommandSpec,
    /// In the order of the spec's options.
    values: Vec<Option<String>>,
}

/// An option that is being typed, for which the service can suggest values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FocusedOption {
    Cube,
    Start,
    Zone,
    GameId,
    /// Any game that an admin could annul or, if `annulled`, restore.
    GameToModerate {
        annulled: bool,
    },
    /// A move in the game that the command names, if it names one.
    Move(Option<GameId>),
    /// Like `Move`, but only the positions of drops are suggested.
    DropPosition(Option<GameId>),
}

impl Draft {
    /// Looks up the command `word`. No options are set yet, not even the required ones.
    pub fn new(word: &str) -> Result<Self, ParseError> {
        let word = if word.eq_ignore_ascii_case("analyze") { super::Analyse::SPEC.word } else { word };
        let is_word = |known: &str| known.eq_ignore_ascii_case(word);
        match COMMANDS.iter().find(|spec| is_word(spec.word) || is_word(spec.first_word())) {
            Some(spec) => Ok(Self { spec, values: vec![None; spec.options.len()] }),
            None => Err(ParseError::UnknownCommand { typed: word.to_owned(), guess: guess_command(word) }),
        }
    }

    /// Reads a command whose options come already split into names and values, as Discord sends them.
    pub fn read(word: &str, values: impl IntoIterator<Item = (String, String)>) -> Result<Command, ParseError> {
        let mut draft = Self::new(word)?;
        for (name, value) in values {
            draft.set(draft.option(&name)?, &value)?;
        }
        draft.finish()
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
        if option.kind != OptionKind::Paste && typed.chars().count() > LONGEST_INPUT {
            return Err(ParseError::TooLong);
        }
        if typed.is_empty() {
            return Err(ParseError::Missing { command, option });
        }
        let is_free = |(known, value): &(&OptionSpec, &mut Option<String>)| *known == option && value.is_none();
        let (_, slot) = (command.options.iter().zip(&mut self.values).find(is_free))
            .ok_or(ParseError::Repeated { command, option })?;
        *slot = Some(option.kind.standardise(typed).ok_or_else(|| ParseError::BadValue {
            command,
            option,
            typed: typed.to_owned(),
            guess: nearest(typed, option.kind.choices()),
        })?);
        Ok(())
    }

    /// The options that have no value yet.
    pub(super) fn unset(&self) -> impl Iterator<Item = &'static OptionSpec> {
        self.spec.options.iter().zip(&self.values).filter(|(_, value)| value.is_none()).map(|(option, _)| option)
    }

    pub(super) fn finish(self) -> Result<Command, ParseError> {
        if let Some(option) = self.unset().find(|option| option.required) {
            return Err(ParseError::Missing { command: self.spec, option });
        }
        // This cannot fail: `set` validated each value, and a test checks that its type then parses it.
        Command::from_values(self.spec, &self.values)
            .ok_or_else(|| ParseError::UnknownCommand { typed: self.spec.word.to_owned(), guess: None })
    }

    /// What can be suggested for `option`, given the others so far.
    pub fn focused(&self, option: &OptionSpec) -> Option<FocusedOption> {
        let game = self.spec.options.iter().zip(&self.values).find(|(option, _)| option.name == "id");
        let game = game.and_then(|(_, id)| id.as_ref()?.parse().ok()).map(GameId);
        match option.kind {
            OptionKind::Cube => Some(FocusedOption::Cube),
            OptionKind::Start => Some(FocusedOption::Start),
            OptionKind::Zone => Some(FocusedOption::Zone),
            OptionKind::GameId if option.must_be_named() => {
                Some(FocusedOption::GameToModerate { annulled: option.name == "restore" })
            }
            OptionKind::GameId => Some(FocusedOption::GameId),
            OptionKind::Move if self.spec == super::Drop::SPEC => Some(FocusedOption::DropPosition(game)),
            OptionKind::Move => Some(FocusedOption::Move(game)),
            _ => None,
        }
    }
}

/// The listed commands, grouped by first word. A command outside any group is a group of one.
pub fn listed_groups() -> impl Iterator<Item = &'static [&'static CommandSpec]> {
    COMMANDS.chunk_by(|one, next| one.first_word() == next.first_word()).filter(|group| group[0].is_listed())
}

fn guess_command(typed: &str) -> Option<String> {
    let as_subcommand = |spec: &&CommandSpec| {
        let typed = typed.strip_prefix(spec.word).unwrap_or(typed);
        Some(format!("{} {}", spec.word, nearest(typed, spec.subcommand()?.kind.choices())?))
    };
    let listed = || COMMANDS.iter().filter(|spec| spec.is_listed());
    let whole = || {
        nearest(typed, listed().map(|spec| spec.first_word()))
            .or_else(|| nearest(typed, listed().map(|spec| spec.word)))
    };
    listed().find_map(as_subcommand).or_else(|| whole().map(str::to_owned))
}
