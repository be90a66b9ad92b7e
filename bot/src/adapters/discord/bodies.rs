//! Builds request bodies from a [`Message`], within Discord's limits.

use serde_json::{Value, json};
use serenity::all::{
    ButtonStyle, CreateActionRow, CreateAllowedMentions, CreateAttachment, CreateButton, CreateEmbed,
    CreateInteractionResponse, CreateInteractionResponseFollowup, CreateInteractionResponseMessage, CreateMessage,
    CreateSelectMenu, CreateSelectMenuKind, CreateSelectMenuOption, EditAttachments, EditMessage, Nonce, ReactionType,
    UserId,
};

use super::action_id::write_action_id;
use super::markup::markdown;
use super::rest::Body;
use crate::chat::{Action, Control, Message, MessageKind, Role};
use crate::sync::Owner;
use crate::text::clip;

const MOST_ROWS: usize = 5;
const BUTTONS_IN_A_ROW: usize = 5;
const LONGEST_BUTTON_LABEL: usize = 80;
const LONGEST_ALT_TEXT: usize = 1024;
/// The limit on a custom id, and on each label, value and description of a menu or a command.
pub const LONGEST_FIELD: usize = 100;
/// The colour of an embed's edge.
const GOLD: u32 = 0xEE_C0_5C;
/// The interaction response types that post a new message, and that edit the pressed one.
const NEW_MESSAGE: u8 = 4;
const UPDATE_MESSAGE: u8 = 7;

/// A message's picture or document, ready to upload.
pub type Upload = Option<CreateAttachment>;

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
    // Drop actions whose id is too long, which happens only when it repeats a player's input.
    let fitting = |actions: &[Action]| -> Vec<Action> {
        actions.iter().filter(|action| action_id(action).encode_utf16().count() <= LONGEST_FIELD).cloned().collect()
    };
    let mut rows = Vec::new();
    for control in &message.controls {
        match control {
            Control::Buttons(actions) => {
                let row = |actions: &[Action]| CreateActionRow::Buttons(actions.iter().map(button).collect());
                rows.extend(fitting(actions).chunks(BUTTONS_IN_A_ROW).map(row));
            }
            Control::Menu { prompt, actions } => {
                let options = CreateSelectMenuKind::String { options: actions.iter().map(menu_option).collect() };
                let menu = CreateSelectMenu::new(format!("menu{}", rows.len()), options)
                    .placeholder(clip(prompt, LONGEST_FIELD));
                rows.push(CreateActionRow::SelectMenu(menu));
            }
            Control::UserPicker(action) => {
                let menu = CreateSelectMenu::new(action_id(action), CreateSelectMenuKind::User { default_users: None });
                rows.push(CreateActionRow::SelectMenu(menu.placeholder(clip(&action.label, LONGEST_FIELD))));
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

pub async fn upload(message: &Message, owner: &Owner) -> Upload {
    let file = message.file(owner).await?;
    let alt = message.picture.iter().map(|picture| clip(&picture.alt, LONGEST_ALT_TEXT));
    Some(alt.fold(CreateAttachment::bytes(file.bytes, file.name), CreateAttachment::description))
}

fn content(message: &Message) -> String {
    if message.kind == MessageKind::Report { String::new() } else { markdown(&message.text) }
}

/// A report's words and picture go into one embed, so that they read as one card.
fn embeds(message: &Message, file: &Upload) -> Vec<CreateEmbed> {
    let embed = || {
        let words = CreateEmbed::new().colour(GOLD).description(markdown(&message.text));
        file.iter().map(|file| &file.filename).fold(words, CreateEmbed::attachment)
    };
    Vec::from_iter((message.kind == MessageKind::Report).then(embed))
}

fn answer(message: &Message, file: &Upload) -> CreateInteractionResponseMessage {
    CreateInteractionResponseMessage::new()
        .content(content(message))
        .embeds(embeds(message, file))
        .components(rows(message))
        .allowed_mentions(allowed_mentions(message))
}

/// A complete first answer: a new message, or an edit of the pressed one.
pub fn response(message: &Message, file: Upload, in_place: bool) -> Body {
    let data = answer(message, &file).files(file.clone());
    let response = match (in_place, message.is_private()) {
        (true, _) => CreateInteractionResponse::UpdateMessage(data),
        (false, true) => CreateInteractionResponse::Message(data.ephemeral(true)),
        (false, false) => CreateInteractionResponse::Message(data),
    };
    Body::new(&response, file)
}

/// A first answer with its controls disabled.
fn greyed_out(kind: u8, mut data: Value) -> Body {
    let rows = data.get_mut("components").and_then(Value::as_array_mut).into_iter().flatten();
    let controls = rows.filter_map(|row| row.get_mut("components")?.as_array_mut()).flatten();
    for control in controls.filter_map(Value::as_object_mut) {
        control.insert("disabled".to_owned(), true.into());
    }
    Body::new(&json!({"type": kind, "data": data}), None)
}

/// A first answer with the text but not yet the picture. Mentions must go here, since an edit pings nobody.
pub fn words_first(message: &Message) -> Body {
    greyed_out(NEW_MESSAGE, json!(answer(message, &None)))
}

/// A first answer that only disables the controls (`rows`) of the pressed message.
pub fn pressed_and_waiting(rows: &Value) -> Body {
    greyed_out(UPDATE_MESSAGE, json!({"components": rows}))
}

/// Undoes [`pressed_and_waiting`].
pub fn usable_again(rows: &Value) -> Body {
    Body::new(&json!({"components": rows}), None)
}

/// A first answer to a press that changes nothing yet.
pub fn acknowledgement() -> Body {
    Body::new(&CreateInteractionResponse::Acknowledge, None)
}

/// A first answer that shows "thinking".
pub fn deferral(private: bool) -> Body {
    Body::new(&CreateInteractionResponse::Defer(CreateInteractionResponseMessage::new().ephemeral(private)), None)
}

pub fn edit(message: &Message, file: Upload) -> Body {
    let edit = EditMessage::new()
        .content(content(message))
        .embeds(embeds(message, &file))
        .components(rows(message))
        .allowed_mentions(allowed_mentions(message))
        .attachments(file.iter().cloned().fold(EditAttachments::new(), EditAttachments::add));
    Body::new(&edit, file)
}

pub fn without_controls() -> Body {
    Body::new(&EditMessage::new().components(Vec::new()), None)
}

pub fn follow_up(message: &Message, file: Upload) -> Body {
    let follow_up = CreateInteractionResponseFollowup::new()
        .content(content(message))
        .embeds(embeds(message, &file))
        .components(rows(message))
        .allowed_mentions(allowed_mentions(message))
        .files(file.clone())
        .ephemeral(message.is_private());
    Body::new(&follow_up, file)
}

pub fn post(message: &Message, file: Upload, nonce: &str) -> Body {
    let post = CreateMessage::new()
        .content(content(message))
        .embeds(embeds(message, &file))
        .components(rows(message))
        .allowed_mentions(allowed_mentions(message))
        .files(file.clone())
        .nonce(Nonce::String(nonce.to_owned()))
        .enforce_nonce(true);
    Body::new(&post, file)
}
