//! Turns a [`Message`] into what Discord takes, within Discord's limits.

use std::time::Duration;

use serde::Deserialize;
use serenity::all::{
    AutoArchiveDuration, ButtonStyle, ChannelId, ChannelType, CreateActionRow, CreateAllowedMentions, CreateAttachment,
    CreateButton, CreateInteractionResponse, CreateInteractionResponseMessage, CreateMessage, CreateSelectMenu,
    CreateSelectMenuKind, CreateSelectMenuOption, CreateThread, EditAttachments, EditMessage, Nonce, ReactionType,
    UserId,
};
use serenity::http::{LightMethod, Route};

use super::Discord;
use super::action_id::write_action_id;
use super::markup::markdown;
use super::rest::{Body, RestError};
use crate::chat::{Action, Control, Message, Notice, Role, may_have_threads};
use crate::domain::{Address, Network};
use crate::text::clip;
use crate::workers::{SendError, Sent, Transport};

const MOST_ROWS: usize = 5;
const BUTTONS_IN_A_ROW: usize = 5;
const LONGEST_BUTTON_LABEL: usize = 80;
const LONGEST_ALT_TEXT: usize = 1024;
/// The limit on a custom id, and on each label, value and description of a menu or a command.
pub const LONGEST_FIELD: usize = 100;
const UNKNOWN_CHANNEL: u32 = 10003;
/// How long a post waits out a rate limit before it goes back to the outbox.
const PATIENCE: Duration = Duration::from_secs(2);

fn action_id(action: &Action) -> String {
    write_action_id(action.revision, &action.command)
}

fn button(action: &Action) -> CreateButton {
    let style = match action.role {
        _ if action.is_trap => ButtonStyle::Danger,
        Role::Move => ButtonStyle::Primary,
        Role::Main => ButtonStyle::Success,
        Role::Other => ButtonStyle::Secondary,
        Role::Irreversible => ButtonStyle::Danger,
    };
    let button = CreateButton::new(action_id(action)).label(clip(&action.label, LONGEST_BUTTON_LABEL)).style(style);
    action.emoji.iter().cloned().map(ReactionType::Unicode).fold(button, CreateButton::emoji)
}

fn menu_option(action: &Action) -> CreateSelectMenuOption {
    let option = CreateSelectMenuOption::new(clip(&action.label, LONGEST_FIELD), action_id(action));
    action.detail.iter().map(|detail| clip(detail, LONGEST_FIELD)).fold(option, CreateSelectMenuOption::description)
}

fn rows(message: &Message) -> Vec<CreateActionRow> {
    // Only a button that repeats a player's overlong input can fail this.
    let fitting = |actions: &[Action]| -> Vec<Action> {
        actions.iter().filter(|action| action_id(action).encode_utf16().count() <= LONGEST_FIELD).cloned().collect()
    };
    let mut rows = Vec::new();
    for control in &message.controls {
        match control {
            Control::Buttons(actions) => {
                rows.extend(
                    fitting(actions)
                        .chunks(BUTTONS_IN_A_ROW)
                        .map(|row| CreateActionRow::Buttons(row.iter().map(button).collect())),
                );
            }
            Control::Menu { prompt, actions } => {
                let options = CreateSelectMenuKind::String { options: actions.iter().map(menu_option).collect() };
                let menu = CreateSelectMenu::new(format!("menu{}", rows.len()), options)
                    .placeholder(clip(prompt, LONGEST_FIELD));
                rows.push(CreateActionRow::SelectMenu(menu));
            }
        }
    }
    debug_assert!(rows.len() <= MOST_ROWS, "a message has {} rows", rows.len());
    rows.truncate(MOST_ROWS);
    rows
}

/// Sent with every message, since without it Discord pings whatever the text mentions.
fn allowed_mentions(message: &Message) -> CreateAllowedMentions {
    let mut users: Vec<UserId> = message.text.mentions().filter_map(|user| user.parse().ok()).collect();
    users.sort();
    users.dedup();
    CreateAllowedMentions::new().users(users)
}

async fn attachment(message: &Message) -> Option<CreateAttachment> {
    let file = message.file().await?;
    let alt = message.picture.iter().map(|picture| clip(&picture.alt, LONGEST_ALT_TEXT));
    Some(alt.fold(CreateAttachment::bytes(file.bytes, file.name), CreateAttachment::description))
}

/// The body of an interaction's answer: a new message, or a rewrite of the pressed one.
pub async fn response(message: &Message, in_place: bool) -> Body {
    let file = attachment(message).await;
    let data = CreateInteractionResponseMessage::new()
        .content(markdown(&message.text))
        .components(rows(message))
        .allowed_mentions(allowed_mentions(message))
        .files(file.clone());
    let response = match (in_place, message.private) {
        (true, _) => CreateInteractionResponse::UpdateMessage(data),
        (false, true) => CreateInteractionResponse::Message(data.ephemeral(true)),
        (false, false) => CreateInteractionResponse::Message(data),
    };
    Body::new(&response, file)
}

/// The body of a request that rewrites a message.
pub async fn edit(message: &Message) -> Body {
    let file = attachment(message).await;
    let edit = EditMessage::new()
        .content(markdown(&message.text))
        .components(rows(message))
        .allowed_mentions(allowed_mentions(message))
        .attachments(file.iter().cloned().fold(EditAttachments::new(), EditAttachments::add));
    Body::new(&edit, file)
}

