//! All the SQL. One connection writes; a small pool reads.

mod bookmarks;
mod clocks;
mod contests;
mod erasure;
mod exercises;
mod jobs;
mod outbox;
mod people;
mod ratings;
mod requests;
mod scores;

use std::str::FromStr;
use std::time::Duration;

use sqlx::migrate::{MigrateError, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{Sqlite, SqlitePool, Transaction};

use crate::record::RecordError;

static MIGRATOR: Migrator = include!(concat!(env!("OUT_DIR"), "/migrator.rs"));

// Together these leave time to say "busy" within Discord's three seconds.
const WAIT_FOR_CONNECTION: Duration = Duration::from_millis(1200);
const WAIT_FOR_OTHER_PROCESS: Duration = Duration::from_millis(1000);

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{0}")]
    Sql(sqlx::Error),
    #[error("it is busy or locked by another process")]
    Busy,
    #[error("it was written by a newer version of Saisho (it has migration {0}); run that version")]
    Newer(i64),
    #[error("it cannot be migrated: {0}")]
    Migration(MigrateError),
    #[error("a stored row is damaged: {0}")]
    Damaged(#[from] RecordError),
    #[error("a stored message is damaged: {0}")]
    Json(#[from] serde_json::Error),
}

impl StoreError {
    /// Whether the fault is in the data, so that the same work would fail again.
    pub fn is_lasting(&self) -> bool {
        match self {
            Self::Sql(sqlx::Error::Database(error)) => error.kind() != sqlx::error::ErrorKind::Other,
            Self::Sql(error) => matches!(error, sqlx::Error::RowNotFound | sqlx::Error::ColumnDecode { .. }),
            Self::Busy => false,
            Self::Newer(_) | Self::Migration(_) | Self::Damaged(_) | Self::Json(_) => true,
        }
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        const SQLITE_BUSY: i32 = 5;
        let code = error.as_database_error().and_then(|error| error.code()?.parse::<i32>().ok());
        // The low byte of an extended result code is its primary code.
        let is_busy = matches!(error, sqlx::Error::PoolTimedOut) || code.is_some_and(|code| code & 0xff == SQLITE_BUSY);
        if is_busy { Self::Busy } else { Self::Sql(error) }
    }
}

pub type Result<T> = std::result::Result<T, StoreError>;

pub struct Store {
    writer: SqlitePool,
    readers: SqlitePool,
}

impl Store {
    /// Opens the database, creating and migrating it as needed.
    pub async fn open(url: &str) -> Result<Self> {
        let options = SqliteConnectOptions::from_str(url)?.busy_timeout(WAIT_FOR_OTHER_PROCESS);
        let pool = |size| {
            SqlitePoolOptions::new()
                .max_connections(size)
                .acquire_timeout(WAIT_FOR_CONNECTION)
                .test_before_acquire(false)
        };
        // With FULL, a commit has reached the disk before the move is shown.
        let durable = options
            .clone()
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            // What is erased is overwritten, not only unlinked.
            .pragma("secure_delete", "ON");
        let writer = pool(1).idle_timeout(None).max_lifetime(None).connect_with(durable).await?;
        MIGRATOR.run(&writer).await.map_err(|error| match error {
            MigrateError::VersionMissing(version) => StoreError::Newer(version),
            MigrateError::Execute(error) => error.into(),
            other => StoreError::Migration(other),
        })?;
        let readers = pool(3).connect_lazy_with(options.pragma("query_only", "ON"));
        Ok(Self { writer, readers })
    }

    /// Starts a transaction that holds the write lock from the outset, so that what it reads stays true.
    pub async fn write(&self) -> Result<Tx> {
        Ok(Tx(self.writer.begin_with("BEGIN IMMEDIATE").await?, Effects::default()))
    }

    /// Starts a transaction that only reads.
    pub async fn read(&self) -> Result<Tx> {
        Ok(Tx(self.readers.begin().await?, Effects::default()))
    }

    /// Closes the writer last, which lets it fold the write-ahead log into the database file.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

/// A transaction. Dropping it undoes it.
pub struct Tx(Transaction<'static, Sqlite>, Effects);

/// What a transaction has done that others must hear of once it is committed.
#[derive(Default)]
struct Effects {
    has_added_job: bool,
}

impl Tx {
    pub fn has_added_job(&self) -> bool {
        self.1.has_added_job
    }

    pub async fn commit(self) -> Result<()> {
        Ok(self.0.commit().await?)
    }

    /// Marks the point that [`Tx::undo_to_mark`] goes back to.
    pub async fn mark(&mut self) -> Result<()> {
        sqlx::query("SAVEPOINT mark").execute(&mut *self.0).await?;
        Ok(())
    }

    pub async fn undo_to_mark(&mut self) -> Result<()> {
        sqlx::query("ROLLBACK TO mark").execute(&mut *self.0).await?;
        Ok(())
    }
}
