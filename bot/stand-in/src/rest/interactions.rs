//! The routes that take an interaction's token.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::Call;
use crate::conditions::Delays;
use crate::message::{DefaultMentions, EPHEMERAL, has_flag};
use crate::refusal::Refusal;
use crate::route::Target;
use crate::world::World;
use crate::{Message, items, limits, text};

pub(crate) const ANSWER_DEADLINE: Duration = Duration::from_secs(3);
const TOKEN_LIFE: Duration = Duration::from_secs(15 * 60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InteractionKind {
    Command,
    Component { message: u64 },
    Autocomplete,
}

/// An interaction that has been sent, and the bot's answers to it so far.
pub(crate) struct Exchange {
    kind: InteractionKind,
    user: u64,
    pub channel: u64,
    pub sent: Instant,
    /// The test repeated it, held it up or broke a request about it, so a late or second answer is forgiven.
    pub disturbed: bool,
    pub expired_by_test: bool,
    pub callback: Option<u8>,
    pub original: Option<u64>,
    /// How often the pressed message had been edited, if the first answer changed it but left its text.
    pub edits_when_held: Option<u32>,
    pub follow_ups: Vec<u64>,
    pub choices: Vec<(String, String)>,
    /// The box to type in that it was answered with.
    pub modal: Option<Value>,
    /// From its sending until the latest request about it took effect.
    pub took: Duration,
    /// How much of that was the stand-in's own delay.
    pub delayed: Duration,
    /// How long that request's answer takes to travel back, which delays the next request.
    returning: Duration,
}

impl Exchange {
    pub fn new(kind: InteractionKind, user: u64, channel: u64) -> Self {
        Self {
            kind,
            user,
            channel,
            sent: Instant::now(),
            disturbed: false,
            expired_by_test: false,
            callback: None,
            original: None,
            edits_when_held: None,
            follow_ups: Vec::new(),
            choices: Vec::new(),
            modal: None,
            took: Duration::ZERO,
            delayed: Duration::ZERO,
            returning: Duration::ZERO,
        }
    }

    pub fn note_request(&mut self, Delays { one_way, upload }: Delays) {
        self.took = self.sent.elapsed();
        self.delayed += std::mem::replace(&mut self.returning, one_way) + one_way + upload;
    }

    fn check_answerable(&self) -> Result<(), Refusal> {
        let refusal = if self.callback.is_some() {
            Refusal::new(400, 40060, "Interaction has already been acknowledged")
        } else if self.expired_by_test || self.sent.elapsed() > ANSWER_DEADLINE {
            Refusal::new(404, 10062, format!("Unknown interaction: answered after {:.1?}", self.sent.elapsed()))
        } else {
            return Ok(());
        };
        Err(refusal.provoked_if(self.disturbed || self.expired_by_test))
    }

    fn check_token_usable(&self) -> Result<(), Refusal> {
        if self.expired_by_test || self.sent.elapsed() > TOKEN_LIFE {
            Err(Refusal::new(401, 50027, "Invalid Webhook Token: it has expired").provoked_if(self.expired_by_test))
        } else if self.original.is_none() {
            Err(Refusal::new(404, 10015, "Unknown Webhook: the interaction is unanswered").provoked_if(self.disturbed))
        } else {
            Ok(())
        }
    }
}

impl World {
    pub(super) fn answer_interaction(&mut self, Call { target, query, body, uploads }: Call) -> Result<Value, Refusal> {
        use InteractionKind::{Autocomplete, Command, Component};

        let exchange = self.exchange(&target).ok_or_else(|| Refusal::new(404, 10062, "Unknown interaction"))?;
        exchange.check_answerable()?;
        let (kind, channel) = (exchange.kind, exchange.channel);
        let data = &body["data"];
        let ephemeral_for = has_flag(data, EPHEMERAL).then_some(exchange.user);
        let callback = body["type"].as_u64().and_then(|callback| u8::try_from(callback).ok());
        let original = match (callback, kind) {
            (Some(4), Command | Component { .. }) => {
                Some(self.create_message(channel, ephemeral_for, DefaultMentions::UsersOnly, data, uploads)?)
            }
            (Some(5), Command | Component { .. }) => {
                let id = self.new_id();
                self.messages.insert(id, Message { id, channel, ephemeral_for, loading: true, ..Message::default() });
                Some(id)
            }
            (Some(6), Component { message }) => Some(message),
            (Some(7), Component { message }) => self.edit_message(message, data, uploads).map(|_| Some(message))?,
            (Some(8), Autocomplete) => limits::check_suggestions(data).map(|()| None).map_err(Refusal::invalid)?,
            (Some(9), Command | Component { .. }) => {
                limits::check_modal(data).map(|()| None).map_err(Refusal::invalid)?
            }
            _ => return Err(Refusal::invalid(format!("callback type {} does not answer {kind:?}", body["type"]))),
        };
        let held = original.filter(|_| callback == Some(7) && data.get("content").is_none());
        let edits_when_held = held.and_then(|id| self.messages.get(&id)).map(|message| message.edits);
        if let Some(exchange) = self.exchange_mut(&target) {
            exchange.edits_when_held = edits_when_held;
            exchange.callback = callback;
            exchange.original = original;
            exchange.modal = (callback == Some(9)).then(|| data.clone());
            exchange.choices = items(&data["choices"]).iter().map(name_and_value).collect();
        }
        if !query.split('&').any(|pair| pair == "with_response=true") {
            return Ok(Value::Null);
        }
        let interaction_type = match kind {
            Command => 2,
            Component { .. } => 3,
            Autocomplete => 4,
        };
        let mut receipt =
            json!({"interaction": {"id": target.interaction.map(|id| id.to_string()), "type": interaction_type}});
        if let Some(id) = original {
            receipt["interaction"]["response_message_id"] = json!(id.to_string());
            if matches!(callback, Some(4 | 7)) {
                receipt["resource"] = json!({"type": callback});
                receipt["resource"]["message"] = self.message_json(id)?;
            }
        }
        Ok(receipt)
    }

    pub(super) fn follow_up(&mut self, Call { target, body, uploads, .. }: Call) -> Result<Value, Refusal> {
        let exchange = self.usable_exchange(&target)?;
        let original = exchange.original.and_then(|id| self.messages.get(&id));
        if let Some(placeholder) = original.filter(|original| original.loading) {
            // It keeps the placeholder's visibility and, being an edit, notifies nobody.
            return self.edit_message(placeholder.id, body, uploads);
        }
        let ephemeral_for = has_flag(body, EPHEMERAL).then_some(exchange.user);
        let id = self.create_message(exchange.channel, ephemeral_for, DefaultMentions::UsersOnly, body, uploads)?;
        if let Some(exchange) = self.exchange_mut(&target) {
            exchange.follow_ups.push(id);
        }
        self.message_json(id)
    }

    /// The message in the path, if the interaction's token reaches it.
    pub(super) fn reply_id(&self, target: &Target) -> Result<u64, Refusal> {
        let exchange = self.usable_exchange(target)?;
        let id = target.message.or(exchange.original);
        id.filter(|id| exchange.original == Some(*id) || exchange.follow_ups.contains(id))
            .ok_or_else(|| Refusal::new(404, 10008, "Unknown Message: it belongs to another interaction"))
    }

    fn usable_exchange(&self, target: &Target) -> Result<&Exchange, Refusal> {
        let exchange = self.exchange(target).ok_or_else(|| Refusal::new(401, 50027, "Invalid Webhook Token"))?;
        exchange.check_token_usable().map(|()| exchange)
    }

    fn exchange(&self, target: &Target) -> Option<&Exchange> {
        self.exchanges.get(&target.interaction?)
    }

    fn exchange_mut(&mut self, target: &Target) -> Option<&mut Exchange> {
        self.exchanges.get_mut(&target.interaction?)
    }
}

fn name_and_value(choice: &Value) -> (String, String) {
    let value = &choice["value"];
    (text(&choice["name"]).to_owned(), value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_lasts_fifteen_minutes() {
        let aged = |seconds| {
            let sent = Instant::now().checked_sub(Duration::from_secs(seconds))?;
            let exchange = Exchange { sent, original: Some(1), ..Exchange::new(InteractionKind::Command, 2, 3) };
            Some(exchange.check_token_usable().map_err(|refusal| (refusal.code, refusal.is_violation)))
        };
        // Some clocks cannot go back to before the machine started.
        assert!(matches!(aged(890), None | Some(Ok(()))));
        assert!(matches!(aged(901), None | Some(Err((50027, true)))));
    }
}
