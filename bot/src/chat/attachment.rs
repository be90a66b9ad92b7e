//! A file that a user sends with a command.

use std::io::Read;
use std::sync::Arc;

use saisho_rules::record::MOST_BYTES;

#[derive(Clone, Debug)]
pub enum Attachment {
    Fetched(Arc<[u8]>),
    TooLarge,
    /// The file could not be read. The console supplies the OS error; other adapters log the cause instead.
    Unavailable(Option<String>),
}

impl Attachment {
    pub fn is_too_large(bytes: u64) -> bool {
        bytes > MOST_BYTES as u64
    }

    pub fn of(bytes: Vec<u8>) -> Self {
        if Self::is_too_large(bytes.len() as u64) { Self::TooLarge } else { Self::Fetched(bytes.into()) }
    }

    /// Stops reading just past the size limit, so an endless source is safe.
    pub fn read(source: impl Read) -> std::io::Result<Self> {
        let mut bytes = Vec::new();
        source.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Self::of(bytes))
    }
}