impl From<RestError> for SendError {
    fn from(error: RestError) -> Self {
        match error {
            RestError::Refused { code: UNKNOWN_CHANNEL, .. } => Self::Gone,
            // 40004 is a pause in all sending, and 40333 a block by Cloudflare. Neither is about the message or its channel.
            RestError::Refused { code: 40004 | 40333, .. } => Self::Temporary(error.to_string(), None),
            // 50083 is an archived thread that the bot may not revive, and 160005 a locked one.
            RestError::Refused { status: 401 | 403 | 404, .. } | RestError::Refused { code: 50083 | 160_005, .. } => {
                Self::Forbidden(error.to_string())
            }
            RestError::Refused { status: 400 | 413, .. } | RestError::Unbuildable => Self::Rejected(error.to_string()),
            RestError::RateLimited(wait) => Self::Temporary(error.to_string(), Some(wait)),
            RestError::Refused { .. } | RestError::Unreachable(_) | RestError::Unreadable => {
                Self::Temporary(error.to_string(), None)
            }
        }
    }
}

/// The id of the message or thread that Discord has answered with.
pub fn id_in(answer: &[u8]) -> Option<String> {
    #[derive(Deserialize)]
    struct Object {
        id: String,
    }
    serde_json::from_slice(answer).ok().map(|Object { id }| id)
}

/// The id of the message that answers an interaction, from what Discord returns `with_response`.
pub fn id_in_receipt(answer: &[u8]) -> Option<String> {
    #[derive(Deserialize)]
    struct Receipt {
        interaction: Answered,
    }
    #[derive(Deserialize)]
    struct Answered {
        response_message_id: Option<String>,
    }
    serde_json::from_slice::<Receipt>(answer).ok()?.interaction.response_message_id
}

/// `None` if Discord refuses the request for good, so that the caller can do the plainer thing instead.
fn unless_refused(answer: Result<Vec<u8>, RestError>) -> Result<Option<String>, RestError> {
    match answer {
        Err(error @ RestError::Refused { status: 400..500, .. }) => {
            tracing::warn!(%error, "posting a board in the plain way instead");
            Ok(None)
        }
        answer => Ok(id_in(&answer?)),
    }
}

impl Discord {
    async fn open_thread(&self, channel_id: ChannelId, title: &str) -> Result<Option<String>, RestError> {
        let thread = CreateThread::new(clip(title, LONGEST_FIELD))
            .kind(ChannelType::PublicThread)
            .auto_archive_duration(AutoArchiveDuration::OneWeek);
        let route = Route::ChannelThreads { channel_id };
        unless_refused(self.rest.call(LightMethod::Post, route, Some(Body::new(&thread, None)), PATIENCE).await)
    }

    async fn overwrite(
        &self,
        channel_id: ChannelId,
        board: &str,
        message: &Message,
    ) -> Result<Option<String>, RestError> {
        let Ok(message_id) = board.parse() else { return Ok(None) };
        let route = Route::ChannelMessage { channel_id, message_id };
        unless_refused(self.rest.call(LightMethod::Patch, route, Some(edit(message).await), PATIENCE).await)
    }
}

impl Transport for Discord {
    const NETWORK: Network = Network::Discord;

    async fn send(&self, notice: &Notice) -> Result<Sent, SendError> {
        let (place, message) = (&notice.post.place.address, &notice.post.message);
        let channel_id: ChannelId = place.channel.parse().map_err(|_| SendError::Gone)?;
        if let Some(title) = message.new_thread.as_ref().filter(|_| may_have_threads(place))
            && let Some(thread) = self.open_thread(channel_id, title).await?
        {
            return Ok(Sent::ThreadOpened(Address {
                channel: thread,
                parent: Some(place.channel.clone()),
                ..place.clone()
            }));
        }
        if let Some(board) = &message.replaces
            && let Some(board) = self.overwrite(channel_id, board, message).await?
        {
            return Ok(Sent::Shown(Some(board)));
        }
        if message.is_only_an_edit {
            return Ok(Sent::Shown(None));
        }
        let file = attachment(message).await;
        let post = CreateMessage::new()
            .content(markdown(&message.text))
            .components(rows(message))
            .allowed_mentions(allowed_mentions(message))
            .files(file.clone())
            .nonce(Nonce::String(notice.nonce.clone()))
            .enforce_nonce(true);
        let posted = self
            .rest
            .call(LightMethod::Post, Route::ChannelMessages { channel_id }, Some(Body::new(&post, file)), PATIENCE)
            .await?;
        Ok(Sent::Shown(id_in(&posted)))
    }

    async fn retire(&self, place: &Address, board: &str) {
        let (Ok(channel_id), Ok(message_id)) = (place.channel.parse(), board.parse()) else { return };
        let body = Body::new(&EditMessage::new().components(Vec::new()), None);
        let route = Route::ChannelMessage { channel_id, message_id };
        if let Err(error) = self.rest.call(LightMethod::Patch, route, Some(body), Duration::ZERO).await {
            tracing::debug!(%error, "an old board keeps its buttons");
        }
    }
}
