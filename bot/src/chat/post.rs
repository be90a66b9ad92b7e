//! Messages that are addressed to a place.

use super::Message;
use crate::domain::{GameId, Place, PostId};

#[derive(Clone, Debug)]
pub struct Post {
    pub place: Place,
    /// The game that the post is about. The post is dropped if a later board of that game is shown first.
    pub about: Option<GameId>,
    pub message: Message,
}

impl Post {
    /// A post that is not about a game.
    pub fn new(place: Place, message: Message) -> Self {
        Self { place, about: None, message }
    }

    /// The game, if this post shows its board.
    pub fn board_of(&self) -> Option<GameId> {
        self.about.filter(|_| self.message.picture.is_some())
    }
}

/// A post that waits in the outbox.
#[derive(Clone, Debug)]
pub struct QueuedPost {
    pub id: PostId,
    pub post: Post,
    /// The message under which its game's posts go, where a thread is no place of its own.
    pub thread: Option<String>,
    /// Stays the same across retries, so that the network can drop duplicates.
    pub nonce: String,
    pub attempts: u32,
    /// Whether the post results from something that a user just did, unlike a reminder.
    pub is_awaited: bool,
}
