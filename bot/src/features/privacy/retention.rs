//! Erases data that has been kept long enough, in short transactions that do not delay moves.

use std::time::Duration;

use sqlx::types::Json;
use sqlx::{query, query_scalar};

use crate::chat::{Message, Post};
use crate::db::{Result, Tx};
use crate::domain::{CommunityId, DAY, HOUR, MINUTE, Network, PlaceId, Timestamp};
use crate::play::{Hook, Service, fair_play};
use crate::text::{Locale, say};

/// How long a community's data is kept after it removes the bot. Request ids, cancelled challenges, and unused
/// exercises and study boards are kept as long.
const KEPT_FOR: Duration = DAY.saturating_mul(30);

/// Erases a few of the games that have a seat in a place, and the place itself once none is left.
pub async fn erase_some_of_place(tx: &mut Tx, place: PlaceId) -> Result<()> {
    tx.execute_all([
        query!("DELETE FROM games WHERE id IN (SELECT game_id FROM seats WHERE place_id = ? LIMIT 20)", place),
        query!("DELETE FROM places WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM seats WHERE place_id = ?1)", place),
    ])
    .await
}

/// Erases one member of a community, and their player if they are known nowhere else. Once none is left it erases
/// the community, and returns false.
async fn erase_member(service: &Service, tx: &mut Tx, community: CommunityId) -> Result<bool> {
    let member = query_scalar!(r#"SELECT player_id AS "id!" FROM members WHERE community_id = ? LIMIT 1"#, community);
    let Some(player) = member.fetch_optional(tx.conn()).await? else {
        service.notify(tx, Hook::CommunityErased(community)).await?;
        return tx.execute(query!("DELETE FROM communities WHERE id = ?", community)).await.map(|()| false);
    };
    service.notify(tx, Hook::MemberErased { player, community }).await?;
    let member = query!("DELETE FROM members WHERE community_id = ? AND player_id = ?", community, player);
    let player =
        query!("DELETE FROM players WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM members WHERE player_id = ?1)", player);
    tx.execute_all([member, player]).await.map(|()| true)
}

/// Erases a little more of a community, and adds notices for opponents in other communities. False once it is gone.
async fn erase_some(service: &Service, tx: &mut Tx, community: CommunityId, posts: &mut Vec<Post>) -> Result<bool> {
    let place = query_scalar!(r#"SELECT id AS "id!" FROM places WHERE community_id = ? LIMIT 1"#, community);
    let Some(place) = place.fetch_optional(tx.conn()).await? else { return erase_member(service, tx, community).await };
    let Some(hosted) = tx.live_games_in(place, 1).await?.pop() else {
        return erase_some_of_place(tx, place).await.map(|()| true);
    };
    // These posts are not tied to the game, or they would be erased with it.
    posts.extend(hosted.places().filter(|other| other.community != community).map(|other| {
        Post::new(other.clone(), Message::public(say!(Locale::new(other.language), "other-side-gone", id = hosted.id)))
    }));
    tx.execute(query!("DELETE FROM games WHERE id = ?", hosted.id)).await.map(|()| true)
}

async fn erase_community(service: &Service, community: CommunityId, cutoff: Timestamp) -> Result<()> {
    let bookmark = query! {
        "DELETE FROM bookmarks WHERE (network, key) =
             (SELECT network, external_id FROM communities WHERE id = ? AND removed_at <= ?)",
        community, cutoff
    };
    // Replace its external id first, so that it starts from nothing if it adds the bot again meanwhile.
    // `removed_at = 0` marks an erasure in progress. Nothing changes if it has added the bot again already.
    let rename = query! {
        "UPDATE communities SET external_id = 'erased:' || id, removed_at = 0 WHERE id = ? AND removed_at <= ?",
        community, cutoff
    };
    let mut tx = service.store.write_with_long_wait().await?;
    tx.execute(bookmark).await?;
    let mut has_more = tx.changes_any(rename).await?;
    tx.commit().await?;
    while has_more {
        let mut tx = service.store.write_slice().await?.low_priority();
        let mut posts = Vec::new();
        loop {
            has_more = erase_some(service, &mut tx, community, &mut posts).await?;
            if !has_more || tx.is_slice_over() {
                break;
            }
        }
        service.commit_with(tx, posts).await?;
    }
    Ok(())
}

/// Erases each community that removed the bot at or before `cutoff`.
async fn erase_removed(service: &Service, network: Network, cutoff: Timestamp) -> Result<()> {
    let removed = query_scalar! {
        r#"SELECT id AS "id!" FROM communities WHERE network = ? AND removed_at <= ? ORDER BY id"#,
        network, cutoff
    };
    // The read ends before the work begins, or it would block WAL checkpoints.
    let removed = removed.fetch_all(service.store.read().await?.conn()).await?;
    for community in removed {
        erase_community(service, community, cutoff).await?;
    }
    Ok(())
}

/// Scans `requests` in order of id. An index by age would have to be written on every move.
async fn erase_old_requests(service: &Service, network: Network, cutoff: Timestamp) -> Result<()> {
    let mut after = String::new();
    loop {
        let old = query_scalar! {
            "SELECT external_id FROM requests WHERE network = ? AND external_id > ? AND handled_at < ?
             ORDER BY external_id LIMIT 200",
            network, after, cutoff
        };
        let mut old = old.fetch_all(service.store.read().await?.conn()).await?;
        let delete = query! {
            "DELETE FROM requests WHERE network = ? AND external_id IN (SELECT value FROM json_each(?))",
            network, Json(&old)
        };
        let mut tx = service.store.write_slice().await?;
        tx.execute(delete).await?;
        tx.commit().await?;
        let Some(last) = old.pop() else { return Ok(()) };
        after = last;
    }
}

pub async fn tidy_up(service: &Service, network: Network) -> Result<()> {
    let cutoff = service.now() - KEPT_FOR;
    erase_removed(service, network, cutoff).await?;
    erase_old_requests(service, network, cutoff).await?;
    let mut has_more = true;
    while has_more {
        let cancelled = query! {
            "DELETE FROM games WHERE id IN
                 (SELECT id FROM games WHERE phase = 'cancelled' AND changed_at < ? LIMIT 100)",
            cutoff
        };
        let mut tx = service.store.write_slice().await?;
        has_more = tx.changes_any(cancelled).await? | fair_play::erase_old_pairs(&mut tx, service.now().day()).await?;
        service.notify(&mut tx, Hook::Tidying { now: service.now(), cutoff, has_more: &mut has_more }).await?;
        tx.commit().await?;
    }
    Ok(())
}

/// Finishes any erasure that a restart cut short, and then tidies up each hour, for ever.
pub async fn run(service: &Service, network: Network) {
    let mut tidied = erase_removed(service, network, Timestamp(0)).await;
    // The first wait lets the adapter catch up, and learn which communities have the bot again.
    let mut wait = 10 * MINUTE;
    loop {
        if let Err(error) = tidied {
            tracing::warn!(%error, "cannot tidy the database");
        }
        tokio::time::sleep(std::mem::replace(&mut wait, HOUR)).await;
        tidied = tidy_up(service, network).await;
    }
}
