//! Settings, from the environment or `.env`.

use std::collections::HashMap;
use std::io;
use std::net::{SocketAddr, ToSocketAddrs};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use reqwest::Url;
use secrecy::SecretString;

use super::env_file::{self, EnvFileError};
use crate::adapters::{DiscordConfig, MatrixConfig, Reactions};
use crate::domain::Network;
use crate::text::fold;

const DEFAULT_COMMANDS_PER_MINUTE: NonZeroU32 = NonZeroU32::new(120).unwrap();

/// The file that settings are read from.
#[derive(clap::Args)]
pub struct EnvFile {
    /// Read the settings from this file, in place of ./.env
    #[arg(long, global = true, value_name = "FILE")]
    env_file: Option<PathBuf>,
}

impl EnvFile {
    pub fn path(&self) -> &Path {
        self.env_file.as_deref().unwrap_or(Path::new(".env"))
    }
}

/// No variant holds a value, since any line of `.env` may be a secret.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("cannot read {0}: {1}")]
    Unreadable(PathBuf, io::Error),
    #[error("in {0}, {1}")]
    Line(PathBuf, EnvFileError),
    #[error("{name} must be {expected}")]
    Value { name: &'static str, expected: &'static str },
    #[error("Matrix also needs {0}")]
    IncompleteMatrix(&'static str),
}

pub struct Config {
    pub database_url: String,
    pub commands_per_minute: NonZeroU32,
    pub log: Option<String>,
    pub logs_json: bool,
    pub http_listen: Option<SocketAddr>,
    pub shogi_engine: Option<PathBuf>,
    pub discord: Option<DiscordConfig>,
    pub matrix: Option<MatrixConfig>,
}

/// The settings and all their errors, whereas [`Config::load`] stops at the first.
pub struct Survey {
    /// Without the rejected settings, and without a network whose login depends on one.
    pub config: Config,
    pub errors: Vec<ConfigError>,
    pub names_in_file: Vec<String>,
}

impl Survey {
    pub fn rejected(&self, setting: &str) -> bool {
        self.errors.iter().any(|error| matches!(error, ConfigError::Value { name, .. } if *name == setting))
    }
}

fn is_web_address(text: &str) -> bool {
    Url::parse(text).is_ok_and(|url| matches!(url.scheme(), "http" | "https"))
}

fn is_token(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_graphic())
}

fn parse_switch(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "on" | "yes" | "true" | "1" => Some(true),
        "off" | "no" | "false" | "0" => Some(false),
        _ => None,
    }
}

fn parse_allow_list(text: &str) -> Option<Vec<String>> {
    let entries = Vec::from_iter(text.split([',', ';', ' ']).filter(|entry| !entry.is_empty()).map(str::to_owned));
    let is_valid = |entry: &String| {
        entry == "*" || !entry.contains(['/', '*']) && (!entry.starts_with('@') || entry.contains(':'))
    };
    (!entries.is_empty() && entries.iter().all(is_valid)).then_some(entries)
}

/// Names and values. An empty value counts as unset.
#[derive(Default)]
struct Settings(HashMap<String, String>);

impl Settings {
    fn from_file(file: &EnvFile) -> Result<Self, ConfigError> {
        let path = file.path();
        let mut settings = Self::default();
        match std::fs::read(path) {
            Ok(bytes) => settings.add_file(&bytes).map_err(|error| ConfigError::Line(path.to_owned(), error))?,
            // A file that was asked for by name must exist.
            Err(error) if error.kind() == io::ErrorKind::NotFound && file.env_file.is_none() => {}
            Err(error) => return Err(ConfigError::Unreadable(path.to_owned(), error)),
        }
        Ok(settings)
    }

    fn with_environment(mut self) -> Self {
        for (name, value) in std::env::vars_os() {
            self.add(name.to_string_lossy().into_owned(), &value.to_string_lossy());
        }
        self
    }

