//! Turns slash commands, buttons and menus into requests.

use serde::Deserialize;
use serde_json::Value;
use serenity::all::{
    ApplicationId, ChannelId, ChannelType, CommandData, CommandDataOption, CommandDataOptionValue, CommandInteraction,
    ComponentInteraction, ComponentInteractionDataKind, GuildId, Interaction, InteractionId, Member, MessageFlags,
    PartialChannel, Permissions, UserId,
};

use super::action_id::read_action_id;
use super::attachments::Link;
use super::tokens::Token;
use super::{rights, text_box};
use crate::chat::{Gesture, NamedUser, PressedMessage, Request};
use crate::command::{self, Command, Draft, ParseError};
use crate::domain::{Address, Language, Network, User};

/// An interaction's `context`.
const BOTS_OWN_DIRECT_MESSAGES: u8 = 1;

/// What it takes to answer an interaction, even one of which nothing else can be read.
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
        Token::new(self.application_id, &self.token)
    }

    pub fn language(&self) -> Language {
        Language::of_locale(&self.locale).unwrap_or_default()
    }
}

/// An interaction that has been read.
pub struct Incoming {
    pub id: InteractionId,
    pub token: Token,
    pub request: Request,
    pub channel: ChannelId,
    /// What the bot would need to post there.
    pub withheld: Permissions,
    pub pressed: Option<Pressed>,
    /// The command so far, if suggestions for it are wanted.
    pub typing: Option<CommandData>,
    pub attached: Option<Link>,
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
    // serenity fails on much that Discord may put in these two, such as a null `sku_id`, and has no need of them.
    let mut take_list = |path| data.pointer_mut(path).map(|list| std::mem::replace(list, Value::Array(Vec::new())));
    let (_, rows) = (take_list("/entitlements"), take_list("/message/components").unwrap_or_default());
    let installs =
        data.as_object_mut().and_then(|fields| fields.remove("authorizing_integration_owners")).unwrap_or_default();
    let is_guest =
        installs.get("1").is_some() && installs.get("0").is_none() && data["context"] != BOTS_OWN_DIRECT_MESSAGES;
    let (typed, mut attached) = (text_box::take_typed(&mut data), None);
    let (mut request, channel, granted, pressed, typing) = match serde_json::from_value(data)? {
        Interaction::Command(slash) => {
            let file = slash.data.resolved.attachments.values().next();
            attached = file.map(|file| Link { url: file.url.clone(), bytes: file.size.into() });
            (slash_request(&slash), slash.channel_id, slash.app_permissions, None, None)
        }
        Interaction::Autocomplete(slash) => (slash_request(&slash), slash.channel_id, None, None, Some(slash.data)),
        Interaction::Component(press) => {
            let pressed = Pressed {
                id: press.message.id.to_string(),
                is_private: is_private(&press),
                has_picture: !press.message.attachments.is_empty(),
                rows,
            };
            (press_request(&press), press.channel_id, press.app_permissions, Some(pressed), None)
        }
        _ => return Ok(None),
    };
    if let (Ok(Command::TypeMove(asked)), Some(typed)) = (&request.input, typed) {
        request.input = Ok(asked.with(&typed));
    }
    // A direct message has no permissions to speak of.
    let mut granted = granted.filter(|_| !request.origin.is_direct).unwrap_or(Permissions::all());
    if is_guest {
        as_guest(&mut request);
        granted -= Permissions::VIEW_CHANNEL | Permissions::ADMINISTRATOR;
    }
    let withheld = rights::withheld(granted, request.origin.address.parent.is_some());
    Ok(Some(Incoming {
        id: envelope.id,
        token: envelope.token(),
        request,
        channel,
        withheld,
        pressed,
        typing,
        attached,
    }))
}

