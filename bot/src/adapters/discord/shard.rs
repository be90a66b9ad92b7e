//! One shard: a gateway session that is started again whenever it is lost.
//!
//! serenity's runner holds the session, but its `Client` is not used. That hides close code 4011, cannot stop a
//! shard that is waiting to start, and spins for ever if told to stop one whose socket has closed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serenity::all::{
    ConnectionStage, GatewayIntents, Http, RawEventHandler, Shard, ShardId, ShardInfo, ShardManager,
    ShardManagerOptions, ShardMessenger, ShardRunner, ShardRunnerInfo, ShardRunnerMessage, ShardRunnerOptions,
};
use tokio::sync::{Mutex, Notify};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::sync::CancellationToken;
use tracing::field::Field;
use tracing::instrument::WithSubscriber;
use tracing::{Level, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

use super::DiscordError;
use crate::domain::{MINUTE, back_off};

/// GUILDS is unprivileged, and brings word of deleted channels.
const INTENTS: GatewayIntents = GatewayIntents::GUILDS;
/// Discord's least time between two logins.
const BETWEEN_LOGINS: Duration = Duration::from_secs(5);
/// At this pace a shard that is always turned away stays under Discord's 1000 logins a day.
const SLOWEST_RETRY: Duration = Duration::from_secs(120);
const TIME_TO_CONNECT: Duration = Duration::from_secs(30);
const TIME_TO_HANG_UP: Duration = Duration::from_secs(2);

/// What all shards share, whatever their count.
pub struct Gateway {
    http: Arc<Http>,
    next_login: Mutex<Instant>,
    /// Woken when Discord closes a shard for having too many servers.
    pub overloaded: Notify,
}

impl Gateway {
    pub fn new(http: Http) -> Self {
        Self { http: Arc::new(http), next_login: Mutex::new(Instant::now()), overloaded: Notify::new() }
    }
}

/// Shards that divide all the servers between them.
pub struct ShardSet {
    pub count: u32,
    /// Stops every shard of the set.
    pub stop: CancellationToken,
    gateway: Arc<Gateway>,
    url: Arc<Mutex<String>>,
    events: Arc<dyn RawEventHandler>,
    manager: Arc<ShardManager>,
}

/// A manager that runners can report to, but that starts no shard of its own.
fn idle_manager(http: &Arc<Http>, url: &Arc<Mutex<String>>) -> std::io::Result<Arc<ShardManager>> {
    // The task that would start them is spawned on a runtime that never runs.
    let nowhere = tokio::runtime::Builder::new_current_thread().build()?;
    let entered = nowhere.enter();
    let (manager, _) = ShardManager::new(ShardManagerOptions {
        data: Arc::default(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        shard_index: 0,
        shard_init: 0,
        shard_total: 0,
        ws_url: Arc::clone(url),
        http: Arc::clone(http),
        intents: INTENTS,
        presence: None,
    });
    drop(entered);
    nowhere.shutdown_background();
    // A runner that loses its session waits 5 s for this word, and passes for connected meanwhile.
    manager.shutdown_finished(ShardId(0));
    Ok(manager)
}

/// Ends a runner whether or not its socket is open: the first close ends the session, and it quits when one fails.
fn hang_up(runner: &ShardMessenger) {
    for _ in 0..2 {
        runner.send_to_shard(ShardRunnerMessage::Close(1000, None));
    }
}

/// Listens to a runner's errors. After close code 4011 it only logs one, and then spins on the closed socket.
struct OverloadDetector {
    runner: ShardMessenger,
    is_overloaded: Arc<AtomicBool>,
}

impl<S: Subscriber> Layer<S> for OverloadDetector {
    fn on_event(&self, event: &tracing::Event<'_>, _: Context<'_, S>) {
        event.record(&mut |_: &Field, value: &dyn std::fmt::Debug| {
            self.is_overloaded.fetch_or(format!("{value:?}").contains("OverloadedShard"), Ordering::Relaxed);
        });
        hang_up(&self.runner);
    }
}

impl ShardSet {
    pub fn new(
        gateway: Arc<Gateway>,
        url: String,
        count: u32,
        events: Arc<dyn RawEventHandler>,
        stop: CancellationToken,
    ) -> Result<Self, DiscordError> {
        let url = Arc::new(Mutex::new(url));
        let manager = idle_manager(&gateway.http, &url).map_err(|error| DiscordError::Gateway(error.to_string()))?;
        Ok(Self { count, stop, gateway, url, events, manager })
    }

    pub async fn is_connected(&self) -> bool {
        let runners = self.manager.runners.lock().await;
        runners.values().filter(|runner| runner.stage == ConnectionStage::Connected).count() >= self.count as usize
    }

    /// Keeps one shard connected until the set is stopped, or until Discord refuses the bot for good.
    pub async fn run_shard(self: Arc<Self>, id: ShardId) -> Result<(), DiscordError> {
        let mut short_sessions = 0;
        while let Some(shard) = self.stop.run_until_cancelled(self.connect(id)).await {
            let began = Instant::now();
            self.hold_session(shard).await?;
            short_sessions = if began.elapsed() < 5 * MINUTE { short_sessions + 1 } else { 0 };
            let wait = back_off(Duration::from_millis(500), short_sessions, SLOWEST_RETRY);
            self.stop.run_until_cancelled(sleep(wait)).await;
        }
        Ok(())
    }

    /// Waits for its turn to log in, and out any outage.
    async fn connect(&self, id: ShardId) -> Shard {
        loop {
            let mut next_login = self.gateway.next_login.lock().await;
            sleep_until(*next_login).await;
            let info = ShardInfo { id, total: self.count };
            let opening = Shard::new(Arc::clone(&self.url), self.gateway.http.token(), info, INTENTS, None);
            let opened = timeout(TIME_TO_CONNECT, opening).await;
            *next_login = Instant::now() + BETWEEN_LOGINS;
            match opened {
                Ok(Ok(shard)) => return shard,
                Ok(Err(error)) => tracing::warn!(shard = id.0, %error, "cannot reach Discord's gateway"),
                Err(_) => tracing::warn!(shard = id.0, "Discord's gateway does not answer"),
            }
        }
    }

    /// Returns when the session cannot be resumed.
    async fn hold_session(&self, shard: Shard) -> Result<(), DiscordError> {
        let id = shard.shard_info().id;
        let mut runner = ShardRunner::new(ShardRunnerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: vec![Arc::clone(&self.events)],
            manager: Arc::clone(&self.manager),
            shard,
            http: Arc::clone(&self.gateway.http),
        });
        let (messenger, is_overloaded) = (ShardMessenger::new(&runner), Arc::new(AtomicBool::new(false)));
        let info = ShardRunnerInfo { latency: None, runner_tx: messenger.clone(), stage: ConnectionStage::Handshake };
        self.manager.runners.lock().await.insert(id, info);

        let listener = tracing_subscriber::registry()
            .with(OverloadDetector { runner: messenger.clone(), is_overloaded: Arc::clone(&is_overloaded) })
            .with(Targets::new().with_target("serenity::gateway::bridge::shard_runner", Level::ERROR));
        let stopped = async {
            self.stop.cancelled().await;
            hang_up(&messenger);
            sleep(TIME_TO_HANG_UP).await;
        };
        let ended = tokio::select! {
            ended = Box::pin(runner.run()).with_subscriber(listener) => ended,
            () = stopped => Ok(()),
        };
        self.manager.runners.lock().await.remove(&id);
        if is_overloaded.load(Ordering::Relaxed) {
            tracing::warn!(shards = self.count, "Discord requires more shards");
            self.gateway.overloaded.notify_one();
        }
        Ok(ended?)
    }
}
