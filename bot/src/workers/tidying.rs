//! Erases what has been kept long enough.

use std::time::Duration;

use crate::chat::{Message, Post};
use crate::domain::{CommunityId, DAY, HOUR, MINUTE, Network, Timestamp};
use crate::service::Service;
use crate::store::{self, Tx};
use crate::text::{Locale, say};

/// How long a community has to bring the bot back. The id of a request, a cancelled challenge and an untouched
/// exercise are kept as long.
const KEPT_FOR: Duration = DAY.saturating_mul(30);

/// Erases a little more of a community, and adds the news for players who sit elsewhere. False once it is gone.
async fn erase_some(tx: &mut Tx, community: CommunityId, posts: &mut Vec<Post>) -> store::Result<bool> {
    let Some(place) = tx.first_place(community).await? else { return tx.erase_some_of_community(community).await };
    let Some(hosted) = tx.live_games_in(place, 1).await?.pop() else {
        return tx.erase_some_of_place(place).await.map(|()| true);
    };
    // These are posted as about no game, since the game is about to be erased.
    posts.extend(hosted.places().filter(|other| other.community != community).map(|other| {
        Post::new(other.clone(), Message::public(say!(Locale::new(other.language), "other-side-gone", id = hosted.id)))
    }));
    tx.erase_game(hosted.id).await.map(|()| true)
}

async fn erase_community(service: &Service, community: CommunityId) -> store::Result<()> {
    let mut tx = service.store.write_however_busy().await?;
    let mut is_left = tx.begin_erasing(community).await?;
    tx.commit().await?;
    while is_left {
        let (mut tx, mut posts) = (service.store.write_slice().await?.unprompted(), Vec::new());
        loop {
            is_left = erase_some(&mut tx, community, &mut posts).await?;
            if !is_left || tx.is_slice_over() {
                break;
            }
        }
        service.commit_with(tx, posts).await?;
    }
    Ok(())
}

async fn forget_requests(service: &Service, network: Network, cutoff: Timestamp) -> store::Result<()> {
    let mut after = String::new();
    loop {
        let mut old = service.store.read().await?.old_requests(network, cutoff, &after).await?;
        let mut tx = service.store.write_slice().await?;
        tx.forget_requests(network, &old).await?;
        tx.commit().await?;
        let Some(last) = old.pop() else { return Ok(()) };
        after = last;
    }
}

pub async fn tidy_up(service: &Service, network: Network) -> store::Result<()> {
    let cutoff = service.now() - KEPT_FOR;
    // Each read ends before the work begins, or it would keep the log from being folded in.
    let next_community = async || service.store.read().await?.long_removed(network, cutoff).await;
    while let Some(community) = next_community().await? {
        erase_community(service, community).await?;
    }
    forget_requests(service, network, cutoff).await?;
    loop {
        let mut tx = service.store.write_slice().await?;
        let more = tx.erase_abandoned(cutoff).await? | tx.forget_pairs_before(service.now().day()).await?;
        tx.commit().await?;
        if !more {
            return Ok(());
        }
    }
}

pub(super) async fn run(service: &Service, network: Network) {
    let cut_short = async || service.store.read().await?.long_removed(network, Timestamp(0)).await;
    while let Ok(Some(community)) = cut_short().await
        && erase_community(service, community).await.is_ok()
    {}
    // The first wait lets the adapter catch up, and learn which communities have the bot again.
    let mut wait = 10 * MINUTE;
    loop {
        tokio::time::sleep(std::mem::replace(&mut wait, HOUR)).await;
        if let Err(error) = tidy_up(service, network).await {
            tracing::warn!(%error, "cannot tidy the database");
        }
    }
}