/// The bot was reached through a user's install, in a server that lacks it or a chat between people.
fn as_guest(request: &mut Request) {
    if request.origin.is_direct {
        request.origin.address.community = format!("chat:{}", request.origin.address.channel);
    }
    // A board that is changed in place pings nobody, and here no later ping can be sent.
    (request.origin.is_guest, request.origin.is_direct, request.origin.capabilities.edits) = (true, false, false);
}

pub fn address(community: String, channel: ChannelId, details: Option<&PartialChannel>) -> Address {
    // An ordinary channel's parent is its category, which is no place.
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

fn community(guild: Option<GuildId>, caller: UserId) -> String {
    guild.map_or_else(|| Address::direct_community(&caller.to_string()), |guild| guild.to_string())
}

fn user(user: &serenity::all::User, nickname: Option<&String>) -> User {
    User {
        id: user.id.to_string(),
        name: nickname.map_or(user.display_name(), String::as_str).to_owned(),
        is_bot: user.bot,
    }
}

/// The word of the command's definition, and every option as text.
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

/// Outside a group, a subcommand is the value of the option that stands for it.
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

/// Checked here, since a server can open any command to anyone.
fn is_admin(member: Option<&Member>) -> bool {
    member
        .and_then(|member| member.permissions)
        .is_some_and(|granted| granted.manage_guild() || granted.administrator())
}

fn roles(member: Option<&Member>) -> Vec<String> {
    member.iter().flat_map(|member| &member.roles).map(ToString::to_string).collect()
}

fn is_private_thread(channel: Option<&PartialChannel>) -> bool {
    channel.is_some_and(|channel| channel.kind == ChannelType::PrivateThread)
}

fn is_private(press: &ComponentInteraction) -> bool {
    press.message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL))
}

fn slash_request(slash: &CommandInteraction) -> Request {
    let (word, values) = word_and_values(&slash.data);
    let input = Draft::read(&word, values);
    let caller = user(&slash.user, slash.member.as_ref().and_then(|member| member.nick.as_ref()));
    let mut request = Request::new(
        slash.id.to_string(),
        caller,
        address(community(slash.guild_id, slash.user.id), slash.channel_id, slash.channel.as_ref()),
        input,
    );
    request.origin.is_direct = slash.guild_id.is_none();
    request.origin.is_private_thread = is_private_thread(slash.channel.as_ref());
    request.author.language = Language::of_locale(&slash.locale);
    request.author.is_admin = is_admin(slash.member.as_deref());
    request.author.roles = roles(slash.member.as_deref());
    let named = request.input.as_ref().ok().and_then(Command::player).and_then(|id| named_user(&slash.data, id));
    // A bot's user has the id of its application.
    request.named = named.map(|user| NamedUser { is_this_bot: user.id == slash.application_id.to_string(), user });
    request
}

fn press_request(press: &ComponentInteraction) -> Request {
    let id = match &press.data.kind {
        ComponentInteractionDataKind::StringSelect { values } => values.first().unwrap_or(&press.data.custom_id),
        _ => &press.data.custom_id,
    };
    let (revision, input) = match read_action_id(id) {
        Some((revision, text)) => (revision, command::parse(text)),
        None => (None, Err(ParseError::UnknownCommand { typed: id.clone(), guess: None })),
    };
    let caller = user(&press.user, press.member.as_ref().and_then(|member| member.nick.as_ref()));
    let mut request = Request::new(
        press.id.to_string(),
        caller,
        address(community(press.guild_id, press.user.id), press.channel_id, press.channel.as_ref()),
        input,
    );
    request.origin.is_direct = press.guild_id.is_none();
    request.origin.is_private_thread = is_private_thread(press.channel.as_ref());
    request.author.language = Language::of_locale(&press.locale);
    request.author.is_admin = is_admin(press.member.as_ref());
    request.author.roles = roles(press.member.as_ref());
    let is_board = !press.message.attachments.is_empty();
    request.pressed = (!is_private(press)).then(|| PressedMessage { id: press.message.id.to_string(), is_board });
    request.gesture = Gesture::Pressed { revision };
    request
}
