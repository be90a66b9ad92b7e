//! Checks of the settings, including mistakes that the bot would silently ignore at start.

use std::path::Path;

use tracing_subscriber::filter::{EnvFilter, LevelFilter};

use crate::adapters::Report;
use crate::domain::Named;
use crate::ops::config::{ConfigError, Survey};

const SETTINGS: &str = "Settings";

const NAMES: [&str; 18] = [
    "COMMANDS_PER_MINUTE",
    "DATABASE_URL",
    "DISCORD_API_URL",
    "DISCORD_TOKEN",
    "HTTP_LISTEN",
    "LOG_FORMAT",
    "MATRIX_ACCESS_TOKEN",
    "MATRIX_ALLOW",
    "MATRIX_CAPTIONS",
    "MATRIX_HOMESERVER",
    "MATRIX_PASSWORD",
    "MATRIX_PREFIX",
    "MATRIX_REACTIONS",
    "MATRIX_RECOVERY_KEY",
    "MATRIX_STORE",
    "MATRIX_USER",
    "RUST_LOG",
    "SHOGI_ENGINE",
];

/// The variables that the libraries for HTTP and TLS read by themselves.
const ONLY_FROM_THE_ENVIRONMENT: [&str; 6] =
    ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "SSL_CERT_DIR", "SSL_CERT_FILE"];

/// The setting that `name` is probably a typo of. Other unknown names are not reported, as they may be secrets.
fn intended(name: &str) -> Option<&'static str> {
    let likenesses = NAMES.iter().map(|&known| (strsim::normalized_damerau_levenshtein(name, known), known));
    let (likeness, nearest) = likenesses.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (likeness >= 0.7 && nearest != name).then_some(nearest)
}

/// A misspelt level is read as a module name, which turns the bot's log off.
fn is_useful_filter(filter: &str) -> bool {
    let reaches_the_bot = |part: &str| part.starts_with("saisho") || part.parse::<LevelFilter>().is_ok();
    EnvFilter::try_new(filter).is_ok() && filter.split(',').map(str::trim).any(reaches_the_bot)
}

#[cfg(unix)]
pub fn check_file_mode(file: &Path, report: &mut Report) {
    use std::os::unix::fs::PermissionsExt;
    let name = file.display().to_string();
    match std::fs::metadata(file).map(|file| file.permissions().mode() & 0o044) {
        Ok(0) => report.ok(&name, "only its owner can read it"),
        Ok(_) => report.fault(&name, "other users of this machine can read it", format_args!("Run: chmod 600 {name}")),
        Err(_) => {}
    }
}

/// On other systems a file inherits its folder's permissions.
#[cfg(not(unix))]
pub fn check_file_mode(_: &Path, _: &mut Report) {}

pub fn report_error(error: &ConfigError, report: &mut Report) {
    let remedy = match error {
        ConfigError::Unreadable(..) => "Make it a file that the bot's user can read. The other checks wait for that.",
        ConfigError::Line(..) => "Correct that line, or start it with #. The other checks wait for that.",
        ConfigError::Value { .. } => "Correct it in .env, or in the environment, which wins. See .env.example.",
        ConfigError::IncompleteMatrix(_) => "Set it, or remove the other MATRIX_ settings. See .env.example.",
    };
    report.fault(SETTINGS, error, remedy);
}

pub fn check(survey: &Survey, file: &Path, report: &mut Report) {
    let config = &survey.config;
    survey.errors.iter().for_each(|error| report_error(error, report));
    if survey.errors.is_empty() {
        match config.networks().iter().map(|network| network.name()).collect::<Vec<_>>().join(" and ").as_str() {
            "" => report.fault(
                SETTINGS,
                "no network is configured",
                "Copy .env.example to .env in this folder, and set DISCORD_TOKEN or the MATRIX_ settings.",
            ),
            networks => report.ok(SETTINGS, format_args!("valid, for {networks}")),
        }
    }
    for name in &survey.names_in_file {
        if ONLY_FROM_THE_ENVIRONMENT.contains(&name.as_str()) && std::env::var_os(name).is_none() {
            let finding = format_args!("{name} in {} is ignored", file.display());
            report.fault(SETTINGS, finding, "Set it in the bot's environment instead.");
        } else if let Some(intended) = intended(name) {
            let finding = format_args!("{name} in {} is no setting, and is ignored", file.display());
            report.fault(SETTINGS, finding, format_args!("Rename it {intended}, or remove it."));
        }
    }
    match config.log.as_deref().map(is_useful_filter) {
        Some(true) => report.ok("RUST_LOG", "valid"),
        Some(false) => {
            report.fault("RUST_LOG", "it sets no valid level for the bot", "Set it to error, warn, info or debug.")
        }
        None => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_are_those_of_the_example() {
        let lines = include_str!("../../../../.env.example").lines().filter(|line| !line.starts_with('#'));
        let mut names: Vec<&str> = lines.filter_map(|line| Some(line.split_once('=')?.0)).collect();
        names.sort_unstable();
        assert_eq!(names, NAMES);
    }
}
