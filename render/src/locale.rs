//! The languages, and the Fluent files that hold their words.
//!
//! A module with words of its own puts a file of the same name in each folder of `locales/`, and lists its
//! messages in [`messages!`]. That also gives it the tests of those files.

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

/// The language of the words in a picture or a diagram. What is written on the pieces does not change.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Japanese.
    Japanese,
}

impl Language {
    pub(crate) const ALL: [Self; 2] = [Self::English, Self::Japanese];

    fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Japanese => "ja",
        }
    }
}

/// The text of one Fluent file in each language, in the order of [`Language::ALL`].
pub(crate) type Sources = [&'static str; Language::ALL.len()];

/// One Fluent file, parsed in each language.
pub(crate) struct Catalogue([FluentBundle<FluentResource>; Language::ALL.len()]);

impl Catalogue {
    pub(crate) fn new(sources: Sources) -> Self {
        Self(Language::ALL.map(|language| {
            let mut bundle = FluentBundle::new_concurrent(vec![language.tag().parse().unwrap_or_default()]);
            // The fonts have no glyphs for isolation marks.
            bundle.set_use_isolating(false);
            let parsed = FluentResource::try_new(sources[language as usize].to_owned());
            bundle.add_resource_overriding(parsed.unwrap_or_else(|(readable, _)| readable));
            bundle
        }))
    }

    pub(crate) fn format(&self, language: Language, id: &str, arguments: &[(&str, &str)]) -> String {
        let bundle = &self.0[language as usize];
        let Some(pattern) = bundle.get_message(id).and_then(|message| message.value()) else {
            return id.to_owned();
        };
        let arguments: FluentArgs = arguments.iter().copied().collect();
        bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
    }
}

/// Defines `Message`, with a case for each message of one Fluent file, and tests of that file in each language.
macro_rules! messages {
    ($file:literal; $($name:ident = $id:literal,)*) => {
        /// A message of the Fluent file. The compiler reports one that nothing uses.
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum Message { $($name,)* }

        const IDS: &[&str] = &[$($id,)*];
        const SOURCES: $crate::locale::Sources = [
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/locales/en/", $file)),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/locales/ja/", $file)),
        ];
        static CATALOGUE: std::sync::LazyLock<$crate::locale::Catalogue> =
            std::sync::LazyLock::new(|| $crate::locale::Catalogue::new(SOURCES));

        impl Message {
            pub(crate) fn text(self, language: $crate::Language) -> String {
                self.with(language, &[])
            }

            pub(crate) fn with(self, language: $crate::Language, arguments: &[(&str, &str)]) -> String {
                CATALOGUE.format(language, IDS[self as usize], arguments)
            }
        }

        #[test]
        fn each_language_has_exactly_the_messages_that_the_code_uses() {
            $crate::locale::checks::assert_messages(SOURCES, IDS);
        }

        #[test]
        fn the_fonts_cover_every_character() {
            assert_eq!($crate::locale::checks::missing_characters(SOURCES), "");
        }
    };
}
pub(crate) use messages;

/// Terminals give a Japanese character two columns.
pub(crate) fn is_wide(character: char) -> bool {
    character >= '\u{3000}'
}

/// The width of a line in a terminal.
pub(crate) fn columns(line: &str) -> usize {
    line.chars().map(|character| 1 + usize::from(is_wide(character))).sum()
}

#[cfg(test)]
pub(crate) mod checks {
    use std::collections::BTreeSet;

    use super::*;
    use crate::raster::shaping::Line;

    fn uncommented(source: &str) -> impl Iterator<Item = &str> {
        source.lines().filter(|line| !line.starts_with('#'))
    }

    /// Each message's name, and the variables in it.
    fn outline(source: &str) -> Vec<(&str, BTreeSet<&str>)> {
        let mut messages = Vec::new();
        for line in uncommented(source) {
            if line.starts_with(|first: char| first.is_ascii_alphabetic()) {
                messages.push((line.split(' ').next().unwrap(), BTreeSet::new()));
            }
            if let Some((_, variables)) = messages.last_mut() {
                variables.extend(line.split(' ').filter(|word| word.starts_with('$')));
            }
        }
        messages
    }

    pub(crate) fn assert_messages(sources: Sources, ids: &[&str]) {
        let english = outline(sources[Language::English as usize]);
        assert_eq!(english.iter().map(|(id, _)| *id).collect::<Vec<_>>(), ids);
        for source in sources {
            assert!(FluentResource::try_new(source.to_owned()).is_ok());
            assert_eq!(outline(source), english);
        }
    }

    pub(crate) fn missing_characters(sources: Sources) -> String {
        let characters = sources.into_iter().flat_map(uncommented).flat_map(str::chars);
        characters.filter(|character| !Line::of(&character.to_string()).is_whole).collect()
    }
}
