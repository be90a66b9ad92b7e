//! Turns slash commands, buttons, menus and text boxes into requests.

use serde::Deserialize;
use serde::de::Error;
use serde_json::Value;
use serenity::all::{ChannelId, ChannelType, CommandOptionType, InteractionType, MessageFlags, Permissions, UserId};

use super::action_id::read_action_id;
use super::interaction::{
    self, Attachment, Channel, CommandData, CommandOption, ComponentData, Envelope, Interaction, Resolved,
};
use super::tokens::Token;
use super::{invite, rights, text_box};
use crate::chat::{Gesture, NamedUser, PressedMessage, Request};
use crate::command::{self, Command, Draft, ParseError};
use crate::domain::{Address, Network, User};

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
    pub typing: Option<CommandLine>,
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

/// A slash command as text.
#[derive(Default)]
pub struct CommandLine {
    /// The command's name in the shared definitions.
    pub word: String,
    /// The name and value of each option that is filled in.
    pub values: Vec<(String, String)>,
    /// The name of the option that is being typed, and its text so far.
    pub focused: Option<(String, String)>,
}

impl CommandLine {
    fn of(data: &CommandData) -> Self {
        if let Some(user) = data.target_id {
            let values = vec![("opponent".to_owned(), user.to_string())];
            return Self { word: command::Play::SPEC.word.to_owned(), values, focused: None };
        }
        let subcommand = data.options.iter().flatten().find(|option| option.kind == CommandOptionType::SubCommand);
        let in_group = subcommand.map(|subcommand| format!("{} {}", data.name, subcommand.name));
        let word = in_group.filter(|word| Draft::new(word).is_ok()).unwrap_or_else(|| data.name.clone());
        let mut line = Self { word, ..Self::default() };
        data.options.iter().flatten().for_each(|option| line.add(option));
        line
    }

    fn add(&mut self, option: &CommandOption) {
        if option.kind == CommandOptionType::SubCommand {
            // Outside a command group, a subcommand is the value of an option.
            let stands_for = Draft::new(&self.word).ok().and_then(|bare| bare.spec.subcommand());
            self.values.extend(stands_for.map(|spec| (spec.name.to_owned(), option.name.clone())));
            option.options.iter().flatten().for_each(|inner| self.add(inner));
        } else if option.focused == Some(true) {
            self.focused = Some((option.name.clone(), option.text().unwrap_or_default()));
        } else {
            self.values.extend(option.text().map(|text| (option.name.clone(), text)));
        }
    }
}

/// Returns `None` for a kind of interaction that the bot never asks for.
///
/// `is_outsider` says that the interaction comes from a server that the bot is not in.
pub fn read(envelope: &Envelope, payload: Value, is_outsider: bool) -> serde_json::Result<Option<Incoming>> {
    use InteractionType::{Autocomplete, Command, Component, Modal};
    if !matches!(envelope.kind, Command | Autocomplete | Component | Modal) {
        return Ok(None);
    }
    let interaction = Interaction::deserialize(payload)?;
    let mut incoming = without_input(envelope, &interaction, is_outsider)?;
    if matches!(envelope.kind, Component | Modal) {
        read_press(&mut incoming, envelope, interaction)?;
    } else {
        read_command(&mut incoming, envelope, &CommandData::deserialize(interaction.data)?);
    }
    Ok(Some(incoming))
}

/// Reads who acts and where, which is the same for every kind of interaction.
fn without_input(envelope: &Envelope, interaction: &Interaction, is_outsider: bool) -> serde_json::Result<Incoming> {
    let member = interaction.member.as_ref();
    let caller = match (member, &interaction.user) {
        (Some(member), _) => user(&member.user, member.nick.as_ref()),
        (None, Some(alone)) => user(alone, None),
        (None, None) => return Err(Error::missing_field("user")),
    };
    let details = interaction.channel.as_ref();
    let channel = interaction.channel_id.or(details.and_then(|details| details.id));
    let channel = channel.ok_or_else(|| Error::missing_field("channel_id"))?;
    let community = envelope.guild_id.map_or_else(|| Address::direct_community(&caller.id), |guild| guild.to_string());
    let no_input = Err(ParseError::UnknownCommand { typed: String::new(), guess: None });
    let mut request = Request::new(envelope.id.to_string(), caller, address(community, channel, details), no_input);
    request.origin.is_direct = envelope.guild_id.is_none();
    request.origin.is_private_thread = details.is_some_and(|details| details.kind == ChannelType::PrivateThread);
    request.author.language = envelope.language();
    // Checked here, since a server can open any command to anyone.
    let powers = member.and_then(|member| member.permissions);
    request.author.is_admin = powers.is_some_and(|powers| powers.manage_guild() || powers.administrator());
    let roles = member.and_then(|member| member.roles.as_ref());
    request.author.roles = roles.into_iter().flatten().map(ToString::to_string).collect();

    // Permissions do not apply in a direct message.
    let mut granted = interaction.app_permissions.filter(|_| !request.origin.is_direct).unwrap_or(Permissions::all());
    if is_outsider || interaction.is_through_user_install() {
        as_guest(&mut request, envelope);
        granted -= Permissions::VIEW_CHANNEL | Permissions::ADMINISTRATOR;
    }
    Ok(Incoming {
        token: envelope.token(),
        withheld: rights::withheld(granted, request.origin.address.parent.is_some()),
        may_embed: granted.embed_links() || granted.administrator(),
        request,
        channel,
        pressed: None,
        typing: None,
        attached: None,
    })
}

