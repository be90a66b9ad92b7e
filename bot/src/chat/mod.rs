//! What adapters and the service say to each other. Nothing here belongs to one network.

mod file;
mod message;
mod picture;

pub use file::{Document, File};
pub use message::{Action, Anchor, Control, Message, Role};
pub use picture::Picture;

use crate::clock::Timestamp;
use crate::command::{Invocation, ParseError};
use crate::text::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Network {
    Discord,
    Matrix,
    Console,
}

impl Network {
    pub const ALL: [Self; 3] = [Self::Discord, Self::Matrix, Self::Console];

    /// The name under which it is stored.
    pub fn name(self) -> &'static str {
        match self {
            Self::Discord => "discord",
            Self::Matrix => "matrix",
            Self::Console => "console",
        }
    }

    /// Without buttons, moves are offered by number.
    pub fn has_buttons(self) -> bool {
        self != Self::Matrix
    }

    pub fn has_private_replies(self) -> bool {
        self != Self::Matrix
    }

    /// A community has several channels, a channel can have threads, and a board can be changed in place.
    pub fn has_channels(self) -> bool {
        self == Self::Discord
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|network| network.name() == name)
    }
}

const DIRECT_PREFIX: &str = "dm:";

/// A place, in its network's own ids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub network: Network,
    pub community: String,
    pub channel: String,
    /// The channel that a thread belongs to.
    pub parent: Option<String>,
}

impl Address {
    /// The community that is one user's direct messages with the bot.
    pub fn direct_community(user: &str) -> String {
        format!("{DIRECT_PREFIX}{user}")
    }

    pub fn is_direct(community: &str) -> bool {
        community.starts_with(DIRECT_PREFIX)
    }

    /// True of a server's channel, and not of a thread or a direct message.
    pub fn may_have_threads(&self) -> bool {
        self.network.has_channels() && self.parent.is_none() && !Self::is_direct(&self.community)
    }

    /// Whether both name one place, even if only one knows its parent.
    pub fn is(&self, other: &Self) -> bool {
        (self.network, &self.community, &self.channel) == (other.network, &other.community, &other.channel)
    }
}

/// Somebody on a network. The id is who they are; the name is only for show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct User {
    pub id: String,
    pub name: String,
    pub is_bot: bool,
}

impl User {
    pub fn person(id: impl Into<String>, name: impl Into<String>) -> Self {
        Self { id: id.into(), name: name.into(), is_bot: false }
    }
}

/// How a command was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Typed,
    /// By a button or a menu, which may name the revision of the game that it was made for.
    Pressed {
        revision: Option<u32>,
    },
}

/// One command from one user.
#[derive(Clone, Debug)]
pub struct Request {
    /// The network's id for it. A request with an id that was seen before does nothing.
    pub id: String,
    pub user: User,
    pub address: Address,
    /// Nobody else can come here, as in a direct message.
    pub alone: bool,
    pub input: Result<Invocation, ParseError>,
    /// The user whom the command's player option names, if the adapter could tell.
    pub named: Option<User>,
    /// That user is this bot.
    pub names_the_bot: bool,
    pub gesture: Gesture,
    /// It may not be meant for the bot at all, so it is answered only if a game here waits for the user.
    pub only_if_expected: bool,
    /// Where the answer belongs, on a network that answers with ordinary messages.
    pub anchor: Option<Anchor>,
    /// When it was sent, on a network where it may have waited for the bot.
    pub sent_at: Option<Timestamp>,
    /// The user may change the community's settings.
    pub is_admin: bool,
    /// The language of the user's own client, if the network tells it and the bot speaks it.
    pub locale: Option<Language>,
    /// The network's id of the public board whose control was pressed.
    pub pressed_board: Option<String>,
}

impl Request {
    pub fn new(id: String, user: User, address: Address, input: Result<Invocation, ParseError>) -> Self {
        Self {
            id,
            user,
            address,
            alone: false,
            input,
            named: None,
            names_the_bot: false,
            gesture: Gesture::Typed,
            only_if_expected: false,
            anchor: None,
            sent_at: None,
            is_admin: false,
            locale: None,
            pressed_board: None,
        }
    }
}
