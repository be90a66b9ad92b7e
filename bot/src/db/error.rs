//! What can go wrong with the database, in words that tell an admin what to do.

use std::path::PathBuf;

use sqlx::migrate::MigrateError;

use crate::domain::RecordError;

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{0}")]
    Sql(sqlx::Error),
    #[error("it is busy or locked by another process")]
    Busy,
    #[error("the disk is full; free some space, and nothing that was shown is lost")]
    Full,
    #[error("it is read-only; let the bot's user write to the file and its folder")]
    ReadOnly,
    #[error("its file cannot be opened; check that the folder exists, and that the bot's user may write there")]
    Unopenable,
    #[error("it belongs to another user; give it to the bot's user with chown, and its -wal and -shm files too")]
    OtherOwner,
    #[error("it is damaged, or is no SQLite database ({0}); restore a backup")]
    Corrupt(String),
    #[error("it holds another program's tables; choose another file")]
    Foreign,
    #[error("it was written by a newer version of Saisho (it has migration {0}); run that version")]
    Newer(i64),
    #[error("it cannot be migrated: {0}")]
    Migration(MigrateError),
    #[error("the backup {0} cannot be written: {1}")]
    Backup(PathBuf, String),
    #[error("another saisho process already serves {0} from it; stop that one first")]
    AlreadyServed(&'static str),
    /// The commit that it shared with other transactions failed.
    #[error("{0}")]
    NotCommitted(String),
    #[error("a stored row is damaged: {0}")]
    Damaged(Box<dyn std::error::Error + Send + Sync>),
}

impl From<RecordError> for StoreError {
    fn from(error: RecordError) -> Self {
        Self::Damaged(error.into())
    }
}

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.into())
    }
}

impl From<tokio::task::JoinError> for StoreError {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::NotCommitted(error.to_string())
    }
}

impl StoreError {
    /// A copy of this error, for each other transaction that shared the failed commit.
    pub(super) fn shared(&self) -> Self {
        match self {
            Self::Full => Self::Full,
            other => Self::NotCommitted(other.to_string()),
        }
    }

    /// Whether the fault is in the data, so that the same work would fail again.
    pub fn is_permanent(&self) -> bool {
        match self {
            Self::Sql(sqlx::Error::Database(error)) => error.kind() != sqlx::error::ErrorKind::Other,
            Self::Sql(error) => matches!(error, sqlx::Error::RowNotFound),
            Self::Newer(_) | Self::Migration(_) | Self::Damaged(_) | Self::Corrupt(_) => true,
            _ => false,
        }
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        let cause = error.as_database_error();
        // The low byte of an extended result code is its primary code: https://sqlite.org/rescode.html
        match cause.and_then(|cause| Some((cause.code()?.parse::<i32>().ok()? & 0xff, cause.message()))) {
            Some((5, _)) => Self::Busy,
            Some((8, _)) => Self::ReadOnly,
            Some((11 | 26, message)) => Self::Corrupt(message.to_owned()),
            Some((13, _)) => Self::Full,
            Some((14, _)) => Self::Unopenable,
            _ if matches!(error, sqlx::Error::PoolTimedOut) => Self::Busy,
            _ if matches!(error, sqlx::Error::ColumnDecode { .. }) => Self::Damaged(error.into()),
            _ => Self::Sql(error),
        }
    }
}

impl From<MigrateError> for StoreError {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::VersionMissing(version) => Self::Newer(version),
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => error.into(),
            other => Self::Migration(other),
        }
    }
}
