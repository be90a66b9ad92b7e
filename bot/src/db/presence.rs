//! Whether the bot is in a community. While it is not, the clocks there stand still.

use sqlx::{query, query_scalar};

use super::{Result, Tx};
use crate::domain::{Network, Timestamp};

impl Tx {
    /// Whether the bot is thought to be in a community, if that community is known at all.
    pub async fn is_present(&mut self, network: Network, community: &str) -> Result<Option<bool>> {
        let removed_at = query_scalar! {
            "SELECT removed_at FROM communities WHERE network = ? AND external_id = ?",
            network, community
        };
        Ok(removed_at.fetch_optional(self.conn()).await?.map(|at| at.is_none()))
    }

    /// Notes that the bot has been removed from a community, which stops its clocks, or that it is back.
    pub async fn set_present(
        &mut self,
        network: Network,
        community: &str,
        is_present: bool,
        now: Timestamp,
    ) -> Result<()> {
        let update = query! {
            "UPDATE communities SET removed_at = ?1
             WHERE network = ?2 AND external_id = ?3 AND (removed_at IS NULL) <> (?1 IS NULL)",
            (!is_present).then_some(now), network, community
        };
        if !self.changes_any(update).await? {
            return Ok(());
        }
        // Only a place with a live game has a clock to stop, but any that was stopped must be started again.
        let places = query_scalar! {
            r#"SELECT places.id AS "id!" FROM communities CROSS JOIN places ON community_id = communities.id
               WHERE network = ? AND communities.external_id = ?
                   AND iif(?, blocked_since IS NOT NULL, EXISTS (SELECT 1 FROM seats
                   WHERE place_id = places.id AND live = 1))"#,
            network, community, is_present
        };
        for place in places.fetch_all(self.conn()).await? {
            if is_present { self.unblock(place, now).await? } else { self.block(place, now).await? }
        }
        Ok(())
    }
}
