//! Rich text as a list of typed spans, which each adapter renders in its network's markup.

use serde::{Deserialize, Serialize};

use super::typed::{isolated, one_line};
use crate::domain::{Address, Timestamp, User, Zone};

/// The maximum length of user input that the bot quotes back.
const LONGEST_QUOTE: usize = 40;
/// Shown in place of a name or quote that has no visible characters.
pub(super) const NOTHING_VISIBLE: &str = "???";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Span {
    Words(String),
    /// Something that a player typed. It must never be read as markup.
    Quote(String),
    /// A user's name, shown like a quote. The id lets `/forget-me` find the message.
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
    /// A time, shown in the reader's time zone if the network supports that.
    Time(Timestamp),
    /// The time until a deadline, which is worked out as the message is sent.
    TimeLeft(Timestamp),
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
    /// Text between `SpoilerStart` and `SpoilerEnd` is hidden until the reader reveals it.
    SpoilerStart,
    SpoilerEnd,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Text(pub Vec<Span>);

impl Text {
    pub fn words(words: impl Into<String>) -> Self {
        Self(vec![Span::Words(words.into())])
    }

    pub fn link(url: &str) -> Self {
        Self(vec![Span::Link(url.to_owned())])
    }

    pub fn quote(typed: &str) -> Self {
        Self(vec![Span::Quote(one_short_line(typed))])
    }

    pub fn name(user: &User) -> Self {
        Self(vec![Span::Name { user: user.id.clone(), name: one_short_line(&user.name) }])
    }

    /// A quote that is not shortened, such as a comment in a record. The caller must limit its length.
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

    /// The ids of the users who are pinged.
    pub fn mentions(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|span| match span {
            Span::Mention { user, .. } => Some(user.as_str()),
            _ => None,
        })
    }

    /// The ids of the users who are named or pinged.
    pub fn named_users(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|span| match span {
            Span::Name { user, .. } | Span::Mention { user, .. } => Some(user.as_str()),
            _ => None,
        })
    }

    /// Turns a mention into a plain name wherever `may_ping` returns false.
    pub fn keep_pings(&mut self, may_ping: impl Fn(&str) -> bool) {
        for span in &mut self.0 {
            if let Span::Mention { user, name } = span
                && !may_ping(user)
            {
                *span = Span::Name { user: user.clone(), name: name.clone() };
            }
        }
    }

    /// Writes out each time as this zone's clocks show it, for a chat that cannot use its reader's zone.
    pub fn in_zone(&self, zone: &Zone) -> Self {
        let write = |span: &Span| match span {
            Span::Time(at) | Span::TimeLeft(at) => Span::Words(zone.format(*at)),
            other => other.clone(),
        };
        Self(self.0.iter().map(write).collect())
    }

    pub fn pings(&self) -> bool {
        self.mentions().next().is_some()
    }

    /// An upper bound on the length of the text in any network's markup.
    pub fn written_length(&self) -> usize {
        let escaped_length = |c: char| c.len_utf16() + usize::from(c.is_ascii_punctuation());
        let length = |span: &Span| match span {
            Span::Jump { .. } => 96,
            Span::Command(command) => command.len() + 26,
            Span::Time(_) | Span::TimeLeft(_) | Span::Mention { .. } | Span::Channel(_) => 44,
            other => other.plain().chars().map(escaped_length).sum::<usize>() + 2,
        };
        self.0.iter().map(length).sum()
    }

    /// The text for display, with no markup and with `/` before commands.
    pub fn plain(&self) -> String {
        self.0.iter().map(Span::plain).collect()
    }

    /// Like [`Self::plain`], but with no bidirectional marks around names. For files and commands.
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
            Self::Time(at) | Self::TimeLeft(at) => Zone::default().format(*at),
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

/// Truncates `text` with an ellipsis to at most `most` UTF-16 units, which is how networks measure length.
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
