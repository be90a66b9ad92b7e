//! What arrives over the gateway.

use std::collections::{HashSet, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serenity::all::{ApplicationId, ChannelId, Context, Event, GuildId, InteractionId, RawEventHandler, Ready};
use serenity::async_trait;
use serenity::http::{LightMethod, Route};
use tokio::sync::OnceCell;

use super::rest::{Body, RestError};
use super::{Discord, commands, interaction, invite};
use crate::domain::{MINUTE, Network, back_off};
use crate::sync::lock;

/// Far more than arrive in the three seconds that an interaction lives.
const INTERACTIONS_REMEMBERED: usize = 4096;

#[derive(Clone)]
pub struct Events {
    discord: Arc<Discord>,
    /// Each shard and each new session is READY anew, but the commands are registered once.
    registered: Arc<OnceCell<()>>,
    /// The size of the set of shards that this listens to, which tells it from any other set.
    set: u32,
    /// The latest interactions, and the set that brought each.
    seen: Arc<Mutex<VecDeque<(InteractionId, u32)>>>,
}

impl Events {
    pub fn new(discord: Arc<Discord>) -> Self {
        Self { discord, registered: Arc::default(), set: 0, seen: Arc::default() }
    }

    pub fn for_set_of(&self, shards: u32) -> Self {
        Self { set: shards, ..self.clone() }
    }

    /// While old and new shards overlap, both bring each interaction, and only the first may answer.
    fn claim(&self, id: InteractionId) -> bool {
        let mut seen = lock(&self.seen);
        if let Some(&(_, set)) = seen.iter().find(|(earlier, _)| *earlier == id) {
            return set == self.set;
        }
        seen.truncate(INTERACTIONS_REMEMBERED - 1);
        seen.push_front((id, self.set));
        true
    }

    async fn register(&self, application_id: ApplicationId) {
        tracing::info!("invite the bot with {}", invite::link(application_id));
        for attempts in 0.. {
            let body = Body::new(&commands::all(), None);
            match self.discord.rest.call(LightMethod::Put, Route::Commands { application_id }, Some(body), MINUTE).await
            {
                Ok(_) => return tracing::info!("registered the slash commands"),
                Err(error @ RestError::Refused { status: ..500, .. }) => {
                    return tracing::error!(%error, "Discord refused the slash commands");
                }
                Err(error) => tracing::warn!(%error, "cannot register the slash commands yet"),
            }
            tokio::time::sleep(back_off(Duration::from_secs(1), attempts, 5 * MINUTE)).await;
        }
    }

    async fn set_present(&self, guild: GuildId, is_present: bool) {
        if let Err(error) = self.discord.service.set_present(Network::Discord, &guild.to_string(), is_present).await {
            tracing::error!(%error, "cannot note that a server added or removed the bot");
        }
    }

    /// READY lists this shard's servers, so one that is missing removed the bot while it was away.
    async fn update_presence(&self, ready: &Ready) {
        let listed: HashSet<GuildId> = ready.guilds.iter().map(|guild| guild.id).collect();
        let is_present = |community: &str| {
            let guild: GuildId = community.parse().ok()?;
            let is_ours =
                ready.shard.is_none_or(|shard| serenity::utils::shard_id(guild, shard.total.max(1)) == shard.id.0);
            is_ours.then(|| listed.contains(&guild))
        };
        if let Err(error) = self.discord.service.update_presence(Network::Discord, is_present).await {
            tracing::error!(%error, "cannot note which servers have the bot");
        }
    }

    async fn channel_deleted(&self, guild: GuildId, channel: ChannelId) {
        if let Err(error) =
            self.discord.service.place_deleted(&interaction::address(guild.to_string(), channel, None)).await
        {
            tracing::error!(%error, "cannot end the games of a deleted channel");
        }
    }
}

#[async_trait]
impl RawEventHandler for Events {
    async fn raw_event(&self, _: Context, event: Event) {
        match event {
            Event::Ready(event) => {
                tracing::info!(name = event.ready.user.name, "connected to Discord");
                self.update_presence(&event.ready).await;
                self.registered.get_or_init(|| self.register(event.ready.application.id)).await;
            }
            // A server that is only unavailable has not removed the bot.
            Event::GuildDelete(event) if !event.guild.unavailable => self.set_present(event.guild.id, false).await,
            Event::GuildCreate(event) => {
                self.discord.joined.notify_one();
                self.set_present(event.guild.id, true).await
            }
            Event::Resumed(_) => tracing::info!("reconnected to Discord"),
            Event::InteractionCreate(event) if self.claim(event.interaction.id()) => {
                self.discord.answering.track_future(self.discord.answer(event.interaction)).await
            }
            Event::ChannelDelete(event) => self.channel_deleted(event.channel.guild_id, event.channel.id).await,
            Event::ThreadDelete(event) => self.channel_deleted(event.thread.guild_id, event.thread.id).await,
            // serenity makes this of anything that it cannot parse, and says nothing.
            Event::Unknown(event) if event.kind == "INTERACTION_CREATE" => {
                tracing::warn!("Discord sent an interaction that cannot be read")
            }
            _ => {}
        }
    }
}
