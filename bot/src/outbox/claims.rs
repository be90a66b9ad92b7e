//! While an adapter shows a queued message as the direct reply to a command, its claim keeps the courier from sending
//! it too.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use tokio::sync::watch;

use crate::chat::{MessageKind, QueuedPost};
use crate::domain::{GameId, PostId};
use crate::sync::lock;

/// The claims that are held now, and the signal that wakes the couriers.
#[derive(Default)]
pub struct Claims {
    held: Mutex<HashSet<PostId>>,
    wake: watch::Sender<()>,
}

impl Claims {
    pub fn take(self: &Arc<Self>, queued: QueuedPost) -> Claim {
        lock(&self.held).insert(queued.id);
        Claim { claims: Arc::clone(self), queued, wakes_courier: true }
    }

    pub fn is_held(&self, queued: PostId) -> bool {
        lock(&self.held).contains(&queued)
    }

    pub fn wake_couriers(&self) {
        self.wake.send_replace(());
    }

    pub fn subscribe(&self) -> watch::Receiver<()> {
        self.wake.subscribe()
    }
}

/// If it is dropped without being confirmed, or the process dies, the courier sends the post.
pub struct Claim {
    claims: Arc<Claims>,
    pub queued: QueuedPost,
    pub wakes_courier: bool,
}

impl Claim {
    /// The game that the message is about.
    pub fn game(&self) -> Option<GameId> {
        self.queued.post.about
    }

    /// Whether the message may be edited later, so that the adapter must report its id.
    pub fn wants_id(&self) -> bool {
        let post = &self.queued.post;
        post.board_of().is_some()
            || matches!(post.message.kind, MessageKind::Question(_) | MessageKind::TournamentCard(_))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        lock(&self.claims.held).remove(&self.queued.id);
        if self.wakes_courier {
            self.claims.wake_couriers();
        }
    }
}
