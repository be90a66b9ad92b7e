//! Turns slash commands, buttons and menus into requests, and answers them.

use std::time::Duration;

use serenity::all::{
    AutocompleteChoice, ChannelId, ChannelType, CommandData, CommandDataOption, CommandDataOptionValue,
    CommandInteraction, ComponentInteraction, ComponentInteractionDataKind, CreateAutocompleteResponse,
    CreateInteractionResponse, CreateInteractionResponseMessage, GuildId, Interaction, InteractionId, Member,
    MessageFlags, PartialChannel, UserId,
};
use serenity::http::{LightMethod, Route};

use super::Discord;
use super::action_id::read_action_id;
use super::outgoing::{self, LONGEST_FIELD};
use super::rest::Body;
use crate::chat::{Gesture, Message, Picture, Request};
use crate::command::{self, Blank, Command, Draft, ParseError};
use crate::domain::{Address, Language, Network, User};
use crate::metrics::METRICS;
use crate::service::Claim;
use crate::text::{Words, clip, say};
use crate::workers::Transport;

/// An interaction dies after three seconds, so a longer rate limit is not worth waiting out.
const PATIENCE: Duration = Duration::from_secs(2);

/// An answer that Discord took, with its message's id if that was given.
struct Shown(Option<String>);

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

/// Every option as text. A subcommand is the value of the option that stands for it.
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

fn is_private_thread(channel: Option<&PartialChannel>) -> bool {
    channel.is_some_and(|channel| channel.kind == ChannelType::PrivateThread)
}

fn is_private(press: &ComponentInteraction) -> bool {
    press.message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL))
}

fn slash_request(slash: &CommandInteraction) -> Request {
    let input = Draft::read(&slash.data.name, values(&slash.data.name, &slash.data.options));
    let caller = user(&slash.user, slash.member.as_ref().and_then(|member| member.nick.as_ref()));
    let mut request = Request::new(
        slash.id.to_string(),
        caller,
        address(community(slash.guild_id, slash.user.id), slash.channel_id, slash.channel.as_ref()),
        input,
    );
    request.is_direct = slash.guild_id.is_none();
    request.is_in_private_thread = is_private_thread(slash.channel.as_ref());
    request.locale = Language::of_locale(&slash.locale);
    request.is_admin = is_admin(slash.member.as_deref());
    request.named = request.input.as_ref().ok().and_then(Command::player).and_then(|id| named_user(&slash.data, id));
    // A bot's user has the id of its application.
    request.names_the_bot = request.named.as_ref().is_some_and(|named| named.id == slash.application_id.to_string());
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
    request.is_direct = press.guild_id.is_none();
    request.is_in_private_thread = is_private_thread(press.channel.as_ref());
    request.locale = Language::of_locale(&press.locale);
    request.is_admin = is_admin(press.member.as_ref());
    request.pressed_message = (!is_private(press)).then(|| press.message.id.to_string());
    request.pressed_board = request.pressed_message.clone().filter(|_| !press.message.attachments.is_empty());
    request.gesture = Gesture::Pressed { revision };
    request
}

impl Discord {
    pub async fn answer(&self, interaction: Interaction) {
        let request = match &interaction {
            Interaction::Command(slash) => slash_request(slash),
            Interaction::Component(press) => press_request(press),
            Interaction::Autocomplete(typing) => return self.autocomplete(typing).await,
            _ => return,
        };
        let Ok(permit) = self.capacity.try_acquire() else {
            METRICS.count_failure(Network::Discord, "busy");
            let busy = Message::private(say!(Words::new(request.locale.unwrap_or_default()), "busy"));
            self.respond(interaction.id(), interaction.token(), outgoing::response(&busy, false).await).await;
            return;
        };
        if request.input.as_ref().is_ok_and(Command::is_slow) {
            if self.defer(&interaction, true).await
                && let Some(reply) = self.service.handle(&request).await
            {
                self.fill_in(&interaction, &reply.message).await;
            }
            return;
        }
        // The command is judged before any answer, since privacy is fixed by the first one.
        let Some(reply) = self.service.handle(&request).await else { return };
        let (id, token) = (interaction.id(), interaction.token());
        let from_private = interaction.as_message_component().is_some_and(is_private);
        let replaces_pressed = reply.message.replaces.is_some() && reply.message.replaces == request.pressed_message;
        if reply.message.replaces.is_some() && !replaces_pressed {
            // The move came from a private menu, so the courier changes the public board.
            drop(reply.claim);
            self.respond(
                id,
                token,
                outgoing::response(
                    &Message::private(say!(self.service.words_for(&request).await, "move-played")),
                    from_private,
                )
                .await,
            )
            .await;
            return;
        }
        // A chain of private steps stays one message, but a refusal does not wipe out the picture that it is about.
        let has_picture = interaction.as_message_component().is_some_and(|press| !press.message.attachments.is_empty());
        let is_next_step = reply.message.private && from_private && (reply.message.picture.is_some() || !has_picture);
        let wants_id = reply.message.replaces.is_none() && reply.claim.as_ref().is_some_and(Claim::wants_id);
        let shown = if reply.message.picture.as_ref().is_some_and(Picture::is_slow) {
            match self.defer(&interaction, reply.message.private).await {
                true => self.fill_in(&interaction, &reply.message).await,
                false => None,
            }
        } else {
            let body = outgoing::response(&reply.message, replaces_pressed || is_next_step).await;
            self.callback(id, token, body, wants_id).await
        };
        drop(permit);
        let (Some(Shown(new_id)), Some(claim)) = (shown, reply.claim) else { return };
        let shown_as = reply.message.replaces.or(new_id);
        if let Some(outdated) = self.service.confirm(claim, shown_as).await {
            self.retire(&request.address, &outdated).await;
        }
    }

