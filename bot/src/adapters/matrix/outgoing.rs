//! Sends a message as a picture and then its words, since not every client shows a caption. While the rate limit
//! leaves few events, it sends less.

use std::sync::Arc;

use matrix_sdk::Room;
use matrix_sdk::ruma::{RoomId, UserId};
use serde_json::{Value, json};

use super::budget::{Limit, Permit, Priority};
use super::content::Composer;
use super::incoming::Offer;
use super::markup::Markup;
use super::sending::status;
use super::{Matrix, address, members};
use crate::chat::{File, Message, MessageKind, Placement, Post, QueuedPost};
use crate::domain::Network;
use crate::features::privacy;
use crate::outbox::{SendError, Sent, Transport};

const UPLOAD_RETRIES: u32 = 2;
/// How often to retry opening a direct chat after a server error, as when the user's own server is down.
const OPENING_RETRIES: u32 = 3;

/// The events in which a message with a file is sent.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    FileThenWords,
    /// One event, with the words as its caption.
    Captioned,
    /// The same, with the words also drawn in the picture, for a client that shows no caption.
    WordsInPicture,
    WordsOnly,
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

fn priority_of(queued: &QueuedPost) -> Priority {
    match (queued.post.board_of().is_some() && !queued.post.message.is_requested, queued.is_awaited) {
        (true, _) => Priority::Board,
        (false, true) => Priority::Answer,
        (false, false) => Priority::Unprompted,
    }
}

/// All that a room sees of a message, and the thread that it is in. It leaves out whom the message answers.
#[derive(Clone, PartialEq)]
pub struct Appearance(Message, Option<String>);

impl Appearance {
    fn of(message: &Message) -> Self {
        let thread = message.delivery.anchor.as_ref().and_then(|anchor| anchor.thread.clone());
        Self(Message { delivery: Default::default(), ..message.clone() }, thread)
    }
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

    fn shape_of(&self, queued: &QueuedPost, permit: &Permit) -> Shape {
        let message = &queued.post.message;
        let is_position = message.picture.as_ref().is_some_and(|picture| picture.is_board());
        match message.kind {
            _ if self.half_sent.contains_key(&queued.nonce) => Shape::WordsOnly,
            // A result, with its ranks and ratings, must reach the clients that show no captions.
            MessageKind::FinalBoard | MessageKind::Report if permit.others_wait => Shape::WordsOnly,
            MessageKind::FinalBoard if permit.is_scarce => Shape::FileThenWords,
            _ if self.config.captions => Shape::Captioned,
            // A whole lesson would use up the usual burst by itself.
            MessageKind::Lesson if self.budget.limit() != Limit::Lifted => Shape::WordsInPicture,
            _ if !permit.is_scarce || !is_position => Shape::FileThenWords,
            _ if queued.post.board_of().is_some() => Shape::Captioned,
            _ => Shape::WordsInPicture,
        }
    }

    /// Sends the message's file, unless that is to share an event with its words. Returns the event of the words.
    async fn send_file(&self, room: &Room, composer: &Composer<'_>, shape: Shape) -> Result<Value, SendError> {
        let QueuedPost { post, nonce, attempts, .. } = composer.queued;
        let words = composer.with_words(post.message.is_requested);
        let picture = post
            .message
            .picture
            .clone()
            .map(|picture| picture.with_strip(composer.strip(shape == Shape::WordsInPicture)));
        let Some(mut file) = Message { picture, ..post.message.clone() }.file(&post.place.owner()).await else {
            return Ok(words);
        };
        if let Some(game) = post.board_of() {
            file.name = format!("game-{game}-{}", file.name);
        }
        let mut event = match shape {
            Shape::FileThenWords => composer.without_words(&file.name),
            _ => composer.with_words(post.message.is_requested || !composer.is_position_long()),
        };
        if shape != Shape::FileThenWords {
            event["filename"] = json!(file.name);
        }
        match attach(room, file, &mut event).await.map_err(SendError::from) {
            Err(error @ SendError::Temporary(_, wait)) if wait.is_some() || *attempts < UPLOAD_RETRIES => Err(error),
            Err(error) => {
                tracing::warn!(%error, "cannot upload a file, so its words take its place");
                Ok(composer.with_words(true))
            }
            Ok(()) if shape == Shape::FileThenWords => {
                self.send_message(room, event, &format!("{nonce}-file")).await?;
                self.half_sent.insert(nonce.clone(), ());
                self.budget.admit(Priority::Rest).await;
                Ok(words)
            }
            Ok(()) => Ok(event),
        }
    }

