//! Lists the servers that the bot is in, and leaves one. It needs no gateway, so it is safe beside a running bot.

use serde::Deserialize;
use serenity::all::{GuildId, Permissions};
use serenity::http::{LightMethod, Route};

use super::DiscordError;
use super::budget::Priority;
use super::rest::{Rest, RestError};
use crate::adapters::{DiscordConfig, Room};

const PAGE: usize = 200;

#[derive(Deserialize)]
pub struct Server {
    pub id: GuildId,
    pub name: String,
    /// The bot's own, before any channel's overrides.
    pub permissions: Option<Permissions>,
}

pub async fn list(rest: &Rest) -> Result<Vec<Server>, RestError> {
    let mut servers: Vec<Server> = Vec::new();
    loop {
        let after = servers.iter().map(|server| server.id).max();
        let mut query = vec![("limit", PAGE.to_string())];
        query.extend(after.map(|id| ("after", id.to_string())));
        let mut page: Vec<Server> = rest.get(Route::UserMeGuilds, query).await?;
        // A proxy that drops the query would give the first page for ever.
        page.retain(|server| Some(server.id) > after);
        let is_last = page.len() < PAGE;
        servers.extend(page);
        if is_last {
            return Ok(servers);
        }
    }
}

pub async fn rooms(config: &DiscordConfig) -> Result<Vec<Room>, DiscordError> {
    let servers = list(&Rest::new(config)?).await?;
    Ok(servers.into_iter().map(|server| Room { id: server.id.to_string(), name: server.name }).collect())
}

pub async fn leave_room(config: &DiscordConfig, room: &Room) -> anyhow::Result<()> {
    let route = Route::UserMeGuild { guild_id: room.id.parse()? };
    Rest::new(config)?.call(LightMethod::Delete, route, None, Priority::SETUP).await?;
    Ok(())
}
