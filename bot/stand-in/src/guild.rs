//! Servers as the gateway describes them: their roles, and who may view each channel.

use serde_json::{Value, json};

use crate::channel::ChannelState;
use crate::user::ORDINARY_MEMBER;
use crate::world::{World, timestamp};
use crate::{Channel, StandIn};

const VIEW_CHANNEL: u64 = 1 << 10;

fn role(id: u64, permissions: u64) -> Value {
    json!({"id": id.to_string(), "name": format!("role-{id}"), "permissions": permissions.to_string(), "position": 0,
           "color": 0, "colors": {"primary_color": 0}, "hoist": false, "managed": false})
}

impl ChannelState {
    pub fn overwrites(&self) -> Vec<Value> {
        let overwrite = |id: u64, allow: u64, deny: u64| json!({"id": id.to_string(), "type": 0, "allow": allow.to_string(), "deny": deny.to_string()});
        let (Some(roles), Some(everyone)) = (&self.only_for, self.channel.guild) else { return Vec::new() };
        let allowed = roles.iter().map(|&role| overwrite(role, VIEW_CHANNEL, 0));
        allowed.chain([overwrite(everyone, 0, VIEW_CHANNEL)]).collect()
    }
}

impl World {
    /// The data of `GUILD_CREATE`.
    pub fn describe_guild(&mut self, guild: u64) -> Value {
        let mut data = json!({
            "id": guild.to_string(), "name": format!("server-{guild}"), "owner_id": "1", "large": false,
            "preferred_locale": "en-US", "premium_progress_bar_enabled": false, "member_count": 1,
            "joined_at": timestamp(self.new_id()),
        });
        let levels = "verification_level default_message_notifications explicit_content_filter mfa_level \
                      system_channel_flags premium_tier nsfw_level";
        levels.split(' ').for_each(|field| data[field] = json!(0));
        let lists =
            "emojis features stickers voice_states members threads presences stage_instances guild_scheduled_events";
        lists.split(' ').for_each(|field| data[field] = json!([]));
        let is_listed = |state: &&ChannelState| {
            state.channel.guild == Some(guild) && state.channel.parent.is_none() && !state.deleted
        };
        let channels = || self.channels.values().filter(is_listed);
        let roles = channels().flat_map(|state| state.only_for.iter().flatten()).map(|&id| role(id, 0));
        data["roles"] = roles.chain([role(guild, ORDINARY_MEMBER)]).collect();
        data["channels"] = channels().map(ChannelState::to_json).collect();
        data
    }

    /// Brings a channel into being, and its server if that is new too, and tells the bot of it.
    pub fn create_channel(&mut self, channel: &Channel) {
        let is_first = channel.guild.is_some_and(|guild| !self.guilds().contains(&guild));
        let state = ChannelState::new(*channel);
        let data = state.to_json();
        self.channels.insert(channel.id, state);
        match channel.guild.filter(|guild| !self.guilds_left.contains(guild)) {
            Some(guild) if is_first => {
                let data = self.describe_guild(guild);
                self.gateway.dispatch_guild_event("GUILD_CREATE", data);
            }
            Some(_) if channel.parent.is_none() => self.gateway.dispatch_guild_event("CHANNEL_CREATE", data),
            _ => {}
        }
    }
}

impl StandIn {
    /// Lets only those with one of these roles view a channel, or with `None` everybody again.
    pub fn restrict_channel(&self, channel: &Channel, roles: Option<&[u64]>) {
        self.shared.change(|world| {
            let state = world.channel(channel);
            state.only_for = roles.map(<[u64]>::to_vec);
            let data = state.to_json();
            for &id in roles.unwrap_or_default() {
                let created = json!({"guild_id": data["guild_id"], "role": role(id, 0)});
                world.gateway.dispatch_guild_event("GUILD_ROLE_CREATE", created);
            }
            world.gateway.dispatch_guild_event("CHANNEL_UPDATE", data);
        });
    }
}
