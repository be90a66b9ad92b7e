//! All the SQL. One connection writes; a small pool reads.

mod bookmarks;
mod clocks;
mod contests;
mod erasure;
mod error;
mod exercises;
mod file;
mod jobs;
mod outbox;
mod people;
mod ratings;
mod requests;
mod scores;
#[cfg(test)]
mod tests;
mod writer;

use std::time::Duration;

use sqlx::migrate::Migrator;
use sqlx::sqlite::{SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{Connection, Sqlite, SqliteConnection, SqlitePool, Transaction};

pub use error::{Result, StoreError};
pub use file::Database;
pub use outbox::Aftermath;
use writer::{Turn, Writer};

static MIGRATOR: Migrator = include!(concat!(env!("OUT_DIR"), "/migrator.rs"));

/// Fails on a database that cannot be written, and changes none that can.
const WRITE_PROBE: &str = "BEGIN IMMEDIATE; PRAGMA user_version = 0; ROLLBACK";
/// With the wait for another process, this leaves time to say "busy" within Discord's three seconds.
const WAIT_FOR_CONNECTION: Duration = Duration::from_millis(1200);
const LONG_WAIT: Duration = Duration::from_secs(20);

pub struct Store {
    writer: Writer,
    readers: SqlitePool,
}

impl Store {
    /// Opens the database, creating and migrating it as needed.
    pub async fn open(database: &Database) -> Result<Self> {
        database.prepare().await?;
        // With FULL, a commit has reached the disk before the move is shown.
        let durable = (database.0.clone())
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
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
        Ok(Self {
            writer: Writer::new(connection),
            readers: readers.connect_lazy_with(database.0.clone().pragma("query_only", "ON")),
        })
    }

    /// Starts a transaction that holds the write lock from the outset, so that what it reads stays true.
    pub async fn write(&self) -> Result<Tx> {
        Ok(Tx { access: Access::Writing(self.writer.begin(WAIT_FOR_CONNECTION).await?), has_added_job: false })
    }

    /// The same, for recording what has been shown, which would be shown again if this gave up in a rush.
    pub async fn write_patiently(&self) -> Result<Tx> {
        Ok(Tx { access: Access::Writing(self.writer.begin(LONG_WAIT).await?), has_added_job: false })
    }

    /// Starts a transaction that only reads.
    pub async fn read(&self) -> Result<Tx> {
        Ok(Tx { access: Access::Reading(self.readers.begin().await?), has_added_job: false })
    }

    /// Fails if a move could not be stored now.
    pub async fn check(&self) -> Result<()> {
        let mut tx = self.write().await?;
        if self.writer.is_failing() {
            // Only a real write can show that the trouble is over.
            sqlx::query("PRAGMA user_version = 0").execute(tx.connection()).await?;
            return tx.commit().await;
        }
        Ok(())
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.checkpoint().await;
    }
}

enum Access {
    Writing(Turn),
    Reading(Transaction<'static, Sqlite>),
}

/// A transaction. Dropping it undoes it.
pub struct Tx {
    access: Access,
    has_added_job: bool,
}

impl Tx {
    fn connection(&mut self) -> &mut SqliteConnection {
        match &mut self.access {
            Access::Writing(turn) => turn.connection(),
            Access::Reading(transaction) => transaction,
        }
    }

    pub fn has_added_job(&self) -> bool {
        self.has_added_job
    }

    pub async fn commit(self) -> Result<()> {
        self.commit_within(Duration::ZERO).await
    }

    /// For a write that nobody is waiting on: it waits this long for another to share its flush to the disk.
    pub async fn commit_within(self, patience: Duration) -> Result<()> {
        match self.access {
            Access::Writing(turn) => turn.commit(patience).await,
            Access::Reading(_) => Ok(()),
        }
    }

    /// Marks the point that [`Tx::undo_to_mark`] goes back to.
    pub async fn mark(&mut self) -> Result<()> {
        sqlx::query("SAVEPOINT mark").execute(self.connection()).await?;
        Ok(())
    }

    pub async fn undo_to_mark(&mut self) -> Result<()> {
        sqlx::query("ROLLBACK TO mark").execute(self.connection()).await?;
        Ok(())
    }
}
