//! Keeps the courier off a notice while an adapter shows it as the direct reply to a command.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use tokio::sync::watch;

use crate::chat::{Card, Notice};
use crate::domain::{GameId, NoticeId, PlaceId, TournamentId};
use crate::sync::lock;

/// The claims that are held now, and the signal that wakes the couriers.
#[derive(Default)]
pub struct Claims {
    held: Mutex<HashSet<NoticeId>>,
    wake: watch::Sender<()>,
}

impl Claims {
    pub fn take(self: &Arc<Self>, notice: &Notice) -> Claim {
        lock(&self.held).insert(notice.id);
        Claim {
            claims: Arc::clone(self),
            notice: notice.id,
            place: notice.post.place.id,
            about: notice.post.about,
            board_of: notice.post.board_of(),
            card: notice.post.card(),
            card_of: notice.post.message.card_of,
            supersedes: notice.post.message.text.pings() || notice.post.message.replaces.is_some(),
            wakes_courier: true,
        }
    }

    pub fn is_held(&self, notice: NoticeId) -> bool {
        lock(&self.held).contains(&notice)
    }

    pub fn wake_couriers(&self) {
        self.wake.send_replace(());
    }

    pub fn wake_calls(&self) -> watch::Receiver<()> {
        self.wake.subscribe()
    }
}

/// If it is dropped without being confirmed, or the process dies, the courier sends the notice.
pub struct Claim {
    claims: Arc<Claims>,
    pub(super) notice: NoticeId,
    pub(super) place: PlaceId,
    about: Option<GameId>,
    pub(super) board_of: Option<GameId>,
    pub(super) card: Option<Card>,
    pub(super) card_of: Option<TournamentId>,
    /// Once it is shown, its game's earlier notices are dropped. That is so if it pings, as they would have,
    /// or if it is an edit, which an earlier board would overwrite. A board from `/board` does neither.
    pub(super) supersedes: bool,
    pub(super) wakes_courier: bool,
}

impl Claim {
    pub fn notice(&self) -> NoticeId {
        self.notice
    }

    /// The game that the message is about.
    pub fn game(&self) -> Option<GameId> {
        self.about
    }

    /// Whether the message is to be changed later, which takes its id.
    pub fn wants_id(&self) -> bool {
        self.board_of.is_some() || self.card.is_some() || self.card_of.is_some()
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        lock(&self.claims.held).remove(&self.notice);
        if self.wakes_courier {
            self.claims.wake_couriers();
        }
    }
}
