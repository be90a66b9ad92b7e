//! The one stored queue of later work. A restart takes each task up again, so each must be safe to begin twice.
//!
//! A feature defines a [`Task`], adds it with [`add`], and lists it in `app/features.rs`. The code that does a task
//! calls [`Job::finish`] in the same transaction as its last change, so that it takes effect exactly once.

pub mod runner;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::types::Json;
use sqlx::{query, query_scalar};
use strum::VariantArray;

use crate::db::{Result, Tx};
use crate::domain::{Place, PlaceId, TaskId, Timestamp};

/// Each lane is worked through by itself, so that long work in one holds up nothing in another.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray, sqlx::Type)]
#[sqlx(rename_all = "kebab-case")]
pub enum Lane {
    /// The computer's moves.
    Moves,
    /// Reviews that take the engine seconds.
    Reviews,
    /// Long changes to the records, which are made in slices.
    Records,
    /// Short steps, many of them at a set time: tournaments, news and digests.
    Agenda,
}

/// A kind of work. It is stored as JSON, so a new field needs a default.
pub trait Task: Serialize + DeserializeOwned + Sync {
    /// The name under which it is stored.
    const KIND: &str;
    const LANE: Lane;

    /// A community has at most one task of this kind with the same key.
    fn key(&self, place: &Place) -> String;
}

/// A stored task whose turn has come.
pub struct Job {
    id: TaskId,
    pub kind: String,
    payload: String,
    /// Where anything that it has to say is posted.
    pub place: Place,
    /// How many tasks were waiting in its lane, itself included.
    pub queue_length: usize,
}

impl Job {
    pub fn task<T: Task>(&self) -> Result<T> {
        Ok(serde_json::from_str(&self.payload)?)
    }

    /// Takes it off the queue. False if a newer task has replaced it, in which case its work is out of date.
    pub async fn finish(&self, tx: &mut Tx) -> Result<bool> {
        tx.changes_any(query!("DELETE FROM tasks WHERE id = ?", self.id)).await
    }

    async fn is_queued(&self, tx: &mut Tx) -> Result<bool> {
        Ok(query!("SELECT lane FROM tasks WHERE id = ?", self.id).fetch_optional(tx.conn()).await?.is_some())
    }
}

/// Queues a task for now, in place of any with the same key.
pub async fn add(tx: &mut Tx, place: &Place, task: &impl Task) -> Result<()> {
    schedule(tx, place, task, None).await
}

/// Queues a task for a time, or with `None` for now, in place of any with the same key.
pub async fn schedule<T: Task>(tx: &mut Tx, place: &Place, task: &T, at: Option<Timestamp>) -> Result<()> {
    tx.has_added_task |= at.is_none();
    let replace = query! {
        "REPLACE INTO tasks (lane, kind, key, payload, place_id, community_id, due_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
        T::LANE, T::KIND, task.key(place), Json(task), place.id, place.community, at
    };
    tx.execute(replace).await
}

pub async fn cancel<T: Task>(tx: &mut Tx, place: &Place, task: &T) -> Result<()> {
    let key = task.key(place);
    tx.execute(query!("DELETE FROM tasks WHERE (kind, key, community_id) = (?, ?, ?)", T::KIND, key, place.community))
        .await
}

/// The place of the waiting task with the same key, if there is one.
pub async fn find<T: Task>(tx: &mut Tx, place: &Place, task: &T) -> Result<Option<PlaceId>> {
    let found = query_scalar! {
        "SELECT place_id FROM tasks WHERE (kind, key, community_id) = (?, ?, ?)",
        T::KIND, task.key(place), place.community
    };
    Ok(found.fetch_optional(tx.conn()).await?)
}

/// How many tasks wait in a lane: for one place, or with `None` for all.
pub async fn count(tx: &mut Tx, lane: Lane, place: Option<PlaceId>) -> Result<i64> {
    let count = query_scalar! {
        "SELECT count(*) FROM tasks WHERE due_at IS NULL AND lane = ? AND place_id = coalesce(?, place_id)",
        lane, place
    };
    Ok(count.fetch_one(tx.conn()).await?)
}

/// Drops what was on the agenda for a place that is gone. Games and records outlive it, and so does their work.
pub async fn clear_agenda(tx: &mut Tx, place: PlaceId) -> Result<()> {
    tx.execute(query!("DELETE FROM tasks WHERE place_id = ? AND lane = ?", place, Lane::Agenda)).await
}

/// Gives one place's tasks to another. Each gets a new id, so that one which is under way stops and begins again.
pub async fn move_all(tx: &mut Tx, from: &Place, to: &Place) -> Result<()> {
    tx.has_added_task = true;
    let copy = query! {
        "REPLACE INTO tasks (lane, kind, key, payload, place_id, community_id, due_at)
         SELECT lane, kind, key, payload, iif(place_id = ?1, ?2, place_id), ?4, due_at FROM tasks
         WHERE community_id = ?3 ORDER BY id",
        from.id, to.id, from.community, to.community
    };
    tx.execute_all([copy, query!("DELETE FROM tasks WHERE community_id = ?", from.community)]).await
}