    fn add(&mut self, name: String, value: &str) {
        if !value.trim().is_empty() {
            self.0.insert(name, value.trim().to_owned());
        }
    }

    fn add_file(&mut self, bytes: &[u8]) -> Result<(), EnvFileError> {
        for (name, value) in env_file::parse(bytes)? {
            self.add(name, &value);
        }
        Ok(())
    }

    fn read<T>(
        &self,
        name: &'static str,
        expected: &'static str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, ConfigError> {
        self.0.get(name).map(|value| parse(value).ok_or(ConfigError::Value { name, expected })).transpose()
    }

    fn discord(&self) -> Result<Option<DiscordConfig>, ConfigError> {
        let token =
            self.read("DISCORD_TOKEN", "the bot's token from Discord's developer portal, with no spaces", |value| {
                let token = value.strip_prefix("Bot ").unwrap_or(value);
                is_token(token).then(|| SecretString::new(format!("Bot {token}")))
            })?;
        let api_url = self.read("DISCORD_API_URL", "an address that starts with http:// or https://", |value| {
            is_web_address(value).then(|| value.trim_end_matches('/').trim_end_matches("/api/v10").to_owned())
        })?;
        Ok(token.map(|token| DiscordConfig { token, api_url }))
    }

    fn matrix(&self, database_url: &str) -> Result<Option<MatrixConfig>, ConfigError> {
        let homeserver = self.read("MATRIX_HOMESERVER", "an address such as https://matrix.example.org", |value| {
            let address = if value.contains("://") { value.to_owned() } else { format!("https://{value}") };
            is_web_address(&address).then(|| value.to_owned())
        })?;
        let user = self.0.get("MATRIX_USER").cloned();
        let password = self.0.get("MATRIX_PASSWORD").cloned().map(SecretString::new);
        let access_token = self.read("MATRIX_ACCESS_TOKEN", "a token with no spaces", |value| {
            is_token(value).then(|| SecretString::new(value.to_owned()))
        })?;
        let server_of = |user: &String| Some(user.strip_prefix('@')?.split_once(':')?.1.to_owned());
        let homeserver = homeserver
            .or(user.as_ref().and_then(server_of).filter(|server| is_web_address(&format!("https://{server}"))));
        let needs = |settings| Err(ConfigError::IncompleteMatrix(settings));
        let homeserver = match (homeserver, &user, &password, &access_token) {
            (None, None, None, None) => return Ok(None),
            (None, ..) => return needs("MATRIX_HOMESERVER, or a MATRIX_USER such as @saisho:example.org"),
            (_, _, None, None) => return needs("MATRIX_PASSWORD or MATRIX_ACCESS_TOKEN"),
            (_, None, Some(_), _) => return needs("MATRIX_USER"),
            (Some(homeserver), ..) => homeserver,
        };
        let prefix =
            self.read("MATRIX_PREFIX", "at most 16 characters with no spaces, such as ! or !shogi", |value| {
                (value.chars().count() <= 16 && !value.contains(char::is_whitespace)).then(|| fold(value))
            })?;
        let expected = "user ids and server names, such as @ann:example.org,example.com, or * for anyone";
        let allowed = self.read("MATRIX_ALLOW", expected, parse_allow_list)?;
        let captions = self.read("MATRIX_CAPTIONS", "on or off", parse_switch)?;
        let reactions = self.read("MATRIX_REACTIONS", "auto, on or off", |value| match parse_switch(value) {
            Some(true) => Some(Reactions::On),
            Some(false) => Some(Reactions::Off),
            None => value.eq_ignore_ascii_case("auto").then_some(Reactions::Auto),
        })?;
        let beside_database = || {
            let path = database_url.trim_start_matches("sqlite:").trim_start_matches("//");
            let mut name = Path::new(path.split('?').next().unwrap_or(path)).with_extension("").into_os_string();
            name.push("-matrix");
            PathBuf::from(name)
        };
        Ok(Some(MatrixConfig {
            homeserver,
            user,
            password,
            access_token,
            recovery_key: self.0.get("MATRIX_RECOVERY_KEY").cloned().map(SecretString::new),
            captions: captions.unwrap_or(false),
            reactions: reactions.unwrap_or_default(),
            store: self.0.get("MATRIX_STORE").map_or_else(beside_database, PathBuf::from),
            prefix: prefix.unwrap_or_else(|| "!".to_owned()),
            allowed: allowed.unwrap_or_default(),
        }))
    }

