//! The routes that take the bot's own token and a channel.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::Call;
use crate::message::{DefaultMentions, EPHEMERAL, has_flag};
use crate::refusal::Refusal;
use crate::route::Target;
use crate::world::World;
use crate::{Channel, limits, text};

/// Discord promises only "a few minutes".
const NONCE_MEMORY: Duration = Duration::from_secs(120);

impl World {
    pub(super) fn post(&mut self, channel: u64, Call { body, uploads, .. }: Call) -> Result<Value, Refusal> {
        self.accessible_channel(channel)?;
        if has_flag(body, EPHEMERAL) {
            return Err(Refusal::invalid("only the answer to an interaction can be ephemeral"));
        }
        let nonce = body.get("nonce").filter(|nonce| !nonce.is_null()).map(Value::to_string);
        if body["enforce_nonce"] == true
            && let Some((used, id)) = nonce.as_ref().and_then(|nonce| self.nonces.get(nonce))
            && used.elapsed() < NONCE_MEMORY
            && let Ok(earlier) = self.message_json(*id)
        {
            return Ok(earlier);
        }
        let id = self.create_message(channel, None, DefaultMentions::Everything, body, uploads)?;
        self.nonces.extend(nonce.map(|nonce| (nonce, (Instant::now(), id))));
        self.message_json(id)
    }

    /// The message in the path, if the channel routes can reach it.
    pub(super) fn public_message_id(&mut self, target: &Target) -> Result<u64, Refusal> {
        let channel = self.accessible_channel(target.channel.unwrap_or_default())?.channel.id;
        let message = self.message(target.message.unwrap_or_default())?;
        if message.channel != channel || message.ephemeral_for.is_some() {
            return Err(Refusal::new(404, 10008, "Unknown Message: it is ephemeral, or in another channel"));
        }
        Ok(message.id)
    }

    pub(super) fn active_threads(&self, guild: Option<u64>) -> Value {
        let threads =
            self.channels.values().filter(|state| state.channel.guild == guild && state.channel.parent.is_some());
        let open: Vec<Value> =
            threads.filter(|state| !state.archived && !state.deleted).map(|state| state.to_json()).collect();
        json!({"threads": open, "members": []})
    }

    pub(super) fn start_thread(&mut self, channel: u64, call: Call) -> Result<Value, Refusal> {
        let parent = self.accessible_channel(channel)?.channel;
        if parent.guild.is_none() || parent.parent.is_some() {
            return Err(Refusal::new(400, 50024, "Cannot execute action on this channel type"));
        }
        limits::check_thread(call.body).map_err(Refusal::invalid)?;
        let id = match call.target.message {
            // Such a thread shares its id with the message that it starts from.
            Some(_) => self.public_message_id(&call.target)?,
            None if call.body["type"] == 11 => self.new_id(),
            None => return Err(Refusal::new(403, 50013, "Missing Permissions: without type 11 a thread is private")),
        };
        if self.channels.contains_key(&id) {
            return Err(Refusal::new(400, 160004, "A thread has already been created for this message"));
        }
        let thread = self.channel(&Channel::thread(&parent, id));
        thread.name = text(&call.body["name"]).to_owned();
        Ok(thread.to_json())
    }
}
