//! The one connection that writes. Transactions that wait for it together share one commit.
//!
//! Each is a savepoint within a batch. When it is done it lets those that are waiting have their turn,
//! and then commits the batch, unless one of them has. So a burst costs one flush to the disk.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use backon::{BackoffBuilder as _, ExponentialBuilder};
use sqlx::{AssertSqlSafe, Connection, SqliteConnection};
use tokio::sync::{Mutex, OwnedMutexGuard};
use tokio::time::{Instant, timeout_at};

use super::{Result, StoreError};

/// When the write-ahead log passes this many bytes, it is checkpointed into the database file. Moves wait for that.
pub const LONGEST_LOG: u64 = 1 << 20;

/// The bytes at the start of the log, and those before each page in it.
const LOG_HEADER: u64 = 32;
const FRAME_HEADER: u64 = 24;
/// Long enough for the bot's own reads to end. A read that began before a checkpoint keeps the log from being emptied.
const WAIT_FOR_READERS: Duration = Duration::from_millis(10);
/// After an erasure, a database of up to this many bytes is vacuumed. Moves wait for that.
const LARGEST_TO_REWRITE: i64 = 8 << 20;
const WAITS_TO_SCRUB: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(50))
    .with_max_delay(Duration::from_secs(2))
    .without_max_times();

/// The result of a batch's commit, once it is known.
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
    /// A task keeps trying to scrub the files.
    is_scrubbing: bool,
}

impl SharedConnection {
    async fn run(&mut self, statements: &'static str) -> Result<()> {
        let connection = self.connection.as_mut().ok_or(StoreError::Busy)?;
        Ok(sqlx::query(statements).execute(connection).await.map(drop)?)
    }

    /// Folds the log into the database file, as far as readers allow. No batch may be open.
    ///
    /// Before 3.51.3, SQLite can corrupt a database if one connection checkpoints just as another starts the log
    /// afresh, and matrix-sdk holds the bundled version back. So no connection checkpoints by itself, and here one
    /// does so while the other holds the write lock, which keeps every process from starting the log afresh.
    async fn checkpoint(&mut self) {
        if self.run("BEGIN IMMEDIATE").await.is_ok() {
            if let Some(checkpointer) = &mut self.checkpointer
                && let Err(error) = sqlx::query("PRAGMA wal_checkpoint(PASSIVE)").execute(checkpointer).await
            {
                tracing::warn!(%error, "cannot fold the write-ahead log into the database");
            }
            let _ = self.run("ROLLBACK").await;
        }
    }

    fn log_size(&self) -> u64 {
        std::fs::metadata(&self.log).map_or(0, |log| log.len())
    }

    async fn checkpoint_if_due(&mut self) {
        if self.batch.is_none() && self.log_size() > LONGEST_LOG {
            self.checkpoint().await;
        }
    }

