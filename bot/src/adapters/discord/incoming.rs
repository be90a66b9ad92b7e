//! Turns slash commands, buttons and menus into requests.

use serde::Deserialize;
use serde_json::Value;
use serenity::all::{
    ApplicationId, Attachment, ChannelId, ChannelType, CommandData, CommandDataOption, CommandDataOptionValue,
    ComponentInteraction, ComponentInteractionDataKind, GuildId, Interaction, InteractionId, Member, MessageFlags,
    PartialChannel, Permissions, UserId,
};

use super::action_id::read_action_id;
use super::tokens::Token;
use super::{rights, text_box};
use crate::chat::{Gesture, NamedUser, PressedMessage, Request};
use crate::command::{self, Command, Draft, ParseError};
use crate::domain::{Address, Language, Network, User};

/// An interaction's `context`.
const BOTS_OWN_DIRECT_MESSAGES: u8 = 1;

/// The fields needed to answer an interaction, even if the rest cannot be parsed.
#[derive(Deserialize)]
pub struct Envelope {
    pub id: InteractionId,
    application_id: ApplicationId,
    token: String,
    #[serde(default)]
    locale: String,
}

impl Envelope {
    pub fn token(&self) -> Token {
        Token::new(self.application_id, self.id, &self.token)
    }

    pub fn language(&self) -> Language {
        Language::of_locale(&self.locale).unwrap_or_default()
    }
}

/// Who caused an interaction, and where. Every kind of interaction has these fields.
#[derive(Deserialize)]
struct Source {
    guild_id: Option<GuildId>,
    channel_id: ChannelId,
    channel: Option<PartialChannel>,
    member: Option<Member>,
    /// Discord sends it only outside a server, in place of `member`.
    #[serde(default)]
    user: serenity::all::User,
    app_permissions: Option<Permissions>,
}

/// An interaction that has been parsed.
pub struct Incoming {
    pub token: Token,
    pub request: Request,
    pub channel: ChannelId,
    /// The permissions that the bot lacks to post in the channel.
    pub withheld: Permissions,
    /// Without this permission, Discord drops a message's embeds.
    pub may_embed: bool,
    pub pressed: Option<Pressed>,
    /// The partly typed command, if this is an autocomplete request.
    pub typing: Option<CommandData>,
    pub attached: Option<Attachment>,
}

impl Incoming {
    /// The pressed message, if only this user can see it.
    pub fn private_source(&self) -> Option<&Pressed> {
        self.pressed.as_ref().filter(|pressed| pressed.is_private)
    }
}

/// The message whose control was used.
pub struct Pressed {
    pub id: String,
    pub is_private: bool,
    pub has_picture: bool,
    /// Its controls, as Discord sent them.
    pub rows: Value,
}

/// `None` for a kind of interaction that the bot never asks for.
pub fn read(envelope: &Envelope, mut data: Value) -> serde_json::Result<Option<Incoming>> {
    // serenity cannot parse much of what Discord puts in these two lists, such as a null `sku_id`.
    let mut take_list = |path| data.pointer_mut(path).map(|list| std::mem::replace(list, Value::Array(Vec::new())));
    take_list("/entitlements");
    let rows = take_list("/message/components").unwrap_or_default();
    let installs =
        data.as_object_mut().and_then(|fields| fields.remove("authorizing_integration_owners")).unwrap_or_default();
    let is_guest =
        installs.get("1").is_some() && installs.get("0").is_none() && data["context"] != BOTS_OWN_DIRECT_MESSAGES;
    let typed = text_box::take_typed(&mut data);
    let interaction = Interaction::deserialize(&data)?;
    // A ping has no source.
    if matches!(interaction, Interaction::Ping(_)) {
        return Ok(None);
    }
    let source = Source::deserialize(data)?;
    let (mut request, pressed) = match &interaction {
        Interaction::Command(slash) | Interaction::Autocomplete(slash) => {
            (slash_request(envelope, &source, &slash.data), None)
        }
        Interaction::Component(press) => {
            let pressed = Pressed {
                id: press.message.id.to_string(),
                is_private: press.message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL)),
                has_picture: !press.message.attachments.is_empty(),
                rows,
            };
            (press_request(envelope, &source, press, &pressed), Some(pressed))
        }
        _ => return Ok(None),
    };
    if let (Ok(Command::TypeMove(asked)), Some(typed)) = (&request.input, typed) {
        request.input = Ok(asked.with(&typed));
    }
    // Permissions do not apply in a direct message.
    let mut granted = source.app_permissions.filter(|_| !request.origin.is_direct).unwrap_or(Permissions::all());
    if is_guest {
        as_guest(&mut request);
        granted -= Permissions::VIEW_CHANNEL | Permissions::ADMINISTRATOR;
    }
    let withheld = rights::withheld(granted, request.origin.address.parent.is_some());
    let attached = interaction.as_command().and_then(|slash| slash.data.resolved.attachments.values().next().cloned());
    let typing = interaction.autocomplete().map(|slash| slash.data);
    Ok(Some(Incoming {
        token: envelope.token(),
        request,
        channel: source.channel_id,
        withheld,
        may_embed: granted.embed_links() || granted.administrator(),
        pressed,
        typing,
        attached,
    }))
}

