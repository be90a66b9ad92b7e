//! One connection writes, and a small pool reads.

mod agenda;
mod alarms;
mod bookmarks;
mod chores;
mod erasure;
mod error;
mod exercises;
mod fair_play;
mod file;
mod game_rows;
mod games;
mod jobs;
mod ladders;
mod lobby;
mod merging;
mod moderation;
mod namesakes;
mod outbox;
mod people;
mod plans;
mod ratings;
mod removal;
mod requests;
mod results;
mod scores;
mod secrets;
mod settings;
mod standing_changes;
mod studies;
#[cfg(test)]
mod tests;
mod tournaments;
mod turn_times;
mod visible;
mod writer;

use std::time::{Duration, Instant};

use saisho_rules::Game;
use sqlx::migrate::Migrator;
use sqlx::sqlite::{SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{Connection, Sqlite, SqliteConnection, SqlitePool, Transaction};

pub use alarms::{DueAlarm, LAST_REACHABLE, LONGEST_SILENCE};
pub use bookmarks::Prompt;
pub use error::{Result, StoreError};
pub use file::Database;
pub use moderation::Gain;
pub use outbox::{AfterShowing, Head};
pub use people::KnownPlace;
pub use tournaments::Listed;
use writer::{Turn, Writer};

use crate::domain::Record;

static MIGRATOR: Migrator = include!(concat!(env!("OUT_DIR"), "/migrator.rs"));

/// Fails on a database that cannot be written, and changes none that can.
const WRITE_PROBE: &str = "BEGIN IMMEDIATE; PRAGMA user_version = 0; ROLLBACK";
/// With the wait for another process, this leaves time to say "busy" within Discord's three seconds.
const WAIT_FOR_CONNECTION: Duration = Duration::from_millis(1200);
const LONG_WAIT: Duration = Duration::from_secs(20);
/// How long one slice of long work may keep moves waiting.
const SLICE: Duration = Duration::from_millis(2);

pub struct Store {
    writer: Writer,
    readers: SqlitePool,
}

impl Store {
    /// Opens the database, creating and migrating it as needed.
    pub async fn open(database: &Database) -> Result<Self> {
        database.prepare().await?;
        // Preparing has folded in and deleted any log that a kill left, unless another process has the database open.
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
            // The kill may have come just after somebody was forgotten.
            writer.scrub().await;
        }
        Ok(Self { writer, readers: readers.connect_lazy_with(database.0.clone().pragma("query_only", "ON")) })
    }

    /// Starts a transaction that holds the write lock from the outset, so that what it reads stays true.
    pub async fn write(&self) -> Result<Tx> {
        Ok(Tx::new(Access::Writing(self.writer.begin(WAIT_FOR_CONNECTION).await?)))
    }

    /// The same, but it waits longer for the lock. For recording that a message was shown, which would otherwise
    /// be shown again.
    pub async fn write_however_busy(&self) -> Result<Tx> {
        Ok(Tx::new(Access::Writing(self.writer.begin(LONG_WAIT).await?)))
    }

    /// The same for one slice of long work. It rests first, so that the work takes only part of the disk and a core.
    pub async fn write_slice(&self) -> Result<Tx> {
        tokio::time::sleep(SLICE).await;
        self.write_however_busy().await
    }

    /// Starts a transaction that only reads.
    pub async fn read(&self) -> Result<Tx> {
        Ok(Tx::new(Access::Reading(self.readers.begin().await?)))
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
        self.writer.close().await;
    }
}

enum Access {
    Writing(Turn),
    Reading(Transaction<'static, Sqlite>),
}

/// A transaction. Dropping it undoes it.
pub struct Tx {
    access: Access,
    began_at: Instant,
    has_added_job: bool,
    /// It erases who somebody is, so its commit also scrubs the files.
    has_forgotten: bool,
    /// Whether somebody is waiting for the messages that it queues.
    is_awaited: bool,
    /// The games that it has loaded, so that it replays none twice.
    replayed: Vec<(Record, Game)>,
}

impl Tx {
    fn new(access: Access) -> Self {
        Self {
            access,
            began_at: Instant::now(),
            has_added_job: false,
            has_forgotten: false,
            is_awaited: true,
            replayed: Vec::new(),
        }
    }

    fn connection(&mut self) -> &mut SqliteConnection {
        match &mut self.access {
            Access::Writing(turn) => turn.connection(),
            Access::Reading(transaction) => transaction,
        }
    }

    /// Nobody is waiting for the messages that it queues.
    pub fn unprompted(self) -> Self {
        Self { is_awaited: false, ..self }
    }

    /// Whether it has had the connection for as long as one slice of long work may.
    pub fn is_slice_over(&self) -> bool {
        self.began_at.elapsed() > SLICE
    }

    /// False if what it reads may yet be undone.
    pub fn reads_only(&self) -> bool {
        matches!(self.access, Access::Reading(_))
    }

    pub fn has_added_job(&self) -> bool {
        self.has_added_job
    }

    pub async fn commit(self) -> Result<()> {
        self.commit_within(Duration::ZERO).await
    }

    /// For a write that nobody is waiting on: it waits this long for another to share its flush to the disk.
    pub async fn commit_within(self, wait: Duration) -> Result<()> {
        match self.access {
            Access::Writing(turn) if self.has_forgotten => turn.commit_and_scrub().await,
            Access::Writing(turn) => turn.commit(wait).await,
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
