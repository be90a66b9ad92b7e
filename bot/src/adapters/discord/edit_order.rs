//! Keeps the edits of one message in order, so that an older board never replaces a newer one.
//!
//! Discord applies edits as they arrive, and one that is answered with an error may still have taken effect. So a
//! player can be acting on a board while the bot is about to send it again. Here the edits of a message take turns,
//! and one is dropped as soon as a newer one exists.

use std::sync::{Arc, Mutex};

use moka::Entry;
use moka::sync::Cache;
use serenity::all::{InteractionId, MessageId};
use tokio::sync::OwnedMutexGuard;

use super::rest::RestError;
use super::tokens::LIFE;
use crate::domain::PostId;
use crate::sync::lock;

/// Tells which of two edits is newer. All the edits of one message are of the same kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    /// The content comes from the outbox, as a game's board does.
    Stored(PostId),
    /// The content only answers an interaction, as a study board does.
    Answer(InteractionId),
}

struct Edits {
    newest: Mutex<Version>,
    /// Locked while a request is in flight. It holds the oldest version whose request got no response.
    unanswered: Arc<tokio::sync::Mutex<Option<Version>>>,
}

pub struct EditOrder(Cache<MessageId, Arc<Edits>>);

impl EditOrder {
    pub fn new() -> Self {
        Self(Cache::builder().time_to_live(LIFE).build())
    }

    /// Announces an edit. From now on no older edit of the message gets a turn.
    pub fn announce(&self, message: MessageId, version: Version) -> Edit {
        let first = || Arc::new(Edits { newest: Mutex::new(version), unanswered: Arc::default() });
        // An upsert also restarts the entry's time to live.
        let edits = self.0.entry(message).and_upsert_with(|old| old.map_or_else(first, Entry::into_value)).into_value();
        let mut newest = lock(&edits.newest);
        *newest = version.max(*newest);
        drop(newest);
        Edit { message, version, edits }
    }
}

/// One version of one message, which may take several requests to show.
pub struct Edit {
    pub message: MessageId,
    version: Version,
    edits: Arc<Edits>,
}

impl Edit {
    /// Waits until no other request for the message is in flight. `None` if a newer edit has been announced.
    pub async fn turn(&self) -> Option<Turn> {
        let unanswered = Arc::clone(&self.edits.unanswered).lock_owned().await;
        (*lock(&self.edits.newest) == self.version).then_some(Turn { version: self.version, unanswered })
    }
}

/// A permit to change a message. Keep it until the request has been answered.
pub struct Turn {
    version: Version,
    unanswered: OwnedMutexGuard<Option<Version>>,
}

impl Turn {
    /// Whether an older edit got no answer. It may yet arrive, and undo this one.
    pub fn may_be_undone(&self) -> bool {
        self.unanswered.is_some_and(|older| older < self.version)
    }

    pub fn note_failure(&mut self, error: &RestError) {
        if matches!(error, RestError::Unreachable(_)) {
            self.unanswered.get_or_insert(self.version);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn announce(order: &EditOrder, message: u64, queued: i64) -> Edit {
        order.announce(MessageId::new(message), Version::Stored(PostId(queued)))
    }

    #[tokio::test]
    async fn a_newer_edit_waits_for_the_request_under_way_and_the_older_one_gets_no_more_turns() {
        let order = EditOrder::new();
        let older = announce(&order, 7, 1);
        let under_way = older.turn().await.unwrap();
        let newer = announce(&order, 7, 2);
        assert!(newer.turn().now_or_never().is_none());
        assert!(announce(&order, 8, 1).turn().await.is_some(), "another message is not held up");
        drop(under_way);
        assert!(older.turn().await.is_none() && announce(&order, 7, 1).turn().await.is_none());
        assert!(newer.turn().await.is_some());
    }

    #[tokio::test]
    async fn only_an_older_edit_that_got_no_answer_may_undo_one() {
        let order = EditOrder::new();
        let refusal = RestError::Refused { status: 502, code: 0, message: String::new() };
        announce(&order, 7, 1).turn().await.unwrap().note_failure(&refusal);
        let second = announce(&order, 7, 2);
        second.turn().await.unwrap().note_failure(&RestError::Unreachable("timed out".to_owned()));
        assert!(!second.turn().await.unwrap().may_be_undone());
        assert!(announce(&order, 7, 3).turn().await.unwrap().may_be_undone());
    }
}
