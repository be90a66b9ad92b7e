//! The Discord adapter: serenity's gateway in, REST out.

mod action_id;
mod checkup;
mod clocks;
mod commands;
mod events;
mod interaction;
mod invite;
mod markup;
mod outgoing;
mod rest;
mod shard;
mod sharding;

use std::sync::Arc;
use std::time::Duration;

use serenity::all::{BotGateway, GatewayError};
use serenity::http::{LightMethod, Route};
use tokio::sync::{Notify, Semaphore};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub use action_id::{read_action_id, write_action_id};
pub use checkup::check;
use rest::{Rest, RestError};
use sharding::Sharding;

use super::DiscordConfig;
use crate::domain::{MINUTE, Network, back_off};
use crate::service::Service;
use crate::workers::{self, courier};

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
    /// The interactions that are being answered, which a stop waits for.
    answering: TaskTracker,
    /// One permit for each command that may wait for its answer.
    capacity: Semaphore,
    /// Woken when a server adds the bot, which may call for more shards.
    joined: Notify,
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

    let discord = Arc::new(Discord {
        service: Arc::clone(&service),
        rest,
        answering: TaskTracker::new(),
        capacity: Semaphore::new(MOST_UNANSWERED),
        joined: Notify::new(),
    });
    let sharding = Sharding::new(Arc::clone(&discord), stop.clone());

    let listen = async {
        let listened = sharding.run(gateway).await;
        discord.answering.close();
        let _ = tokio::time::timeout(Duration::from_secs(3), discord.answering.wait()).await;
        listened
    };
    let courier = courier::run(Arc::clone(&service), Arc::clone(&discord), stop.clone());
    let clocks = stop.run_until_cancelled(discord.keep_time(&sharding));
    let (listened, _, (), ()) =
        tokio::join!(listen, clocks, courier, workers::run_in_background(&service, Network::Discord, &stop));
    listened
}
