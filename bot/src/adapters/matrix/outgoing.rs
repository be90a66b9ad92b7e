//! Sends a message as a picture and then its text, since not every client shows a caption.

use std::time::Duration;

use matrix_sdk::Room;
use matrix_sdk::ruma::api::error::{ErrorKind, RetryAfter};
use matrix_sdk::ruma::{OwnedTransactionId, RoomId, UserId};
use serde_json::{Value, json};
use tokio::time::Instant;

use super::content::Composer;
use super::markup::Markup;
use super::{Matrix, address, members};
use crate::chat::{File, QueuedPost};
use crate::domain::{HOUR, MINUTE, Network};
use crate::features::privacy;
use crate::outbox::{SendError, Sent, Transport};
use crate::sync::lock;

const UPLOAD_RETRIES: u32 = 2;
/// How often to retry opening a direct chat after a server error, as when the user's own server is down.
const OPENING_RETRIES: u32 = 3;
/// How long to send fewer events after a rate limit. By then Synapse's usual burst of ten has refilled.
const LIMITED_FOR: Duration = MINUTE;

pub fn status(error: &matrix_sdk::Error) -> Option<u16> {
    error.as_client_api_error().map(|error| error.status_code.as_u16())
}

/// How long a rate limit asks the bot to wait.
pub fn retry_after(error: &matrix_sdk::Error) -> Option<Duration> {
    let Some(ErrorKind::LimitExceeded(limit)) = error.client_api_error_kind() else { return None };
    wait_for(limit.retry_after?)
}

pub fn wait_for(asked: RetryAfter) -> Option<Duration> {
    let wait = match asked {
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

/// Uploads a file, encrypted if the room is, and makes `content` its event.
async fn attach(room: &Room, file: File, content: &mut Value) -> matrix_sdk::Result<()> {
    let mut info = json!({"mimetype": file.media_type, "size": file.bytes.len()});
    let dimensions = file.dimensions();
    if let Some((width, height)) = dimensions {
        (info["w"], info["h"]) = (json!(width), json!(height));
    }
    if file.media_type == "image/gif" {
        info["is_animated"] = json!(true);
    }
    let client = room.client();
    if room.latest_encryption_state().await?.is_encrypted() {
        content["file"] = json!(client.upload_encrypted_file(&mut file.bytes.as_slice()).await?);
    } else {
        let media_type = file.media_type.parse().unwrap_or(mime::APPLICATION_OCTET_STREAM);
        content["url"] = json!(client.media().upload(&media_type, file.bytes, None).await?.content_uri);
    }
    content["msgtype"] = json!(if dimensions.is_some() { "m.image" } else { "m.file" });
    content["info"] = info;
    Ok(())
}

/// The same transaction id gives the same event, so a send that is repeated after a crash shows once.
async fn send_event(room: &Room, mut content: Value, transaction: String) -> Result<String, SendError> {
    let transaction = OwnedTransactionId::from(transaction);
    let mut sent = room.send_raw("m.room.message", content.clone()).with_transaction_id(&transaction).await;
    let is_bad_relation = sent.as_ref().is_err_and(|error| status(error) == Some(400));
    if is_bad_relation && content.as_object_mut().and_then(|fields| fields.remove("m.relates_to")).is_some() {
        // Retry without the relation. Its thread may be in the old room of an upgrade.
        sent = room.send_raw("m.room.message", content).with_transaction_id(&transaction).await;
    }
    Ok(sent?.response.event_id.to_string())
}

impl Matrix {
    /// The user's direct chat, which is opened if there is none.
    async fn chat_for(&self, user: &str, attempts: u32) -> Result<Room, SendError> {
        let user = UserId::parse(user).map_err(|_| SendError::Gone)?;
        let room = match self.direct_chat_with(&user).await? {
            Some(room) => room,
            None => self.open_direct_chat(&user).await.map_err(|error| match status(&error) {
                None | Some(401 | 429) => SendError::from(error),
                Some(500..) if attempts < OPENING_RETRIES => SendError::from(error),
                Some(_) => SendError::Forbidden(error.to_string()),
            })?,
        };
        let user = members::user(&room, &user).await;
        let noted = privacy::direct_chats::note(&self.service, &address(room.room_id()), &user).await;
        noted.map_err(|error| SendError::Temporary(error.to_string(), None))?;
        Ok(room)
    }

    async fn send_in(&self, room: &Room, queued: &QueuedPost, is_limited: bool) -> Result<String, SendError> {
        let QueuedPost { post, nonce, .. } = queued;
        let markup = Markup { prefix: &self.config.prefix, via: room.own_user_id().server_name().as_str() };
        let composer = Composer { post, markup };
        let mut message = post.message.clone();
        if post.board_of().is_some() {
            message.picture = message.picture.map(|picture| picture.with_prompt(composer.prompt()));
        }
        let mut words = composer.with_words(message.is_requested);
        if !self.half_sent.contains_key(nonce)
            && let Some(file) = message.file(&post.place.owner()).await
        {
            // While rate limited, save an event by using a caption. A board's picture is enough if that is not shown.
            let is_captioned = self.config.captions || is_limited && post.board_of().is_some();
            let mut event = match is_captioned {
                true => composer.with_words(message.is_requested || !composer.is_position_long()),
                false => composer.without_words(&file.name),
            };
            if is_captioned || message.picture.is_none() {
                event["filename"] = json!(file.name);
            }
            match attach(room, file, &mut event).await.map_err(SendError::from) {
                Err(error @ SendError::Temporary(_, wait)) if wait.is_some() || queued.attempts < UPLOAD_RETRIES => {
                    return Err(error);
                }
                Err(error) => {
                    tracing::warn!(%error, "cannot upload a file, so its words take its place");
                    words = composer.with_words(true);
                }
                Ok(()) if is_captioned => words = event,
                Ok(()) => {
                    send_event(room, event, format!("{nonce}-file")).await?;
                    self.half_sent.insert(nonce.clone(), ());
                }
            }
        }
        let sent = send_event(room, words, nonce.clone()).await?;
        self.half_sent.invalidate(nonce);
        Ok(sent)
    }
}

impl Transport for Matrix {
    const NETWORK: Network = Network::Matrix;

    async fn send(&self, queued: &QueuedPost) -> Result<Sent, SendError> {
        let address = &queued.post.place.address;
        let room = match address.user() {
            Some(user) => self.joined_room(self.chat_for(user, queued.attempts).await?.room_id()),
            None => self.joined_room(&RoomId::parse(&address.channel).map_err(|_| SendError::Gone)?),
        };
        let room = room.ok_or_else(|| SendError::Forbidden("the bot is not in the room".to_owned()))?;
        let limited_until = *lock(&self.limited_until);
        let now = Instant::now();
        if let Some(until) = limited_until.filter(|until| *until > now) {
            return Err(SendError::Temporary("the homeserver has asked the bot to wait".to_owned(), Some(until - now)));
        }
        let sent = self.send_in(&room, queued, limited_until.is_some_and(|until| now < until + LIMITED_FOR)).await;
        if let Err(SendError::Temporary(_, Some(wait))) = sent {
            *lock(&self.limited_until) = Some(Instant::now() + wait);
        }
        Ok(Sent::Shown(Some(sent?)))
    }
}
