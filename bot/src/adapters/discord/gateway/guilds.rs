//! Follows which servers have the bot, and their roles and channels. It tells the service who can read what.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::Value;
use serenity::all::{ChannelId, GuildId, RoleId, UserId};
use serenity::utils::shard_id;

use crate::adapters::discord::guild::{Channel, Guild, Role};
use crate::domain::{Network, Readers};
use crate::play::Service;
use crate::sync::lock;

/// Every server that has the bot. One whose roles and channels are not known is `None`.
#[derive(Default)]
pub struct Guilds(Mutex<HashMap<GuildId, Option<Guild>>>);

/// Applies an event to a server, which is `None` while it is unknown.
fn apply(known: &mut Option<Guild>, id: GuildId, bot: UserId, event: &str, data: &Value) -> serde_json::Result<()> {
    let roles = || Vec::<Role>::deserialize(&data["roles"]);
    match (event, known.as_mut()) {
        ("GUILD_CREATE", _) if data["unavailable"] != true => {
            let guild = known.insert(Guild::new(id, UserId::deserialize(&data["owner_id"])?, bot));
            roles()?.into_iter().for_each(|role| guild.set_role(role));
            Vec::<Channel>::deserialize(&data["channels"])?.into_iter().for_each(|channel| guild.set_channel(channel));
        }
        ("GUILD_CREATE" | "GUILD_DELETE", _) => *known = None,
        ("GUILD_UPDATE", Some(guild)) => guild.owner = UserId::deserialize(&data["owner_id"])?,
        ("GUILD_ROLE_CREATE" | "GUILD_ROLE_UPDATE", Some(guild)) => guild.set_role(Role::deserialize(&data["role"])?),
        ("GUILD_ROLE_DELETE", Some(guild)) => guild.remove_role(RoleId::deserialize(&data["role_id"])?),
        ("CHANNEL_CREATE" | "CHANNEL_UPDATE", Some(guild)) => guild.set_channel(Channel::deserialize(data)?),
        ("CHANNEL_DELETE", Some(guild)) => guild.remove_channel(ChannelId::deserialize(&data["id"])?),
        _ => {}
    }
    Ok(())
}

impl Guilds {
    /// Call it with each event as it arrives, so that the next command sees the new permissions.
    pub fn follow(&self, service: &Service, bot: UserId, event: &str, data: &Value) {
        let id = match event {
            "GUILD_CREATE" | "GUILD_UPDATE" | "GUILD_DELETE" => &data["id"],
            "GUILD_ROLE_CREATE" | "GUILD_ROLE_UPDATE" | "GUILD_ROLE_DELETE" => &data["guild_id"],
            "CHANNEL_CREATE" | "CHANNEL_UPDATE" | "CHANNEL_DELETE" => &data["guild_id"],
            _ => return,
        };
        let Ok(id) = GuildId::deserialize(id) else { return };
        let mut guilds = lock(&self.0);
        let is_removal = event == "GUILD_DELETE" && data["unavailable"] != true;
        let mut known = guilds.remove(&id).flatten();
        if let Err(error) = apply(&mut known, id, bot, event, data) {
            tracing::warn!(event, %error, "a server's permissions cannot be read, so each channel sees only its own games");
            known = None;
        }
        let readers = known.clone().map(|guild| Arc::new(guild) as Arc<dyn Readers>);
        service.set_readers(Network::Discord, id.to_string(), readers);
        if !is_removal {
            guilds.insert(id, known);
        }
    }

    /// Starts a shard afresh, with the servers that it lists. It has missed their changes, and Discord sends each again.
    pub fn start_over(&self, service: &Service, listed: &HashSet<GuildId>, [shard, count]: [u32; 2]) {
        let mut guilds = lock(&self.0);
        for (id, _) in guilds.extract_if(|id, _| shard_id(*id, count) == shard) {
            service.set_readers(Network::Discord, id.to_string(), None);
        }
        guilds.extend(listed.iter().map(|id| (*id, None)));
    }

    pub fn has(&self, id: GuildId) -> bool {
        lock(&self.0).contains_key(&id)
    }
}
