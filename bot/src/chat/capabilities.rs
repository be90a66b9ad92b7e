//! What each network supports. The service checks these flags, never which network it is on.

use crate::domain::{Address, Network, Place};

#[derive(Clone, Copy, Debug)]
pub struct Capabilities {
    /// A reply can be shown to one user alone.
    pub private_replies: bool,
    /// Without buttons, moves are offered by number.
    pub buttons: bool,
    /// Drop-down menus and text input forms are available.
    pub forms: bool,
    /// A posted board can be changed in place.
    pub edits: bool,
    /// A community has several channels.
    pub channels: bool,
    /// A game can have a thread of its own. Without `channels`, that is no place but a run of replies to one message.
    pub threads: bool,
    /// A direct chat is an ordinary room, which the bot leaves after `/forget-me`.
    pub leaves_direct_chats: bool,
    /// Messages count against a tight limit and stay in the room for everyone, so keep them few and short.
    pub prefers_few_messages: bool,
    /// A time cannot be shown in its reader's zone, so a deadline is given as the time left.
    pub prefers_time_left: bool,
    /// Sending is rate limited, so news is batched and a round's games start a few at a time.
    pub is_rate_limited: bool,
}

impl Capabilities {
    pub fn of(network: Network) -> Self {
        match network {
            Network::Discord => Self {
                private_replies: true,
                buttons: true,
                forms: true,
                edits: true,
                channels: true,
                threads: true,
                leaves_direct_chats: false,
                prefers_few_messages: false,
                prefers_time_left: false,
                is_rate_limited: true,
            },
            Network::Matrix => Self {
                private_replies: false,
                buttons: false,
                forms: false,
                edits: false,
                channels: false,
                threads: true,
                leaves_direct_chats: true,
                prefers_few_messages: true,
                prefers_time_left: true,
                is_rate_limited: true,
            },
            // The console shows buttons as numbered choices, and labels a private reply with its recipient.
            Network::Console => Self {
                private_replies: true,
                buttons: true,
                forms: false,
                edits: false,
                channels: false,
                threads: false,
                leaves_direct_chats: false,
                prefers_few_messages: false,
                prefers_time_left: false,
                is_rate_limited: false,
            },
        }
    }

    pub fn at(place: &Place) -> Self {
        Self::of(place.address.network)
    }
}

/// True for a server's channel or a room, and false for a thread or a direct message.
pub fn may_have_threads(place: &Address) -> bool {
    let is_direct = Address::is_direct(&place.community) || place.user().is_some();
    Capabilities::of(place.network).threads && place.parent.is_none() && !is_direct
}
