//! The chores that wait.

use super::{Result, Tx};
use crate::domain::{Chore, ChoreId, Named, Network};

impl Tx {
    pub async fn add_chore(&mut self, network: Network, chore: &Chore) -> Result<()> {
        let replace = sqlx::query("REPLACE INTO chores (network, subject, chore) VALUES (?, ?, ?)");
        let replace = replace.bind(network.name()).bind(chore.subject()).bind(serde_json::to_string(chore)?);
        self.has_added_job = true;
        Ok(replace.execute(self.connection()).await.map(drop)?)
    }

    /// The one that has waited longest.
    pub async fn next_chore(&mut self, network: Network) -> Result<Option<(ChoreId, String)>> {
        let next = sqlx::query_as("SELECT id, chore FROM chores WHERE network = ? ORDER BY id LIMIT 1");
        let next: Option<(i64, String)> = next.bind(network.name()).fetch_optional(self.connection()).await?;
        Ok(next.map(|(id, json)| (ChoreId(id), json)))
    }

    /// False if another has taken its place.
    pub async fn has_chore(&mut self, id: ChoreId) -> Result<bool> {
        let found = sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM chores WHERE id = ?)");
        Ok(found.bind(id.0).fetch_one(self.connection()).await?)
    }

    pub async fn remove_chore(&mut self, id: ChoreId) -> Result<()> {
        Ok(sqlx::query("DELETE FROM chores WHERE id = ?").bind(id.0).execute(self.connection()).await.map(drop)?)
    }
}
