//! The people in the chat.

use serde_json::{Value, json};

use crate::BOT_ID;

/// The name of any image on Discord's servers.
const HASH: &str = "0123456789abcdef0123456789abcdef";
const ADMINISTRATOR: u64 = 1 << 3;
/// View Channel, Send Messages, Read Message History, Use Application Commands and Send Messages in Threads.
pub(crate) const ORDINARY_MEMBER: u64 = 1 << 10 | 1 << 11 | 1 << 16 | 1 << 31 | 1 << 38;

/// Somebody whom a test can act as, or name in a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct User {
    /// Must not be zero.
    pub id: u64,
    /// The account's name.
    pub name: String,
    nickname: Option<String>,
    is_bot: bool,
    permissions: u64,
    roles: Vec<String>,
    pub(crate) locale: String,
}

impl User {
    /// The permission that Discord's client calls Manage Server.
    pub const MANAGE_SERVER: u64 = 1 << 5;

    /// An ordinary member of every server, whose client is in American English.
    pub fn new(id: u64, name: &str) -> Self {
        let name = name.to_owned();
        let locale = "en-US".to_owned();
        Self { id, name, nickname: None, is_bot: false, permissions: ORDINARY_MEMBER, roles: Vec::new(), locale }
    }

    /// Gives them a nickname in every server.
    pub fn with_nickname(self, nickname: &str) -> Self {
        Self { nickname: Some(nickname.to_owned()), ..self }
    }

    /// Grants permission bits on top of an ordinary member's.
    pub fn with_permissions(self, permissions: u64) -> Self {
        Self { permissions: self.permissions | permissions, ..self }
    }

    /// Gives them a role in every server.
    pub fn with_role(mut self, role: u64) -> Self {
        self.roles.push(role.to_string());
        self
    }

    /// Sets their client's language, such as `ja`.
    pub fn with_locale(self, locale: &str) -> Self {
        Self { locale: locale.to_owned(), ..self }
    }

    /// Makes this a bot's account.
    pub fn bot(self) -> Self {
        Self { is_bot: true, ..self }
    }

    /// How a message mentions them.
    pub fn mention(&self) -> String {
        format!("<@{}>", self.id)
    }

    pub(crate) fn the_bot() -> Self {
        Self::new(BOT_ID, "Saisho").bot()
    }

    pub(crate) fn may(&self, permissions: u64) -> bool {
        // A command that asks for no permission at all is Discord's way of saying "administrators only".
        self.permissions & ADMINISTRATOR != 0 || permissions != 0 && self.permissions & permissions == permissions
    }

    pub(crate) fn to_json(&self) -> Value {
        json!({
            "id": self.id.to_string(), "username": self.name, "global_name": null,
            "discriminator": "0", "avatar": HASH, "bot": self.is_bot, "system": false, "public_flags": 0, "flags": 0,
            "banner": null, "accent_color": null,
            "avatar_decoration_data": {"asset": format!("a_{HASH}"), "sku_id": "900", "expires_at": null},
            "collectibles": {"nameplate": {"asset": "nameplates/dusk/", "sku_id": "901", "label": "", "palette": "cobalt"}},
            "primary_guild": {"identity_guild_id": "902", "identity_enabled": true, "tag": "CUBE", "badge": HASH},
        })
    }

    /// Their membership of a server, without the `user` that only an interaction's caller carries.
    pub(crate) fn membership_json(&self) -> Value {
        json!({
            "nick": self.nickname, "roles": self.roles, "flags": 0, "joined_at": "2024-01-01T00:00:00.000000+00:00",
            "permissions": self.permissions.to_string(), "avatar": null, "banner": null, "pending": false,
            "premium_since": null, "communication_disabled_until": null, "unusual_dm_activity_until": null,
            "avatar_decoration_data": {"asset": HASH, "sku_id": "900"},
        })
    }
}
