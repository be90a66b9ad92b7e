//! Everything that the stand-in knows, behind one lock.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};
use tokio::sync::watch;

use crate::account::Account;
use crate::channel::ChannelState;
use crate::faults::Faults;
use crate::gateway::Gateway;
use crate::rate_limits::RateLimits;
use crate::refusal::Refusal;
use crate::rest::Exchange;
use crate::{Channel, Conditions, Message, Request};

const DISCORD_EPOCH_MILLISECONDS: u64 = 1_420_070_400_000;

#[derive(Default)]
pub(crate) struct World {
    pub url: String,
    pub account: Account,
    pub gateway: Gateway,
    pub faults: Faults,
    pub conditions: Conditions,
    pub rate_limits: RateLimits,
    /// `None` until the bot has registered its commands.
    pub commands: Option<Vec<Value>>,
    pub channels: BTreeMap<u64, ChannelState>,
    pub guilds_left: BTreeSet<u64>,
    pub messages: BTreeMap<u64, Message>,
    /// Every text that a message has had, since an edit overwrites it in `messages`.
    pub history: Vec<Message>,
    pub messages_gone_without_notice: BTreeSet<u64>,
    /// When each nonce was used, and for which message.
    pub nonces: HashMap<String, (Instant, u64)>,
    pub exchanges: HashMap<u64, Exchange>,
    /// The files that people have attached to commands.
    pub uploads: Vec<Vec<u8>>,
    pub requests: Vec<Request>,
    pub violations: Vec<String>,
    pub last_id: u64,
}

impl World {
    pub fn new(url: String) -> Self {
        Self { url, ..Self::default() }
    }

    /// A snowflake that holds the present time, since a bot may read an event's age from its id.
    pub fn new_id(&mut self) -> u64 {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
        self.last_id = (self.last_id + 1).max(now.saturating_sub(DISCORD_EPOCH_MILLISECONDS) << 22);
        self.last_id
    }

    pub fn gateway_url(&self) -> String {
        self.url.replacen("http", "ws", 1)
    }

    /// The state of `channel`, which comes into being if it is new.
    pub fn channel(&mut self, channel: &Channel) -> &mut ChannelState {
        if !self.channels.contains_key(&channel.id) {
            self.create_channel(channel);
        }
        self.channels.get_mut(&channel.id).expect("it is known, or has just been created")
    }

    pub fn existing_channel(&mut self, id: u64) -> Result<&mut ChannelState, Refusal> {
        let is_deleted = self.channel_or_parent(id, |state| state.deleted);
        let state = self.channels.get_mut(&id).filter(|_| !is_deleted);
        state.ok_or_else(|| Refusal::new(404, 10003, "Unknown Channel").provoked_if(is_deleted))
    }

    /// The channel, if the bot's own token reaches it. Interaction tokens need no such access.
    pub fn accessible_channel(&mut self, id: u64) -> Result<&mut ChannelState, Refusal> {
        let has_access = self.has_access(id);
        let state = self.existing_channel(id)?;
        if has_access { Ok(state) } else { Err(Refusal::new(403, 50001, "Missing Access").provoked()) }
    }

    pub fn has_access(&self, channel: u64) -> bool {
        !self.channel_or_parent(channel, |state| {
            state.forbidden
                || self.account.guest_channels.contains(&state.channel.id)
                || state.channel.guild.is_some_and(|guild| self.guilds_left.contains(&guild))
        })
    }

    fn channel_or_parent(&self, id: u64, holds: impl Fn(&ChannelState) -> bool) -> bool {
        let state = self.channels.get(&id);
        let parent = state.and_then(|state| self.channels.get(&state.channel.parent?));
        state.into_iter().chain(parent).any(holds)
    }

    /// The servers that the bot is in.
    pub fn guilds(&self) -> BTreeSet<u64> {
        let known = self.channels.values().filter_map(|state| state.channel.guild);
        known.chain(self.account.guilds.keys().copied()).filter(|guild| !self.guilds_left.contains(guild)).collect()
    }

    pub fn remove_from_guild(&mut self, guild: u64) {
        self.guilds_left.insert(guild);
        self.gateway.dispatch_guild_event("GUILD_DELETE", json!({"id": guild.to_string()}));
    }

    pub fn message(&self, id: u64) -> Result<&Message, Refusal> {
        self.messages.get(&id).ok_or_else(|| {
            Refusal::new(404, 10008, "Unknown Message").provoked_if(self.messages_gone_without_notice.contains(&id))
        })
    }

    pub fn message_json(&self, id: u64) -> Result<Value, Refusal> {
        Ok(self.message(id)?.to_json(&self.url))
    }
}

/// The world, and a signal for those who wait for it to change.
pub(crate) struct Shared {
    world: Mutex<World>,
    changed: watch::Sender<()>,
}

impl Shared {
    pub fn new(world: World) -> Self {
        Self { world: Mutex::new(world), changed: watch::Sender::new(()) }
    }

    /// Locks the world without waking anybody.
    pub fn lock(&self) -> MutexGuard<'_, World> {
        // A test that panics while it holds the lock should report that panic and no other.
        self.world.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut World) -> T) -> T {
        let result = change(&mut self.lock());
        self.changed.send_replace(());
        result
    }

    /// Tries `find` now and after every change, until it succeeds or `patience` runs out.
    pub async fn watch<T>(&self, patience: Duration, mut find: impl FnMut() -> Option<T>) -> Option<T> {
        let mut changes = self.changed.subscribe();
        let search = async {
            loop {
                if let Some(found) = find() {
                    return Some(found);
                }
                changes.changed().await.ok()?;
                // On a slow network hundreds wait at once, and each need not look after every request.
                let pause = *self.lock().conditions.request.start() / 5;
                crate::conditions::pass(pause).await;
            }
        };
        tokio::time::timeout(patience, search).await.ok().flatten()
    }
}

/// The moment held in a snowflake, in ISO 8601.
pub(crate) fn timestamp(id: u64) -> String {
    let milliseconds = ((id >> 22) + DISCORD_EPOCH_MILLISECONDS).cast_signed();
    let time = jiff::Timestamp::from_millisecond(milliseconds).expect("42 bits of milliseconds are within range");
    time.strftime("%FT%T%.6f+00:00").to_string()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_snowflake_gives_its_time() {
        let leap_day = 1_709_210_096_789 - super::DISCORD_EPOCH_MILLISECONDS;
        assert_eq!(super::timestamp(leap_day << 22), "2024-02-29T12:34:56.789000+00:00");
    }
}
