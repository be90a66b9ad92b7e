//! What the bot may do in each channel, so that it asks for nothing that Discord would refuse.

use moka::sync::Cache;
use serenity::all::{ChannelId, Permissions};

use super::invite;
use crate::domain::{DAY, HOUR};

pub struct Rights {
    /// The permissions that the bot lacks in each channel, as of the latest interaction there.
    withheld: Cache<ChannelId, Permissions>,
    /// The channels that refused the bot's own token.
    refused: Cache<ChannelId, ()>,
    /// The channels where the missing permissions have been reported to a user.
    reported: Cache<ChannelId, ()>,
}

/// The permissions that the bot lacks to post a board in a channel or a thread.
pub fn withheld(granted: Permissions, is_thread: bool) -> Permissions {
    let send = if is_thread { Permissions::SEND_MESSAGES_IN_THREADS } else { Permissions::SEND_MESSAGES };
    let needed = Permissions::VIEW_CHANNEL | send | Permissions::ATTACH_FILES;
    if granted.administrator() { Permissions::empty() } else { needed - granted }
}

impl Rights {
    pub fn new() -> Self {
        // The event that tells of a change may be missed, so after an hour the bot tries again anyway.
        Self {
            withheld: Cache::builder().time_to_live(HOUR).build(),
            refused: Cache::builder().time_to_live(HOUR).build(),
            reported: Cache::builder().time_to_live(DAY).build(),
        }
    }

    pub fn note_withheld(&self, channel: ChannelId, withheld: Permissions) {
        if !withheld.is_empty() {
            self.withheld.insert(channel, withheld);
        } else if self.withheld.contains_key(&channel) {
            self.forget(channel);
        }
    }

    pub fn note_refusal(&self, channel: ChannelId) {
        self.refused.insert(channel, ());
    }

    pub fn note_success(&self, channel: ChannelId) {
        self.refused.invalidate(&channel);
    }

    /// Clears what is known of a channel whose permissions may have changed. True if it was restricted.
    pub fn forget(&self, channel: ChannelId) -> bool {
        // `Cache::remove` would also return an entry that has expired.
        let was_restricted = self.withheld.contains_key(&channel) || self.has_refused(channel);
        self.withheld.invalidate(&channel);
        self.refused.invalidate(&channel);
        was_restricted
    }

    pub fn has_refused(&self, channel: ChannelId) -> bool {
        self.refused.contains_key(&channel)
    }

    pub fn may_send(&self, channel: ChannelId) -> bool {
        self.withheld.get(&channel).is_none_or(|withheld| withheld == Permissions::ATTACH_FILES)
    }

    pub fn may_attach(&self, channel: ChannelId) -> bool {
        self.withheld.get(&channel).is_none_or(|withheld| !withheld.attach_files())
    }

    /// The names of the missing permissions, at most once a day for each channel.
    pub fn to_report(&self, channel: ChannelId) -> Option<Vec<&'static str>> {
        let withheld = self.withheld.get(&channel)?;
        self.reported.entry(channel).or_insert(()).is_fresh().then(|| invite::names(withheld))
    }
}
