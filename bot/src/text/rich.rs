//! Text with its meaning marked, which each adapter writes in its network's own markup.

use serde::{Deserialize, Serialize};

use super::typed::{isolated, one_line};
use crate::domain::{Address, Timestamp, User};

/// The most characters of a player's own text that the bot repeats.
const LONGEST_QUOTE: usize = 40;
/// Stands for a name, or other text, in which nothing can be seen.
pub(super) const NOTHING_VISIBLE: &str = "???";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Span {
    Words(String),
    /// Something that a player typed. It must never be read as markup.
    Quote(String),
    /// A user's name, which is shown like a quote. It has their id so that `/forget-me` can find the message.
    Name {
        user: String,
        name: String,
    },
    Code(String),
    /// A command, without its prefix.
    Command(String),
    Link(String),
    /// Pings the user.
    Mention {
        user: String,
        name: String,
    },
    /// A moment, shown in the reader's own time zone where the network can.
    Time(Timestamp),
    /// A channel of the reader's community, by the network's id.
    Channel(String),
    /// A link to a game's channel, or to its board there. Plain text leaves it out.
    Jump {
        community: String,
        channel: String,
        message: Option<String>,
    },
    BoldStart,
    BoldEnd,
    /// What is between these two is hidden until the reader asks for it.
    SpoilerStart,
    SpoilerEnd,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Text(pub Vec<Span>);

impl Text {
    pub fn words(words: impl Into<String>) -> Self {
        Self(vec![Span::Words(words.into())])
    }

    pub fn quote(typed: &str) -> Self {
        Self(vec![Span::Quote(one_short_line(typed))])
    }

    pub fn name(user: &User) -> Self {
        Self(vec![Span::Name { user: user.id.clone(), name: one_short_line(&user.name) }])
    }

    /// Somebody's words in full, as a record's comment is. The caller keeps them short enough.
    pub fn long_quote(written: &str) -> Self {
        Self(vec![Span::Quote(one_line(written))])
    }

    pub fn command(command: impl Into<String>) -> Self {
        Self(vec![Span::Command(command.into())])
    }

    pub fn mention(user: &str, name: &str) -> Self {
        Self(vec![Span::Mention { user: user.to_owned(), name: one_short_line(name) }])
    }

    pub fn time(at: Timestamp) -> Self {
        Self(vec![Span::Time(at)])
    }

    pub fn channel(id: &str) -> Self {
        Self(vec![Span::Channel(id.to_owned())])
    }

    /// Joins the parts that are not empty.
    pub fn join(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let mut spans = Vec::new();
        for part in parts.into_iter().filter(|part| !part.0.is_empty()) {
            if !spans.is_empty() {
                spans.push(Span::Words(separator.to_owned()));
            }
            spans.extend(part.0);
        }
        Self(spans)
    }

    pub fn lines(lines: impl IntoIterator<Item = Self>) -> Self {
        Self::join(lines, "\n")
    }

    pub fn sentences(sentences: impl IntoIterator<Item = Self>) -> Self {
        Self::join(sentences, " ")
    }

    /// The ids of the users whom it pings.
    pub fn mentions(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|span| match span {
            Span::Mention { user, .. } => Some(user.as_str()),
            _ => None,
        })
    }

    /// The ids of the users whom it names or pings.
    pub fn named_users(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|span| match span {
            Span::Name { user, .. } | Span::Mention { user, .. } => Some(user.as_str()),
            _ => None,
        })
    }

    /// Only names each user for whom `may_ping` is false.
    pub fn keep_pings(&mut self, may_ping: impl Fn(&str) -> bool) {
        for span in &mut self.0 {
            if let Span::Mention { user, name } = span
                && !may_ping(user)
            {
                *span = Span::Name { user: user.clone(), name: name.clone() };
            }
        }
    }

    pub fn pings(&self) -> bool {
        self.mentions().next().is_some()
    }

    /// At least as many characters as any network's markup makes of it.
    pub fn written_length(&self) -> usize {
        let escaped_length = |c: char| c.len_utf16() + usize::from(c.is_ascii_punctuation());
        let length = |span: &Span| match span {
            Span::Jump { .. } => 96,
            Span::Command(command) => command.len() + 26,
            Span::Time(_) | Span::Mention { .. } | Span::Channel(_) => 44,
            other => other.plain().chars().map(escaped_length).sum::<usize>() + 2,
        };
        self.0.iter().map(length).sum()
    }

    /// For a person to read: without any markup, and with `/` before commands.
    pub fn plain(&self) -> String {
        self.0.iter().map(Span::plain).collect()
    }

    /// The same for a file or a command, where a name has no marks round it to keep its direction.
    pub fn bare(&self) -> String {
        self.0.iter().map(Span::bare).collect()
    }
}

impl Span {
    pub fn jump_to(place: &Address, message: Option<String>) -> Self {
        Self::Jump { community: place.community.clone(), channel: place.channel.clone(), message }
    }

    pub fn plain(&self) -> String {
        match self {
            Self::Quote(name) | Self::Name { name, .. } | Self::Mention { name, .. } => isolated(name, self.bare()),
            _ => self.bare(),
        }
    }

    fn bare(&self) -> String {
        match self {
            Self::Words(text) | Self::Quote(text) | Self::Code(text) | Self::Link(text) => text.clone(),
            Self::Name { name, .. } => name.clone(),
            Self::Command(command) => format!("/{command}"),
            Self::Mention { name, .. } => format!("@{name}"),
            Self::Time(at) => at.to_utc().strftime("%F %R UTC").to_string(),
            Self::Channel(id) => format!("#{id}"),
            Self::Jump { .. } | Self::BoldStart | Self::BoldEnd | Self::SpoilerStart | Self::SpoilerEnd => {
                String::new()
            }
        }
    }
}

pub(super) fn one_short_line(typed: &str) -> String {
    match one_line(typed) {
        line if line.is_empty() && !typed.trim().is_empty() => NOTHING_VISIBLE.to_owned(),
        line => clip(&line, LONGEST_QUOTE),
    }
}

/// Cuts `text` to at most `most` UTF-16 units, the measure that networks use, and marks the cut.
pub fn clip(text: &str, most: usize) -> String {
    if text.encode_utf16().count() <= most {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.len_utf16();
        used < most
    };
    text.chars().take_while(fits).chain(['…']).collect()
}
