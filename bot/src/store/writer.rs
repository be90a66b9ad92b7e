//! The one connection that writes. Transactions that wait for it together share one commit.
//!
//! Each is a savepoint within a batch. When it is done it lets those that are waiting have their turn,
//! and then commits the batch, unless one of them has. So a burst costs one flush to the disk.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use sqlx::{Connection, SqliteConnection};
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::{Result, StoreError};

/// Beyond this many bytes, the write-ahead log is folded into the database file. Moves wait for that.
pub const LONGEST_LOG: u64 = 1 << 20;

/// How a batch ended: committed, or else why not.
type Batch = Arc<OnceLock<Result<()>>>;

struct SharedConnection {
    /// `None` once the store has been closed.
    connection: Option<SqliteConnection>,
    checkpointer: Option<SqliteConnection>,
    log: PathBuf,
    /// The open batch. Whoever waits for its commit holds another reference to it.
    batch: Option<Batch>,
    /// Whether the current turn got as far as making its savepoint.
    has_savepoint: bool,
    is_failing: Arc<AtomicBool>,
}

impl SharedConnection {
    async fn run(&mut self, statements: &'static str) -> Result<()> {
        let connection = self.connection.as_mut().ok_or(StoreError::Busy)?;
        Ok(sqlx::query(statements).execute(connection).await.map(drop)?)
    }

    /// Folds a long log into the database file.
    ///
    /// Before 3.51.3, SQLite can corrupt a database if one connection checkpoints just as another starts the log
    /// afresh, and matrix-sdk holds the bundled version back. So no connection checkpoints by itself, and here one
    /// does so while the other holds the write lock, which keeps every process from starting the log afresh.
    async fn checkpoint_if_due(&mut self) {
        let is_due = self.batch.is_none() && std::fs::metadata(&self.log).is_ok_and(|log| log.len() > LONGEST_LOG);
        if is_due && self.run("BEGIN IMMEDIATE").await.is_ok() {
            if let Some(checkpointer) = &mut self.checkpointer
                && let Err(error) = sqlx::query("PRAGMA wal_checkpoint(PASSIVE)").execute(checkpointer).await
            {
                tracing::warn!(%error, "cannot fold the write-ahead log into the database");
            }
            let _ = self.run("ROLLBACK").await;
        }
    }

    async fn undo_batch(&mut self, cause: StoreError) {
        // This fails only if SQLite has already undone it, as it does when the disk is full.
        let _ = self.run("ROLLBACK").await;
        self.batch.take().map(|batch| batch.set(Err(cause)));
    }

    async fn commit_batch(&mut self) -> Result<()> {
        let committed = self.run("COMMIT").await;
        self.is_failing.store(committed.is_err(), Ordering::Relaxed);
        match &committed {
            Ok(()) => drop(self.batch.take().map(|batch| batch.set(Ok(())))),
            Err(error) => self.undo_batch(error.shared()).await,
        }
        committed
    }

    async fn undo_turn(&mut self) {
        let is_awaited = self.batch.as_ref().is_some_and(|batch| Arc::strong_count(batch) > 1);
        // Without a savepoint of its own, the latest one is that of a transaction that is to be kept.
        if !is_awaited || !self.has_savepoint || self.run("ROLLBACK TO turn; RELEASE turn").await.is_err() {
            self.undo_batch(StoreError::NotCommitted("it was undone together with a write that failed".to_owned()))
                .await;
        }
    }
}

pub struct Writer {
    shared: Arc<Mutex<SharedConnection>>,
    is_failing: Arc<AtomicBool>,
}

impl Writer {
    pub fn new(connection: SqliteConnection, checkpointer: SqliteConnection, log: PathBuf) -> Self {
        let is_failing = Arc::<AtomicBool>::default();
        Self {
            shared: Arc::new(Mutex::new(SharedConnection {
                connection: Some(connection),
                checkpointer: Some(checkpointer),
                log,
                batch: None,
                has_savepoint: false,
                is_failing: Arc::clone(&is_failing),
            })),
            is_failing,
        }
    }

    pub async fn begin(&self, wait: Duration) -> Result<Turn> {
        let shared = tokio::time::timeout(wait, Arc::clone(&self.shared).lock_owned()).await;
        let mut turn = Turn(Some(shared.map_err(|_| StoreError::Busy)?));
        let shared = turn.shared();
        let statements = if shared.batch.is_some() { "SAVEPOINT turn" } else { "BEGIN IMMEDIATE; SAVEPOINT turn" };
        shared.has_savepoint = false;
        shared.run(statements).await?;
        shared.has_savepoint = true;
        shared.batch.get_or_insert_default();
        Ok(turn)
    }

    /// Whether the last commit failed.
    pub fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }

    /// The last connection to close folds the log into the database file and deletes it, under a lock of its own.
    pub async fn close(&self) {
        let mut shared = self.shared.lock().await;
        for connection in [shared.checkpointer.take(), shared.connection.take()].into_iter().flatten() {
            let _ = connection.close().await;
        }
    }
}

/// One transaction's turn at the connection. Dropping it undoes what it wrote.
pub struct Turn(Option<OwnedMutexGuard<SharedConnection>>);

impl Turn {
    fn shared(&mut self) -> &mut SharedConnection {
        self.0.as_mut().expect("only `commit` and `drop` take the connection, and both end the turn")
    }

    pub fn connection(&mut self) -> &mut SqliteConnection {
        self.shared().connection.as_mut().expect("a turn begins only on an open connection, and closing waits for it")
    }

    /// Returns once it is on the disk. It gives another transaction `wait` to come and share the commit.
    pub async fn commit(mut self, wait: Duration) -> Result<()> {
        // Its savepoint is left for the commit to release, which saves a trip to SQLite's thread.
        let shared = self.0.take().expect("a turn is committed once");
        let (batch, queue) = (shared.batch.clone().unwrap_or_default(), Arc::clone(OwnedMutexGuard::mutex(&shared)));
        drop(shared);
        // As a task, since a caller that gives up must not leave the batch open.
        let commit = tokio::spawn(async move {
            if !wait.is_zero() {
                tokio::time::sleep(wait).await;
            }
            if batch.get().is_none() {
                let mut shared = queue.lock_owned().await;
                if batch.get().is_none() {
                    let committed = shared.commit_batch().await;
                    tokio::spawn(async move { shared.checkpoint_if_due().await });
                    return committed;
                }
            }
            batch.get().map_or(Ok(()), |ended| ended.as_ref().copied().map_err(StoreError::shared))
        });
        commit.await.unwrap_or_else(|error| Err(StoreError::NotCommitted(error.to_string())))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if let (Some(mut shared), Ok(runtime)) = (self.0.take(), tokio::runtime::Handle::try_current()) {
            runtime.spawn(async move { shared.undo_turn().await });
        }
    }
}