    /// `secure_delete` overwrites an erased row, but not a copy that SQLite left in the unused part of a page when it
    /// once moved that row. Only writing the database afresh gets rid of those.
    async fn rewrite_if_small(&mut self) -> Result<()> {
        if self.batch.is_some() {
            self.commit_batch().await?;
        }
        let size = sqlx::query_scalar("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
        let size: i64 = size.fetch_one(self.connection.as_mut().ok_or(StoreError::Busy)?).await?;
        if size <= LARGEST_TO_REWRITE { self.run("VACUUM").await } else { Ok(()) }
    }

    /// Rids both files of what has been erased: the database has the old pages until a checkpoint, and the log until
    /// it is cut short. False if a reader still needs them.
    ///
    /// `wal_checkpoint(TRUNCATE)` would do both, but where it cannot get the write lock it goes on without it.
    /// So this makes the usual checkpoint, and then a write of one page, which starts the log afresh and cuts it.
    async fn try_scrub(&mut self, wait_for_readers: Duration) -> Result<bool> {
        if self.batch.is_some() {
            self.commit_batch().await?;
        }
        // The first wait is for readers of older data, and the second for those who still read from the log.
        for _ in 0..2 {
            self.checkpoint().await;
            tokio::time::sleep(wait_for_readers).await;
        }
        let written = self.run("PRAGMA journal_size_limit = 0; PRAGMA user_version = 0").await;
        let connection = self.connection.as_mut().ok_or(StoreError::Busy)?;
        let usual_limit = AssertSqlSafe(format!("PRAGMA journal_size_limit = {LONGEST_LOG}"));
        sqlx::query(usual_limit).execute(&mut *connection).await?;
        let page_size: u32 = sqlx::query_scalar("PRAGMA page_size").fetch_one(connection).await?;
        written.map(|()| self.log_size() <= LOG_HEADER + FRAME_HEADER + u64::from(page_size))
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
        // If this turn made no savepoint, the latest one belongs to another transaction and must not be rolled back
        // alone.
        if !is_awaited || !self.has_savepoint || self.run("ROLLBACK TO turn; RELEASE turn").await.is_err() {
            self.undo_batch(StoreError::NotCommitted("it was undone together with a write that failed".to_owned()))
                .await;
        }
    }
}

/// Scrubs the files now if it can, and otherwise leaves a task to do so as soon as it can.
async fn scrub(queue: Arc<Mutex<SharedConnection>>) {
    let mut shared = queue.lock().await;
    if !shared.is_scrubbing && !matches!(shared.try_scrub(Duration::ZERO).await, Ok(true)) {
        shared.is_scrubbing = true;
        tokio::spawn(keep_scrubbing(Arc::downgrade(&queue)));
    }
}

async fn keep_scrubbing(queue: Weak<Mutex<SharedConnection>>) {
    for delay in WAITS_TO_SCRUB.build() {
        tokio::time::sleep(delay).await;
        let Some(queue) = queue.upgrade() else { return };
        let mut shared = queue.lock().await;
        if shared.connection.is_none() || matches!(shared.try_scrub(WAIT_FOR_READERS).await, Ok(true)) {
            shared.is_scrubbing = false;
            return;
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
                is_scrubbing: false,
                is_failing: Arc::clone(&is_failing),
            })),
            is_failing,
        }
    }

    /// Waits at most `wait` in all, for this process's other writes and then for other processes.
    pub async fn begin(&self, wait: Duration) -> Result<Turn> {
        let deadline = Instant::now() + wait;
        let shared = timeout_at(deadline, Arc::clone(&self.shared).lock_owned()).await;
        let mut turn = Turn(Some(shared.map_err(|_| StoreError::Busy)?));
        let mut beginning = Box::pin(async move {
            let shared = turn.shared();
            let statements = if shared.batch.is_some() { "SAVEPOINT turn" } else { "BEGIN IMMEDIATE; SAVEPOINT turn" };
            shared.has_savepoint = false;
            shared.run(statements).await?;
            shared.has_savepoint = true;
            shared.batch.get_or_insert_default();
            Ok(turn)
        });
        timeout_at(deadline, &mut beginning).await.unwrap_or_else(|_| {
            // A turn that is dropped before it has its savepoint would undo the whole batch, so let it get that far.
            tokio::spawn(beginning);
            Err(StoreError::Busy)
        })
    }

    /// Rids the files of all that has been erased so far.
    pub async fn scrub(&self) {
        scrub(Arc::clone(&self.shared)).await;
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

    /// Commits, and then rids the files of what was erased.
    pub async fn commit_and_scrub(self) -> Result<()> {
        let queue = Arc::clone(OwnedMutexGuard::mutex(self.0.as_ref().expect("a turn is committed once")));
        // Spawned, so that the files are scrubbed even if the caller is cancelled.
        let done = tokio::spawn(async move {
            self.commit(Duration::ZERO).await?;
            if let Err(error) = queue.lock().await.rewrite_if_small().await {
                tracing::warn!(%error, "cannot rewrite the database after an erasure");
            }
            scrub(queue).await;
            Ok(())
        });
        done.await?
    }

    /// Returns once the changes are on the disk. It first waits up to `wait` for other transactions to share the
    /// commit.
    pub async fn commit(mut self, wait: Duration) -> Result<()> {
        // Its savepoint is left for the commit to release, which saves a trip to SQLite's thread.
        let shared = self.0.take().expect("a turn is committed once");
        let batch = shared.batch.clone().unwrap_or_default();
        let queue = Arc::clone(OwnedMutexGuard::mutex(&shared));
        drop(shared);
        // Spawned, so that a caller that is cancelled does not leave the batch open.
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
        commit.await?
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if let (Some(mut shared), Ok(runtime)) = (self.0.take(), tokio::runtime::Handle::try_current()) {
            runtime.spawn(async move { shared.undo_turn().await });
        }
    }
}
