//! `saisho rooms`: the servers and rooms that the bot is in, and leaving one.

use anyhow::{Context, bail, ensure};
use clap::Subcommand;

use super::print;
#[cfg(feature = "matrix")]
use crate::adapters::matrix;
use crate::adapters::{Room, counted, discord};
use crate::db::{Database, GameCounts};
use crate::domain::{Named, Network};
use crate::ops::config::Config;
use crate::ops::run::NO_NETWORK;
use crate::text::one_line;

#[derive(Subcommand)]
pub enum Action {
    /// Leave a server or a room. Its games stop, and are erased after 30 days
    Leave {
        /// Its id, as in the list
        id: String,
    },
}

pub fn run(config: &Config, action: Option<Action>) -> anyhow::Result<()> {
    ensure!(!config.networks().is_empty(), NO_NETWORK);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    match action {
        None => runtime.block_on(list(config)),
        Some(Action::Leave { id }) => runtime.block_on(leave(config, id.trim())),
    }
}

/// Asks the network, since the database knows only the places where somebody has used the bot.
async fn rooms_on(config: &Config, network: Network) -> anyhow::Result<Vec<(Room, GameCounts)>> {
    let rooms = match (network, &config.discord, &config.matrix) {
        (Network::Discord, Some(discord), _) => discord::rooms(discord).await?,
        #[cfg(feature = "matrix")]
        (Network::Matrix, _, Some(matrix)) => matrix::rooms(matrix).await?,
        _ => bail!("this binary or its settings lack that network"),
    };
    let url = &config.database_url;
    let counts = async { Database::at(url)?.count_games(network).await };
    let mut counts = counts.await.with_context(|| format!("cannot read the database {url} (DATABASE_URL)"))?;
    let with_games = |room: Room| {
        let games = counts.remove(&room.id).unwrap_or_default();
        (room, games)
    };
    Ok(rooms.into_iter().map(with_games).collect())
}

async fn list(config: &Config) -> anyhow::Result<()> {
    let mut rows = Vec::new();
    let mut failure = None;
    for network in config.networks() {
        match rooms_on(config, network).await {
            Ok(rooms) => rows.extend(rooms.into_iter().map(|(room, games)| (network.name(), room, games))),
            // The other network's list is still worth showing.
            Err(error) => failure = Some(error.context(format!("cannot list those on {}", network.name()))),
        }
    }
    rows.sort_by_key(|(network, _, games)| (*network, std::cmp::Reverse((games.running, games.finished))));
    let width = rows.iter().map(|(_, room, _)| room.id.len()).max().unwrap_or(0);
    if !rows.is_empty() {
        print(format_args!("network  {:width$}  running  finished  name", "id"))?;
    } else if failure.is_none() {
        print("The bot is in no server or room.")?;
    }
    for (network, Room { id, name }, GameCounts { running, finished }) in rows {
        print(format_args!("{network:7}  {id:width$}  {running:7}  {finished:8}  {}", one_line(&name)))?;
    }
    failure.map_or(Ok(()), Err)
}

async fn leave(config: &Config, id: &str) -> anyhow::Result<()> {
    let network = if id.starts_with('!') { Network::Matrix } else { Network::Discord };
    let not_there = || format!("the bot is in no server or room with the id {id}; `saisho rooms` lists them");
    ensure!(config.networks().contains(&network), not_there());
    let rooms = rooms_on(config, network).await?;
    let (room, games) = rooms.into_iter().find(|(room, _)| room.id == id).with_context(not_there)?;
    let left = match (network, &config.discord, &config.matrix) {
        (Network::Discord, Some(discord), _) => discord::leave_room(discord, &room).await,
        #[cfg(feature = "matrix")]
        (Network::Matrix, _, Some(matrix)) => matrix::leave_room(matrix, &room).await,
        _ => bail!(not_there()),
    };
    left.with_context(|| format!("cannot leave {id}"))?;
    print(format_args!(
        "Left {id}, with {} running. Its records are erased in 30 days, unless it adds the bot again.",
        counted(games.running.into(), "game"),
    ))
}
