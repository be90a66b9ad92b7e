//! What a player has chosen in `/settings`.

use std::collections::BTreeMap;

use saisho_rules::shogi::Notation;
use serde::{Deserialize, Serialize};

use crate::command::OptionSpec;

/// Values by option name, as `/settings` spells both. It is stored as a JSON object.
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

    fn is(&self, name: &str, value: &str) -> bool {
        self.0.get(name).is_some_and(|chosen| chosen == value)
    }

    pub fn international_pieces(&self) -> bool {
        self.is("pieces", "international")
    }

    pub fn notation(&self) -> Notation {
        match self.0.get("notation").map(String::as_str) {
            Some("usi") => Notation::Usi,
            Some("japanese") => Notation::Japanese,
            _ => Notation::Western,
        }
    }
}
