//! An interaction as Discord sends it, cut down to the fields that the bot uses.
//!
//! serenity's own types refuse a whole interaction for one odd field, such as a nameplate with no `sku_id`.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serenity::all::{
    ApplicationId, ChannelId, ChannelType, CommandOptionType, GuildId, InteractionId, InteractionType, MessageFlags,
    MessageId, Permissions, RoleId, UserId,
};

use super::tokens::Token;
use crate::domain::Language;

/// The `context` of a direct message with the bot.
const BOTS_OWN_DIRECT_MESSAGES: u8 = 1;

/// The fields needed to answer an interaction, even if the rest cannot be read.
#[derive(Deserialize)]
pub struct Envelope {
    pub id: InteractionId,
    pub application_id: ApplicationId,
    #[serde(rename = "type")]
    pub kind: InteractionType,
    pub guild_id: Option<GuildId>,
    token: String,
    locale: Option<String>,
}

impl Envelope {
    pub fn token(&self) -> Token {
        Token::new(self.application_id, self.id, &self.token)
    }

    pub fn language(&self) -> Option<Language> {
        Language::of_locale(self.locale.as_deref()?)
    }
}

#[derive(Deserialize)]
pub struct Interaction {
    pub channel_id: Option<ChannelId>,
    pub channel: Option<Channel>,
    pub member: Option<Member>,
    /// Discord sends it only outside a server, in place of `member`.
    pub user: Option<User>,
    pub app_permissions: Option<Permissions>,
    context: Option<u8>,
    /// Has the key "0" if a server has installed the commands, and "1" if the user has.
    authorizing_integration_owners: Option<HashMap<String, IgnoredAny>>,
    /// The message whose control was used.
    pub message: Option<Message>,
    /// A [`CommandData`] or a [`ComponentData`], by the kind of interaction.
    pub data: Value,
}

impl Interaction {
    /// Whether it comes from a chat or a server that only the user's own install reaches.
    pub fn is_through_user_install(&self) -> bool {
        let is_installed =
            |by: &str| self.authorizing_integration_owners.as_ref().is_some_and(|owners| owners.contains_key(by));
        is_installed("1") && !is_installed("0") && self.context != Some(BOTS_OWN_DIRECT_MESSAGES)
    }
}

#[derive(Deserialize)]
pub struct Channel {
    pub id: Option<ChannelId>,
    #[serde(rename = "type")]
    pub kind: ChannelType,
    pub parent_id: Option<ChannelId>,
}

#[derive(Deserialize)]
pub struct User {
    pub id: UserId,
    pub username: String,
    pub global_name: Option<String>,
    pub bot: Option<bool>,
}

#[derive(Deserialize)]
pub struct Member {
    pub user: User,
    pub nick: Option<String>,
    pub roles: Option<Vec<RoleId>>,
    pub permissions: Option<Permissions>,
}

#[derive(Deserialize)]
pub struct Message {
    pub id: MessageId,
    pub flags: Option<MessageFlags>,
    pub attachments: Option<Vec<IgnoredAny>>,
    #[serde(default)]
    pub components: Value,
}

/// A slash command, a command from a user's menu, or a command that is being typed.
#[derive(Deserialize)]
pub struct CommandData {
    pub name: String,
    /// The user whose menu it was picked from.
    pub target_id: Option<UserId>,
    pub options: Option<Vec<CommandOption>>,
    pub resolved: Option<Resolved>,
}

#[derive(Deserialize)]
pub struct CommandOption {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: CommandOptionType,
    value: Option<Value>,
    /// Those of a subcommand.
    pub options: Option<Vec<CommandOption>>,
    /// Whether this is the option that is being typed.
    pub focused: Option<bool>,
}

impl CommandOption {
    /// Its value as text, whether that is a string, a number or a flag.
    pub fn text(&self) -> Option<String> {
        self.value.as_ref().map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    }
}

/// The users and files that a command's options or a menu's values name by id.
#[derive(Deserialize)]
pub struct Resolved {
    pub users: Option<HashMap<UserId, User>>,
    pub members: Option<HashMap<UserId, NamedMember>>,
    pub attachments: Option<HashMap<String, Attachment>>,
}

#[derive(Deserialize)]
pub struct NamedMember {
    pub nick: Option<String>,
    pub roles: Option<Vec<RoleId>>,
}

#[derive(Clone, Deserialize)]
pub struct Attachment {
    pub url: String,
    pub size: u64,
}

/// A pressed button, a choice from a menu, or a text box that was sent.
#[derive(Deserialize)]
pub struct ComponentData {
    pub custom_id: String,
    /// What was chosen from a menu.
    pub values: Option<Vec<String>>,
    /// The user who was picked from a list of users.
    pub resolved: Option<Resolved>,
    /// The fields of a text box.
    #[serde(default)]
    pub components: Value,
}
