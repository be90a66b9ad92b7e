//! Sends a [`Message`] as one event: its picture, with all its words and choices as the caption.

use std::time::Duration;

use matrix_sdk::ruma::api::error::{ErrorKind, RetryAfter};
use matrix_sdk::ruma::{OwnedTransactionId, RoomId};
use matrix_sdk::{Room, RoomState};
use serde_json::{Value, json};

use super::incoming::{OFFER_FIELD, Offer};
use super::{Matrix, markup};
use crate::chat::{Action, Anchor, File, Message, Notice, Role};
use crate::command::Command;
use crate::domain::{HOUR, Network};
use crate::text::{Text, Words, say};
use crate::workers::{SendError, Sent, Transport};

const UPLOAD_RETRIES: u32 = 2;

pub fn status(error: &matrix_sdk::Error) -> Option<u16> {
    error.as_client_api_error().map(|error| error.status_code.as_u16())
}

/// How long a rate limit asks the bot to wait.
pub fn retry_after(error: &matrix_sdk::Error) -> Option<Duration> {
    let Some(ErrorKind::LimitExceeded(limit)) = error.client_api_error_kind() else { return None };
    let wait = match limit.retry_after? {
        RetryAfter::Delay(wait) => wait,
        RetryAfter::DateTime(until) => until.duration_since(std::time::SystemTime::now()).ok()?,
    };
    Some(wait.clamp(Duration::from_millis(100), HOUR))
}

impl From<matrix_sdk::Error> for SendError {
    fn from(error: matrix_sdk::Error) -> Self {
        match status(&error) {
            Some(403) => Self::Forbidden(error.to_string()),
            Some(400 | 413) => Self::Rejected(error.to_string()),
            _ => Self::Temporary(error.to_string(), retry_after(&error)),
        }
    }
}

/// What takes the place of buttons and menus.
fn choices(words: Words, message: &Message) -> Vec<Text> {
    let typed = |action: &Action| {
        say!(words, "matrix-choice", label = action.label.clone(), command = Text::command(&*action.command))
    };
    let moves: Vec<&Action> = message.actions().filter(|action| action.role == Role::Move).collect();
    let moves = match (&moves[..], &message.numbered_choices()[..]) {
        ([], _) => Text::default(),
        ([first, ..], _) if first.emoji.is_some() => {
            let reactions = moves.iter().map(|action| {
                let choice = Text::sentences([
                    Text::words(action.emoji.clone().unwrap_or_default()),
                    Text::command(&*action.command),
                ]);
                if action.is_trap { say!(words, "race-trap", choice = choice) } else { choice }
            });
            say!(words, "matrix-react", choices = Text::join(reactions, " · "))
        }
        ([first, ..], []) => say!(words, "matrix-many-choices", count = moves.len(), example = typed(first)),
        (_, numbered) => {
            let numbered = (1_usize..).zip(numbered).map(|(number, action)| {
                Text::sentences([Text::command(number.to_string()), Text::words(&action.label)])
            });
            say!(words, "matrix-numbered", choices = Text::join(numbered, " · "))
        }
    };
    // Typed, a resignation does not ask first, so it is not put in front of a player on every board.
    let others = message.actions().filter(|action| {
        action.role != Role::Move
            && (message.picture.is_none() || !matches!(action.command.command(), Ok(Command::Resign(_))))
    });
    vec![moves, Text::join(others.map(typed), " · ")]
}

/// An answer goes into the thread of its command. A refusal is also a reply, to show whom it is for.
fn relation(anchor: &Anchor, is_private: bool) -> Option<Value> {
    let (is_reply, reply) = (anchor.is_reply || is_private, json!({"event_id": anchor.message}));
    match &anchor.thread {
        Some(root) => Some(
            json!({"rel_type": "m.thread", "event_id": root, "is_falling_back": !is_reply, "m.in_reply_to": reply}),
        ),
        None => is_reply.then(|| json!({"m.in_reply_to": reply})),
    }
}

