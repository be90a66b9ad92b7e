//! The ids of requests that have been answered.

use super::{Result, Tx};
use crate::domain::{Named, Network, Timestamp};

impl Tx {
    /// Records a request. False if it was recorded before.
    pub async fn claim_request(&mut self, network: Network, id: &str, now: Timestamp) -> Result<bool> {
        let inserted =
            sqlx::query("INSERT OR IGNORE INTO requests (network, external_id, handled_at) VALUES (?, ?, ?)")
                .bind(network.name())
                .bind(id)
                .bind(now.0)
                .execute(self.connection())
                .await?;
        Ok(inserted.rows_affected() == 1)
    }

    /// Forgets a batch of old requests, small enough not to hold up a move. True if there may be more.
    pub async fn forget_requests_before(&mut self, network: Network, cutoff: Timestamp) -> Result<bool> {
        let deleted = sqlx::query(
            "DELETE FROM requests WHERE network = ?1 AND external_id IN
               (SELECT external_id FROM requests WHERE network = ?1 AND handled_at < ?2 LIMIT 500)",
        )
        .bind(network.name())
        .bind(cutoff.0)
        .execute(self.connection())
        .await?;
        Ok(deleted.rows_affected() > 0)
    }
}
