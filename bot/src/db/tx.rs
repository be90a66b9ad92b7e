//! A transaction.

use std::sync::Arc;
use std::time::{Duration, Instant};

use saisho_rules::Game;
use sqlx::query;
use sqlx::query::Query;
use sqlx::sqlite::SqliteArguments;
use sqlx::{Sqlite, SqliteConnection, Transaction};
use tokio::sync::watch;

use super::Result;
use super::writer::Turn;
use crate::domain::Record;

/// How long one slice of long work may keep moves waiting.
pub(super) const SLICE: Duration = Duration::from_millis(2);
/// More games than a player has in one place. A transaction that loads more is going through them one by one.
const MOST_REPLAYS_KEPT: usize = 128;

pub(super) enum Access {
    Writing(Turn),
    Reading(Transaction<'static, Sqlite>),
}

/// A transaction. Dropping it undoes it.
///
/// Its methods are the queries that every feature shares. A feature's own queries are functions in its folder.
pub struct Tx {
    access: Access,
    began_at: Instant,
    task_added: Arc<watch::Sender<()>>,
    /// Whether its commit wakes the task runners.
    pub has_added_task: bool,
    /// Whether it erases who somebody is. Its commit then also clears old copies out of the database's files.
    pub has_erased_identity: bool,
    /// Whether somebody is waiting for the messages that it queues.
    pub is_awaited: bool,
    /// The games that it has loaded, so that it replays none twice.
    replayed: Vec<(Record, Game)>,
}

impl Tx {
    pub(super) fn new(access: Access, task_added: &Arc<watch::Sender<()>>) -> Self {
        Self {
            access,
            began_at: Instant::now(),
            task_added: Arc::clone(task_added),
            has_added_task: false,
            has_erased_identity: false,
            is_awaited: true,
            replayed: Vec::new(),
        }
    }

    pub fn conn(&mut self) -> &mut SqliteConnection {
        match &mut self.access {
            Access::Writing(turn) => turn.connection(),
            Access::Reading(transaction) => transaction,
        }
    }

    pub async fn execute(&mut self, statement: Query<'_, Sqlite, SqliteArguments>) -> Result<()> {
        self.changes_any(statement).await.map(drop)
    }

    pub async fn execute_all<const N: usize>(
        &mut self,
        statements: [Query<'_, Sqlite, SqliteArguments>; N],
    ) -> Result<()> {
        for statement in statements {
            self.execute(statement).await?;
        }
        Ok(())
    }

    /// Executes a statement, and tells whether it changed any row.
    pub async fn changes_any(&mut self, statement: Query<'_, Sqlite, SqliteArguments>) -> Result<bool> {
        Ok(statement.execute(self.conn()).await?.rows_affected() > 0)
    }

    /// Replays a record, unless this transaction already has. A command may load one game several times.
    pub fn replay_once(&mut self, record: Record) -> Result<Game> {
        if let Some((_, game)) = self.replayed.iter().find(|(known, _)| *known == record) {
            return Ok(game.clone());
        }
        let game = record.replay()?;
        if self.replayed.len() < MOST_REPLAYS_KEPT {
            self.replayed.push((record, game.clone()));
        }
        Ok(game)
    }

    /// Marks its messages as ones that nobody is waiting for, so that they give way to answers.
    pub fn low_priority(self) -> Self {
        Self { is_awaited: false, ..self }
    }

    /// Whether it has had the connection for as long as one slice of long work may.
    pub fn is_slice_over(&self) -> bool {
        self.began_at.elapsed() > SLICE
    }

    pub fn is_read_only(&self) -> bool {
        matches!(self.access, Access::Reading(_))
    }

    pub async fn commit(self) -> Result<()> {
        self.commit_within(Duration::ZERO).await
    }

    /// For a write that nobody is waiting on: it waits this long for another to share its flush to the disk.
    pub async fn commit_within(self, wait: Duration) -> Result<()> {
        match self.access {
            Access::Writing(turn) if self.has_erased_identity => turn.commit_and_scrub().await?,
            Access::Writing(turn) => turn.commit(wait).await?,
            Access::Reading(_) => {}
        }
        if self.has_added_task {
            self.task_added.send_replace(());
        }
        Ok(())
    }

    pub async fn savepoint(&mut self) -> Result<()> {
        self.execute(query!("SAVEPOINT command")).await
    }

    pub async fn roll_back_to_savepoint(&mut self) -> Result<()> {
        self.execute(query!("ROLLBACK TO command")).await
    }
}
