//! The duties that wait, and the news.

use sqlx::Row;

use super::people::{place_columns, place_from};
use super::{Result, Tx};
use crate::domain::{DueDuty, Duty, DutyId, Named, Network, NewsItem, Place, PlaceId, Timestamp};

impl Tx {
    /// Sets a duty for a time, or with `None` for now, in place of any with the same subject.
    pub async fn schedule(&mut self, place: &Place, duty: Duty, at: Option<Timestamp>) -> Result<()> {
        let replace = sqlx::query("REPLACE INTO agenda (place_id, subject, duty, due_at) VALUES (?, ?, ?, ?)");
        let replace = replace.bind(place.id.0).bind(duty.subject(place)).bind(serde_json::to_string(&duty)?);
        self.has_added_job |= at.is_none();
        Ok(replace.bind(at.map(|at| at.0)).execute(self.connection()).await.map(drop)?)
    }

    pub async fn unschedule(&mut self, place: &Place, duty: Duty) -> Result<()> {
        let delete = sqlx::query("DELETE FROM agenda WHERE subject = ?").bind(duty.subject(place));
        Ok(delete.execute(self.connection()).await.map(drop)?)
    }

    /// The place of the duty with this subject, if one waits.
    pub async fn scheduled_in(&mut self, place: &Place, duty: Duty) -> Result<Option<PlaceId>> {
        let found = sqlx::query_scalar("SELECT place_id FROM agenda WHERE subject = ?").bind(duty.subject(place));
        Ok(found.fetch_optional(self.connection()).await?.map(PlaceId))
    }

    /// The duties whose time has passed, in places where the bot may post: each with its channel and its time.
    pub async fn due_duties(&mut self, network: Network, now: Timestamp) -> Result<Vec<(DutyId, String, Timestamp)>> {
        let due = sqlx::query_as(
            "SELECT agenda.id, places.external_id, due_at FROM agenda CROSS JOIN places ON places.id = place_id
            CROSS JOIN communities ON communities.id = community_id
            WHERE due_at <= ? AND network = ? AND blocked_since IS NULL AND removed_at IS NULL ORDER BY due_at LIMIT 500",
        );
        let due: Vec<(i64, String, i64)> = due.bind(now.0).bind(network.name()).fetch_all(self.connection()).await?;
        Ok(due.into_iter().map(|(id, channel, at)| (DutyId(id), channel, Timestamp(at))).collect())
    }

    pub async fn release_duties(&mut self, ids: &[DutyId]) -> Result<()> {
        let update = sqlx::query("UPDATE agenda SET due_at = NULL WHERE id IN (SELECT value FROM json_each(?))");
        self.has_added_job = true;
        Ok(update.bind(serde_json::to_string(ids)?).execute(self.connection()).await.map(drop)?)
    }

    /// The released duty that has waited longest, and the duty itself if it can be read.
    pub async fn next_duty(&mut self, network: Network) -> Result<Option<(DutyId, Result<DueDuty>)>> {
        let row = sqlx::query(concat!(
            "SELECT agenda.id, duty, ",
            place_columns!(),
            " FROM agenda CROSS JOIN places ON places.id = agenda.place_id CROSS JOIN communities ON communities.id = community_id
            WHERE due_at IS NULL AND network = ? ORDER BY agenda.id LIMIT 1"
        ));
        let Some(row) = row.bind(network.name()).fetch_optional(self.connection()).await? else { return Ok(None) };
        let id = DutyId(row.try_get("id")?);
        let read = || Ok(DueDuty { id, place: place_from(&row)?, duty: serde_json::from_str(row.try_get("duty")?)? });
        Ok(Some((id, read())))
    }

    /// False if another has taken its place, as happens whenever what it is about changes.
    pub async fn take_duty(&mut self, id: DutyId) -> Result<bool> {
        let delete = sqlx::query("DELETE FROM agenda WHERE id = ?").bind(id.0);
        Ok(delete.execute(self.connection()).await?.rows_affected() == 1)
    }

    pub async fn add_news(&mut self, place: PlaceId, item: NewsItem) -> Result<()> {
        let insert = sqlx::query("INSERT INTO news (place_id, item) VALUES (?, ?)").bind(place.0);
        Ok(insert.bind(serde_json::to_string(&item)?).execute(self.connection()).await.map(drop)?)
    }

    /// The oldest that waits for a place, each item with its number.
    pub async fn news(&mut self, place: PlaceId, most: u32) -> Result<Vec<(i64, NewsItem)>> {
        let rows = sqlx::query_as("SELECT id, item FROM news WHERE place_id = ? ORDER BY id LIMIT ?");
        let rows: Vec<(i64, String)> = rows.bind(place.0).bind(most).fetch_all(self.connection()).await?;
        rows.into_iter().map(|(id, json)| Ok((id, serde_json::from_str(&json)?))).collect()
    }

    pub async fn remove_news(&mut self, place: PlaceId, up_to: i64) -> Result<()> {
        let delete = sqlx::query("DELETE FROM news WHERE place_id = ? AND id <= ?").bind(place.0).bind(up_to);
        Ok(delete.execute(self.connection()).await.map(drop)?)
    }

    /// Forgets all that was to be done in a place that is gone.
    pub async fn clear_agenda(&mut self, place: PlaceId) -> Result<()> {
        let statements = sqlx::query("DELETE FROM agenda WHERE place_id = ?1; DELETE FROM news WHERE place_id = ?1");
        Ok(statements.bind(place.0).execute(self.connection()).await.map(drop)?)
    }
}
