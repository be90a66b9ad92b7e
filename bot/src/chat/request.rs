//! What an adapter hands to the service.

use super::{Anchor, Attachment, Capabilities};
use crate::command::{Command, ParseError};
use crate::domain::{Address, Language, Network, Timestamp, User};
use crate::sync::Owner;

/// How a command was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Typed,
    /// By a button or a menu, which may name the revision of the game that it was made for.
    Pressed {
        revision: Option<u32>,
    },
}

/// Who gave a command.
#[derive(Clone, Debug)]
pub struct Author {
    pub user: User,
    /// The network's ids of their roles in this community.
    pub roles: Vec<String>,
    /// They may change the community's settings.
    pub is_admin: bool,
    /// The language of their own client, if the network tells it and the bot speaks it.
    pub language: Option<Language>,
}

/// Where a command was given.
#[derive(Clone, Debug)]
pub struct Origin {
    pub address: Address,
    pub capabilities: Capabilities,
    /// Nobody else can come here, as in a direct message.
    pub is_direct: bool,
    /// Only some of the community can read it.
    pub is_private_thread: bool,
    /// The bot is not here, and is reached only through a user's own account. It can answer, and do nothing else.
    pub is_guest: bool,
}

/// The user whom a command's player option names.
#[derive(Clone, Debug)]
pub struct NamedUser {
    pub user: User,
    pub is_this_bot: bool,
}

/// The public message whose button or menu was used.
#[derive(Clone, Debug)]
pub struct PressedMessage {
    /// The network's id of it.
    pub id: String,
    pub is_board: bool,
}

/// One command from one user.
#[derive(Clone, Debug)]
pub struct Request {
    /// The network's id for it. A request with an id that was seen before changes nothing.
    pub id: String,
    pub author: Author,
    pub origin: Origin,
    pub input: Result<Command, ParseError>,
    /// The file that the command speaks of.
    pub attachment: Option<Attachment>,
    /// `None` if the command names nobody, or the adapter could not tell whom.
    pub named: Option<NamedUser>,
    pub gesture: Gesture,
    pub pressed: Option<PressedMessage>,
    /// It may not be meant for the bot at all, so it is answered only if a game here waits for the user.
    pub only_if_expected: bool,
    /// Where the answer belongs, on a network that answers with ordinary messages.
    pub anchor: Option<Anchor>,
    /// When it was sent, on a network where it may have waited for the bot.
    pub sent_at: Option<Timestamp>,
}

impl Request {
    pub fn new(id: String, user: User, address: Address, input: Result<Command, ParseError>) -> Self {
        let capabilities = Capabilities::of(address.network);
        Self {
            id,
            author: Author { user, roles: Vec::new(), is_admin: false, language: None },
            origin: Origin { address, capabilities, is_direct: false, is_private_thread: false, is_guest: false },
            input,
            attachment: None,
            named: None,
            gesture: Gesture::Typed,
            pressed: None,
            only_if_expected: false,
            anchor: None,
            sent_at: None,
        }
    }

    pub fn network(&self) -> Network {
        self.origin.address.network
    }

    pub fn names_the_bot(&self) -> bool {
        self.named.as_ref().is_some_and(|named| named.is_this_bot)
    }

    /// Whether others would read an answer that is meant for the user alone.
    pub fn is_overheard(&self) -> bool {
        !self.origin.capabilities.private_replies && !self.origin.is_direct
    }

    pub fn owner(&self) -> Owner {
        Owner { community: self.origin.address.community.clone(), member: self.author.user.id.clone() }
    }
}
