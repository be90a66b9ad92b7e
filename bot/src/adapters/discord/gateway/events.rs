//! Handles gateway events. Only the fields that are needed are parsed, so that no others can cause an error.

use std::collections::HashSet;
use std::sync::Arc;

use moka::sync::Cache;
use serde::Deserialize;
use serenity::all::{ApplicationId, ChannelId, GuildId, InteractionId};
use tokio::sync::{Mutex, SetOnce, mpsc};

use super::connection::Event;
use super::guilds::Guilds;
use crate::adapters::discord::interaction::Envelope;
use crate::adapters::discord::{Discord, incoming};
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
    /// A role has changed, or the bot has been given or has lost one.
    RolesChanged(GuildId),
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
                    // The portal's Add App button can install the commands in a server without adding the bot.
                    let is_outsider = envelope.guild_id.is_some_and(|guild| !self.guilds.has(guild));
                    self.discord.answering.spawn(async move { discord.answer(envelope, data, is_outsider).await });
                }
                None
            }
            "READY" => {
                tracing::info!(name = data["user"]["username"].as_str(), "connected to Discord");
                let _ = self.application.set(ApplicationId::deserialize(&data["application"]["id"])?);
                let guilds = Option::<Vec<Guild>>::deserialize(&data["guilds"])?.unwrap_or_default();
                let listed = guilds.iter().map(|guild| guild.id).collect();
                self.guilds.start_over(&self.discord.service, &listed, shard);
                Some(Change::Listed(listed, shard))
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
            // With its intents, the only member that the bot hears of is itself.
            "GUILD_ROLE_UPDATE" | "GUILD_ROLE_DELETE" | "GUILD_MEMBER_UPDATE" => {
                Some(Change::RolesChanged(GuildId::deserialize(&data["guild_id"])?))
            }
            "CHANNEL_UPDATE" | "THREAD_UPDATE" => Some(Change::ChannelChanged(Channel::deserialize(data)?)),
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
        let register = async { self.discord.register_commands(*self.application.wait().await).await };
        tokio::join!(register, record_changes);
    }

    /// Tries again to post in a server, or in one `channel` and its threads, since the bot may now be allowed to.
    async fn try_again_in(&self, guild: GuildId, channel: Option<ChannelId>) -> db::Result<()> {
        let Discord { service, rights, tokens, .. } = &*self.discord;
        let channel = channel.map(|channel| channel.to_string());
        for (address, is_blocked) in service.places_in(Network::Discord, &guild.to_string(), channel.as_deref()).await?
        {
            let Ok(channel) = address.channel.parse() else { continue };
            tokens.forget_refusal(channel);
            if rights.forget(channel) || is_blocked {
                service.retry_posts_in(&address).await?;
            }
        }
        Ok(())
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
            // One change of a role retries every channel of its server, which could cost many more refusals.
            Change::RolesChanged(_) if self.discord.rest.breaker.is_wary() => Ok(()),
            Change::RolesChanged(guild) => self.try_again_in(guild, None).await,
            Change::ChannelChanged(channel) => self.try_again_in(channel.guild_id, Some(channel.id)).await,
            Change::ChannelDeleted(channel) => service.place_deleted(&address(&channel)).await,
        }
    }
}
