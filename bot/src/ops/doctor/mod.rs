//! `saisho doctor`: checks all that the bot needs, and changes none of it.

mod settings;

use std::path::Path;

use anyhow::{Context, ensure};
use saisho_engine::shogi::OutsideEngine;

use super::config::{Config, EnvFile};
use crate::adapters::{self, Report, counted};
use crate::db::{Condition, Database, StoreError};
use crate::domain::{Named, Network};

pub fn run(env_file: &EnvFile) -> anyhow::Result<()> {
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().context("cannot start the checks")?;
    let mut report = Report::default();
    runtime.block_on(check_all(env_file, &mut report));
    // A DNS lookup that timed out may still block a thread.
    runtime.shutdown_background();
    let faults = report.finish();
    ensure!(faults == 0, "found {}", counted(faults, "fault"));
    Ok(())
}

async fn check_all(env_file: &EnvFile, report: &mut Report) {
    settings::check_file_mode(env_file.path(), report);
    let survey = match Config::survey(env_file) {
        Ok(survey) => survey,
        // The unread settings may name the database and the servers, so skip the other checks.
        Err(error) => return settings::report_error(&error, report),
    };
    let config = &survey.config;
    let matrix_secrets =
        config.matrix.iter().flat_map(|matrix| [&matrix.password, &matrix.access_token, &matrix.recovery_key]);
    report.conceal(config.discord.iter().map(|discord| &discord.token).chain(matrix_secrets.flatten()));
    settings::check(&survey, env_file.path(), report);
    #[cfg_attr(not(feature = "matrix"), allow(unused_variables, reason = "only the Matrix checks read it"))]
    let condition = match survey.rejected("DATABASE_URL") {
        true => None,
        false => check_database(&config.database_url, report).await,
    };
    if let Some(path) = &config.shogi_engine {
        check_engine(path, report);
    }
    if let Some(discord) = &config.discord {
        adapters::discord::check(discord, report).await;
    }
    #[cfg(feature = "matrix")]
    if let Some(matrix) = &config.matrix {
        adapters::matrix::check(matrix, condition.and_then(|condition| condition.rate_limited_at), report).await;
    }
    if config.matrix.is_some() && !cfg!(feature = "matrix") {
        let remedy = "Build it with the default features, or remove the MATRIX_ settings.";
        report.fault("Matrix", "this binary was built without the matrix feature", remedy);
    }
}

/// Reports a channel that refused a post. Its own permissions can override the server's, which shows only then.
fn report_blocked(network: &str, channel: &str, games: u32, report: &mut Report) {
    let (check, place, remedy) = match Network::from_name(network) {
        Some(Network::Matrix) => ("Matrix rooms", "room", "Give the bot a power level that may send messages there."),
        _ => (
            "Discord channels",
            "channel",
            "Under Edit Channel, let the bot view it, send messages and attach files. Unlock it if it is a thread.",
        ),
    };
    let games = counted(games.into(), "game");
    let remedy = format!("{remedy} The bot tries again within an hour, or at the next command there.");
    report.fault(check, format_args!("{place} {channel} refused the bot's last post, which holds up {games}"), remedy);
}

fn check_engine(path: &Path, report: &mut Report) {
    let check = "Shogi engine";
    let shown = path.display();
    let remedy =
        "Set SHOGI_ENGINE to a program that speaks USI and needs no arguments. Until then the built-in engine answers.";
    match OutsideEngine::new(path).check() {
        Ok(name) => report.ok(check, format_args!("{shown} is {name:?}, and played a legal move")),
        Err(error) => report.fault(check, format_args!("{shown}: {error}"), remedy),
    }
}

/// Root may write to any file, so a doctor that root runs would pass one that the service's user cannot open.
#[cfg(unix)]
fn check_owner(file: &Path, report: &mut Report) {
    use std::os::unix::fs::MetadataExt;
    let Ok(file) = file.canonicalize() else { return };
    let Some(folder) = file.parent() else { return };
    let (Ok(of_file), Ok(of_folder)) = (file.metadata(), folder.metadata()) else { return };
    if is_left_by_root(of_file.uid(), of_file.mode(), of_folder.uid()) {
        let finding = format_args!("{} belongs to root, so the owner of its folder cannot write to it", file.display());
        report.fault("Database", finding, format_args!("Run: sudo chown {} {}*", of_folder.uid(), file.display()));
    }
}

/// Whether only root can write to a file in another user's folder.
#[cfg(unix)]
fn is_left_by_root(file_owner: u32, file_mode: u32, folder_owner: u32) -> bool {
    file_owner == 0 && folder_owner != 0 && file_mode & 0o022 == 0
}

async fn check_database(url: &str, report: &mut Report) -> Option<Condition> {
    let check = "Database";
    let remedy = "Set DATABASE_URL to an address such as sqlite://saisho.db.";
    let database = Database::at(url).inspect_err(|error| report.fault(check, error, remedy)).ok()?;
    let path = database.path().display();
    let examined = database.examine().await;
    match &examined {
        Ok(None) => report.ok(check, format_args!("{path} will be set up at the first start")),
        Ok(Some(condition)) => {
            let next = if condition.needs_migration { "; the next start backs it up and migrates it" } else { "" };
            let games = counted(condition.games.unsigned_abs(), "game");
            report.ok(check, format_args!("{path} is sound, with {games}{next}"));
            #[cfg(unix)]
            check_owner(database.path(), report);
            for (network, channel, games) in &condition.blocked {
                report_blocked(network, channel, *games, report);
            }
            if let Some(reason) = &condition.commands_refused {
                let remedy = "Mend any fault under Discord below. A running bot tries again within 10 minutes.";
                report.fault(
                    "Discord commands",
                    format_args!("the bot's last try to register them failed: {reason}"),
                    remedy,
                );
            }
        }
        Err(error) => {
            // Most of the store's errors end with their own remedy, after a semicolon.
            let text = error.to_string();
            let (fault, remedy) = match (&error, text.rsplit_once("; ")) {
                (StoreError::Busy, _) => (text.as_str(), "try again, and close any other program that has it open"),
                (StoreError::Sql(_), _) | (_, None) => (text.as_str(), "check DATABASE_URL, or restore a backup"),
                (_, Some(parts)) => parts,
            };
            let mut letters = remedy.chars();
            let remedy: String =
                letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect();
            report.fault(check, format_args!("{path}: {fault}"), format_args!("{remedy}."));
        }
    }
    examined.ok().flatten()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_roots_is_a_fault_only_where_it_locks_another_user_out() {
        assert!(is_left_by_root(0, 0o644, 1000));
        for (file_owner, mode, folder_owner) in [(0, 0o644, 0), (1000, 0o600, 1000), (1000, 0o600, 0), (0, 0o660, 1000)]
        {
            assert!(!is_left_by_root(file_owner, mode, folder_owner));
        }
    }
}
