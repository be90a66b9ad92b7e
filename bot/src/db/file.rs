//! The database as a file: looking at it without changing it, copying it, and claiming it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, SqliteConnection};

use super::{MIGRATOR, Result, StoreError};
use crate::domain::{Named, Network};

const WAIT_FOR_OTHER_PROCESS: Duration = Duration::from_millis(1000);
/// A quarter of the usual size. A move changes a few bytes in each of a dozen pages, and each page is logged whole.
pub(super) const PAGE_SIZE: u32 = 1024;

/// A database that may or may not exist yet.
#[derive(Clone)]
pub struct Database(pub(super) SqliteConnectOptions);

/// What [`Database::examine`] reports about an undamaged database.
pub struct Condition {
    pub games: i64,
    pub needs_migration: bool,
    /// The network and id of each place that refuses the bot's posts, and how many games wait there.
    pub blocked: Vec<(String, String, u32)>,
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn latest_version() -> i64 {
    MIGRATOR.iter().map(|migration| migration.version).max().unwrap_or(0)
}

/// The number of the last migration that was applied, or 0 for an empty database.
async fn version(connection: &mut SqliteConnection) -> Result<i64> {
    let tables: Vec<String> =
        sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'").fetch_all(&mut *connection).await?;
    if !tables.iter().any(|table| table == "_sqlx_migrations") {
        return if tables.is_empty() { Ok(0) } else { Err(StoreError::Foreign) };
    }
    match sqlx::query_scalar("SELECT coalesce(max(version), 0) FROM _sqlx_migrations").fetch_one(connection).await? {
        newer if newer > latest_version() => Err(StoreError::Newer(newer)),
        known => Ok(known),
    }
}

impl Database {
    pub fn at(url: &str) -> Result<Self> {
        // Only the writer may checkpoint: see `checkpoint` in `writer.rs`.
        Ok(Self(
            SqliteConnectOptions::from_str(url)?.busy_timeout(WAIT_FOR_OTHER_PROCESS).pragma("wal_autocheckpoint", "0"),
        ))
    }

    pub fn path(&self) -> &Path {
        self.0.get_filename()
    }

    pub(super) fn beside(&self, suffix: &str) -> PathBuf {
        let mut name = self.path().as_os_str().to_owned();
        name.push(suffix);
        name.into()
    }

    async fn look(&self) -> Result<SqliteConnection> {
        Ok(SqliteConnection::connect_with(&self.0.clone().create_if_missing(false)).await?)
    }

    /// Writes a whole copy as of one moment, even while the bot runs. It never overwrites a file.
    pub async fn back_up(&self, to: &Path) -> Result<()> {
        let failed = |error: &dyn std::fmt::Display| StoreError::Backup(to.to_owned(), error.to_string());
        let mut connection = self.look().await?;
        // The copy has a temporary name until it is complete. That also makes it readable by its owner alone.
        let folder = folder_of(to);
        let partial = tempfile::Builder::new()
            .prefix(".saisho-backup-")
            .tempfile_in(folder)
            .map_err(|error| failed(&error.kind()))?;
        let copied = sqlx::query("VACUUM INTO ?").bind(partial.path().to_string_lossy()).execute(&mut connection).await;
        connection.close().await?;
        copied.map_err(|error| failed(&StoreError::from(error)))?;
        partial.as_file().sync_all().map_err(|error| failed(&error))?;
        partial.persist_noclobber(to).map_err(|error| failed(&error.error))?;
        // Syncing the folder makes the new name survive a power cut.
        #[cfg(unix)]
        File::open(folder).and_then(|folder| folder.sync_all()).map_err(|error| failed(&error))?;
        Ok(())
    }

    /// Refuses a file that must not be written to, and copies one that is about to be migrated.
    pub(super) async fn prepare(&self) -> Result<()> {
        if !self.path().exists() {
            // Create it readable by its owner alone; SQLite gives its log the same mode. SQLite will report any
            // failure.
            #[cfg(unix)]
            let _ = std::os::unix::fs::OpenOptionsExt::mode(File::options().write(true).create_new(true), 0o600)
                .open(self.path());
            return Ok(());
        }
        let mut connection = self.look().await?;
        let found = version(&mut connection).await;
        connection.close().await?;
        let found = found?;
        if (1..latest_version()).contains(&found) {
            // An earlier copy may be from before an upgrade that was then undone.
            let mut names = (1..).map(|copy| self.beside(&format!(".schema-{found}.{copy}.bak")));
            let backup = names.find(|name| !name.exists()).unwrap_or_default();
            self.back_up(&backup).await?;
            tracing::warn!(backup = %backup.display(), "backed the database up before migrating it");
        }
        Ok(())
    }

    /// Reads every page, and tests the right to write without writing. `None` if there is no database yet.
    pub async fn examine(&self) -> Result<Option<Condition>> {
        if !self.path().exists() {
            return tempfile::tempfile_in(folder_of(self.path())).map(|_| None).map_err(|_| StoreError::Unopenable);
        }
        let mut connection = self.look().await?;
        let examined = async {
            let found = version(&mut connection).await?;
            let verdict: String = sqlx::query_scalar("PRAGMA integrity_check(1)").fetch_one(&mut connection).await?;
            if verdict != "ok" {
                return Err(StoreError::Corrupt(verdict.replace('\n', " ")));
            }
            sqlx::query(super::WRITE_PROBE).execute(&mut connection).await?;
            if found == 0 {
                return Ok(None);
            }
            // The file may have an older schema than the one that `query!` checks against.
            let games = sqlx::query_scalar("SELECT count(*) FROM games").fetch_one(&mut connection).await?;
            let blocked = sqlx::query_as(
                "SELECT network, places.external_id, count(DISTINCT game_id) FROM places
                 JOIN communities ON communities.id = community_id JOIN seats ON place_id = places.id AND live = 1
                 WHERE blocked_since IS NOT NULL AND removed_at IS NULL GROUP BY places.id",
            );
            let blocked = blocked.fetch_all(&mut connection).await?;
            Ok(Some(Condition { games, needs_migration: found < latest_version(), blocked }))
        };
        let examined = examined.await;
        connection.close().await?;
        examined
    }

    /// Keeps any other process from serving a network from this database, until the file is dropped.
    ///
    /// Two processes would each post the other's boards. Returns `None` where the file system has no locks.
    pub fn claim(&self, network: Network) -> Result<Option<File>> {
        let path = self.beside(&format!(".{}.lock", network.name()));
        let Ok(file) = fs::OpenOptions::new().create(true).append(true).open(path) else { return Ok(None) };
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Err(StoreError::AlreadyServed(network.name())),
            Err(TryLockError::Error(_)) => Ok(None),
        }
    }
}
