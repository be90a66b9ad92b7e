//! Commands and their parser. The [`Command`] enum, `/help` and Discord's registration all come from `definitions.rs`.

mod aliases;
mod definitions;
mod draft;
mod error;
mod move_input;
mod parse;
mod printing;
mod spec;
mod subject;
#[cfg(test)]
mod tests;
mod values;
pub mod words;

pub use aliases::unalias;
pub use definitions::*;
pub use draft::{Draft, FocusedOption, listed_groups};
pub use error::{LONGEST_INPUT, ParseError};
pub use move_input::MoveInput;
pub use parse::{analysis_in, parse};
pub use printing::CommandLine;
pub use spec::{CommandSpec, HelpTopic, OptionKind, OptionSpec};
pub use subject::Subject;
pub use values::{
    ChannelChange, CubeText, Days, DraftEdit, ExportFormat, FileName, MoveText, Pasted, Phrase, PlayerName, RankBy,
    SideChoice, StartText, StudyWord, TableFormat, TournamentField, ZoneName,
};
