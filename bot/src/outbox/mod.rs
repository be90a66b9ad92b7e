//! Messages are stored here in the transaction that makes them, and stay until a network has shown them.

mod claims;
pub mod courier;
pub mod prompts;
mod queries;
mod transport;

use std::sync::Arc;

use moka::sync::Cache;

use self::claims::Claims;
use crate::chat::{Capabilities, MessageKind, Post, QueuedPost};
use crate::command::Subject;
use crate::db::{Result, Tx};
use crate::domain::{GameId, HOUR, Timestamp};

pub use self::claims::Claim;
pub use self::queries::*;
pub use self::transport::{SendError, Sent, Transport};

pub struct Outbox {
    pub claims: Arc<Claims>,
    /// Where moves are typed: when each revision of a game was first shown, or `None` while its board is on its way.
    pub boards_shown: Cache<(GameId, u32), Option<Timestamp>>,
}

impl Default for Outbox {
    fn default() -> Self {
        Self { claims: Arc::default(), boards_shown: Cache::builder().time_to_live(HOUR).build() }
    }
}

impl Outbox {
    /// Stores a message. Where there are no buttons, it also stores the moves that a number may pick.
    pub async fn queue(&self, tx: &mut Tx, post: Post, now: Timestamp) -> Result<QueuedPost> {
        if !Capabilities::at(&post.place).buttons
            && let Some(Subject::Game(game)) = post.message.subject()
        {
            prompts::save(tx, game, &post, now).await?;
        }
        self.note_on_its_way(&post);
        // Where messages are scarce a board can wait a long time, which must not cost its player any.
        let message = &post.message;
        let is_new_turn = message.kind == MessageKind::Turn && !message.is_requested && !message.is_private();
        let holds_clock = is_new_turn && Capabilities::at(&post.place).prefers_few_messages;
        add(tx, post, holds_clock.then_some(now)).await
    }

    /// Queues `posts`, commits, and wakes the couriers.
    pub async fn commit_with(&self, mut tx: Tx, posts: Vec<Post>, now: Timestamp) -> Result<()> {
        let has_posts = !posts.is_empty();
        for post in posts {
            self.queue(&mut tx, post, now).await?;
        }
        tx.commit().await?;
        if has_posts {
            self.claims.wake_couriers();
        }
        Ok(())
    }

    /// Where moves are typed, records that a board is yet to be shown, unless that revision has been shown before.
    fn note_on_its_way(&self, post: &Post) {
        if !Capabilities::at(&post.place).buttons
            && let (Some(Subject::Game(game)), Some(revision)) = (post.message.subject(), post.message.revision())
        {
            self.boards_shown.get_with((game, revision), || None);
        }
    }

    /// The network has shown the moves of this revision of a game. Only the first time counts.
    pub fn note_board_shown(&self, game: GameId, revision: u32, at: Timestamp) {
        if self.boards_shown.get(&(game, revision)).flatten().is_none() {
            self.boards_shown.insert((game, revision), Some(at));
        }
    }
}
