//! Erases a forgotten player's direct chats, whose ids identify them. On some networks the bot must leave them first.

use sqlx::{query, query_as};

use crate::db::{Result, Tx};
use crate::domain::{Address, CommunityId, Network, PlayerId, User};
use crate::play::Service;

/// A community whose only member has been forgotten.
pub struct Deserted {
    pub id: CommunityId,
    pub external_id: String,
    pub has_member_again: bool,
}

/// Records whose direct chat this is, so that `/forget-me` finds it even if they never write there.
pub async fn note(service: &Service, chat: &Address, user: &User) -> Result<()> {
    let mut tx = service.store.write().await?;
    let place = tx.find_or_add_place(chat).await?;
    // A player who has just been forgotten must not be recorded again.
    if tx.find_player(&place, &user.id).await?.is_none() {
        return Ok(());
    }
    tx.find_or_add_player(&place, user).await?;
    tx.commit().await
}

/// Marks the communities whose only member is this player.
pub async fn mark_deserted(tx: &mut Tx, player: PlayerId) -> Result<()> {
    let update = query! {
        "UPDATE communities SET is_forsaken = 1 WHERE id IN (SELECT community_id FROM members WHERE player_id = ?1)
             AND NOT EXISTS (SELECT 1 FROM members WHERE community_id = communities.id AND player_id <> ?1)",
        player
    };
    tx.execute(update).await
}

/// The communities marked by [`mark_deserted`] that have no messages left to send.
pub async fn deserted(tx: &mut Tx, network: Network) -> Result<Vec<Deserted>> {
    let found = query_as! {
        Deserted,
        r#"SELECT id AS "id!", external_id,
               EXISTS (SELECT 1 FROM members WHERE community_id = communities.id) AS "has_member_again: bool"
           FROM communities WHERE network = ? AND is_forsaken AND NOT EXISTS (
               SELECT 1 FROM places JOIN outbox ON place_id = places.id
               WHERE community_id = communities.id AND blocked_since IS NULL)"#,
        network
    };
    Ok(found.fetch_all(tx.conn()).await?)
}

/// Clears the mark of a community that is to stay.
pub async fn keep(tx: &mut Tx, community: CommunityId) -> Result<()> {
    tx.execute(query!("UPDATE communities SET is_forsaken = 0 WHERE id = ?", community)).await
}

/// Erases the ids of a direct chat. Its games stay.
pub async fn erase(tx: &mut Tx, network: Network, community: &str) -> Result<()> {
    tx.has_erased_identity = true;
    tx.remove_bookmark(network, community).await?;
    let places = query! {
        "UPDATE places SET external_id = 'forgotten:' || id
         WHERE community_id = (SELECT id FROM communities WHERE network = ? AND external_id = ?)",
        network, community
    };
    let chat = query! {
        "UPDATE communities SET external_id = 'forgotten:' || id, is_forsaken = 0, removed_at = NULL
         WHERE network = ? AND external_id = ?",
        network, community
    };
    tx.execute_all([places, chat]).await
}
