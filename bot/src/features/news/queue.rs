//! News that waits to be posted. These types are stored as JSON.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sqlx::query;
use sqlx::types::Json;

use crate::chat::Capabilities;
use crate::db::{Result, Tx};
use crate::domain::{GameId, Place, PlaceId, Timestamp, TournamentId};
use crate::tasks::{self, Lane, Task};

/// On a rate-limited network, news waits this long so that several items can share one message.
const BATCH_DELAY: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NewsItem {
    Result(GameId),
    Round(TournamentId, u32),
    TournamentWon(TournamentId),
}

/// What is to be posted.
#[derive(Serialize, Deserialize)]
pub enum NewsTask {
    #[serde(rename = "post_news")]
    Items,
    #[serde(rename = "post_puzzle")]
    Puzzle,
    #[serde(rename = "post_champions")]
    Champions,
}

impl Task for NewsTask {
    const KIND: &str = "news";
    const LANE: Lane = Lane::Agenda;

    fn key(&self, place: &Place) -> String {
        match self {
            Self::Items => format!("news {}", place.id),
            Self::Puzzle => "puzzle".to_owned(),
            Self::Champions => "champions".to_owned(),
        }
    }
}

/// Schedules the task that posts a place's queued items, unless it is scheduled already.
pub async fn post_soon(tx: &mut Tx, place: &Place, now: Timestamp) -> Result<()> {
    if tasks::find(tx, place, &NewsTask::Items).await?.is_some() {
        return Ok(());
    }
    let at = Capabilities::at(place).is_rate_limited.then_some(now + BATCH_DELAY);
    tasks::schedule(tx, place, &NewsTask::Items, at).await
}

pub async fn add(tx: &mut Tx, place: &Place, item: NewsItem, now: Timestamp) -> Result<()> {
    tx.execute(query!("INSERT INTO news (place_id, item) VALUES (?, ?)", place.id, Json(item))).await?;
    post_soon(tx, place, now).await
}

/// The oldest items queued for a place, each with its row id.
pub async fn waiting(tx: &mut Tx, place: PlaceId, most: u32) -> Result<Vec<(i64, NewsItem)>> {
    let rows = query!(r#"SELECT id AS "id!", item FROM news WHERE place_id = ? ORDER BY id LIMIT ?"#, place, most);
    rows.fetch_all(tx.conn()).await?.into_iter().map(|row| Ok((row.id, serde_json::from_str(&row.item)?))).collect()
}
