//! A room has been replaced by another, which takes over all that the bot knows of it.

use super::places::greeting;
use crate::domain::{Address, Place};
use crate::service::Service;
use crate::store::{self, Tx};

/// Makes one place and one community of the two. Only the one with fewer games is rewritten, which is nearly always
/// a room that is minutes old, so the writer is held briefly however long the other's history is.
async fn merge(tx: &mut Tx, old: Place, new: Place, members: &[String]) -> store::Result<Place> {
    tx.share_settings(old.community, new.community).await?;
    let (kept, absorbed) = if tx.has_more_games(new.community, old.community).await? { (new, old) } else { (old, new) };
    tx.absorb(&kept, &absorbed, members).await?;
    Ok(kept)
}

impl Service {
    /// Gives `new` the games, leaderboards and settings of `old`, beside any that it has of its own.
    ///
    /// `members` are the ids of all who have been in either room. A ban of a player who has since been forgotten is
    /// only a hash, and can be carried over only by finding its user among these.
    pub async fn move_community(&self, old: &Address, new: &Address, members: &[String]) -> store::Result<()> {
        let (mut tx, now) = (self.store.write().await?, self.now());
        let Some(before) = tx.find_place(old).await?.filter(|_| !old.is_same_place(new)) else { return Ok(()) };
        tx.forget_posted_messages(before.id).await?;
        let Some(already) = tx.find_place(new).await? else {
            // The bot has yet to read its own joining, and greets the room then.
            tx.readdress(&before, new).await?;
            return tx.commit().await;
        };
        for place in [&before, &already] {
            tx.unblock(place.id, now).await?;
        }
        let kept = merge(&mut tx, before, already, members).await?;
        tx.readdress(&kept, new).await?;
        tx.set_present(new.network, &new.community, true, now).await?;
        tx.make_due(kept.id).await?;
        let place = tx.find_or_add_place(new).await?;
        let greeting = greeting(&mut tx, place, false).await?;
        self.commit_with(tx, vec![greeting]).await
    }
}
