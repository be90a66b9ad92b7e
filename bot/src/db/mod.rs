//! The database: one connection writes, and a small pool reads.
//!
//! sqlx checks each `query!` against the migrations as it compiles. `sqlx.toml` gives columns their Rust types.

mod alarms;
mod bans;
mod bookmarks;
mod error;
mod file;
mod game_lists;
mod games;
mod places;
mod players;
mod presence;
mod requests;
mod settings;
#[cfg(test)]
mod tests;
mod tx;
mod writer;

use std::sync::Arc;
use std::time::Duration;

use sqlx::migrate::Migrator;
use sqlx::sqlite::{SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{Connection, SqliteConnection, SqlitePool};
use tokio::sync::watch;

use self::tx::{Access, SLICE};
use self::writer::Writer;

pub use self::alarms::{DueAlarm, LAST_REACHABLE, LONGEST_SILENCE};
pub use self::bookmarks::{COMMANDS_REFUSED, RATE_LIMITED_AT};
pub use self::error::{Result, StoreError};
pub use self::file::{Condition, Database, GameCounts};
pub use self::settings::StoredSettings;
pub use self::tx::Tx;

static MIGRATOR: Migrator = sqlx::migrate!();

/// Fails on a database that cannot be written, and changes none that can.
const WRITE_PROBE: &str = "BEGIN IMMEDIATE; PRAGMA user_version = 0; ROLLBACK";
/// How long a transaction waits to begin before it fails as "busy".
pub const WAIT_FOR_CONNECTION: Duration = Duration::from_millis(1200);
const LONG_WAIT: Duration = Duration::from_secs(20);

pub struct Store {
    writer: Writer,
    readers: SqlitePool,

    task_added: Arc<watch::Sender<()>>,
}

impl Store {
    /// Opens the database, creating and migrating it as needed.
    pub async fn open(database: &Database) -> Result<Self> {
        // Another process that starts now waits here, and then finds the database migrated.
        let _upkeep = database.lock_for_upkeep().await?;
        database.prepare().await?;
        // `prepare` has checkpointed and deleted any log that a crash left, unless another process has the file open.
        let has_old_log = database.beside("-wal").exists();
        // With FULL, a commit has reached the disk before the move is shown.
        let durable = (database.0.clone())
            .create_if_missing(true)
            .page_size(file::PAGE_SIZE)
            .journal_mode(SqliteJournalMode::Wal)
            .pragma("journal_size_limit", writer::LONGEST_LOG.to_string())
            .synchronous(SqliteSynchronous::Full)
            // What is erased is overwritten, not only unlinked.
            .pragma("secure_delete", "ON")
            // Savepoints would otherwise spill to a temporary file.
            .pragma("temp_store", "MEMORY");
        let mut connection = SqliteConnection::connect_with(&durable).await?;
        sqlx::query(WRITE_PROBE).execute(&mut connection).await?;
        MIGRATOR.run(&mut connection).await?;
        let readers =
            SqlitePoolOptions::new().max_connections(3).acquire_timeout(WAIT_FOR_CONNECTION).test_before_acquire(false);
        let writer = Writer::new(connection, SqliteConnection::connect_with(&durable).await?, database.beside("-wal"));
        if has_old_log {
            // The crash may have come just after `/forget-me`, before the files were scrubbed.
            writer.scrub().await;
        }
        let readers = readers.connect_lazy_with(database.0.clone().pragma("query_only", "ON"));
        Ok(Self { writer, readers, task_added: Arc::default() })
    }

    /// Changes each time that a transaction which added a task is committed.
    pub fn task_added(&self) -> watch::Receiver<()> {
        self.task_added.subscribe()
    }

    /// Starts a transaction that holds the write lock from the outset, so that what it reads stays true.
    pub async fn write(&self) -> Result<Tx> {
        self.write_within(WAIT_FOR_CONNECTION).await
    }

    pub async fn write_within(&self, wait: Duration) -> Result<Tx> {
        Ok(Tx::new(Access::Writing(self.writer.begin(wait).await?), &self.task_added))
    }

    /// Like [`Self::write`], but waits much longer for the lock. Use it where giving up would repeat a message.
    pub async fn write_with_long_wait(&self) -> Result<Tx> {
        self.write_within(LONG_WAIT).await
    }

    /// Starts a write for one slice of long work. It sleeps first, so that moves get the disk and a core in between.
    pub async fn write_slice(&self) -> Result<Tx> {
        tokio::time::sleep(SLICE).await;
        self.write_with_long_wait().await
    }

    /// Starts a transaction that only reads.
    pub async fn read(&self) -> Result<Tx> {
        Ok(Tx::new(Access::Reading(self.readers.begin().await?), &self.task_added))
    }

    pub async fn read_within(&self, wait: Duration) -> Result<Tx> {
        tokio::time::timeout(wait, self.read()).await.map_err(|_| StoreError::Busy)?
    }

    /// Fails if a move could not be stored now.
    pub async fn check(&self) -> Result<()> {
        let mut tx = self.write().await?;
        if self.writer.is_failing() {
            // Only a real write can show that the trouble is over.
            tx.execute(sqlx::query("PRAGMA user_version = 0")).await?;
            return tx.commit().await;
        }
        Ok(())
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}
