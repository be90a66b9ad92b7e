//! The languages that the bot speaks, and their messages.

use std::sync::LazyLock;

use fluent_bundle::FluentResource;
use fluent_bundle::concurrent::FluentBundle;
use serde::{Deserialize, Serialize};

macro_rules! files_of {
    ($code:literal) => { files_of!($code: "commands" "chat" "cubes" "shogi" "correspondence" "coach" "lessons" "sharing") };
    ($code:literal: $($name:literal)*) => { &[$(include_str!(concat!("../../locales/", $code, "/", $name, ".ftl"))),*] };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    #[default]
    English,
    Japanese,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Japanese];
    /// As `/admin` spells them, in the order of [`Language::ALL`].
    pub const NAMES: &[&str] = &["english", "japanese"];

    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|known| *known == name).map(|at| Self::ALL[at])
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Its folder under `locales`, which is also its locale on Discord.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Japanese => "ja",
        }
    }

    /// The language of a locale such as `en-GB`, if the bot speaks it.
    pub fn of_locale(locale: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| locale.split('-').next() == Some(language.code()))
    }

    pub fn in_pictures(self) -> saisho_render::Language {
        match self {
            Self::English => saisho_render::Language::English,
            Self::Japanese => saisho_render::Language::Japanese,
        }
    }

    pub(super) fn files(self) -> &'static [&'static str] {
        match self {
            Self::English => files_of!("en"),
            Self::Japanese => files_of!("ja"),
        }
    }

    fn load(self) -> FluentBundle<FluentResource> {
        let mut bundle = FluentBundle::new_concurrent(vec![self.code().parse().unwrap_or_default()]);
        bundle.set_use_isolating(false);
        for file in self.files() {
            // A test holds that the files parse; what does parse is still of use.
            bundle
                .add_resource_overriding(FluentResource::try_new((*file).to_owned()).unwrap_or_else(|(part, _)| part));
        }
        bundle
    }

    pub(super) fn messages(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: LazyLock<[FluentBundle<FluentResource>; Language::ALL.len()]> =
            LazyLock::new(|| Language::ALL.map(Language::load));
        &BUNDLES[self as usize]
    }
}
