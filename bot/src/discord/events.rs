//! What arrives over the gateway.

use std::sync::Arc;
use std::time::Duration;

use serenity::all::{ApplicationId, ChannelId, Context, Event, GuildId, RawEventHandler};
use serenity::async_trait;
use serenity::http::{LightMethod, Route};
use tokio::sync::OnceCell;

use super::rest::{Body, RestError};
use super::{Discord, commands, interaction};
use crate::clock::{MINUTE, back_off};

/// View Channel, Send Messages, Embed Links, Attach Files and Send Messages in Threads.
const PERMISSIONS: u64 = 274_877_959_168;

pub struct Events {
    discord: Arc<Discord>,
    /// Each shard and each new session is READY anew, but the commands are registered once.
    registered: OnceCell<()>,
}

impl Events {
    pub fn new(discord: Arc<Discord>) -> Self {
        Self { discord, registered: OnceCell::new() }
    }

    async fn register(&self, application_id: ApplicationId) {
        tracing::info!(
            "invite the bot with https://discord.com/oauth2/authorize?client_id={application_id}&scope=bot+applications.commands&permissions={PERMISSIONS}"
        );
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

    async fn channel_deleted(&self, guild: GuildId, channel: ChannelId) {
        if let Err(error) = self.discord.service.place_deleted(&interaction::address(Some(guild), channel, None)).await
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
                self.registered.get_or_init(|| self.register(event.ready.application.id)).await;
            }
            Event::Resumed(_) => tracing::info!("reconnected to Discord"),
            Event::InteractionCreate(event) => {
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