    /// Shows "thinking", which lifts the limit of three seconds. True if Discord took it.
    async fn defer(&self, interaction: &Interaction, private: bool) -> bool {
        let deferral = CreateInteractionResponse::Defer(CreateInteractionResponseMessage::new().ephemeral(private));
        self.respond(interaction.id(), interaction.token(), Body::new(&deferral, None)).await
    }

    /// Puts a message in place of "thinking".
    async fn fill_in(&self, interaction: &Interaction, message: &Message) -> Option<Shown> {
        let route = Route::WebhookOriginalInteractionResponse {
            application_id: interaction.application_id(),
            token: interaction.token(),
        };
        let sent = self.rest.call(LightMethod::Patch, route, Some(outgoing::edit(message).await), PATIENCE).await;
        let answer = sent.inspect_err(|error| tracing::warn!(%error, "cannot fill in an answer")).ok()?;
        Some(Shown(outgoing::id_in(&answer)))
    }

    /// True if Discord took the answer.
    async fn respond(&self, interaction_id: InteractionId, token: &str, body: Body) -> bool {
        self.callback(interaction_id, token, body, false).await.is_some()
    }

    /// Asking for the message's id with the answer saves a request to read it back.
    async fn callback(&self, interaction_id: InteractionId, token: &str, body: Body, wants_id: bool) -> Option<Shown> {
        let route = Route::InteractionResponse { interaction_id, token };
        let query = Vec::from_iter(wants_id.then(|| ("with_response", "true".to_owned())));
        let sent = self.rest.call_with_query(LightMethod::Post, route, query, Some(body), PATIENCE).await;
        let answer = sent.inspect_err(|error| tracing::warn!(%error, "cannot answer an interaction")).ok()?;
        Some(Shown(outgoing::id_in_receipt(&answer)))
    }

    async fn choices(&self, typing: &CommandInteraction) -> Option<Vec<AutocompleteChoice>> {
        let focused = typing.data.autocomplete()?;
        let mut draft = Draft::new(&typing.data.name).ok()?;
        for (name, value) in values(&typing.data.name, &typing.data.options) {
            // A half-typed command may be wrong in any way, and what is right in it still helps.
            let _ = draft.option(&name).and_then(|option| draft.set(option, &value));
        }
        let blank = draft.blank(draft.option(focused.name).ok()?)?;
        let suggestions = self.service.suggest(&slash_request(typing), blank, focused.value).await;
        let choices = suggestions.into_iter().map(|suggestion| {
            let label = clip(&suggestion.label, LONGEST_FIELD);
            match suggestion.value.parse::<i64>() {
                Ok(number) if matches!(blank, Blank::GameId | Blank::GameToModerate { .. }) => {
                    AutocompleteChoice::new(label, number)
                }
                _ => AutocompleteChoice::new(label, suggestion.value),
            }
        });
        Some(choices.collect())
    }

    async fn autocomplete(&self, typing: &CommandInteraction) {
        let choices = CreateAutocompleteResponse::new().set_choices(self.choices(typing).await.unwrap_or_default());
        self.respond(typing.id, &typing.token, Body::new(&CreateInteractionResponse::Autocomplete(choices), None))
            .await;
    }
}
