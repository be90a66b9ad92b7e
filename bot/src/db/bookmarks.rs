//! Values that an adapter asks to have kept, such as how far it has read in a room.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::types::Json;
use sqlx::{query, query_scalar};

use super::{Result, Store, Tx};
use crate::domain::Network;

/// The key under which the reason is kept, for `doctor`, while a network refuses to register the commands.
pub const COMMANDS_REFUSED: &str = "commands-refused";
/// The key under which the time is kept, for `doctor`, when a homeserver last held the bot to its rate limit.
pub const RATE_LIMITED_AT: &str = "rate-limited-at";

impl Tx {
    pub async fn bookmark<T: DeserializeOwned>(&mut self, network: Network, key: &str) -> Result<Option<T>> {
        let value = query_scalar!("SELECT value FROM bookmarks WHERE network = ? AND key = ?", network, key);
        Ok(value.fetch_optional(self.conn()).await?.map(|value| serde_json::from_str(&value)).transpose()?)
    }

    pub async fn set_bookmark(&mut self, network: Network, key: &str, value: &(impl Serialize + Sync)) -> Result<()> {
        self.execute(query!("REPLACE INTO bookmarks VALUES (?, ?, ?)", network, key, Json(value))).await
    }

    pub async fn remove_bookmark(&mut self, network: Network, key: &str) -> Result<()> {
        self.execute(query!("DELETE FROM bookmarks WHERE network = ? AND key = ?", network, key)).await
    }
}

impl Store {
    pub async fn bookmark<T: DeserializeOwned>(&self, network: Network, key: &str) -> Result<Option<T>> {
        self.read().await?.bookmark(network, key).await
    }

    pub async fn set_bookmark(&self, network: Network, key: &str, value: &(impl Serialize + Sync)) -> Result<()> {
        let mut tx = self.write().await?;
        tx.set_bookmark(network, key, value).await?;
        tx.commit().await
    }

    pub async fn remove_bookmark(&self, network: Network, key: &str) -> Result<()> {
        let mut tx = self.write().await?;
        tx.remove_bookmark(network, key).await?;
        tx.commit().await
    }
}
