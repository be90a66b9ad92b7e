//! What follows once a message has been shown, or cannot be.

use std::time::Duration;

use crate::chat::{Message, MessageKind, Post, QueuedPost};
use crate::db::{Result, Store, Tx};
use crate::domain::{Address, Place, Timestamp};
use crate::features::inbox;
use crate::features::tournament::lifecycle;
use crate::outbox::courier::{Sender, Unreachable};
use crate::outbox::{self, Claim, Outbox};
use crate::play::{Service, posted_cards};

/// Recording that a reply was shown is not urgent, so it waits this long for a move whose commit it can share.
const WAIT_TO_SHARE_COMMIT: Duration = Duration::from_millis(15);

impl Sender for Service {
    fn store(&self) -> &Store {
        &self.store
    }

    fn outbox(&self) -> &Outbox {
        &self.outbox
    }

    fn now(&self) -> Timestamp {
        Service::now(self)
    }

    async fn on_shown(&self, tx: &mut Tx, post: &Post, shown_as: &str) -> Result<Option<String>> {
        match post.message.kind {
            MessageKind::Question(question) => posted_cards::record(tx, post, question, shown_as).await,
            MessageKind::TournamentCard(id) => lifecycle::record_card(tx, id, shown_as).await.map(|()| None),
            MessageKind::Plain
            | MessageKind::Report
            | MessageKind::Turn
            | MessageKind::FinalBoard
            | MessageKind::Lesson
            | MessageKind::Study(_) => Ok(None),
        }
    }

    async fn on_unreachable(&self, tx: &mut Tx, place: &Place, why: Unreachable) -> Result<Vec<Post>> {
        match why {
            Unreachable::ClosedInbox => inbox::fall_back(tx, place).await,
            Unreachable::Forbidden => self.handle_forbidden(tx, place).await,
            Unreachable::Gone => self.handle_gone(tx, place).await,
        }
    }
}

impl Service {
    /// Queues a message in answer to whatever the network knows as `id`, unless that has been answered before.
    pub async fn post_once(&self, id: &str, address: &Address, message: Message) -> Result<()> {
        let mut tx = self.store.write().await?;
        if !tx.claim_request(address.network, id, self.now()).await? {
            return Ok(());
        }
        let place = tx.find_or_add_place(address).await?;
        self.commit_with(tx, vec![Post::new(place, message)]).await
    }

    /// Records that a reply has been shown, and under what id. Returns the id of a board that is now out of date.
    ///
    /// A reply can be shown even where the bot may not post, so `may_post` tells whether it is thought to be able to.
    pub async fn confirm(&self, mut claim: Claim, shown_as: Option<String>, may_post: bool) -> Option<String> {
        let confirmed = async {
            let QueuedPost { id, post, .. } = &claim.queued;
            let mut tx = self.store.write_with_long_wait().await?;
            let outdated_card = match &shown_as {
                Some(shown_as) => self.on_shown(&mut tx, post, shown_as).await?,
                None => None,
            };
            let after = outbox::record_shown(&mut tx, *id, post, shown_as.as_deref()).await?;
            // Somebody is there, so whatever kept the bot from posting may have been mended.
            if after.is_blocked && may_post {
                tx.unblock(post.place.id, self.now()).await?;
            }
            // A board makes its game's earlier posts needless if it pings, as they would have, or if it is an edit,
            // which an earlier board would overwrite. A board from `/board` does neither.
            let supersedes = post.message.text.pings() || post.message.replaces().is_some();
            if let Some(game) = post.board_of().filter(|_| after.has_more && supersedes) {
                outbox::remove_before(&mut tx, *id, post.place.id, game).await?;
            }
            if after.has_more && may_post {
                outbox::make_due(&mut tx, post.place.id).await?;
            }
            tx.commit_within(if after.has_more { Duration::ZERO } else { WAIT_TO_SHARE_COMMIT }).await?;
            // With nothing else waiting here, the courier can sleep on: whoever queues the next post wakes it.
            claim.wakes_courier = after.has_more;
            Result::Ok(outdated_card.or(after.outdated))
        };
        let confirmed = confirmed.await;
        confirmed
            .inspect_err(|error| tracing::warn!(%error, "cannot record a reply as shown, so it will be shown again"))
            .ok()?
    }
}
