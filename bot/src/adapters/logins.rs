//! What each adapter needs to log in. `ops` fills these in from the settings.

use std::path::PathBuf;

use secrecy::SecretString;

#[derive(Clone)]
pub struct DiscordConfig {
    /// With its `Bot ` prefix.
    pub token: SecretString,
    /// Stands in for `https://discord.com`.
    pub api_url: Option<String>,
}

#[derive(Clone)]
pub struct MatrixConfig {
    /// An address, or a server's name to look one up by.
    pub homeserver: String,
    pub user: Option<String>,
    pub password: Option<SecretString>,
    pub access_token: Option<SecretString>,
    /// Opens the account's secret storage, with which a new device signs itself.
    pub recovery_key: Option<SecretString>,
    /// A picture's words go in its caption, which not every client shows, and not in a message of their own.
    pub captions: bool,
    /// The folder for the session and its keys.
    pub store: PathBuf,
    pub prefix: String,
    /// The users and servers whose invitations are taken; `*` is anyone. If empty, the bot's own server.
    pub allowed: Vec<String>,
}
