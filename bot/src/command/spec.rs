//! A command described as data, for the parser, `/help` and Discord's registration.

use std::num::NonZeroU32;

use saisho_rules::GameKind;
use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::unalias;
use crate::domain::{Byoyomi, DailyHour, Delay, Season, TimeLimit};
use crate::text::fold;

/// The characters of the unit in `3d`, `3 days` and `3日間`.
const DAY_SUFFIX: [char; 6] = ['d', 'a', 'y', 's', '日', '間'];

/// A page of `/help`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum HelpTopic {
    Starting,
    Playing,
    Learning,
    Records,
    Settings,
}

#[derive(Debug, PartialEq)]
pub struct CommandSpec {
    /// The command's name. A command in a group has two words, such as `ladder join`.
    pub word: &'static str,
    pub options: &'static [OptionSpec],
    /// The page of `/help` that lists it. A command with none exists only for buttons.
    pub topic: Option<HelpTopic>,
}

impl CommandSpec {
    /// The name of the command's group, or of the command itself if it is in none.
    pub fn first_word(&self) -> &'static str {
        self.word.split_once(' ').map_or(self.word, |(group, _)| group)
    }

    /// The command's name within its group, if it is in one.
    pub fn second_word(&self) -> Option<&'static str> {
        self.word.split_once(' ').map(|(_, member)| member)
    }

    /// Whether it works only where the bot has been added: `/admin`, and the groups for tournaments and ladders.
    pub fn needs_membership(&self) -> bool {
        self.word == "admin" || self.second_word().is_some()
    }

    pub fn is_listed(&self) -> bool {
        self.topic.is_some()
    }

    pub fn listed_options(&self) -> impl Iterator<Item = &'static OptionSpec> + use<> {
        self.options.iter().filter(|option| option.listed)
    }

    pub fn subcommand(&self) -> Option<&'static OptionSpec> {
        self.options.iter().find(|option| matches!(option.kind, OptionKind::Subcommand(_)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OptionSpec {
    pub name: &'static str,
    pub kind: OptionKind,
    pub required: bool,
    /// Whether players are shown the option. Unlisted options exist only for buttons.
    pub listed: bool,
}

impl OptionSpec {
    /// Whether the option needs its name typed. A bare word must never ban a player or annul a game by accident.
    pub(super) fn must_be_named(&self) -> bool {
        use OptionKind::*;
        matches!(self.kind, GameId | Player | Hour | Byoyomi | Start | Delay | Zone)
            && !["id", "opponent", "player"].contains(&self.name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OptionKind {
    /// One of these words, straight after the command.
    Subcommand(&'static [&'static str]),
    Choice(&'static [&'static str]),
    Game,
    Player,
    GameId,
    /// A whole number from 1.
    Number,
    Flag,
    Cube,
    Move,
    Text,
    Phrase,
    File,
    /// Text of any length, on any number of lines.
    Paste,
    Time,
    Byoyomi,
    /// A whole number from 0.
    Days,
    Hour,
    Season,
    /// A date and time.
    Start,
    Delay,
    Zone,
}

impl OptionKind {
    /// The possible values, or an empty list if there is no fixed set.
    pub fn choices(self) -> Vec<&'static str> {
        match self {
            Self::Subcommand(choices) | Self::Choice(choices) => choices.to_vec(),
            Self::Game => GameKind::ALL.iter().map(|kind| kind.name()).collect(),
            Self::Flag => vec!["yes", "no"],
            _ => Vec::new(),
        }
    }

    /// Whether a value may contain spaces, and is validated later by the service.
    pub fn is_free_text(self) -> bool {
        use OptionKind::*;
        matches!(self, Player | Cube | Move | Text | Phrase | File | Paste | Start | Zone)
    }

    /// The value in its canonical spelling, or `None` if it is invalid for this kind of option.
    pub(super) fn standardise(self, typed: &str) -> Option<String> {
        if self.is_free_text() {
            return Some(typed.to_owned());
        }
        let folded = fold(typed);
        let word = folded.to_lowercase().replace([' ', '-', '_'], "");
        let word = unalias(&word);
        match self {
            Self::Time => TimeLimit::read(&folded).map(|limit| limit.to_string()),
            Self::Byoyomi => Byoyomi::read(&folded).map(|time| time.to_string()),
            Self::Delay => Delay::read(&folded).map(|delay| delay.to_string()),
            Self::Hour => DailyHour::read(&folded).map(|hour| hour.to_string()),
            Self::Season => Season::read(&folded).map(|season| season.to_string()),
            Self::Days => Some(word.trim_end_matches(DAY_SUFFIX).parse::<u16>().ok()?.to_string()),
            Self::GameId | Self::Number => Some(folded.trim_start_matches('#').parse::<NonZeroU32>().ok()?.to_string()),
            _ => self.find_choice(word).map(str::to_owned),
        }
    }

    /// The choice that `word` means. It must be in lower case, with no spaces.
    fn find_choice(self, word: &str) -> Option<&'static str> {
        let word = match (self, word) {
            (Self::Flag, "true" | "on" | "y" | "1" | "here") => "yes",
            (Self::Flag, "false" | "off" | "n" | "0") => "no",
            (Self::Choice(_), "yes" | "true") => "on",
            (Self::Choice(_), "no" | "false") => "off",
            (Self::Choice(_), moves) if moves.ends_with('手') => moves.trim_end_matches('手'),
            (Self::Game, word) if word != "shogi" => word.trim_end_matches("shogi"),
            (_, word) => word,
        };
        self.choices().into_iter().find(|choice| choice.replace('-', "") == word.replace('-', ""))
    }
}

/// Splits a word of the form `name:value` or `name=value`.
pub(super) fn labelled(word: &str) -> Option<(&str, &str)> {
    word.split_once([':', '=']).filter(|(name, _)| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic()))
}
