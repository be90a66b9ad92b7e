//! What an adapter hands to the service.

use super::{Anchor, Attachment, Capabilities};
use crate::command::{Command, ParseError};
use crate::domain::{Address, Language, Timestamp, User};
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

/// One command from one user.
#[derive(Clone, Debug)]
pub struct Request {
    /// The network's id for it. A request with an id that was seen before changes nothing.
    pub id: String,
    pub user: User,
    pub address: Address,
    pub capabilities: Capabilities,
    /// Nobody else can come here, as in a direct message.
    pub is_direct: bool,
    /// Only some of the community can read it.
    pub is_in_private_thread: bool,
    /// The bot is not here, and is reached only through a user's own account. It can answer, and do nothing else.
    pub is_guest: bool,
    pub input: Result<Command, ParseError>,
    /// The file that the command speaks of.
    pub attachment: Option<Attachment>,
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
    /// The network's ids of the user's roles in this community.
    pub roles: Vec<String>,
    /// The user may change the community's settings.
    pub is_admin: bool,
    /// The language of the user's own client, if the network tells it and the bot speaks it.
    pub locale: Option<Language>,
    /// The network's id of the public message whose control was pressed.
    pub pressed_message: Option<String>,
    /// The same, if that message is a board.
    pub pressed_board: Option<String>,
}

impl Request {
    pub fn new(id: String, user: User, address: Address, input: Result<Command, ParseError>) -> Self {
        Self {
            id,
            user,
            capabilities: Capabilities::of(address.network),
            address,
            is_direct: false,
            is_in_private_thread: false,
            is_guest: false,
            input,
            attachment: None,
            named: None,
            names_the_bot: false,
            gesture: Gesture::Typed,
            only_if_expected: false,
            anchor: None,
            sent_at: None,
            roles: Vec::new(),
            is_admin: false,
            locale: None,
            pressed_message: None,
            pressed_board: None,
        }
    }

    /// Whether others would read an answer that is meant for the user alone.
    pub fn is_overheard(&self) -> bool {
        !self.capabilities.private_replies && !self.is_direct
    }

    pub fn owner(&self) -> Owner {
        Owner { community: self.address.community.clone(), member: self.user.id.clone() }
    }
}
