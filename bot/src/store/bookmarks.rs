//! What networks without buttons need kept: how far an adapter has read, and the choices last numbered.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Result, Store, Tx};
use crate::chat::Action;
use crate::domain::{GameId, Named, Network, PlaceId, Timestamp};

/// The choices that a number picks from, in one game.
pub struct Prompt {
    /// Higher for a later prompt.
    pub order: i64,
    /// The player asked for it, as a step toward a move.
    pub is_step: bool,
    pub choices: Vec<Action>,
    pub made_at: Timestamp,
    /// The network has so far refused to show it.
    pub is_undelivered: bool,
}

impl Tx {
    pub async fn bookmark<T: DeserializeOwned>(&mut self, network: Network, key: &str) -> Result<Option<T>> {
        let value: Option<String> = sqlx::query_scalar("SELECT value FROM bookmarks WHERE network = ? AND key = ?")
            .bind(network.name())
            .bind(key)
            .fetch_optional(self.connection())
            .await?;
        Ok(value.map(|value| serde_json::from_str(&value)).transpose()?)
    }

    pub async fn set_bookmark(&mut self, network: Network, key: &str, value: &(impl Serialize + Sync)) -> Result<()> {
        sqlx::query("REPLACE INTO bookmarks (network, key, value) VALUES (?, ?, ?)")
            .bind(network.name())
            .bind(key)
            .bind(serde_json::to_string(value)?)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    pub async fn prompt(&mut self, game: GameId, place: PlaceId) -> Result<Option<Prompt>> {
        let row: Option<(i64, bool, String, i64, bool)> = sqlx::query_as(
            "SELECT id, is_step, choices, made_at, EXISTS (SELECT 1 FROM outbox WHERE place_id = ?2 AND attempts > 0)
             FROM prompts WHERE game_id = ?1 AND place_id = ?2",
        )
        .bind(game.0)
        .bind(place.0)
        .fetch_optional(self.connection())
        .await?;
        row.map(|(order, is_step, choices, made_at, is_undelivered)| {
            Ok(Prompt {
                order,
                is_step,
                choices: serde_json::from_str(&choices)?,
                made_at: Timestamp(made_at),
                is_undelivered,
            })
        })
        .transpose()
    }

    pub async fn set_prompt(
        &mut self,
        game: GameId,
        place: PlaceId,
        is_step: bool,
        choices: &[Action],
        now: Timestamp,
    ) -> Result<()> {
        sqlx::query("REPLACE INTO prompts (game_id, place_id, is_step, choices, made_at) VALUES (?, ?, ?, ?, ?)")
            .bind(game.0)
            .bind(place.0)
            .bind(is_step)
            .bind(serde_json::to_string(choices)?)
            .bind(now.0)
            .execute(self.connection())
            .await?;
        Ok(())
    }
}

impl Store {
    /// A value that an adapter has asked to be kept, such as how far it has read.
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
        let delete = sqlx::query("DELETE FROM bookmarks WHERE network = ? AND key = ?");
        delete.bind(network.name()).bind(key).execute(tx.connection()).await?;
        tx.commit().await
    }
}
