//! What a player has chosen in `/settings`, or a community in `/admin`.

use std::collections::BTreeMap;

use saisho_rules::shogi::Notation;
use serde::{Deserialize, Serialize};

use crate::command::OptionSpec;
use crate::text::Language;

/// Values by option name, as the command spells both. It is stored as a JSON object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preferences(BTreeMap<String, String>);

impl Preferences {
    /// An option's first choice is its default.
    pub fn value(&self, option: &OptionSpec) -> &'static str {
        let choices = option.kind.choices();
        choices.iter().find(|choice| self.is(option.name, choice)).or(choices.first()).copied().unwrap_or_default()
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.0.insert(name.to_owned(), value.to_owned());
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    fn is(&self, name: &str, value: &str) -> bool {
        self.get(name) == Some(value)
    }

    pub fn wants_pings(&self) -> bool {
        !self.is("pings", "off")
    }

    pub fn refuses_challenges(&self) -> bool {
        self.is("challenges", "off")
    }

    pub fn wants_only_move_played(&self) -> bool {
        self.is("automove", "on")
    }

    pub fn wants_threads(&self) -> bool {
        self.is("threads", "on")
    }

    pub fn international_pieces(&self) -> bool {
        self.is("pieces", "international")
    }

    pub fn language(&self) -> Option<Language> {
        self.get("language").and_then(Language::from_name)
    }

    /// Unless the player has chosen one, the notation goes with the language.
    pub fn notation(&self, language: Language) -> Notation {
        match self.get("notation") {
            Some("usi") => Notation::Usi,
            Some("japanese") => Notation::Japanese,
            None if language == Language::Japanese => Notation::Japanese,
            _ => Notation::Western,
        }
    }
}
