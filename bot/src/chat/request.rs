//! The request that an adapter passes to the service.

use super::{Anchor, Attachment, Capabilities};
use crate::command::{Command, ParseError};
use crate::domain::{Address, Language, Network, Timestamp, User};
use crate::sync::Owner;

/// How a command was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Typed,
    /// Through a button or a menu, which may carry the game revision that it was made for.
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
    /// Whether they may change the community's settings.
    pub is_admin: bool,
    /// The language of their client, if the network reports it and the bot supports it.
    pub language: Option<Language>,
}

/// Where a command was given.
#[derive(Clone, Debug)]
pub struct Origin {
    pub address: Address,
    pub capabilities: Capabilities,
    /// Whether only the author and the bot are here, as in a direct message.
    pub is_direct: bool,
    /// Whether this is a thread that only some of the community can read.
    pub is_private_thread: bool,
    /// Whether the bot gets commands from here without having been added. It can then reply but not post.
    pub is_guest: bool,
    /// For a guest in a server, the link with which an admin can add it.
    pub invite_link: Option<String>,
}

/// The user whom a command's player option names.
#[derive(Clone, Debug)]
pub struct NamedUser {
    pub user: User,
    pub is_this_bot: bool,
    /// The network's ids of their roles in this community.
    pub roles: Vec<String>,
}

/// The public message whose button or menu was used.
#[derive(Clone, Debug)]
pub struct PressedMessage {
    /// The network's id of the message.
    pub id: String,
    pub is_board: bool,
}

/// One command from one user.
#[derive(Clone, Debug)]
pub struct Request {
    /// The network's id for the request. A request with an id that was seen before changes nothing.
    pub id: String,
    pub author: Author,
    pub origin: Origin,
    pub input: Result<Command, ParseError>,
    /// The file that was sent with the command.
    pub attachment: Option<Attachment>,
    /// `None` if the command names nobody, or the adapter could not resolve the name.
    pub named: Option<NamedUser>,
    pub gesture: Gesture,
    pub pressed: Option<PressedMessage>,
    /// Set for input that may be ordinary chat. The bot then replies only if a game here is waiting for the author.
    pub only_if_expected: bool,
    /// The message to reply to, on a network where replies are ordinary messages.
    pub anchor: Option<Anchor>,
    /// When the command was sent, on a network that can deliver it late.
    pub sent_at: Option<Timestamp>,
}

impl Request {
    pub fn new(id: String, user: User, address: Address, input: Result<Command, ParseError>) -> Self {
        let capabilities = Capabilities::of(address.network);
        Self {
            id,
            author: Author { user, roles: Vec::new(), is_admin: false, language: None },
            origin: Origin {
                address,
                capabilities,
                is_direct: false,
                is_private_thread: false,
                is_guest: false,
                invite_link: None,
            },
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

    /// Whether other users would see a reply that is meant to be private.
    pub fn is_reply_public(&self) -> bool {
        !self.origin.capabilities.private_replies && !self.origin.is_direct
    }

    pub fn owner(&self) -> Owner {
        Owner { community: self.origin.address.community.clone(), member: self.author.user.id.clone() }
    }
}
