//! Putting messages into the outbox, and taking out those that an adapter has shown itself.

use std::time::Duration;

use super::{Claim, Service, cards};
use crate::chat::{Capabilities, Message, Notice, Post};
use crate::command::Subject;
use crate::domain::{Address, GameId, Timestamp};
use crate::store::{self, AfterShowing, Tx};

/// Recording that a reply was shown is not urgent, so it waits this long for a move whose commit it can share.
const WAIT_TO_SHARE_COMMIT: Duration = Duration::from_millis(15);

impl Service {
    pub(super) async fn queue(&self, tx: &mut Tx, post: Post) -> store::Result<Notice> {
        if !Capabilities::at(&post.place).buttons
            && let Some(Subject::Game(game)) = post.message.subject()
        {
            let choices = post.message.numbered_choices();
            tx.set_prompt(game, post.place.id, post.message.private, &choices, self.now()).await?;
            if let Some(revision) = post.message.revision() {
                self.boards_shown.get_or_insert((game, revision), None);
            }
        }
        tx.queue(post, cards::nonce()).await
    }

    /// The network has shown the moves of this revision of a game. Only the first time counts.
    pub fn note_board_shown(&self, game: GameId, revision: u32, at: Timestamp) {
        if self.boards_shown.get(&(game, revision)).flatten().is_none() {
            self.boards_shown.insert((game, revision), Some(at));
        }
    }

    /// Queues `posts`, commits, and wakes the workers that now have something to do.
    pub async fn commit_with(&self, mut tx: Tx, posts: Vec<Post>) -> store::Result<()> {
        let (has_posts, has_added_job) = (!posts.is_empty(), tx.has_added_job());
        for post in posts {
            self.queue(&mut tx, post).await?;
        }
        tx.commit().await?;
        if has_posts {
            self.claims.wake_couriers();
        }
        if has_added_job {
            self.job_added.send_replace(());
        }
        Ok(())
    }

    /// Queues a message, unless one has been queued under the same `id`.
    pub async fn post_once(&self, id: &str, address: &Address, message: Message) -> store::Result<()> {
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
            let mut tx = self.store.write_however_busy().await?;
            let AfterShowing { is_blocked, mut has_more, mut outdated } =
                tx.record_shown(claim.notice, claim.place, claim.board_of, shown_as.as_deref()).await?;
            if let Some((card, id)) = claim.card.as_ref().zip(shown_as.as_deref()) {
                let shown = cards::record(&mut tx, card, id).await?;
                (has_more, outdated) = (has_more || shown.is_closed, shown.outdated);
            }
            if let Some((tournament, id)) = claim.card_of.zip(shown_as.as_deref()) {
                cards::record_for_tournament(&mut tx, tournament, id).await?;
            }
            let has_added_job = tx.has_added_job();
            // Somebody is there, so whatever kept the bot from posting may have been mended.
            if is_blocked && may_post {
                tx.unblock(claim.place, self.now()).await?;
            }
            if has_more {
                if let Some(game) = claim.board_of.filter(|_| claim.supersedes) {
                    tx.remove_notices_before(claim.notice, claim.place, game).await?;
                }
                if may_post {
                    tx.make_due(claim.place).await?;
                }
            }
            tx.commit_within(if has_more { Duration::ZERO } else { WAIT_TO_SHARE_COMMIT }).await?;
            if has_added_job {
                self.job_added.send_replace(());
            }
            // With nothing else waiting here, the courier can sleep on: whoever queues the next notice wakes it.
            claim.wakes_courier = has_more;
            store::Result::Ok(outdated)
        };
        confirmed
            .await
            .inspect_err(|error| tracing::warn!(%error, "cannot record a reply as shown, so it will be shown again"))
            .ok()?
    }
}
