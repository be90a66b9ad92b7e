//! Turns a Fluent message and its arguments into [`Text`].
//!
//! Messages may use `**bold**`, `` `code` ``, `` `/command` `` and `<https://link>`. Text arguments
//! pass through Fluent as placeholders, so nothing in them is ever read as markup.

use fluent_bundle::FluentArgs;
use saisho_rules::shogi::Notation;

use super::bundles::messages;
use super::{Span, Text};
use crate::domain::{GameId, Language, Player, PlayerSettings, TournamentId};

/// `say!(words, "key", name = value, …)` formats a Fluent message.
macro_rules! say {
    ($locale:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $locale.say($key, vec![$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use say;

/// Placeholders are consecutive private-use characters, starting at this one.
const FIRST_PLACEHOLDER: u32 = 0xE000;

/// An argument of a message.
pub enum Arg {
    Number(i64),
    /// A fixed string for a Fluent selector. Never user input.
    Choice(&'static str),
    Text(Text),
}

impl From<Text> for Arg {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl From<String> for Arg {
    fn from(words: String) -> Self {
        Self::Text(Text::words(words))
    }
}

impl From<&'static str> for Arg {
    fn from(choice: &'static str) -> Self {
        Self::Choice(choice)
    }
}

impl From<bool> for Arg {
    fn from(yes: bool) -> Self {
        Self::Choice(if yes { "yes" } else { "no" })
    }
}

impl From<saisho_rules::Side> for Arg {
    fn from(side: saisho_rules::Side) -> Self {
        Self::Choice(side.name())
    }
}

impl From<GameId> for Arg {
    fn from(id: GameId) -> Self {
        id.to_string().into()
    }
}

impl From<TournamentId> for Arg {
    fn from(id: TournamentId) -> Self {
        id.to_string().into()
    }
}

macro_rules! number_args {
    ($($number:ty),*) => {$(
        impl From<$number> for Arg {
            fn from(number: $number) -> Self {
                Self::Number(number.try_into().unwrap_or(i64::MAX))
            }
        }
    )*};
}

number_args!(u8, u16, u32, u64, usize, i64);

/// The language and the shogi notation to use for a reader.
#[derive(Clone, Copy)]
pub struct Locale {
    pub language: Language,
    pub notation: Notation,
}

impl Locale {
    pub fn new(language: Language) -> Self {
        Self { language, notation: PlayerSettings::default().notation_in(language).into() }
    }

    pub fn for_player(self, player: Option<&Player>) -> Self {
        let Some(player) = player else { return self };
        Self { notation: player.settings.notation_in(self.language).into(), ..self }
    }

    /// Whether the message attribute `key.attribute` exists.
    pub fn has_attribute(self, key: &str) -> bool {
        let find = |(id, attribute)| messages(self.language).get_message(id)?.get_attribute(attribute);
        key.split_once('.').and_then(find).is_some()
    }

    /// Formats `key` or `key.attribute`. Usually called through the [`say!`] macro.
    pub fn say(self, key: &str, args: Vec<(&'static str, Arg)>) -> Text {
        let messages = messages(self.language);
        let mut inserts = Vec::new();
        let mut fluent_args = FluentArgs::new();
        for (name, arg) in args {
            match arg {
                Arg::Number(number) => fluent_args.set(name, number),
                Arg::Choice(choice) => fluent_args.set(name, choice),
                Arg::Text(text) => {
                    let placeholder = (FIRST_PLACEHOLDER..).filter_map(char::from_u32).nth(inserts.len());
                    fluent_args.set(name, String::from_iter(placeholder));
                    inserts.push(text);
                }
            }
        }
        let pattern = match key.split_once('.') {
            Some((id, attribute)) => {
                messages.get_message(id).and_then(|found| Some(found.get_attribute(attribute)?.value()))
            }
            None => messages.get_message(key).and_then(|found| found.value()),
        };
        let mut errors = Vec::new();
        let formatted = pattern.map(|pattern| messages.format_pattern(pattern, Some(&fluent_args), &mut errors));
        if formatted.is_none() || !errors.is_empty() {
            debug_assert!(false, "message {key} is missing or faulty: {errors:?}");
            tracing::error!(key, ?errors, "a message is missing or faulty");
        }
        read_markup(formatted.as_deref().unwrap_or(key), &inserts)
    }
}

fn read_markup(mut rest: &str, inserts: &[Text]) -> Text {
    let insert_for = |c: char| inserts.get(u32::from(c).checked_sub(FIRST_PLACEHOLDER)? as usize);
    let flatten = |text: &str| text.chars().map(|c| insert_for(c).map_or_else(|| c.to_string(), Text::bare)).collect();
    let mut spans = Vec::new();
    let mut bold = false;
    while let Some(next) = rest.chars().next() {
        let after_next = &rest[next.len_utf8()..];
        rest = if let Some(after) = rest.strip_prefix("**") {
            bold = !bold;
            spans.push(if bold { Span::BoldStart } else { Span::BoldEnd });
            after
        } else if let Some((code, after)) = rest.strip_prefix('`').and_then(|text| text.split_once('`')) {
            spans.push(match code.strip_prefix('/') {
                Some(command) => Span::Command(flatten(command)),
                None => Span::Code(flatten(code)),
            });
            after
        } else if let Some((url, after)) = rest.starts_with("<http").then(|| after_next.split_once('>')).flatten() {
            spans.push(Span::Link(url.to_owned()));
            after
        } else {
            match (insert_for(next), spans.last_mut()) {
                (Some(insert), _) => spans.extend(insert.0.iter().cloned()),
                (None, Some(Span::Words(words))) => words.push(next),
                (None, _) => spans.push(Span::Words(next.to_string())),
            }
            after_next
        };
    }
    Text(spans)
}