/// Everything but the picture.
fn content(words: Words, message: &Message, prefix: &str) -> Value {
    let is_one_line = message.private && message.picture.is_none() && !message.text.plain().contains('\n');
    let text = Text::join(
        [message.text.clone()].into_iter().chain(choices(words, message)),
        if is_one_line { " " } else { "\n" },
    );
    let (mut body, mut html) = (markup::plain(&text, prefix), markup::html(&text, prefix));
    if let Some(picture) = &message.picture {
        // Many clients and bridges show only the body, so it must be enough to play from.
        body = format!("{body}\n{}", picture.alt_beside_message());
        let [summary, alt] = [say!(words, "matrix-in-words"), Text::words(picture.alt_beside_message())]
            .map(|part| markup::html(&part, prefix));
        html = format!("{html}<details><summary>{summary}</summary>{alt}</details>");
    }
    let mentioned: Vec<&str> = message.text.mentions().collect();
    let mut content = json!({
        // Other bots ignore a notice, but it pings nobody either.
        "msgtype": if mentioned.is_empty() { "m.notice" } else { "m.text" },
        "body": body,
        "format": "org.matrix.custom.html",
        "formatted_body": html,
        "m.mentions": {"user_ids": mentioned},
    });
    if let Some(offer) = Offer::of(message) {
        content[OFFER_FIELD] = json!(offer);
    }
    if let Some(relation) = message.anchor.as_ref().and_then(|anchor| relation(anchor, message.private)) {
        content["m.relates_to"] = relation;
    }
    content
}

/// Uploads a file, encrypted if the room is, and makes `content` its caption.
async fn attach(room: &Room, file: File, content: &mut Value) -> matrix_sdk::Result<()> {
    let mut info = json!({"mimetype": file.media_type, "size": file.bytes.len()});
    let dimensions = file.dimensions();
    if let Some((width, height)) = dimensions {
        (info["w"], info["h"]) = (json!(width), json!(height));
    }
    let client = room.client();
    if room.latest_encryption_state().await?.is_encrypted() {
        content["file"] = json!(client.upload_encrypted_file(&mut file.bytes.as_slice()).await?);
    } else {
        let media_type = file.media_type.parse().unwrap_or(mime::APPLICATION_OCTET_STREAM);
        content["url"] = json!(client.media().upload(&media_type, file.bytes, None).await?.content_uri);
    }
    let kind = if dimensions.is_some() { "m.image" } else { "m.file" };
    (content["msgtype"], content["filename"], content["info"]) = (json!(kind), json!(file.name), info);
    Ok(())
}

impl Transport for Matrix {
    const NETWORK: Network = Network::Matrix;

    async fn send(&self, notice: &Notice) -> Result<Sent, SendError> {
        let id = RoomId::parse(&notice.post.place.address.channel).map_err(|_| SendError::Gone)?;
        let room = self.client.get_room(&id).filter(|room| room.state() == RoomState::Joined);
        let room = room.ok_or_else(|| SendError::Forbidden("the bot is not in the room".to_owned()))?;
        let message = &notice.post.message;
        let mut content = content(Words::new(notice.post.place.language), message, &self.config.prefix);
        if let Some(file) = message.file(&notice.post.place.owner()).await {
            match attach(&room, file, &mut content).await.map_err(SendError::from) {
                Err(error @ SendError::Temporary(_, wait)) if wait.is_some() || notice.attempts < UPLOAD_RETRIES => {
                    return Err(error);
                }
                // The caption is enough to play from, which is better than a game that stops.
                Err(error) => tracing::warn!(%error, "cannot upload a file"),
                Ok(()) => {}
            }
        }
        // The same transaction id gives the same event, so a send that is repeated after a crash shows once.
        let transaction = OwnedTransactionId::from(notice.nonce.as_str());
        let mut sent = room.send_raw("m.room.message", content.clone()).with_transaction_id(&transaction).await;
        let is_bad_relation = sent.as_ref().is_err_and(|error| status(error) == Some(400));
        if is_bad_relation && content.as_object_mut().and_then(|fields| fields.remove("m.relates_to")).is_some() {
            // As when the thread stayed behind in a room that has been upgraded.
            sent = room.send_raw("m.room.message", content).with_transaction_id(&transaction).await;
        }
        Ok(Sent::Shown(Some(sent?.response.event_id.to_string())))
    }
}