    fn config(&self) -> Result<Config, ConfigError> {
        let database_url =
            self.read("DATABASE_URL", "the address of a SQLite file, such as sqlite://saisho.db", |value| {
                // A database in memory would lose every game.
                let is_in_memory = value.contains(":memory:") || value.contains("mode=memory");
                let path = value.strip_prefix("sqlite:")?.trim_matches('/');
                (!is_in_memory && !path.is_empty()).then(|| value.to_owned())
            })?;
        let commands_per_minute =
            self.read("COMMANDS_PER_MINUTE", "a whole number from 1", |value| value.parse().ok())?;
        let database_url = database_url.unwrap_or_else(|| "sqlite://saisho.db".to_owned());
        let is_json = |value: &str| match value.to_lowercase().as_str() {
            "text" => Some(false),
            "json" => Some(true),
            _ => None,
        };
        Ok(Config {
            matrix: self.matrix(&database_url)?,
            database_url,
            commands_per_minute: commands_per_minute.unwrap_or(DEFAULT_COMMANDS_PER_MINUTE),
            log: self.0.get("RUST_LOG").cloned(),
            shogi_engine: self.0.get("SHOGI_ENGINE").map(PathBuf::from),
            logs_json: self.read("LOG_FORMAT", "text or json", is_json)?.unwrap_or(false),
            http_listen: self.read("HTTP_LISTEN", "an address and a port, such as 127.0.0.1:9090", |value| {
                value.to_socket_addrs().ok()?.next()
            })?,
            discord: self.discord()?,
        })
    }
}

impl Config {
    /// The networks that are configured.
    pub fn networks(&self) -> Vec<Network> {
        let networks =
            [self.discord.is_some().then_some(Network::Discord), self.matrix.is_some().then_some(Network::Matrix)];
        networks.into_iter().flatten().collect()
    }

    /// Reads the file, and then the environment, which wins.
    pub fn load(file: &EnvFile) -> Result<Self, ConfigError> {
        Settings::from_file(file)?.with_environment().config()
    }

    /// Like [`Self::load`], but skips each bad value and continues. It fails only if the file cannot be read.
    pub fn survey(file: &EnvFile) -> Result<Survey, ConfigError> {
        const MATRIX_LOGIN: &[&str] = &["MATRIX_HOMESERVER", "MATRIX_USER", "MATRIX_PASSWORD", "MATRIX_ACCESS_TOKEN"];
        let file = Settings::from_file(file)?;
        let mut names_in_file: Vec<String> = file.0.keys().cloned().collect();
        names_in_file.sort();
        let mut settings = file.with_environment();
        let mut errors = Vec::new();
        loop {
            let error = match settings.config() {
                Ok(config) => return Ok(Survey { config, errors, names_in_file }),
                Err(error) => error,
            };
            let unusable = match &error {
                // Drop the token too, or it would go to Discord itself when it was meant for a proxy.
                ConfigError::Value { name: "DISCORD_API_URL", .. } => &["DISCORD_API_URL", "DISCORD_TOKEN"],
                ConfigError::Value { name, .. } if !MATRIX_LOGIN.contains(name) => std::slice::from_ref(name),
                _ => MATRIX_LOGIN,
            };
            if unusable.iter().filter_map(|name| settings.0.remove(*name)).count() == 0 {
                return Err(error);
            }
            errors.push(error);
        }
    }
}

#[cfg(test)]
mod tests {
    use secrecy::ExposeSecret;

    use super::*;

