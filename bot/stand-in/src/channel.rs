//! Channels, threads and direct messages, and what the bot may do in each.

use serde_json::{Value, json};

use crate::refusal::Refusal;

/// View Channel, Send Messages, Embed Links, Attach Files, Read Message History, and both rights to public threads.
pub(crate) const BOT_PERMISSIONS: u64 = 309_237_763_072;

/// A place to chat. The stand-in learns of it when a test first uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel {
    /// Must not be zero.
    pub id: u64,
    /// The server, unless this is a direct message.
    pub guild: Option<u64>,
    /// The channel that holds this thread.
    pub parent: Option<u64>,
}

impl Channel {
    /// A text channel of a server.
    pub const fn in_guild(guild: u64, id: u64) -> Self {
        Self { id, guild: Some(guild), parent: None }
    }

    /// A public thread in `parent`.
    pub const fn thread(parent: &Channel, id: u64) -> Self {
        Self { id, guild: parent.guild, parent: Some(parent.id) }
    }

    /// The direct conversation that the bot gets when it opens one with this user.
    pub const fn dm_of(user: u64) -> Self {
        Self::dm(user + 1_000_000)
    }

    /// A direct conversation with the bot.
    pub const fn dm(id: u64) -> Self {
        Self { id, guild: None, parent: None }
    }
}

/// A channel and what has happened to it.
pub(crate) struct ChannelState {
    pub channel: Channel,
    pub name: String,
    /// The roles that may view it, unless everybody may.
    pub only_for: Option<Vec<u64>>,
    pub forbidden: bool,
    pub deleted: bool,
    pub archived: bool,
    pub locked: bool,
}

impl ChannelState {
    pub fn new(channel: Channel) -> Self {
        let name = format!("channel-{}", channel.id);
        Self { channel, name, only_for: None, forbidden: false, deleted: false, archived: false, locked: false }
    }

    pub fn check_editable(&self) -> Result<(), Refusal> {
        if self.archived { Err(Refusal::new(400, 50083, "Thread is archived").provoked()) } else { Ok(()) }
    }

    /// A new post revives an archived thread, unless it is locked.
    pub fn accept_post(&mut self) -> Result<(), Refusal> {
        if self.locked {
            return Err(Refusal::new(403, 160005, "Thread is locked").provoked());
        }
        self.archived = false;
        Ok(())
    }

    pub fn to_json(&self) -> Value {
        let Channel { id, guild, parent } = self.channel;
        let Some(guild) = guild else { return json!({"id": id.to_string(), "type": 1, "flags": 0}) };
        let mut channel = json!({
            "id": id.to_string(), "type": 0, "guild_id": guild.to_string(), "name": self.name, "flags": 0,
            "parent_id": parent.map(|parent| parent.to_string()),
            "last_message_id": null, "nsfw": false, "position": 0, "rate_limit_per_user": 0, "topic": null,
        });
        if parent.is_some() {
            channel["type"] = json!(11);
            channel["thread_metadata"] =
                json!({"archived": self.archived, "locked": self.locked, "auto_archive_duration": 1440});
        } else {
            channel["permission_overwrites"] = self.overwrites().into();
        }
        channel
    }
}

/// The `app_permissions` of an interaction.
pub(crate) fn bot_permissions(has_access: bool) -> String {
    if has_access { BOT_PERMISSIONS } else { 0 }.to_string()
}
