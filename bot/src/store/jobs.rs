//! The engine's waiting jobs, and the reviews that it has made.

use sqlx::Row;

use super::people::{place_columns, place_from};
use super::{Result, Tx};
use crate::chat::Anchor;
use crate::domain::{GameId, Job, JobId, JobKind, Named, Network, Place, PlaceId, Review};

impl Tx {
    /// False if that job is waiting already.
    pub async fn add_job(&mut self, kind: JobKind, game: GameId, place: &Place) -> Result<bool> {
        let inserted = sqlx::query("INSERT OR IGNORE INTO jobs (task, game_id, place_id, network) VALUES (?, ?, ?, ?)")
            .bind(kind.name())
            .bind(game.0)
            .bind(place.id.0)
            .bind(place.address.network.name())
            .execute(self.connection())
            .await?;
        self.has_added_job = true;
        Ok(inserted.rows_affected() == 1)
    }

    /// A network's waiting jobs of one kind, oldest first.
    pub async fn jobs(&mut self, network: Network, kind: JobKind) -> Result<Vec<Job>> {
        let rows = sqlx::query(concat!(
            "SELECT jobs.id, game_id, ",
            place_columns!(),
            " FROM jobs CROSS JOIN places ON places.id = jobs.place_id
              CROSS JOIN communities ON communities.id = places.community_id
              WHERE jobs.network = ? AND task = ? ORDER BY jobs.id"
        ))
        .bind(network.name())
        .bind(kind.name())
        .fetch_all(self.connection())
        .await?;
        let job = |row| {
            Ok(Job { place: place_from(row)?, id: JobId(row.try_get("id")?), game: GameId(row.try_get("game_id")?) })
        };
        rows.iter().map(job).collect()
    }

    /// Notes which message the computer's next move in a game is to answer.
    pub async fn anchor_computer_move(&mut self, game: GameId, anchor: &Anchor) -> Result<()> {
        let update = sqlx::query("UPDATE jobs SET anchor = ? WHERE game_id = ? AND task = ?")
            .bind(serde_json::to_string(anchor)?);
        Ok(update.bind(game.0).bind(JobKind::ComputerMove.name()).execute(self.connection()).await.map(drop)?)
    }

    pub async fn job_anchor(&mut self, id: JobId) -> Result<Option<Anchor>> {
        let stored = sqlx::query_scalar("SELECT anchor FROM jobs WHERE id = ? AND anchor IS NOT NULL").bind(id.0);
        let stored: Option<String> = stored.fetch_optional(self.connection()).await?;
        Ok(stored.map(|anchor| serde_json::from_str(&anchor)).transpose()?)
    }

    pub async fn jobs_waiting_in(&mut self, kind: JobKind, place: PlaceId) -> Result<u32> {
        let count = sqlx::query_scalar("SELECT count(*) FROM jobs WHERE task = ? AND place_id = ?");
        Ok(count.bind(kind.name()).bind(place.0).fetch_one(self.connection()).await?)
    }

    /// False if it was gone already.
    pub async fn remove_job(&mut self, id: JobId) -> Result<bool> {
        Ok(sqlx::query("DELETE FROM jobs WHERE id = ?").bind(id.0).execute(self.connection()).await?.rows_affected()
            == 1)
    }

    pub async fn review(&mut self, game: GameId) -> Result<Option<Review>> {
        let stored: Option<String> = sqlx::query_scalar("SELECT review FROM reviews WHERE game_id = ?")
            .bind(game.0)
            .fetch_optional(self.connection())
            .await?;
        Ok(stored.map(|review| serde_json::from_str(&review)).transpose()?)
    }

    pub async fn remove_review(&mut self, game: GameId) -> Result<()> {
        sqlx::query("DELETE FROM reviews WHERE game_id = ?").bind(game.0).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn save_review(&mut self, game: GameId, review: &Review) -> Result<()> {
        sqlx::query("REPLACE INTO reviews (game_id, review) VALUES (?, ?)")
            .bind(game.0)
            .bind(serde_json::to_string(review)?)
            .execute(self.connection())
            .await?;
        Ok(())
    }
}
