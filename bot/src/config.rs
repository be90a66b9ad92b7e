//! Settings, from the environment or `.env`.

use std::collections::HashMap;
use std::io;
use std::num::NonZeroU32;
use std::path::Path;

use reqwest::Url;

const DEFAULT_COMMANDS_PER_MINUTE: NonZeroU32 = NonZeroU32::new(120).unwrap();

/// No variant holds a value, since any line of `.env` may be a secret.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("cannot read .env: {0}")]
    Unreadable(io::Error),
    #[error("line {0} of .env is not NAME=value; put a value with spaces, $ or \\ in 'single quotes'")]
    Line(usize),
    #[error("{name} must be {expected}")]
    Value { name: &'static str, expected: &'static str },
}

/// A token or password. It has no `Debug` or `Display`, so it cannot slip into a log.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    pub fn reveal(&self) -> &str {
        &self.0
    }
}

pub struct DiscordConfig {
    /// With its `Bot ` prefix.
    pub token: Secret,
    /// Stands in for `https://discord.com`.
    pub api_url: Option<String>,
}

pub struct Config {
    pub database_url: String,
    pub commands_per_minute: NonZeroU32,
    pub log: Option<String>,
    pub discord: Option<DiscordConfig>,
}

/// Names and values. An empty value counts as unset.
#[derive(Default)]
struct Settings(HashMap<String, String>);

impl Settings {
    fn add(&mut self, name: String, value: &str) {
        if !value.trim().is_empty() {
            self.0.insert(name, value.trim().to_owned());
        }
    }

    /// Reads the text of a `.env` as any editor saves it: UTF-8 or UTF-16, with any line ends.
    fn add_file(&mut self, bytes: &[u8]) -> Result<(), ConfigError> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        // Line by line, to name the line of a fault without repeating it.
        for (number, line) in (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.starts_with('#')) {
            // dotenvy would silently read `pa$word` as `pa`.
            let value = line.split_once('=').map_or("", |(_, value)| value.trim_start());
            if !value.starts_with('\'') && value.replace("${", "").replace("\\$", "").contains('$') {
                return Err(ConfigError::Line(number));
            }
            for entry in dotenvy::from_read_iter(line.as_bytes()) {
                let (name, value) = entry.map_err(|_| ConfigError::Line(number))?;
                self.add(name.to_ascii_uppercase(), &value);
            }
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

    fn url(&self, name: &'static str) -> Result<Option<String>, ConfigError> {
        self.read(name, "an address that starts with http:// or https://", |value| {
            let is_web = Url::parse(value).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
            is_web.then(|| value.trim_end_matches('/').to_owned())
        })
    }

    fn discord(&self) -> Result<Option<DiscordConfig>, ConfigError> {
        let token =
            self.read("DISCORD_TOKEN", "the bot's token from Discord's developer portal, with no spaces", |value| {
                let token = value.strip_prefix("Bot ").unwrap_or(value);
                token.chars().all(|c| c.is_ascii_graphic()).then(|| Secret(format!("Bot {token}")))
            })?;
        let api_url = self.url("DISCORD_API_URL")?.map(|url| url.trim_end_matches("/api/v10").to_owned());
        Ok(token.map(|token| DiscordConfig { token, api_url }))
    }

    fn config(&self) -> Result<Config, ConfigError> {
        let database_url = self.read("DATABASE_URL", "a SQLite address, such as sqlite://saisho.db", |value| {
            value.strip_prefix("sqlite:").filter(|path| !path.trim_matches('/').is_empty()).map(|_| value.to_owned())
        })?;
        let commands_per_minute =
            self.read("COMMANDS_PER_MINUTE", "a whole number from 1", |value| value.parse().ok())?;
        Ok(Config {
            database_url: database_url.unwrap_or_else(|| "sqlite://saisho.db".to_owned()),
            commands_per_minute: commands_per_minute.unwrap_or(DEFAULT_COMMANDS_PER_MINUTE),
            log: self.0.get("RUST_LOG").cloned(),
            discord: self.discord()?,
        })
    }
}

impl Config {
    /// Reads `.env` in the working directory, and then the environment, which wins.
    pub fn load() -> Result<Self, ConfigError> {
        let mut settings = Settings::default();
        match std::fs::read(Path::new(".env")) {
            Ok(bytes) => settings.add_file(&bytes)?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(ConfigError::Unreadable(error)),
        }
        for (name, value) in std::env::vars_os() {
            settings.add(name.to_string_lossy().into_owned(), &value.to_string_lossy());
        }
        settings.config()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(file: impl AsRef<[u8]>) -> Result<Config, ConfigError> {
        let mut settings = Settings::default();
        settings.add_file(file.as_ref())?;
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
            b"  export discord_token = \"Bot abc.def\"  \n\nCOMMANDS_PER_MINUTE=7 # a few".to_vec(),
        ] {
            let config = read(&file).unwrap();
            assert_eq!(config.discord.unwrap().token.reveal(), "Bot abc.def");
            assert_eq!((config.commands_per_minute.get(), config.database_url.as_str()), (7, "sqlite://saisho.db"));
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
            ("COMMANDS_PER_MINUTE=0", "COMMANDS_PER_MINUTE must be"),
        ] {
            let error = read(file).err().unwrap().to_string();
            assert!(error.contains(expected) && !error.contains("hunter2"), "{error}");
        }
    }
}
