//! The languages that the bot speaks.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray, VariantNames};

use super::Named;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray, VariantNames, Serialize, Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Language {
    #[default]
    English,
    Japanese,
}

impl Language {
    /// The name of the language's folder under `locales`, which is also its Discord locale.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Japanese => "ja",
        }
    }

    /// The language of a locale such as `en-GB`, if the bot speaks it.
    pub fn of_locale(locale: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|language| locale.split('-').next() == Some(language.code()))
    }

    pub fn in_pictures(self) -> saisho_render::Language {
        match self {
            Self::English => saisho_render::Language::English,
            Self::Japanese => saisho_render::Language::Japanese,
        }
    }
}
