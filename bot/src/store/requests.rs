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

    pub async fn has_request(&mut self, network: Network, id: &str) -> Result<bool> {
        let found = sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM requests WHERE network = ? AND external_id = ?)");
        Ok(found.bind(network.name()).bind(id).fetch_one(self.connection()).await?)
    }

    /// A few of the requests from before `cutoff`, going through their ids in order from `after`.
    pub async fn old_requests(&mut self, network: Network, cutoff: Timestamp, after: &str) -> Result<Vec<String>> {
        let ids = sqlx::query_scalar(
            "SELECT external_id FROM requests WHERE network = ? AND external_id > ? AND handled_at < ? ORDER BY external_id LIMIT 200",
        );
        Ok(ids.bind(network.name()).bind(after).bind(cutoff.0).fetch_all(self.connection()).await?)
    }

    pub async fn forget_requests(&mut self, network: Network, ids: &[String]) -> Result<()> {
        let delete =
            sqlx::query("DELETE FROM requests WHERE network = ? AND external_id IN (SELECT value FROM json_each(?))");
        Ok(delete.bind(network.name()).bind(serde_json::to_string(ids)?).execute(self.connection()).await.map(drop)?)
    }
}
