//! What a test can make go wrong. None of the errors that follow count as violations.

use serde_json::{Value, json};
use std::time::Duration;

use crate::channel::ChannelState;
use crate::{Channel, Disconnect, Fault, Message, Requests, StandIn, User};

impl StandIn {
    /// Makes `requests` meet `fault`. Where several faults apply, the earliest is used.
    pub fn fail(&self, requests: Requests, fault: Fault) {
        self.shared.change(|world| world.faults.planned.push((requests, fault)));
    }

    /// Undoes every [`fail`](Self::fail). A `Retry-After` that has been sent still holds.
    pub fn clear_faults(&self) {
        self.shared.change(|world| world.faults.planned.clear());
    }

    /// Makes a channel known before anybody has acted in it, so that the bot can post there.
    pub fn add_channel(&self, channel: &Channel) {
        self.change_channel(channel, |_| {});
    }

    /// Shuts the bot out of a channel and its threads (403, 50001). It can still answer interactions there.
    pub fn forbid_channel(&self, channel: &Channel) {
        self.change_channel(channel, |state| state.forbidden = true);
    }

    /// Undoes [`forbid_channel`](Self::forbid_channel). A bot with the `GUILDS` intent gets `CHANNEL_UPDATE`.
    pub fn allow_channel(&self, channel: &Channel) {
        self.shared.change(|world| {
            let state = world.channel(channel);
            if std::mem::take(&mut state.forbidden) {
                let data = state.to_json();
                world.gateway.dispatch_guild_event("CHANNEL_UPDATE", data);
            }
        });
    }

    /// Undoes [`forbid_channel`](Self::forbid_channel) by giving the bot a role, so no event names the channel.
    pub fn allow_channel_by_role(&self, channel: &Channel) {
        self.shared.change(|world| {
            world.channel(channel).forbidden = false;
            let guild = channel.guild.map(|guild| guild.to_string());
            let member = json!({"guild_id": guild, "user": User::the_bot().to_json(), "roles": ["500"]});
            world.gateway.dispatch("GUILD_MEMBER_UPDATE", member);
        });
    }

    /// Deletes a channel or thread (404, 10003). A bot with the `GUILDS` intent gets `CHANNEL_DELETE` or
    /// `THREAD_DELETE`.
    pub fn delete_channel(&self, channel: &Channel) {
        self.shared.change(|world| {
            let state = world.channel(channel);
            state.deleted = true;
            let data = state.to_json();
            if channel.guild.is_some() {
                let event = if channel.parent.is_some() { "THREAD_DELETE" } else { "CHANNEL_DELETE" };
                world.gateway.dispatch_guild_event(event, data);
            }
        });
    }

    /// Archives a thread. Edits fail (50083), and nobody can act there, until a new post revives it.
    pub fn archive_thread(&self, thread: &Channel) {
        self.change_channel(thread, |state| state.archived = true);
    }

    /// Archives a thread so that posts fail too (160005).
    pub fn lock_thread(&self, thread: &Channel) {
        self.change_channel(thread, |state| (state.archived, state.locked) = (true, true));
    }

    /// Opens an archived or locked thread again, as a person could.
    pub fn revive_thread(&self, thread: &Channel) {
        self.change_channel(thread, |state| (state.archived, state.locked) = (false, false));
    }

    /// Removes the bot from a server (403, 50001). With the `GUILDS` intent it gets `GUILD_DELETE`.
    pub fn remove_from_guild(&self, guild: u64) {
        self.shared.change(|world| world.remove_from_guild(guild));
    }

    /// Deletes one of the bot's messages, as a moderator could (404, 10008).
    pub fn delete_message(&self, message: &Message) {
        self.shared.change(|world| {
            world.messages.remove(&message.id);
            world.messages_gone_without_notice.insert(message.id);
        });
    }

    /// Expires the token of every interaction so far (401, 50027), as if 15 minutes had passed.
    pub fn expire_interaction_tokens(&self) {
        self.shared.change(|world| world.exchanges.values_mut().for_each(|exchange| exchange.expired_by_test = true));
    }

    /// Breaks off every gateway connection. Events from now on are replayed if the bot resumes.
    pub fn disconnect(&self, how: Disconnect) {
        self.shared.change(|world| {
            world.gateway.disconnect(how);
            for exchange in world.exchanges.values_mut().filter(|exchange| exchange.callback.is_none()) {
                exchange.disturbed = true;
            }
        });
    }

    /// Turns the next `count` connections to the gateway away with a 503. Sessions live on meanwhile.
    pub fn refuse_connections(&self, count: usize) {
        self.shared.change(|world| world.gateway.connections_to_refuse = count);
    }

    /// Passes the name and data of every later event through `tamper` on its way to the bot.
    pub fn tamper_with_events(&self, tamper: impl FnMut(&str, &mut Value) + Send + 'static) {
        self.shared.change(|world| world.gateway.tamper = Some(Box::new(tamper)));
    }

    /// Leaves the next `count` attempts to resume without an answer.
    pub fn ignore_resumes(&self, count: usize) {
        self.shared.change(|world| world.gateway.resumes_to_ignore = count);
    }

    /// Asks new connections for a heartbeat at this interval.
    pub fn set_heartbeat(&self, interval: Duration) {
        self.shared.change(|world| world.gateway.heartbeat = Some(interval));
    }

    /// Stops answering heartbeats, or starts again.
    pub fn ignore_heartbeats(&self, ignored: bool) {
        self.shared.change(|world| world.gateway.ignores_heartbeats = ignored);
    }

    /// Dispatches any event, whatever the bot's intents.
    pub fn dispatch(&self, name: &str, data: Value) {
        self.shared.change(|world| world.gateway.dispatch(name, data));
    }

    fn change_channel(&self, channel: &Channel, change: impl FnOnce(&mut ChannelState)) {
        self.shared.change(|world| change(world.channel(channel)));
    }
}
