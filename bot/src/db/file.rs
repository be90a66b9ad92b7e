//! The database as a file: looking at it without changing it, copying it, and claiming it.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, SqliteConnection};

use super::{COMMANDS_REFUSED, MIGRATOR, RATE_LIMITED_AT, Result, StoreError};
use crate::domain::{Named, Network, Timestamp};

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
    /// Why Discord refused the bot's last attempt to register its commands.
    pub commands_refused: Option<String>,
    pub rate_limited_at: Option<Timestamp>,
}

/// The games of one community.
#[derive(Clone, Copy, Default)]
pub struct GameCounts {
    pub running: u32,
    pub finished: u32,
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
        // `metadata` leaves the file unopened. Closing it again would drop the locks that SQLite holds on it.
        let is_there = fs::metadata(self.path()).is_ok_and(|file| file.is_file());
        match SqliteConnection::connect_with(&self.0.clone().create_if_missing(false)).await.map_err(StoreError::from) {
            Err(StoreError::Unopenable) if is_there && self.has_other_owner() => Err(StoreError::OtherOwner),
            opened => opened,
        }
    }

    /// Whether the file is root's and its folder is not, as after a restore with `sudo cp`.
    #[cfg(unix)]
    fn has_other_owner(&self) -> bool {
        let owner = |path: &Path| fs::metadata(path).ok().map(|file| std::os::unix::fs::MetadataExt::uid(&file));
        owner(self.path()) == Some(0) && owner(folder_of(self.path())).is_some_and(|owner| owner != 0)
    }

    #[cfg(not(unix))]
    fn has_other_owner(&self) -> bool {
        false
    }

    /// Opens a file beside the database that serves only to be locked. Reading is enough, if another user made it.
    fn lock_file(&self, purpose: &str) -> io::Result<File> {
        let path = self.beside(&format!(".{purpose}.lock"));
        File::options().create(true).append(true).open(&path).or_else(|_| File::open(&path))
    }

    /// Waits until no other process copies or migrates the database, and keeps them out until the file is dropped.
    ///
    /// Returns `None` where the file system has no locks.
    pub(super) async fn lock_for_upkeep(&self) -> Result<Option<File>> {
        let Ok(file) = self.lock_file("upkeep") else { return Ok(None) };
        Ok(tokio::task::spawn_blocking(move || file.lock().ok().map(|()| file)).await?)
    }

    /// How the temporary name of an unfinished copy begins.
    fn prefix_of_partial_copies(&self) -> String {
        format!(".{}-partial-", self.path().file_name().unwrap_or_default().display())
    }

    /// Deletes the unfinished copies that killed processes have left. The caller holds the upkeep lock.
    fn remove_partial_copies(&self, folder: &Path) {
        let prefix = self.prefix_of_partial_copies();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(&prefix) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    /// Writes a whole copy as of one moment, even while the bot runs. It never overwrites a file.
    pub async fn back_up(&self, to: &Path) -> Result<()> {
        let _upkeep = self.lock_for_upkeep().await?;
        self.remove_partial_copies(folder_of(to));
        self.copy(to).await
    }

    async fn copy(&self, to: &Path) -> Result<()> {
        let failed = |error: &dyn std::fmt::Display| StoreError::Backup(to.to_owned(), error.to_string());
        let mut connection = self.look().await?;
        // The copy has a temporary name until it is complete. That also makes it readable by its owner alone.
        let folder = folder_of(to);
        let partial = tempfile::Builder::new()
            .prefix(&self.prefix_of_partial_copies())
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
    ///
    /// The caller holds the upkeep lock.
    pub(super) async fn prepare(&self) -> Result<()> {
        self.remove_partial_copies(folder_of(self.path()));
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
            self.copy(&backup).await?;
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
            let needs_migration = found < latest_version();
            let mut condition =
                Condition { games, needs_migration, blocked, commands_refused: None, rate_limited_at: None };
            if !needs_migration {
                const BOOKMARK: &str = "SELECT value ->> '$' FROM bookmarks WHERE key = ?";
                condition.commands_refused =
                    sqlx::query_scalar(BOOKMARK).bind(COMMANDS_REFUSED).fetch_optional(&mut connection).await?;
                condition.rate_limited_at =
                    sqlx::query_scalar(BOOKMARK).bind(RATE_LIMITED_AT).fetch_optional(&mut connection).await?;
            }
            Ok(Some(condition))
        };
        let examined = examined.await;
        connection.close().await?;
        examined
    }

    /// The games of each community of a network, by the network's id. It changes nothing, whatever the schema.
    pub async fn count_games(&self, network: Network) -> Result<HashMap<String, GameCounts>> {
        if !self.path().exists() {
            return Ok(HashMap::new());
        }
        let mut connection = self.look().await?;
        let mut rows: Vec<(String, u32, u32)> = Vec::new();
        if version(&mut connection).await? > 0 {
            let counts = sqlx::query_as(
                "SELECT communities.external_id, count(DISTINCT game_id) FILTER (WHERE phase = 'running'),
                        count(DISTINCT game_id) FILTER (WHERE phase = 'finished')
                 FROM communities JOIN places ON places.community_id = communities.id
                 JOIN seats ON seats.place_id = places.id
                 JOIN games ON games.id = game_id WHERE network = ? GROUP BY communities.id",
            );
            rows = counts.bind(network.name()).fetch_all(&mut connection).await?;
        }
        connection.close().await?;
        Ok(rows.into_iter().map(|(id, running, finished)| (id, GameCounts { running, finished })).collect())
    }

    /// Keeps any other process from serving a network from this database, until the file is dropped.
    ///
    /// Two processes would each post the other's boards. Returns `None` where the file system has no locks.
    pub fn claim(&self, network: Network) -> Result<Option<File>> {
        let Ok(file) = self.lock_file(network.name()) else { return Ok(None) };
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Err(StoreError::AlreadyServed(network.name())),
            Err(TryLockError::Error(_)) => Ok(None),
        }
    }
}
