//! The bot's application and its servers, as the developer portal and their admins have set them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use crate::channel::BOT_PERMISSIONS;
use crate::refusal::Refusal;
use crate::world::World;
use crate::{BOT_ID, Channel, StandIn, User};

const DAILY_LOGINS: usize = 1000;
const LONGEST_PAGE: u64 = 200;

#[derive(Default)]
pub(crate) struct Account {
    /// The servers that a test added, with the bot's permissions there.
    pub guilds: BTreeMap<u64, u64>,
    pub allows_user_installs: bool,
    /// The channels that the bot is not in, where only users who installed it can reach it.
    pub guest_channels: BTreeSet<u64>,
    /// The command that Discord adds when Activities are turned on.
    pub entry_point: Option<Value>,
    /// Fields of the application that a test has set.
    portal_settings: Map<String, Value>,
    logins_used_elsewhere: usize,
    logins_before_today: usize,
    recommended_shards: u64,
}

impl World {
    pub fn gateway_advice(&self) -> Value {
        let used = self.gateway.identifies - self.account.logins_before_today + self.account.logins_used_elsewhere;
        json!({
            "url": self.gateway_url(), "shards": self.account.recommended_shards.max(1),
            "session_start_limit": {
                "total": DAILY_LOGINS, "remaining": DAILY_LOGINS.saturating_sub(used),
                "reset_after": 86_400_000, "max_concurrency": 1,
            },
        })
    }

    pub fn application(&self) -> Value {
        let mut application = json!({
            "id": BOT_ID.to_string(), "name": User::the_bot().name, "description": "", "flags": 0,
            "bot_public": true, "bot_require_code_grant": false, "verify_key": "00", "interactions_endpoint_url": null,
            "integration_types_config": if self.account.allows_user_installs { json!({"0": {}, "1": {}}) } else { json!({"0": {}}) },
        });
        self.account.portal_settings.iter().for_each(|(field, value)| application[field] = value.clone());
        application
    }

    pub fn guild_page(&self, query: &str) -> Result<Value, Refusal> {
        let number = |name| query.split('&').find_map(|pair| pair.strip_prefix(name)?.parse::<u64>().ok());
        let limit = number("limit=").unwrap_or(LONGEST_PAGE);
        if !(1..=LONGEST_PAGE).contains(&limit) {
            return Err(Refusal::new(400, 50035, "limit must be from 1 to 200"));
        }
        let page = self.guilds().into_iter().filter(|&id| Some(id) > number("after=")).take(limit as usize);
        let describe = |id: u64| {
            json!({
                "id": id.to_string(), "name": format!("server-{id}"), "icon": null, "banner": null, "owner": false,
                "permissions": self.account.guilds.get(&id).unwrap_or(&BOT_PERMISSIONS).to_string(), "features": [],
            })
        };
        Ok(page.map(describe).collect())
    }
}

impl StandIn {
    /// Adds the bot to a server. With the `GUILDS` intent it gets `GUILD_CREATE`.
    pub fn add_to_guild(&self, guild: u64) {
        self.add_to_guild_without(guild, 0);
    }

    /// The same, but the list of its servers shows these permission bits withheld. Requests are not refused for it.
    pub fn add_to_guild_without(&self, guild: u64, withheld: u64) {
        self.shared.change(|world| {
            world.guilds_left.remove(&guild);
            world.account.guilds.insert(guild, BOT_PERMISSIONS & !withheld);
            let data = world.describe_guild(guild);
            world.gateway.dispatch_guild_event("GUILD_CREATE", data);
        });
    }

    /// Sets a field of the application, as the developer portal would. Only what the bot reads of it changes.
    pub fn set_in_portal(&self, field: &str, value: Value) {
        self.shared.change(|world| world.account.portal_settings.insert(field.to_owned(), value));
    }

    /// Installs the commands in a server without adding the bot, as a new application's Add App button does.
    pub fn install_without_the_bot(&self, guild: u64) {
        self.shared.change(|world| world.guilds_left.insert(guild));
    }

    /// Turns on Activities, which adds an Entry Point command named `launch`. A list without it is refused (50240).
    pub fn turn_on_activities(&self) {
        let command = json!({
            "id": "800", "application_id": BOT_ID.to_string(), "version": "1", "type": 4, "handler": 2,
            "name": "launch", "description": "Launch an activity", "contexts": [0, 1, 2], "integration_types": [0],
        });
        self.shared.change(|world| world.account.entry_point = Some(command));
    }

    /// Lets users install the application. In these channels only that reaches the bot, and its own token is refused.
    pub fn allow_user_installs(&self, guest_channels: &[Channel]) {
        self.shared.change(|world| {
            world.account.allows_user_installs = true;
            world.account.guest_channels.extend(guest_channels.iter().map(|channel| channel.id));
            world.guilds_left.extend(guest_channels.iter().filter_map(|channel| channel.guild));
        });
    }

    /// Uses up some of the day's 1000 logins.
    pub fn use_logins(&self, count: usize) {
        self.shared.change(|world| world.account.logins_used_elsewhere += count);
    }

    /// Gives back all of the day's logins.
    pub fn start_new_day(&self) {
        self.shared.change(|world| {
            (world.account.logins_before_today, world.account.logins_used_elsewhere) = (world.gateway.identifies, 0);
        });
    }

    /// Sets the count that `GET /gateway/bot` recommends.
    pub fn recommend_shards(&self, count: u64) {
        self.shared.change(|world| world.account.recommended_shards = count);
    }

    /// Recommends this count, and closes every shard of a smaller one with 4011, now and when it identifies.
    pub fn require_shards(&self, count: u64) {
        self.shared.change(|world| {
            world.account.recommended_shards = count;
            world.gateway.require_shards(count);
        });
    }
}
