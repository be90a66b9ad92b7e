//! Adds shards when Discord recommends more, with no gap in service.

use std::sync::Arc;
use std::time::Duration;

use secrecy::SecretString;
use serenity::http::Route;
use tokio::sync::{Mutex, Notify, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;

use super::Advice;
use super::events::Events;
use super::logins::Logins;
use super::shard::{Gateway, ShardSet};
use crate::adapters::discord::{Discord, DiscordError};
use crate::domain::HOUR;

/// Enough for two million servers. It keeps an absurd recommendation from starting endless tasks.
const MOST_SHARDS: u32 = 1024;
/// New servers trigger at most one check of the shard count in this time.
const BETWEEN_JOINS: Duration = Duration::from_secs(5 * 60);
const BETWEEN_POLLS: Duration = Duration::from_secs(5);
/// How long the old shards keep running, to read the events that were sent only to them.
const OVERLAP: Duration = Duration::from_secs(2);

fn count(advice: &Advice) -> u32 {
    advice.shards.clamp(1, MOST_SHARDS)
}

pub struct Sharding {
    discord: Arc<Discord>,
    gateway: Arc<Gateway>,
    stop: CancellationToken,
    /// The active set. A larger one replaces it only when all of its shards are connected.
    serving: watch::Sender<Option<Arc<ShardSet>>>,
}

type Shards = JoinSet<Result<(), DiscordError>>;

impl Sharding {
    pub fn new(discord: Arc<Discord>, token: SecretString, advice: &Advice, stop: CancellationToken) -> Self {
        let events = Events::new(Arc::clone(&discord));
        let logins = Mutex::new(Logins::new(&advice.logins));
        let client = discord.rest.client.clone();
        let gateway = Arc::new(Gateway { client, token, events, logins, overloaded: Notify::new() });
        Self { discord, gateway, stop, serving: watch::Sender::new(None) }
    }

    /// Whether every server can reach the bot.
    pub fn is_connected(&self) -> bool {
        self.serving.borrow().as_ref().is_some_and(|serving| serving.is_connected())
    }

    /// Runs shards until told to stop, or until Discord refuses the bot for good. It leaves none running.
    pub async fn run(&self, first: Advice) -> Result<(), DiscordError> {
        let mut shards = Shards::new();
        let (advise, advice) = watch::channel(first);
        let outcome = tokio::select! {
            outcome = self.follow(advice, &mut shards) => outcome,
            () = self.poll_shard_count(advise) => Ok(()),
            () = self.gateway.events.run() => Ok(()),
            () = self.stop.cancelled() => Ok(()),
        };
        self.stop.cancel();
        while shards.join_next().await.is_some() {}
        outcome
    }

    fn start(&self, advice: &Advice, shards: &mut Shards) -> Arc<ShardSet> {
        let stop = self.stop.child_token();
        let set = Arc::new(ShardSet::new(Arc::clone(&self.gateway), advice.url.clone(), count(advice), stop));
        for id in 0..set.count {
            shards.spawn(Arc::clone(&set).run_shard(id));
        }
        set
    }

    /// Starts a set for each recommendation, and stops the old set once the new one is connected.
    async fn follow(&self, mut advice: watch::Receiver<Advice>, shards: &mut Shards) -> Result<(), DiscordError> {
        let mut serving = self.start(&advice.borrow_and_update(), shards);
        self.serving.send_replace(Some(Arc::clone(&serving)));
        let mut starting: Option<Arc<ShardSet>> = None;
        loop {
            tokio::select! {
                Some(ended) = shards.join_next() => ended.map_err(|panic| DiscordError::Gateway(panic.to_string()))??,
                Ok(()) = advice.changed() => {
                    let larger = self.start(&advice.borrow_and_update(), shards);
                    tracing::info!(from = serving.count, to = larger.count, "starting more shards");
                    if let Some(outgrown) = starting.replace(larger) {
                        outgrown.stop.cancel();
                    }
                }
                ready = when_connected(starting.clone()) => {
                    self.serving.send_replace(Some(Arc::clone(&ready)));
                    sleep(OVERLAP).await;
                    serving.stop.cancel();
                    tracing::info!(shards = ready.count, "moved to more shards");
                    serving = ready;
                    starting = None;
                }
            }
        }
    }

    /// Passes on each recommendation that is larger than the last, if the day's logins allow it.
    async fn poll_shard_count(&self, advise: watch::Sender<Advice>) {
        let mut ignore_joins_until = Instant::now();
        let mut pause = HOUR;
        loop {
            let joined = async {
                sleep_until(ignore_joins_until).await;
                self.discord.joined.notified().await;
            };
            tokio::select! {
                () = sleep(pause) => {}
                () = self.gateway.overloaded.notified() => {}
                () = joined => ignore_joins_until = Instant::now() + BETWEEN_JOINS,
            }
            let answer = self.discord.rest.get::<Advice>(Route::GatewayBot, Vec::new()).await;
            pause = if answer.is_ok() { HOUR } else { BETWEEN_JOINS };
            match answer {
                Ok(advice) if count(&advice) <= count(&advise.borrow()) => {}
                // Discord would reset the token if the limit were exceeded.
                Ok(advice) if advice.logins.usable() < u64::from(count(&advice)) => {
                    tracing::warn!(shards = advice.shards, "too few logins are left today to start more shards");
                }
                Ok(advice) => drop(advise.send_replace(advice)),
                Err(error) => tracing::warn!(%error, "cannot ask Discord how many shards to run"),
            }
            sleep(BETWEEN_POLLS).await;
        }
    }
}

/// Waits until the whole set is connected, or for ever if there is none.
async fn when_connected(set: Option<Arc<ShardSet>>) -> Arc<ShardSet> {
    let Some(set) = set else { return std::future::pending().await };
    while !set.is_connected() {
        sleep(Duration::from_millis(250)).await;
    }
    set
}
