//! Formats a command the way it would be typed.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::spec::labelled;
use super::{Command, OptionKind, ParseError, parse};

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.spec().word)?;
        for (option, value) in self.spec().options.iter().zip(self.values()) {
            let Some(value) = value else { continue };
            // The main option, which comes first, is printed without its name unless it would then parse differently.
            let is_main = option.required || option.kind == OptionKind::Move;
            match is_main && value.split_whitespace().all(|word| labelled(word).is_none()) {
                true => write!(f, " {value}")?,
                false => write!(f, " {}:{value}", option.name)?,
            }
        }
        Ok(())
    }
}

/// The text of a button's command, such as `roll left id:1`.
///
/// It is built from a [`Command`] but kept as text, so that a stored message loads even if a command no longer parses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CommandLine(String);

impl CommandLine {
    pub fn command(&self) -> Result<Command, ParseError> {
        parse(&self.0)
    }
}

impl From<Command> for CommandLine {
    fn from(command: Command) -> Self {
        Self(command.to_string())
    }
}

impl Deref for CommandLine {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}
