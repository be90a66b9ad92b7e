//! What each adapter needs to log in. `ops` fills these in from the settings.

use std::path::PathBuf;

use secrecy::SecretString;

#[derive(Clone)]
pub struct DiscordConfig {
    /// With its `Bot ` prefix.
    pub token: SecretString,
    /// Replaces `https://discord.com`, for a proxy or a mock server.
    pub api_url: Option<String>,
}

/// Whether the bot puts each move under a board as a reaction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Reactions {
    /// Where its rate limit leaves room.
    #[default]
    Auto,
    On,
    Off,
}

#[derive(Clone)]
pub struct MatrixConfig {
    /// A URL, or a server name from which to discover one.
    pub homeserver: String,
    pub user: Option<String>,
    pub password: Option<SecretString>,
    pub access_token: Option<SecretString>,
    /// Opens the account's secret storage, with which a new device signs itself.
    pub recovery_key: Option<SecretString>,
    /// Send a picture's text as its caption, which not every client shows, instead of as a separate message.
    pub captions: bool,
    pub reactions: Reactions,
    /// The folder for the session and its keys.
    pub store: PathBuf,
    pub prefix: String,
    /// The users and servers that may invite the bot; `*` is anyone. If empty, the bot's own server.
    pub allowed: Vec<String>,
}