    /// Whether events are scarce, and the room's last message has just shown the same.
    fn is_needless_repeat(&self, room: &Room, post: &Post) -> bool {
        post.about.is_none()
            && self.budget.is_scarce()
            && self.last_said.get(room.room_id()) == Some(Appearance::of(&post.message))
    }

    async fn send_in(self: &Arc<Self>, room: Room, queued: &QueuedPost) -> Result<Sent, SendError> {
        let QueuedPost { post, nonce, .. } = queued;
        if self.is_needless_repeat(&room, post) {
            return Ok(Sent::Shown(None));
        }
        let permit = self.budget.admit(priority_of(queued)).await;
        let markup = Markup { prefix: &self.config.prefix, via: room.own_user_id().server_name().as_str() };
        let composer = Composer { queued, markup, now: self.service.now() };
        if let (Placement::NewThread(title), None) = (&post.message.delivery.placement, &queued.thread) {
            let root = self.send_message(&room, composer.thread_root(title), &format!("{nonce}-thread")).await?;
            return Ok(Sent::ThreadStarted(root));
        }
        let words = match self.shape_of(queued, &permit) {
            Shape::WordsOnly => composer.with_words(post.message.is_requested),
            shape => self.send_file(&room, &composer, shape).await?,
        };
        let event = self.send_message(&room, words, nonce).await?;
        self.half_sent.invalidate(nonce);
        self.last_said.insert(room.room_id().to_owned(), Appearance::of(&post.message));
        let keys = Offer::of(&post.message).map(|offer| offer.reaction_keys()).unwrap_or_default();
        if !keys.is_empty() {
            let (matrix, event, nonce) = (Arc::clone(self), event.clone(), nonce.clone());
            self.spawn(async move { matrix.add_reactions(&room, &event, &keys, &nonce).await });
        }
        Ok(Sent::Shown(Some(event)))
    }
}

impl Transport for Arc<Matrix> {
    const NETWORK: Network = Network::Matrix;

    async fn send(&self, queued: &QueuedPost) -> Result<Sent, SendError> {
        let address = &queued.post.place.address;
        let room = match address.user() {
            Some(user) => self.joined_room(self.chat_for(user, queued.attempts).await?.room_id()),
            None => self.joined_room(&RoomId::parse(&address.channel).map_err(|_| SendError::Gone)?),
        };
        self.send_in(room.ok_or_else(|| SendError::Forbidden("the bot is not in the room".to_owned()))?, queued).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chat::Anchor;
    use crate::tests::World;

    #[tokio::test]
    async fn an_answer_is_a_repeat_whomever_it_answers_but_not_with_another_picture() {
        let world = World::new().await;
        let answer = async |text, event: &str| {
            let anchor = Anchor { message: event.to_owned(), thread: None, is_reply: false };
            world.say("ann", text).await.message.answering(Some(anchor))
        };
        assert!(Appearance::of(&answer("help", "$1").await) == Appearance::of(&answer("help", "$2").await));

        let first = answer("puzzle shogi easy", "$3").await;
        let second = Message { picture: answer("puzzle shogi easy", "$4").await.picture, ..first.clone() };
        assert!(Appearance::of(&first) != Appearance::of(&second));
    }
}
