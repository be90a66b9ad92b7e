//! Work that no player asks for.

use saisho_rules::Outcome;

use super::board::{self, Occasion};
use super::call::announce;
use super::{Service, finish};
use crate::chat::{Address, Network};
use crate::clock::{DAY, HOUR, MINUTE};
use crate::model::{Phase, Place, Post};
use crate::store::{self, Tx};

impl Service {
    /// Ends, unrated, every game in a channel that has been deleted, and in its threads.
    pub async fn place_deleted(&self, address: &Address) -> store::Result<()> {
        let mut tx = self.store.write().await?;
        let mut places = tx.threads_under(address).await?;
        places.extend(tx.find_place(address).await?);
        let mut posts = Vec::new();
        for place in &places {
            posts.extend(self.abandon(&mut tx, place).await?);
        }
        self.commit_with(tx, posts).await
    }

    /// Calls off what was going on in a place that is gone. Returns the news for players who sit elsewhere.
    pub(super) async fn abandon(&self, tx: &mut Tx, gone: &Place) -> store::Result<Vec<Post>> {
        tx.clear_outbox(gone.id).await?;
        let mut posts = Vec::new();
        for mut contest in tx.live_contests_in(gone.id, u32::MAX).await? {
            if contest.phase == Phase::Challenge {
                finish::cancel(tx, &mut contest, self.now()).await?;
            } else {
                contest.game.conclude(Outcome::Aborted);
                finish::save(tx, &mut contest, self.now()).await?;
                posts.extend(announce(&contest, |audience| board::message(audience, Occasion::Requested)));
            }
        }
        posts.retain(|post| post.place.id != gone.id);
        Ok(posts)
    }

    /// Erases what has been kept long enough.
    pub(super) async fn tidy_up(&self, network: Network) -> store::Result<()> {
        self.erase_removed_communities(network).await?;
        loop {
            let mut tx = self.store.write().await?;
            let more = tx.forget_requests_before(network, self.now() - 30 * DAY).await?;
            tx.commit().await?;
            if !more {
                return Ok(());
            }
        }
    }

    pub(super) async fn keep_tidy(&self, network: Network) {
        // The first wait lets the adapter catch up, and learn which communities have the bot again.
        let mut wait = 10 * MINUTE;
        loop {
            tokio::time::sleep(std::mem::replace(&mut wait, HOUR)).await;
            if let Err(error) = self.tidy_up(network).await {
                tracing::warn!(%error, "cannot tidy the database");
            }
        }
    }
}
