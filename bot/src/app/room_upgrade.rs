//! A room has been replaced by another, which takes over all that the bot knows of it.

use sqlx::{query, query_scalar};

use super::places::greeting;
use crate::db::{Result, Tx};
use crate::domain::{Address, CommunityId, Place};
use crate::play::{Hook, Service, fair_play};
use crate::{outbox, tasks};

/// Whether `one` has more games than `other`. It stops counting once the smaller has run out.
async fn has_more_games(tx: &mut Tx, one: CommunityId, other: CommunityId) -> Result<bool> {
    let mut most = 100;
    loop {
        let count = |community| {
            query_scalar!("SELECT count(*) FROM (SELECT 1 FROM games WHERE community_id = ? LIMIT ?)", community, most)
        };
        let ones = count(one).fetch_one(tx.conn()).await?;
        let others = count(other).fetch_one(tx.conn()).await?;
        if ones.min(others) < most {
            return Ok(ones > others);
        }
        most *= 2;
    }
}

/// Moves everything of `absorbed` and its community to `kept` and its community, and deletes what is left.
async fn absorb(service: &Service, tx: &mut Tx, kept: &Place, absorbed: &Place, users: &[String]) -> Result<()> {
    let (into, from) = (kept.community, absorbed.community);
    let newcomers = query! {
        "SELECT player_id, name FROM members
         WHERE community_id = ? AND player_id NOT IN (SELECT player_id FROM members WHERE community_id = ?)
         ORDER BY player_id",
        from, into
    };
    for member in newcomers.fetch_all(tx.conn()).await? {
        tx.save_member(into, member.player_id, &member.name).await?;
    }
    tasks::move_all(tx, absorbed, kept).await?;
    fair_play::move_pairs(tx, from, into).await?;
    service.notify(tx, Hook::RoomsMerged { kept, absorbed, users }).await?;
    service.notify(tx, Hook::CommunityErased(from)).await?;
    let clocks = query! {
        "UPDATE games SET clock_place = ?1 WHERE clock_place = ?2 AND id IN (SELECT game_id FROM seats
         WHERE place_id = ?2 AND live = 1)",
        kept.id, absorbed.id
    };
    tx.execute_all([
        clocks,
        query!("UPDATE seats SET place_id = ? WHERE place_id = ?", kept.id, absorbed.id),
        query!("UPDATE outbox SET place_id = ? WHERE place_id = ?", kept.id, absorbed.id),
        query!("UPDATE OR REPLACE prompts SET place_id = ? WHERE place_id = ?", kept.id, absorbed.id),
        query!("DELETE FROM places WHERE id = ?", absorbed.id),
        query!("UPDATE games SET community_id = ? WHERE community_id = ?", into, from),
        query!("UPDATE places SET community_id = ? WHERE community_id = ?", into, from),
        query!("DELETE FROM communities WHERE id = ?", from),
    ])
    .await
}

/// Makes one place and one community of the two. Only the one with fewer games is rewritten, which is nearly always
/// a room that is minutes old, so the writer is held briefly however long the other's history is.
async fn merge(service: &Service, tx: &mut Tx, old: Place, new: Place, users: &[String]) -> Result<Place> {
    // Both get the settings of both. Where those differ, the new room's win.
    let share_settings = query! {
        "UPDATE communities SET preferences = (SELECT json_patch(older.preferences, newer.preferences)
         FROM communities AS older, communities AS newer WHERE older.id = ?1 AND newer.id = ?2) WHERE id IN (?1, ?2)",
        old.community, new.community
    };
    tx.execute(share_settings).await?;
    let (kept, absorbed) =
        if has_more_games(tx, new.community, old.community).await? { (new, old) } else { (old, new) };
    absorb(service, tx, &kept, &absorbed, users).await?;
    Ok(kept)
}

/// Gives a place, and its community, the ids of another address.
async fn readdress(tx: &mut Tx, place: &Place, new: &Address) -> Result<()> {
    let community = query!("UPDATE communities SET external_id = ? WHERE id = ?", new.community, place.community);
    tx.execute_all([community, query!("UPDATE places SET external_id = ? WHERE id = ?", new.channel, place.id)]).await
}

impl Service {
    /// Gives `new` the games, leaderboards and settings of `old`, beside any that it has of its own.
    ///
    /// `users` are the ids of all who have been in either room. A ban of a player who has since been forgotten is
    /// only a hash, and can be carried over only by finding its user among these.
    pub async fn move_community(&self, old: &Address, new: &Address, users: &[String]) -> Result<()> {
        let mut tx = self.store.write().await?;
        let now = self.now();
        let Some(before) = tx.find_place(old).await?.filter(|_| !old.is_same_place(new)) else { return Ok(()) };
        // The ids of posted messages mean nothing in the new room.
        tx.execute(query!(
            "UPDATE seats SET board = NULL, card = NULL, thread = NULL WHERE place_id = ? AND live = 1",
            before.id
        ))
        .await?;
        let Some(already) = tx.find_place(new).await? else {
            // The bot has yet to read its own joining, and greets the room then.
            readdress(&mut tx, &before, new).await?;
            return tx.commit().await;
        };
        for place in [&before, &already] {
            tx.unblock(place.id, now).await?;
        }
        let kept = merge(self, &mut tx, before, already, users).await?;
        readdress(&mut tx, &kept, new).await?;
        tx.set_present(new.network, &new.community, true, now).await?;
        outbox::make_due(&mut tx, kept.id).await?;
        let place = tx.find_or_add_place(new).await?;
        let greeting = greeting(&mut tx, place, false).await?;
        self.commit_with(tx, vec![greeting]).await
    }
}
