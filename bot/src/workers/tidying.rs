//! Erases what has been kept long enough.

use std::time::Duration;

use crate::chat::{Message, Post};
use crate::domain::{DAY, HOUR, MINUTE, Network};
use crate::service::Service;
use crate::store;
use crate::text::{Words, say};

/// How long a community has to bring the bot back. The id of a request, a cancelled challenge and an untouched
/// exercise are kept as long.
const KEPT_FOR: Duration = DAY.saturating_mul(30);

async fn erase_removed_communities(service: &Service, network: Network) -> store::Result<()> {
    loop {
        let mut tx = service.store.write().await?;
        let Some((community, places)) = tx.long_removed(network, service.now() - KEPT_FOR).await? else {
            return Ok(());
        };
        let mut posts = Vec::new();
        for place in &places {
            for contest in tx.live_contests_in(place.id, u32::MAX).await? {
                // These are posted as about no game, since the game is about to be erased.
                posts.extend(contest.places().filter(|other| other.community != community).map(|other| {
                    let text = say!(Words::new(other.language), "other-side-gone", id = contest.id);
                    Post::new(other.clone(), Message::public(text))
                }));
            }
        }
        tx.erase_community(community).await?;
        service.commit_with(tx, posts).await?;
    }
}

pub async fn tidy_up(service: &Service, network: Network) -> store::Result<()> {
    erase_removed_communities(service, network).await?;
    loop {
        let mut tx = service.store.write().await?;
        let more = tx.forget_requests_before(network, service.now() - KEPT_FOR).await?
            | tx.erase_abandoned(service.now() - KEPT_FOR).await?
            | tx.forget_pairs_before(service.now().day()).await?;
        tx.commit().await?;
        if !more {
            return Ok(());
        }
    }
}

pub(super) async fn run(service: &Service, network: Network) {
    // The first wait lets the adapter catch up, and learn which communities have the bot again.
    let mut wait = 10 * MINUTE;
    loop {
        tokio::time::sleep(std::mem::replace(&mut wait, HOUR)).await;
        if let Err(error) = tidy_up(service, network).await {
            tracing::warn!(%error, "cannot tidy the database");
        }
    }
}