    fn read(file: impl AsRef<[u8]>) -> Result<Config, ConfigError> {
        let mut settings = Settings::default();
        settings.add_file(file.as_ref()).map_err(|error| ConfigError::Line(".env".into(), error))?;
        settings.config()
    }

    #[test]
    fn a_file_reads_the_same_from_any_editor() {
        let plain = "# costs $5\nDISCORD_TOKEN=abc.def\nCOMMANDS_PER_MINUTE=7\nDATABASE_URL=\n";
        let utf16: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [
            plain.into(),
            format!("\u{feff}{}", plain.replace('\n', "\r\n")).into_bytes(),
            plain.replace('\n', "\r").into_bytes(),
            utf16,
            plain.replace("abc.def", "\u{a0}'Bot\u{a0}abc.def'").into_bytes(),
            b"  export discord_token = \"Bot abc.def\"  \n\nCOMMANDS_PER_MINUTE=7 # a few".to_vec(),
        ] {
            let config = read(&file).unwrap();
            assert_eq!(config.discord.unwrap().token.expose_secret(), "Bot abc.def");
            assert_eq!((config.commands_per_minute.get(), config.database_url.as_str()), (7, "sqlite://saisho.db"));
        }
    }

    #[test]
    fn the_homeserver_is_that_of_the_user_id_unless_it_is_given() {
        let login = "MATRIX_USER=@bot:example.org:8448\nMATRIX_PASSWORD=x\n";
        for (more, expected) in [("", "example.org:8448"), ("MATRIX_HOMESERVER=example.com", "example.com")] {
            assert_eq!(read(format!("{login}{more}")).unwrap().matrix.unwrap().homeserver, expected);
        }
    }

    #[test]
    fn a_fault_is_named_and_its_value_is_not() {
        for (file, expected) in [
            ("\nDISCORD_TOKEN hunter2", "line 2"),
            ("DISCORD_TOKEN=hunter2$x", "line 1"),
            ("DISCORD_TOKEN='hunter2 x'", "DISCORD_TOKEN must be"),
            ("DISCORD_API_URL=hunter2", "DISCORD_API_URL must be"),
            ("DATABASE_URL=postgres://me:hunter2@host/db", "DATABASE_URL must be"),
            ("MATRIX_PASSWORD=hunter2", "also needs MATRIX_HOMESERVER"),
            ("MATRIX_HOMESERVER=example.org\nMATRIX_PASSWORD=hunter2", "also needs MATRIX_USER"),
            ("MATRIX_HOMESERVER=example.org\nMATRIX_USER=bot", "also needs MATRIX_PASSWORD or"),
            ("MATRIX_HOMESERVER=example.org\nMATRIX_ACCESS_TOKEN=hunter2\nMATRIX_ALLOW=@ann", "MATRIX_ALLOW must be"),
            ("MATRIX_HOMESERVER=example.org\nMATRIX_ACCESS_TOKEN=hunter2\nMATRIX_ALLOW=*.org", "MATRIX_ALLOW must be"),
            ("DATABASE_URL=sqlite::memory:", "DATABASE_URL must be"),
            ("DATABASE_URL=sqlite://a.db?mode=memory", "DATABASE_URL must be"),
            ("MATRIX_USER=@bot:example.org\nMATRIX_PASSWORD=hunter2\nMATRIX_CAPTIONS=some", "MATRIX_CAPTIONS must be"),
            ("MATRIX_USER=@bot:example.org\nMATRIX_PASSWORD=hunter2\nMATRIX_REACTIONS=some", "auto, on or off"),
            ("HTTP_LISTEN=9090", "HTTP_LISTEN must be"),
            ("LOG_FORMAT=xml", "LOG_FORMAT must be"),
            ("COMMANDS_PER_MINUTE=0", "COMMANDS_PER_MINUTE must be"),
        ] {
            let error = read(file).err().unwrap().to_string();
            assert!(error.contains(expected) && !error.contains("hunter2"), "{error}");
        }
    }
}
