//! The one connection that writes. Transactions that wait for it together share one commit.
//!
//! Each is a savepoint within a batch. When it is done it lets those that are waiting have their turn,
//! and then commits the batch, unless one of them has. So a burst costs one flush to the disk.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use sqlx::SqliteConnection;
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::{Result, StoreError};

/// How a batch ended: committed, or else why not.
type Batch = Arc<OnceLock<Result<()>>>;

struct Desk {
    connection: SqliteConnection,
    /// The open batch. Whoever waits for its commit holds another reference to it.
    batch: Option<Batch>,
    /// Whether the current turn got as far as making its savepoint.
    has_savepoint: bool,
    is_failing: Arc<AtomicBool>,
}

impl Desk {
    async fn run(&mut self, statements: &'static str) -> Result<()> {
        Ok(sqlx::query(statements).execute(&mut self.connection).await.map(drop)?)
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
    desk: Arc<Mutex<Desk>>,
    is_failing: Arc<AtomicBool>,
}

impl Writer {
    pub fn new(connection: SqliteConnection) -> Self {
        let is_failing = Arc::<AtomicBool>::default();
        Self {
            desk: Arc::new(Mutex::new(Desk {
                connection,
                batch: None,
                has_savepoint: false,
                is_failing: Arc::clone(&is_failing),
            })),
            is_failing,
        }
    }

    pub async fn begin(&self, patience: Duration) -> Result<Turn> {
        let desk = tokio::time::timeout(patience, Arc::clone(&self.desk).lock_owned()).await;
        let mut turn = Turn(Some(desk.map_err(|_| StoreError::Busy)?));
        let desk = turn.desk();
        let statements = if desk.batch.is_some() { "SAVEPOINT turn" } else { "BEGIN IMMEDIATE; SAVEPOINT turn" };
        desk.has_savepoint = false;
        desk.run(statements).await?;
        desk.has_savepoint = true;
        desk.batch.get_or_insert_default();
        Ok(turn)
    }

    /// Whether the last commit failed.
    pub fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }

    /// Folds the write-ahead log into the database file.
    pub async fn checkpoint(&self) {
        let _ = self.desk.lock().await.run("PRAGMA wal_checkpoint(TRUNCATE)").await;
    }
}

/// One transaction's turn at the connection. Dropping it undoes what it wrote.
pub struct Turn(Option<OwnedMutexGuard<Desk>>);

impl Turn {
    fn desk(&mut self) -> &mut Desk {
        self.0.as_mut().expect("only `commit` and `drop` take the desk, and both end the turn")
    }

    pub fn connection(&mut self) -> &mut SqliteConnection {
        &mut self.desk().connection
    }

    /// Returns once it is on the disk. For `patience` it waits for another transaction to share the commit.
    pub async fn commit(mut self, patience: Duration) -> Result<()> {
        // Its savepoint is left for the commit to release, which saves a trip to SQLite's thread.
        let desk = self.0.take().expect("a turn is committed once");
        let (batch, queue) = (desk.batch.clone().unwrap_or_default(), Arc::clone(OwnedMutexGuard::mutex(&desk)));
        drop(desk);
        // As a task, since a caller that gives up must not leave the batch open.
        let commit = tokio::spawn(async move {
            if !patience.is_zero() {
                tokio::time::sleep(patience).await;
            }
            if batch.get().is_none() {
                let mut desk = queue.lock().await;
                if batch.get().is_none() {
                    return desk.commit_batch().await;
                }
            }
            batch.get().map_or(Ok(()), |ended| ended.as_ref().copied().map_err(StoreError::shared))
        });
        commit.await.unwrap_or_else(|error| Err(StoreError::NotCommitted(error.to_string())))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if let (Some(mut desk), Ok(runtime)) = (self.0.take(), tokio::runtime::Handle::try_current()) {
            runtime.spawn(async move { desk.undo_turn().await });
        }
    }
}
