//! Each language's Fluent files, which are built into the binary.

use std::sync::LazyLock;

use fluent_bundle::FluentResource;
use fluent_bundle::concurrent::FluentBundle;

use crate::domain::{Language, Named};

macro_rules! files_of {
    ($dir:literal) => {
        files_of!($dir: "commands" "chat" "cubes" "shogi" "correspondence" "coach" "lessons" "sharing" "race"
            "moderation" "club" "inbox" "study" "rooms" "daily" "panels" "organising")
    };
    ($dir:literal: $($file:literal)*) => { &[$(include_str!(concat!("../../locales/", $dir, "/", $file, ".ftl"))),*] };
}

pub fn files(language: Language) -> &'static [&'static str] {
    match language {
        Language::English => files_of!("en"),
        Language::Japanese => files_of!("ja"),
    }
}

fn load(language: Language) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(vec![language.code().parse().unwrap_or_default()]);
    bundle.set_use_isolating(false);
    for file in files(language) {
        // A test checks that the files parse. If one does not, keep the messages in it that do.
        bundle.add_resource_overriding(FluentResource::try_new((*file).to_owned()).unwrap_or_else(|(part, _)| part));
    }
    bundle
}

pub fn messages(language: Language) -> &'static FluentBundle<FluentResource> {
    static BUNDLES: LazyLock<Vec<FluentBundle<FluentResource>>> =
        LazyLock::new(|| Language::ALL.iter().copied().map(load).collect());
    &BUNDLES[language as usize]
}
