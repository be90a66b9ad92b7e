//! The Discord adapter: the gateway in, REST out.

mod action_id;
mod answering;
mod application;
mod attachments;
mod bodies;
mod breaker;
mod budget;
mod checkup;
mod clocks;
mod commands;
mod edit_order;
mod filling_in;
mod gateway;
mod guild;
mod incoming;
mod interaction;
mod invite;
mod markup;
mod mentions;
mod move_pads;
mod outgoing;
mod registration;
mod rest;
mod rights;
mod servers;
mod suggestions;
mod text_box;
mod tokens;

use std::sync::Arc;
use std::time::Duration;

use backon::Retryable;
use gateway::{Advice, Sharding};
use moka::sync::Cache;
use rest::{Rest, RestError};
use rights::Rights;
use serenity::all::ChannelId;
use serenity::http::Route;
use tokens::Tokens;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::{DiscordConfig, backoff};
use crate::app::features::run_in_background;
use crate::domain::{DAY, MINUTE, Network};
use crate::outbox::courier;
use crate::play::Service;
use crate::sync::{Allowance, FairQueue};

pub use action_id::{read_action_id, write_action_id};
pub use checkup::check;
pub use servers::{leave_room, rooms};

#[derive(Debug, thiserror::Error)]
pub enum DiscordError {
    #[error(
        "Discord refused DISCORD_TOKEN: reset the token on the Bot page of the developer portal, and copy it again"
    )]
    Token,
    #[error("no Discord API answers there ({0}): check DISCORD_API_URL")]
    NotDiscord(String),
    #[error("cannot set up an HTTP client")]
    Client(#[from] reqwest::Error),
    #[error("Discord's gateway refuses the bot: {0}")]
    Gateway(String),
}

impl From<RestError> for DiscordError {
    fn from(error: RestError) -> Self {
        match error {
            RestError::Refused { status: 401, .. } => Self::Token,
            _ => Self::NotDiscord(error.to_string()),
        }
    }
}

/// The adapter's shared state.
struct Discord {
    service: Arc<Service>,
    rest: Rest,
    /// The tasks that answer interactions. Shutdown waits for them.
    answering: TaskTracker,
    /// Limits the interactions in progress, in all and for each server, and so the pictures in memory.
    in_progress: Allowance,
    /// Limits the commands that run at once, since the database's own queue is not fair between servers.
    command_queue: FairQueue,
    /// Limits the animations and paper cubes that wait to be drawn, in all and for each player.
    slow_pictures: Allowance,
    rights: Rights,
    tokens: Tokens,
    edit_order: edit_order::EditOrder,
    pads: move_pads::MovePads,
    fetcher: attachments::Fetcher,
    /// Each user's channel of direct messages.
    direct_channels: Cache<String, ChannelId>,
    /// Woken when a server adds the bot, which may call for more shards.
    joined: Notify,
}

/// Asks for the gateway's URL, which also tests the token. Retries during an outage.
async fn find_gateway(rest: &Rest) -> Result<Advice, DiscordError> {
    (|| rest.get(Route::GatewayBot, Vec::new()))
        .retry(backoff(Duration::from_secs(1), MINUTE))
        .when(|error| error.is_transient() && !matches!(error, RestError::Unreadable))
        .notify(|error, wait| tracing::warn!(%error, "cannot reach Discord; trying again in {} s", wait.as_secs()))
        .await
        .map_err(DiscordError::from)
}

/// Serves Discord until told to stop, or until Discord refuses the bot for good.
pub async fn run(config: &DiscordConfig, service: Arc<Service>, stop: CancellationToken) -> Result<(), DiscordError> {
    let stop = stop.child_token();
    let rest = Rest::new(config)?;
    let Some(gateway) = stop.run_until_cancelled(find_gateway(&rest)).await.transpose()? else { return Ok(()) };

    let (pads, mut changed_games) = move_pads::MovePads::new();
    let discord = Arc::new(Discord {
        service: Arc::clone(&service),
        rest,
        answering: TaskTracker::new(),
        in_progress: Allowance::new(2000, 1000),
        command_queue: FairQueue::new(32),
        slow_pictures: Allowance::new(100, 2),
        rights: Rights::new(),
        tokens: Tokens::new(),
        edit_order: edit_order::EditOrder::new(),
        pads,
        fetcher: attachments::Fetcher::new(config.api_url.as_deref())?,
        direct_channels: Cache::builder().time_to_live(30 * DAY).build(),
        joined: Notify::new(),
    });
    let sharding = Sharding::new(Arc::clone(&discord), config.token.clone(), &gateway, stop.clone());

    let listen = async {
        let listened = sharding.run(gateway).await;
        discord.answering.close();
        let _ = tokio::time::timeout(Duration::from_secs(3), discord.answering.wait()).await;
        listened
    };
    let courier = courier::run(Arc::clone(&service), Arc::clone(&discord), stop.clone());
    let clocks = stop.run_until_cancelled(discord.keep_time(&sharding));
    let pads = stop.run_until_cancelled(async {
        while let Some(change) = changed_games.recv().await {
            let discord = Arc::clone(&discord);
            tokio::spawn(async move { discord.update_pads(change).await });
        }
    });
    let (listened, _, _, (), ()) =
        tokio::join!(listen, clocks, pads, courier, run_in_background(&service, Network::Discord, &stop));
    listened
}
