//! The Discord adapter: serenity's gateway in, REST out.

mod action_id;
mod commands;
mod events;
mod interaction;
mod markup;
mod outgoing;
mod presence;
mod rest;

use std::sync::Arc;
use std::time::Duration;

use serenity::all::{BotGateway, ClientBuilder, GatewayError, GatewayIntents};
use serenity::http::{LightMethod, Route};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::chat::Network;
use crate::clock::{MINUTE, back_off};
use crate::config::DiscordConfig;
use crate::service::Service;
use rest::{Rest, RestError};

/// More could not all be answered within three seconds. It also bounds the pictures in memory.
const MOST_UNANSWERED: usize = 200;

#[derive(Debug, thiserror::Error)]
pub enum DiscordError {
    #[error(
        "Discord refused DISCORD_TOKEN: reset the token on the Bot page of the developer portal, and copy it again"
    )]
    Token,
    #[error("no Discord API answers there ({0}): check DISCORD_API_URL")]
    NotDiscord(String),
    #[error("cannot set up an HTTP client: {0}")]
    Client(#[from] reqwest::Error),
    #[error("the Discord gateway gave up: {0}")]
    Gateway(String),
}

impl From<serenity::Error> for DiscordError {
    fn from(error: serenity::Error) -> Self {
        match error {
            serenity::Error::Gateway(GatewayError::InvalidAuthentication) => Self::Token,
            other => Self::Gateway(other.to_string()),
        }
    }
}

/// What every part of the adapter needs.
struct Discord {
    service: Arc<Service>,
    rest: Rest,
    /// Interactions in hand, which a stop waits for.
    answering: TaskTracker,
    /// Places for commands that have not been answered yet.
    capacity: Semaphore,
}

/// Asks where the gateway is, which also tests the token. Waits out an outage.
async fn find_gateway(rest: &Rest) -> Result<BotGateway, DiscordError> {
    let mut attempts = 0;
    loop {
        match rest.call(LightMethod::Get, Route::GatewayBot, None, MINUTE).await {
            Ok(body) => {
                return serde_json::from_slice(&body).map_err(|error| DiscordError::NotDiscord(error.to_string()));
            }
            Err(RestError::Refused { status: 401, .. }) => return Err(DiscordError::Token),
            Err(error @ RestError::Refused { status: ..500, .. }) => {
                return Err(DiscordError::NotDiscord(error.to_string()));
            }
            Err(error) => {
                let wait = back_off(Duration::from_secs(1), attempts, MINUTE);
                tracing::warn!(%error, "cannot reach Discord; trying again in {} s", wait.as_secs());
                tokio::time::sleep(wait).await;
                attempts += 1;
            }
        }
    }
}

/// Serves Discord until told to stop, or until Discord refuses the bot for good.
pub async fn run(config: &DiscordConfig, service: Arc<Service>, stop: CancellationToken) -> Result<(), DiscordError> {
    let stop = stop.child_token();
    let rest = Rest::new(config)?;
    let Some(gateway) = stop.run_until_cancelled(find_gateway(&rest)).await.transpose()? else { return Ok(()) };

    let http = rest.for_serenity();
    let discord = Arc::new(Discord {
        service: Arc::clone(&service),
        rest,
        answering: TaskTracker::new(),
        capacity: Semaphore::new(MOST_UNANSWERED),
    });
    // GUILDS is unprivileged, and brings word of deleted channels.
    let builder = ClientBuilder::new_with_http(http, GatewayIntents::GUILDS)
        .raw_event_handler(events::Events::new(Arc::clone(&discord)));
    let mut client = builder.await?;
    // If its own request for the address failed, serenity has fallen back on Discord's public gateway.
    *client.ws_url.lock().await = gateway.url;
    let (shards, shard_count) = (Arc::clone(&client.shard_manager), gateway.shards.max(1));

    let listen = async {
        let listened = stop.run_until_cancelled(client.start_shards(shard_count)).await;
        stop.cancel();
        let wind_down = async {
            shards.shutdown_all().await;
            discord.answering.close();
            discord.answering.wait().await;
        };
        let _ = tokio::time::timeout(Duration::from_secs(4), wind_down).await;
        listened.unwrap_or(Ok(()))
    };
    let courier = Arc::clone(&service).run_courier(Arc::clone(&discord), stop.clone());
    let clocks = stop.run_until_cancelled(discord.keep_time(&shards, shard_count));
    let (listened, _, (), ()) = tokio::join!(listen, clocks, courier, service.run_background(Network::Discord, &stop));
    Ok(listened?)
}