/// Marks a request that came through a user install, in a server without the bot or in a chat between people.
fn as_guest(request: &mut Request) {
    if request.origin.is_direct {
        request.origin.address.community = format!("chat:{}", request.origin.address.channel);
    }
    request.origin.is_guest = true;
    request.origin.is_direct = false;
    // Editing a board pings nobody, and a guest cannot send a separate ping later.
    request.origin.capabilities.edits = false;
}

pub fn address(community: String, channel: ChannelId, details: Option<&PartialChannel>) -> Address {
    // Only a thread's parent matters. That of an ordinary channel is just its category.
    let thread = details.filter(|details| {
        matches!(details.kind, ChannelType::PublicThread | ChannelType::PrivateThread | ChannelType::NewsThread)
    });
    Address {
        network: Network::Discord,
        community,
        channel: channel.to_string(),
        parent: thread.and_then(|thread| thread.parent_id).map(|parent| parent.to_string()),
    }
}

fn user(user: &serenity::all::User, nickname: Option<&String>) -> User {
    User {
        id: user.id.to_string(),
        name: nickname.map_or(user.display_name(), String::as_str).to_owned(),
        is_bot: user.bot,
    }
}

/// The command's name in the shared definitions, and its options as text.
pub fn word_and_values(data: &CommandData) -> (String, Vec<(String, String)>) {
    if let Some(user) = data.target_id {
        return (command::Play::SPEC.word.to_owned(), vec![("opponent".to_owned(), user.to_string())]);
    }
    let subcommand = data.options.first().filter(|first| matches!(first.value, CommandDataOptionValue::SubCommand(_)));
    let in_group = subcommand.map(|first| format!("{} {}", data.name, first.name));
    let word = in_group.filter(|word| Draft::new(word).is_ok()).unwrap_or_else(|| data.name.clone());
    let values = values(&word, &data.options);
    (word, values)
}

/// Flattens options to names and values. Outside a command group, a subcommand is the value of an option.
fn values(command: &str, options: &[CommandDataOption]) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for option in options {
        let value = match &option.value {
            CommandDataOptionValue::SubCommand(inner) => {
                let stands_for = Draft::new(command).ok().and_then(|bare| bare.spec.subcommand());
                found.extend(stands_for.map(|spec| (spec.name.to_owned(), option.name.clone())));
                found.extend(values(command, inner));
                continue;
            }
            CommandDataOptionValue::String(text) => text.clone(),
            CommandDataOptionValue::Integer(number) => number.to_string(),
            CommandDataOptionValue::Boolean(yes) => yes.to_string(),
            CommandDataOptionValue::User(id) => id.to_string(),
            CommandDataOptionValue::Attachment(id) => id.to_string(),
            _ => continue,
        };
        found.push((option.name.clone(), value));
    }
    found
}

fn named_user(data: &CommandData, id: &str) -> Option<User> {
    let id: UserId = id.parse().ok()?;
    Some(user(data.resolved.users.get(&id)?, data.resolved.members.get(&id).and_then(|member| member.nick.as_ref())))
}

fn base_request(envelope: &Envelope, source: &Source, input: Result<Command, ParseError>) -> Request {
    let member = source.member.as_ref();
    let caller = member.map_or_else(|| user(&source.user, None), |member| user(&member.user, member.nick.as_ref()));
    let community = source.guild_id.map_or_else(|| Address::direct_community(&caller.id), |guild| guild.to_string());
    let channel = source.channel.as_ref();
    let mut request =
        Request::new(envelope.id.to_string(), caller, address(community, source.channel_id, channel), input);
    request.origin.is_direct = source.guild_id.is_none();
    request.origin.is_private_thread = channel.is_some_and(|channel| channel.kind == ChannelType::PrivateThread);
    request.author.language = Language::of_locale(&envelope.locale);
    // Checked here, since a server can open any command to anyone.
    let granted = member.and_then(|member| member.permissions);
    request.author.is_admin = granted.is_some_and(|granted| granted.manage_guild() || granted.administrator());
    request.author.roles = member.iter().flat_map(|member| &member.roles).map(ToString::to_string).collect();
    request
}

fn slash_request(envelope: &Envelope, source: &Source, data: &CommandData) -> Request {
    let (word, values) = word_and_values(data);
    let mut request = base_request(envelope, source, Draft::read(&word, values));
    let named = request.input.as_ref().ok().and_then(Command::player).and_then(|id| named_user(data, id));
    // A bot's user has the id of its application.
    request.named = named.map(|user| NamedUser { is_this_bot: user.id == envelope.application_id.to_string(), user });
    request
}

fn press_request(envelope: &Envelope, source: &Source, press: &ComponentInteraction, pressed: &Pressed) -> Request {
    let id = match &press.data.kind {
        ComponentInteractionDataKind::StringSelect { values } => values.first().unwrap_or(&press.data.custom_id),
        _ => &press.data.custom_id,
    };
    let (revision, input) = match read_action_id(id) {
        Some((revision, text)) => (revision, command::parse(text)),
        None => (None, Err(ParseError::UnknownCommand { typed: id.clone(), guess: None })),
    };
    let mut request = base_request(envelope, source, input);
    request.pressed =
        (!pressed.is_private).then(|| PressedMessage { id: pressed.id.clone(), is_board: pressed.has_picture });
    request.gesture = Gesture::Pressed { revision };
    request
}
