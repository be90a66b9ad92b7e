//! Releases tasks when their time comes, and works through each lane.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use sqlx::types::Json;
use sqlx::{query, query_as};
use strum::VariantArray as _;

use super::{Job, Lane};
use crate::db::{Result, Store, Tx};
use crate::domain::{Network, TaskId, Timestamp};
use crate::sync::round_robin_by;

/// How soon a task is tried again after the database failed it.
const RETRY: Duration = Duration::from_secs(5);
/// The engine searches one move at a time, but others are loaded and stored meanwhile.
const MOVES_AT_ONCE: usize = 6;

/// Whatever knows how to do each kind of task.
pub trait Worker: Sync {
    fn store(&self) -> &Store;
    fn work_on(&self, job: &Job) -> impl Future<Output = Result<()>> + Send;
}

/// A task whose set time has passed, and that is not yet released.
pub struct Overdue {
    id: TaskId,
    channel: String,
    at: Timestamp,
}

/// Leaves out places where the bot may not post.
pub async fn overdue(tx: &mut Tx, network: Network, now: Timestamp) -> Result<Vec<Overdue>> {
    let due = query_as! {
        Overdue,
        r#"SELECT tasks.id AS "id!", places.external_id AS channel, due_at AS "at!" FROM tasks
           CROSS JOIN places ON places.id = place_id CROSS JOIN communities ON communities.id = places.community_id
           WHERE due_at <= ? AND network = ? AND blocked_since IS NULL AND removed_at IS NULL
           ORDER BY due_at LIMIT 500"#,
        now, network
    };
    Ok(due.fetch_all(tx.conn()).await?)
}

/// Releases the tasks whose time has passed, but only up to the time to which their channel has been read. So
/// whoever joined a tournament in time is in it when it starts.
pub async fn release_due(
    store: &Store,
    network: Network,
    now: Timestamp,
    read_up_to: impl Fn(&str) -> Option<Timestamp>,
) -> Result<()> {
    let mut due = overdue(&mut store.read().await?, network, now).await?;
    due.retain(|task| read_up_to(&task.channel).is_some_and(|horizon| task.at <= horizon));
    if due.is_empty() {
        return Ok(());
    }
    let ids: Vec<TaskId> = due.iter().map(|task| task.id).collect();
    let mut tx = store.write().await?;
    tx.execute(query!("UPDATE tasks SET due_at = NULL WHERE id IN (SELECT value FROM json_each(?))", Json(ids)))
        .await?;
    tx.has_added_task = true;
    tx.commit().await
}

/// The released tasks of a lane, oldest first, with communities taking turns.
async fn ready(tx: &mut Tx, network: Network, lane: Lane) -> Result<Vec<Job>> {
    let rows = query! {
        r#"SELECT tasks.id AS "id!", kind, payload, place_id FROM tasks
           CROSS JOIN communities ON communities.id = community_id
           WHERE due_at IS NULL AND lane = ? AND network = ? ORDER BY tasks.id"#,
        lane, network
    };
    let rows = rows.fetch_all(tx.conn()).await?;
    if rows.is_empty() {
        return Ok(Vec::new());
    }
    let places = tx.places(rows.iter().map(|row| row.place_id).collect()).await?;
    let queue_length = rows.len();
    let jobs = rows.into_iter().filter_map(|row| {
        let place = places.get(&row.place_id)?.clone();
        Some(Job { id: row.id, kind: row.kind, payload: row.payload, place, queue_length })
    });
    Ok(round_robin_by(jobs.collect(), |job| job.place.community))
}

async fn work_on_or_give_up(worker: &impl Worker, job: Job) -> Result<()> {
    match worker.work_on(&job).await {
        // It would fail again, and hold up every task behind it.
        Err(error) if error.is_permanent() => {
            tracing::error!(kind = job.kind, %error, "giving up a task");
            let mut tx = worker.store().write().await?;
            job.finish(&mut tx).await?;
            tx.commit().await
        }
        done => done,
    }
}

/// Does the tasks of one lane until none is left.
pub async fn finish_lane(worker: &impl Worker, network: Network, lane: Lane) -> Result<()> {
    let at_once = if lane == Lane::Moves { MOVES_AT_ONCE } else { 1 };
    loop {
        let jobs = ready(&mut worker.store().read().await?, network, lane).await?;
        if jobs.is_empty() {
            return Ok(());
        }
        let results = stream::iter(jobs).map(|job| work_on_or_give_up(worker, job)).buffer_unordered(at_once);
        results.collect::<Vec<_>>().await.into_iter().collect::<Result<()>>()?;
    }
}

/// Does every task that has been released, and returns.
pub async fn finish_all(worker: &impl Worker, network: Network) -> Result<()> {
    for &lane in Lane::VARIANTS {
        finish_lane(worker, network, lane).await?;
    }
    Ok(())
}

/// Does a network's tasks as they come, for ever.
pub async fn run(worker: &impl Worker, network: Network) {
    let keep_up = |&lane| async move {
        let mut added = worker.store().task_added();
        loop {
            match finish_lane(worker, network, lane).await {
                Ok(()) => drop(added.changed().await),
                Err(error) => {
                    tracing::error!(%error, "cannot finish a task");
                    tokio::time::sleep(RETRY).await;
                }
            }
        }
    };
    futures_util::future::join_all(Lane::VARIANTS.iter().map(keep_up)).await;
}

/// Long work that can stop after any step, so that moves get their turn at the database between slices of it.
pub trait Steps {
    /// False once nothing is left to do.
    fn step(&mut self, tx: &mut Tx) -> impl Future<Output = Result<bool>> + Send;
}

/// Takes steps until none is left, or until a newer task has replaced this one.
pub async fn in_slices(store: &Store, job: &Job, mut work: impl Steps) -> Result<()> {
    loop {
        let mut tx = store.write_slice().await?;
        if !job.is_queued(&mut tx).await? {
            return Ok(());
        }
        let mut has_more = work.step(&mut tx).await?;
        while has_more && !tx.is_slice_over() {
            has_more = work.step(&mut tx).await?;
        }
        if !has_more {
            job.finish(&mut tx).await?;
            return tx.commit().await;
        }
        tx.commit().await?;
    }
}
