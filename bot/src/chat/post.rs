//! A message on its way to a place.

use super::Message;
use crate::domain::{GameId, NoticeId, Place};

#[derive(Clone, Debug)]
pub struct Post {
    pub place: Place,
    /// The game that it is about. It is dropped if a later board of that game is shown first.
    pub about: Option<GameId>,
    pub message: Message,
}

impl Post {
    /// One that is about no game.
    pub fn new(place: Place, message: Message) -> Self {
        Self { place, about: None, message }
    }

    /// The game whose board it is.
    pub fn board_of(&self) -> Option<GameId> {
        self.about.filter(|_| self.message.picture.is_some())
    }
}

/// A post that waits in the outbox.
#[derive(Clone, Debug)]
pub struct Notice {
    pub id: NoticeId,
    pub post: Post,
    /// The same for every attempt, so that the network can drop a second send.
    pub nonce: String,
    pub attempts: u32,
    /// It follows from what somebody has just done, unlike a reminder.
    pub is_awaited: bool,
}
