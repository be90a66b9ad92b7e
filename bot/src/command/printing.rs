//! A command as text, the way it would be typed.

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
            // The command's main option, which comes first, goes without its name unless that would misread.
            let is_main = option.required || option.kind == OptionKind::Move;
            match is_main && value.split_whitespace().all(|word| labelled(word).is_none()) {
                true => write!(f, " {value}")?,
                false => write!(f, " {}:{value}", option.name)?,
            }
        }
        Ok(())
    }
}

/// A command as a button holds it, such as `roll left id:1`.
///
/// Only a [`Command`] makes one. It is kept as text so that a stored message opens whatever its buttons say.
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
