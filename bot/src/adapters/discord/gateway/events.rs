//! Handles gateway events. Only the fields that are needed are parsed, so that no others can cause an error.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use backon::Retryable;
use moka::sync::Cache;
use serde::Deserialize;
use serde_json::Value;
use serenity::all::{ApplicationId, ChannelId, GuildId, InteractionId};
use serenity::http::{LightMethod, Route};
use tokio::sync::{Mutex, SetOnce, mpsc};

use super::connection::Event;
use super::guilds::Guilds;
use crate::adapters::backoff;
use crate::adapters::discord::budget::Priority;
use crate::adapters::discord::incoming::{self, Envelope};
use crate::adapters::discord::rest::{Body, RestError};
use crate::adapters::discord::{Discord, commands, invite, mentions};
use crate::db;
use crate::domain::{MINUTE, Network};

#[derive(Deserialize)]
struct Guild {
    id: GuildId,
    unavailable: Option<bool>,
}

#[derive(Deserialize)]
struct Channel {
    id: ChannelId,
    guild_id: GuildId,
}

/// A change to the bot's servers or their channels.
enum Change {
    /// All the servers of one shard, and that shard as `[id, count]`.
    Listed(HashSet<GuildId>, [u32; 2]),
    Joined(GuildId),
    Left(GuildId),
    ChannelChanged(Channel),
    ChannelDeleted(Channel),
}

pub struct Events {
    discord: Arc<Discord>,
    application: SetOnce<ApplicationId>,
    guilds: Guilds,
    /// Recent interactions, each with the shard count of the set that delivered it first.
    seen: Cache<InteractionId, u32>,
    changes: mpsc::UnboundedSender<Change>,
    waiting_changes: Mutex<mpsc::UnboundedReceiver<Change>>,
}

impl Events {
    pub fn new(discord: Arc<Discord>) -> Self {
        let (changes, waiting) = mpsc::unbounded_channel();
        Self {
            discord,
            application: SetOnce::new(),
            guilds: Guilds::default(),
            seen: Cache::builder().time_to_live(MINUTE).build(),
            changes,
            waiting_changes: Mutex::new(waiting),
        }
    }

    /// Handles an event without blocking. Slow work is spawned or queued.
    pub fn receive(&self, event: Event, shard: [u32; 2]) {
        let name = event.name.clone();
        if let Some(application) = self.application.get() {
            // A bot's user has the id of its application.
            self.guilds.follow(&self.discord.service, application.get().into(), &name, &event.data);
        }
        match self.read(event, shard) {
            Ok(change) => change.into_iter().for_each(|change| drop(self.changes.send(change))),
            Err(error) => tracing::warn!(event = name, %error, "Discord sent an event that cannot be read"),
        }
    }

    fn read(&self, Event { name, data }: Event, shard: [u32; 2]) -> serde_json::Result<Option<Change>> {
        Ok(match &*name {
            "INTERACTION_CREATE" => {
                let envelope = Envelope::deserialize(&data)?;
                // While old and new shards overlap, both bring each interaction, and only the first may answer.
                if self.seen.get_with(envelope.id, || shard[1]) == shard[1] {
                    let discord = Arc::clone(&self.discord);
                    self.discord.answering.spawn(async move { discord.answer(envelope, data).await });
                }
                None
            }
            "READY" => {
                tracing::info!(name = data["user"]["username"].as_str(), "connected to Discord");
                let _ = self.application.set(ApplicationId::deserialize(&data["application"]["id"])?);
                let guilds = Option::<Vec<Guild>>::deserialize(&data["guilds"])?.unwrap_or_default();
                self.guilds.forget(&self.discord.service, guilds.iter().map(|guild| guild.id));
                Some(Change::Listed(guilds.iter().map(|guild| guild.id).collect(), shard))
            }
            "RESUMED" => {
                tracing::info!("reconnected to Discord");
                None
            }
            "GUILD_CREATE" => Some(Change::Joined(Guild::deserialize(data)?.id)),
            // A server that is only unavailable has not removed the bot.
            "GUILD_DELETE" => {
                let guild = Guild::deserialize(data)?;
                (guild.unavailable != Some(true)).then_some(Change::Left(guild.id))
            }
            "CHANNEL_UPDATE" => Some(Change::ChannelChanged(Channel::deserialize(data)?)),
            "CHANNEL_DELETE" | "THREAD_DELETE" => Some(Change::ChannelDeleted(Channel::deserialize(data)?)),
            _ => None,
        })
    }

    /// Registers the commands, and records each change in the order in which it came. It never returns.
    pub async fn run(&self) {
        let record_changes = async {
            let mut waiting = self.waiting_changes.lock().await;
            let mut listed = HashSet::new();
            while let Some(change) = waiting.recv().await {
                // GUILD_CREATE also follows for each server listed in READY. Only the others are new.
                match &change {
                    Change::Listed(guilds, _) => listed.extend(guilds.iter().copied()),
                    Change::Joined(guild) if !listed.remove(guild) => self.discord.joined.notify_one(),
                    _ => {}
                }
                if let Err(error) = self.record(change).await {
                    tracing::error!(%error, "cannot note what became of a server or a channel");
                }
            }
        };
        tokio::join!(self.register(), record_changes);
    }

    /// Whether user installs are enabled. If not, Discord refuses all the commands when one offers them.
    async fn allows_user_installs(&self) -> Result<bool, RestError> {
        match self.discord.rest.get::<Value>(Route::Oauth2ApplicationCurrent, Vec::new()).await {
            Err(error) if error.is_transient() => Err(error),
            application => Ok(application.is_ok_and(|found| found["integration_types_config"].get("1").is_some())),
        }
    }

    async fn register(&self) {
        let application_id = *self.application.wait().await;
        tracing::info!("invite the bot with {}", invite::link(application_id));
        let put_commands = || async {
            let body = Body::new(&commands::all(self.allows_user_installs().await?), None);
            let route = Route::Commands { application_id };
            self.discord.rest.call(LightMethod::Put, route, Some(body), Priority::SETUP).await
        };
        let registered = put_commands
            .retry(backoff(Duration::from_secs(1), 5 * MINUTE))
            .when(RestError::is_transient)
            .notify(|error, _| tracing::warn!(%error, "cannot register the slash commands yet"));
        match registered.await {
            Ok(registered) => {
                mentions::learn(&registered);
                tracing::info!("registered the slash commands");
            }
            Err(error) => tracing::error!(%error, "Discord refused the slash commands"),
        }
    }

    async fn record(&self, change: Change) -> db::Result<()> {
        let service = &self.discord.service;
        let address = |channel: &Channel| incoming::address(channel.guild_id.to_string(), channel.id, None);
        match change {
            // A server that is not listed removed the bot while it was offline.
            Change::Listed(listed, [shard, count]) => {
                let is_present = |community: &str| {
                    let guild: GuildId = community.parse().ok()?;
                    (serenity::utils::shard_id(guild, count) == shard).then(|| listed.contains(&guild))
                };
                service.update_presence(Network::Discord, is_present).await
            }
            Change::Joined(guild) => service.set_present(Network::Discord, &guild.to_string(), true).await,
            Change::Left(guild) => service.set_present(Network::Discord, &guild.to_string(), false).await,
            Change::ChannelChanged(channel) if self.discord.rights.forget(channel.id) => {
                service.retry_posts_in(&address(&channel)).await
            }
            Change::ChannelChanged(_) => Ok(()),
            Change::ChannelDeleted(channel) => service.place_deleted(&address(&channel)).await,
        }
    }
}