/// Marks a request from a server that lacks the bot, or from a chat between people.
fn as_guest(request: &mut Request, envelope: &Envelope) {
    let origin = &mut request.origin;
    if origin.is_direct {
        origin.address.community = format!("chat:{}", origin.address.channel);
    }
    origin.invite_link = envelope.guild_id.map(|_| invite::link(envelope.application_id));
    origin.is_guest = true;
    origin.is_direct = false;
    // Editing a board pings nobody, and a guest cannot send a separate ping later.
    origin.capabilities.edits = false;
}

pub fn address(community: String, channel: ChannelId, details: Option<&Channel>) -> Address {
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

fn user(user: &interaction::User, nickname: Option<&String>) -> User {
    User {
        id: user.id.to_string(),
        name: nickname.or(user.global_name.as_ref()).unwrap_or(&user.username).clone(),
        is_bot: user.bot == Some(true),
    }
}

fn named_user(envelope: &Envelope, resolved: Option<&Resolved>, id: &str) -> Option<NamedUser> {
    let id: UserId = id.parse().ok()?;
    let member = resolved?.members.as_ref().and_then(|members| members.get(&id));
    let nickname = member.and_then(|member| member.nick.as_ref());
    let roles = member.iter().flat_map(|member| member.roles.iter().flatten()).map(ToString::to_string).collect();
    // A bot's user has the id of its application.
    let is_this_bot = id.get() == envelope.application_id.get();
    Some(NamedUser { user: user(resolved?.users.as_ref()?.get(&id)?, nickname), is_this_bot, roles })
}

fn read_command(incoming: &mut Incoming, envelope: &Envelope, data: &CommandData) {
    let line = CommandLine::of(data);
    let request = &mut incoming.request;
    request.input = Draft::read(&line.word, line.values.clone());
    let named = request.input.as_ref().ok().and_then(Command::player);
    request.named = named.and_then(|id| named_user(envelope, data.resolved.as_ref(), id));
    let files = data.resolved.as_ref().and_then(|resolved| resolved.attachments.as_ref());
    incoming.attached = files.and_then(|files| files.values().next().cloned());
    incoming.typing = (envelope.kind == InteractionType::Autocomplete).then_some(line);
}

/// A text box has the id of the button that opened it, so sending one reads as a press of that button.
fn read_press(incoming: &mut Incoming, envelope: &Envelope, interaction: Interaction) -> serde_json::Result<()> {
    let data = ComponentData::deserialize(interaction.data)?;
    let message = interaction.message.ok_or_else(|| Error::missing_field("message"))?;
    let pressed = Pressed {
        id: message.id.to_string(),
        is_private: message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL)),
        has_picture: message.attachments.is_some_and(|files| !files.is_empty()),
        rows: message.components,
    };
    // An entry of a menu has its command as its value. A list of users has it as its own id.
    let chosen = data.values.iter().flatten().next();
    let picked = chosen.and_then(|id| named_user(envelope, data.resolved.as_ref(), id));
    let id = chosen.filter(|_| picked.is_none()).unwrap_or(&data.custom_id);
    let (revision, input) = match read_action_id(id) {
        Some((revision, text)) => (revision, command::parse(text)),
        None => (None, Err(ParseError::UnknownCommand { typed: id.clone(), guess: None })),
    };
    let request = &mut incoming.request;
    request.input = match text_box::typed(&data).or(picked.as_ref().map(|picked| &*picked.user.id)) {
        Some(answer) => input.map(|command| command.with_answer(answer)),
        None => input,
    };
    request.named = picked;
    request.gesture = Gesture::Pressed { revision };
    request.pressed =
        (!pressed.is_private).then(|| PressedMessage { id: pressed.id.clone(), is_board: pressed.has_picture });
    incoming.pressed = Some(pressed);
    Ok(())
}
