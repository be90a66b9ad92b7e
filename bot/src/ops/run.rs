//! Starts the service and its adapters, and stops them cleanly.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use rand::prelude::*;
use saisho_engine::shogi::OutsideEngine;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::config::Config;
use super::{logging, monitor};
use crate::adapters::{console, discord};
use crate::app::features;
use crate::db::{self, Database, Store};
use crate::domain::{Network, SteadyClock};
use crate::games::Adviser;
use crate::play::{Service, host_clock};

pub const NO_NETWORK: &str = "no network is configured: set DISCORD_TOKEN or the MATRIX_ settings in the environment or in .env (see .env.example)";

/// Runs every network that is configured.
pub fn networks(config: &Config) -> anyhow::Result<()> {
    if config.networks().is_empty() {
        if !std::io::stdin().is_terminal() {
            bail!("{NO_NETWORK}, or try the bot with `saisho console`");
        }
        eprintln!("Opening the console, since {NO_NETWORK}.\n");
        return console(config, &console::Options::default());
    }
    #[cfg(not(feature = "matrix"))]
    if config.matrix.is_some() {
        bail!("MATRIX_HOMESERVER is set, but this binary was built without the matrix feature");
    }
    with_service(config, &config.networks(), "info", async |service, stop| {
        if let Some(address) = config.http_listen {
            monitor::start(address, Arc::clone(&service), config.networks()).await?;
        }
        // Each network has a task of its own, so that not even a panic in one stops the other.
        let mut running: JoinSet<anyhow::Result<()>> = JoinSet::new();
        if let Some(discord) = config.discord.clone() {
            let service = Arc::clone(&service);
            let stop = stop.clone();
            running.spawn(async move { Ok(discord::run(&discord, service, stop).await?) });
        }
        #[cfg(feature = "matrix")]
        if let Some(matrix) = config.matrix.clone() {
            running.spawn(async move { Ok(crate::adapters::matrix::run(&matrix, service, stop).await?) });
        }
        while let Some(ended) = running.join_next().await {
            match ended.unwrap_or_else(|panic| Err(panic.into())) {
                Err(error) if running.is_empty() => return Err(error),
                Err(error) => tracing::error!("{error:#}; the other network goes on"),
                Ok(()) => {}
            }
        }
        Ok(())
    })
}

pub fn console(config: &Config, options: &console::Options) -> anyhow::Result<()> {
    with_service(config, &[], "warn", async |service, stop| console::run(options, service, stop).await)
}

pub fn backup(config: &Config, to: &Path) -> anyhow::Result<()> {
    let url = &config.database_url;
    let database = Database::at(url)?;
    ensure!(database.path().exists(), "there is no database at {url} (DATABASE_URL)");
    ensure!(!to.exists(), "{} exists, and a backup never overwrites a file: choose a new name", to.display());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(database.back_up(to)).with_context(|| format!("cannot back up {url}"))
}

fn with_service(
    config: &Config,
    networks: &[Network],
    default_log: &str,
    serve: impl AsyncFnOnce(Arc<Service>, CancellationToken) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    logging::start(config.log.as_deref().unwrap_or(default_log), config.logs_json)?;
    // Blocking threads draw pictures and serve Matrix's key store. Hundreds would only use memory.
    let blocking_threads = std::thread::available_parallelism().map_or(2, usize::from) + 6;
    let runtime =
        tokio::runtime::Builder::new_multi_thread().enable_all().max_blocking_threads(blocking_threads).build()?;
    let served = runtime.block_on(async {
        let stop = stop_on_signal()?;
        let url = &config.database_url;
        let open = async {
            let database = Database::at(url)?;
            let claims = networks.iter().map(|&network| database.claim(network)).collect::<db::Result<Vec<_>>>()?;
            Store::open(&database).await.map(|store| (store, claims))
        };
        let (store, _claims) = open.await.with_context(|| format!("cannot open the database {url} (DATABASE_URL)"))?;
        let clock = Arc::new(SteadyClock::start());
        let service_clock = Arc::clone(&clock);
        let adviser = Adviser { outside: config.shogi_engine.as_ref().map(|path| Arc::new(OutsideEngine::new(path))) };
        adviser.warm_up();
        let now = Arc::new(move || service_clock.now());
        let service =
            Service::new(store, now, StdRng::from_os_rng(), config.commands_per_minute, adviser, features::hooks);
        tokio::task::spawn_blocking(saisho_render::warm_up);
        let timed = if networks.is_empty() { &[Network::Console] } else { networks };
        let served = tokio::select! {
            served = serve(Arc::clone(&service), stop) => served,
            () = host_clock::run(&service, timed, &clock) => Ok(()),
        };
        let _ = tokio::time::timeout(Duration::from_secs(2), service.store.close()).await;
        served
    });
    runtime.shutdown_timeout(Duration::from_secs(1));
    served
}

/// A token that is cancelled by Ctrl-C or SIGTERM.
fn stop_on_signal() -> std::io::Result<CancellationToken> {
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_close()?;
    let stop = CancellationToken::new();
    let trigger = stop.clone();
    tokio::spawn(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            Ok(()) = tokio::signal::ctrl_c() => {}
        }
        tracing::info!("stopping");
        trigger.cancel();
    });
    Ok(stop)
}
