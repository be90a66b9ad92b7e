//! The ids of requests that have been answered, so that one which is delivered twice acts once.

use sqlx::query;

use super::{Result, Tx};
use crate::domain::{Network, Timestamp};

impl Tx {
    /// Records a request. False if it was recorded before.
    pub async fn claim_request(&mut self, network: Network, id: &str, now: Timestamp) -> Result<bool> {
        self.changes_any(query!("INSERT OR IGNORE INTO requests VALUES (?, ?, ?)", network, id, now)).await
    }

    pub async fn has_request(&mut self, network: Network, id: &str) -> Result<bool> {
        let found = query!("SELECT handled_at FROM requests WHERE network = ? AND external_id = ?", network, id);
        Ok(found.fetch_optional(self.conn()).await?.is_some())
    }
}
