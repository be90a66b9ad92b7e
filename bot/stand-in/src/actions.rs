//! What people do in the chat, and the bot's answers.

use serde_json::{Value, json};
use std::time::Duration;

use crate::channel::bot_permissions;
use crate::command_line::{ATTACHMENT_ID, CommandLine};
use crate::rest::{ANSWER_DEADLINE, Exchange, InteractionKind};
use crate::route::interaction_token;
use crate::world::World;
use crate::{Argument, BOT_ID, Channel, Message, StandIn, User, limits, text};

/// An interaction that is ready to [send](StandIn::send), as often as a test likes.
#[derive(Clone, Debug)]
pub struct Interaction {
    /// Its id, which its token is tied to.
    pub id: u64,
    /// The data of its `INTERACTION_CREATE`, which a test may tamper with.
    pub payload: Value,
    kind: InteractionKind,
    user: u64,
    channel: u64,
}

/// How the bot answered an interaction.
#[derive(Clone, Debug)]
pub struct Answer {
    /// 4 for a new message, 5 for a deferred one, 6 for a silent acknowledgement, 7 for an update, 8 for suggestions,
    /// 9 for a box to type in.
    pub callback_type: u8,
    /// The names and values that an autocomplete was answered with.
    pub choices: Vec<(String, String)>,
    /// From the interaction until its answer was whole.
    pub took: Duration,
    /// The part of that which the [conditions](crate::Conditions) imposed.
    pub delayed: Duration,
    message: Option<Message>,
    interaction: u64,
}

impl Answer {
    /// The new message once it is [whole](Message::is_whole), or for types 6 and 7 the one that was clicked.
    ///
    /// # Panics
    /// If there is none, as after an autocomplete.
    #[track_caller]
    pub fn message(&self) -> &Message {
        self.message.as_ref().expect("the answer should have a message")
    }

    /// The text of the [message](Self::message).
    #[track_caller]
    pub fn text(&self) -> &str {
        &self.message().content
    }

    /// Whether only the person who acted can see the message.
    pub fn is_private(&self) -> bool {
        self.message.as_ref().is_some_and(|message| message.ephemeral_for.is_some())
    }
}

/// Acting and waiting for the answer. These panic if Discord's client would not allow the action, or if the bot does
/// not answer in time.
impl StandIn {
    /// Runs a slash command, such as `"challenge"` or `"roll left"`.
    pub async fn slash(&self, user: &User, channel: &Channel, name: &str, arguments: &[(&str, Argument)]) -> Answer {
        self.perform(self.prepare_slash(user, channel, name, arguments)).await
    }

    /// Picks a command from the menu on `target`.
    pub async fn user_menu(&self, user: &User, channel: &Channel, name: &str, target: &User) -> Answer {
        let command = self.commands().into_iter().find(|command| command["name"] == name && command["type"] == 2);
        let command = command.unwrap_or_else(|| panic!("the menu on a user has no {name:?}"));
        let id = target.id.to_string();
        let data = json!({"id": command["id"], "name": name, "type": 2, "target_id": id, "resolved": {"users": {&id: target.to_json()}}});
        let interaction = self.shared.lock().interaction(InteractionKind::Command, user, channel, data);
        self.perform(interaction).await
    }

    /// Presses the button with this label, or else the first whose label starts with these words. The snapshot may be
    /// out of date, as on a client that has fallen behind.
    pub async fn press(&self, user: &User, message: &Message, label: &str) -> Answer {
        self.perform(self.prepare_press(user, message, label)).await
    }

    /// Chooses the menu entry with this label, or else the first whose label starts so.
    pub async fn select(&self, user: &User, message: &Message, label: &str) -> Answer {
        self.perform(self.prepare_select(user, message, label)).await
    }

    /// Picks a user from the list of users whose prompt starts with these words.
    pub async fn pick_user(&self, user: &User, message: &Message, prompt: &str, picked: &User) -> Answer {
        let list = message.components_of_type(5).find(|list| text(&list["placeholder"]).starts_with(prompt));
        let list = list.unwrap_or_else(|| panic!("there is no list of users {prompt:?} on:\n{message}"));
        let id = picked.id.to_string();
        let mut choice = self.prepare_component(user, message, text(&list["custom_id"]), &[&id]);
        choice.payload["data"]["component_type"] = json!(5);
        choice.payload["data"]["resolved"] =
            json!({"users": {&id: picked.to_json()}, "members": {&id: picked.membership_json()}});
        self.perform(choice).await
    }

    /// Uses the button or menu entry with this label, types `text` in the box that it opens, and sends that.
    pub async fn type_in(&self, user: &User, message: &Message, label: &str, text: &str) -> Answer {
        let opened = match message.menu_options().iter().any(|option| option.label == label) {
            true => self.select(user, message, label).await,
            false => self.press(user, message, label).await,
        };
        let modal = self.shared.lock().exchanges[&opened.interaction].modal.clone();
        let modal = modal.unwrap_or_else(|| panic!("{label:?} opened no box: {opened:?}"));
        let mut submission = self.prepare_component(user, message, "", &[]);
        let field =
            json!({"type": 4, "id": 2, "custom_id": modal["components"][0]["component"]["custom_id"], "value": text});
        submission.payload["type"] = json!(5);
        submission.payload["data"] =
            json!({"custom_id": modal["custom_id"], "components": [{"type": 18, "id": 1, "component": field}]});
        self.perform(submission).await
    }

    /// Presses a button with this id, whether or not the message has one.
    pub async fn press_custom_id(&self, user: &User, message: &Message, custom_id: &str) -> Answer {
        self.perform(self.prepare_component(user, message, custom_id, &[])).await
    }

    /// The names and values suggested for `focused`, an option's name and its text so far.
    pub async fn autocomplete(
        &self,
        user: &User,
        channel: &Channel,
        name: &str,
        focused: (&str, &str),
        arguments: &[(&str, Argument)],
    ) -> Vec<(String, String)> {
        self.perform(self.prepare_autocomplete(user, channel, name, focused, arguments)).await.choices
    }

    async fn perform(&self, interaction: Interaction) -> Answer {
        self.send(&interaction);
        self.answer_to(&interaction).await
    }
}

/// The same in separate steps, for tests that repeat an interaction or do not wait for it.
impl StandIn {
    /// The interaction that [`slash`](Self::slash) sends.
    pub fn prepare_slash(
        &self,
        user: &User,
        channel: &Channel,
        name: &str,
        arguments: &[(&str, Argument)],
    ) -> Interaction {
        self.prepare_command(&CommandLine { user, channel, name, arguments, focused: None })
    }

    /// The interaction that [`autocomplete`](Self::autocomplete) sends.
    pub fn prepare_autocomplete(
        &self,
        user: &User,
        channel: &Channel,
        name: &str,
        focused: (&str, &str),
        arguments: &[(&str, Argument)],
    ) -> Interaction {
        self.prepare_command(&CommandLine { user, channel, name, arguments, focused: Some(focused) })
    }

    /// The interaction that [`press`](Self::press) sends.
    pub fn prepare_press(&self, user: &User, message: &Message, label: &str) -> Interaction {
        let is_pressable = |button: &crate::Button| !button.disabled && !button.custom_id.is_empty();
        let has_prefix = |button: &crate::Button| format!("{} ", button.label).starts_with(&format!("{label} "));
        let candidates = message.buttons().into_iter().filter(is_pressable).filter(has_prefix);
        let button = candidates.min_by_key(|button| button.label != label);
        let button = button.unwrap_or_else(|| panic!("there is no button {label:?} to press on:\n{message}"));
        self.prepare_component(user, message, &button.custom_id, &[])
    }

    /// The interaction that [`select`](Self::select) sends.
    pub fn prepare_select(&self, user: &User, message: &Message, label: &str) -> Interaction {
        let options = message.menu_options();
        let candidates = options.iter().filter(|option| !option.disabled && option.label.starts_with(label));
        let option = candidates.min_by_key(|option| option.label != label);
        let option = option.unwrap_or_else(|| panic!("there is no {label:?} to choose among {options:#?}"));
        self.prepare_component(user, message, &option.custom_id, &[&option.value])
    }

    /// A press of any `custom_id`, or with `values` a choice from any menu.
    pub fn prepare_component(&self, user: &User, message: &Message, custom_id: &str, values: &[&str]) -> Interaction {
        let is_visible = message.ephemeral_for.is_none_or(|reader| reader == user.id);
        assert!(is_visible, "{} cannot see somebody else's ephemeral message:\n{message}", user.name);
        let data = match values {
            [] => json!({"custom_id": custom_id, "component_type": 2}),
            _ => json!({"custom_id": custom_id, "component_type": 3, "values": values}),
        };
        let mut world = self.shared.lock();
        let channel = world.channels[&message.channel].channel;
        let mut interaction =
            world.interaction(InteractionKind::Component { message: message.id }, user, &channel, data);
        interaction.payload["message"] = world.messages.get(&message.id).unwrap_or(message).to_json(&world.url);
        interaction
    }

    fn prepare_command(&self, line: &CommandLine) -> Interaction {
        let mut world = self.shared.lock();
        let mut data = line
            .to_data(world.commands.as_deref().unwrap_or_default())
            .unwrap_or_else(|reason| panic!("Discord's client would not send /{}: {reason}", line.name));
        for (_, argument) in line.arguments {
            match argument {
                Argument::User(user) => {
                    data["resolved"]["users"][user.id.to_string()] = user.to_json();
                    if line.channel.guild.is_some() {
                        data["resolved"]["members"][user.id.to_string()] = user.membership_json();
                    }
                }
                Argument::Channel(channel) => {
                    data["resolved"]["channels"][channel.id.to_string()] = world.channel(channel).to_json();
                }
                Argument::File(name, bytes) => {
                    let url = format!("{}/uploads/{}", world.url, world.uploads.len());
                    world.uploads.push(bytes.clone());
                    data["resolved"]["attachments"][ATTACHMENT_ID] = json!({"id": ATTACHMENT_ID, "filename": name, "size": bytes.len(), "url": url, "proxy_url": url});
                }
                Argument::Text(_) => {}
            }
        }
        let kind = if line.focused.is_some() { InteractionKind::Autocomplete } else { InteractionKind::Command };
        world.interaction(kind, line.user, line.channel, data)
    }

    /// Dispatches an interaction and returns at once. Its 3 s run from the first time that it is sent.
    pub fn send(&self, interaction: &Interaction) {
        self.shared.change(|world| {
            let Interaction { id, kind, user, channel, .. } = *interaction;
            let is_disturbed = world.exchanges.contains_key(&id) || world.gateway.awaits_resume();
            world.exchanges.entry(id).or_insert_with(|| Exchange::new(kind, user, channel)).disturbed |= is_disturbed;
            world.gateway.dispatch("INTERACTION_CREATE", interaction.payload.clone());
        });
    }

    /// Waits for the answer to an interaction that has been sent, and panics if there is none in time.
    pub async fn answer_to(&self, interaction: &Interaction) -> Answer {
        let answer = self.try_answer_to(interaction).await;
        answer.unwrap_or_else(|| self.give_up(&format!("an answer to {}", interaction.payload["data"])))
    }

    /// Waits for the answer to an interaction that has been sent. `None` is "This interaction failed".
    pub async fn try_answer_to(&self, interaction: &Interaction) -> Option<Answer> {
        let id = interaction.id;
        let sent = self.shared.lock().exchanges.get(&id).expect("the interaction should have been sent").sent;
        let time_left = ANSWER_DEADLINE.saturating_sub(sent.elapsed());
        self.shared.watch(time_left, || self.shared.lock().exchanges[&id].callback).await?;
        Some(self.wait_for("an answer to be filled in", || self.shared.lock().finished_answer(id)).await)
    }

    /// The follow-ups to an answer so far, public or not.
    pub fn follow_ups(&self, answer: &Answer) -> Vec<Message> {
        let world = self.shared.lock();
        let ids = &world.exchanges[&answer.interaction].follow_ups;
        ids.iter().filter_map(|id| world.messages.get(id).cloned()).collect()
    }

    /// Waits for the first follow-up to an answer.
    pub async fn wait_for_follow_up(&self, answer: &Answer) -> Message {
        self.wait_for("a follow-up", || self.follow_ups(answer).into_iter().next()).await
    }
}

impl World {
    fn interaction(&mut self, kind: InteractionKind, user: &User, channel: &Channel, data: Value) -> Interaction {
        let id = self.new_id();
        let state = self.channel(channel);
        assert!(!state.deleted, "nobody can act in a deleted channel");
        assert!(!state.archived, "nobody can act in an archived thread until a post or `revive_thread` revives it");
        let channel_json = state.to_json();
        let interaction_type = match kind {
            InteractionKind::Command => 2,
            InteractionKind::Component { .. } => 3,
            InteractionKind::Autocomplete => 4,
        };
        let mut payload = json!({
            "id": id.to_string(), "application_id": BOT_ID.to_string(), "token": interaction_token(id), "version": 1,
            "type": interaction_type, "data": data, "channel_id": channel.id.to_string(), "channel": channel_json,
            "locale": user.locale, "app_permissions": bot_permissions(self.has_access(channel.id)),
            "entitlements": [], "entitlement_sku_ids": [], "attachment_size_limit": limits::FILE_BYTES, "context": u8::from(channel.guild.is_none()),
            "authorizing_integration_owners": {"0": channel.guild.unwrap_or(0).to_string()},
        });
        if self.account.guest_channels.contains(&channel.id) {
            payload["authorizing_integration_owners"] = json!({"1": user.id.to_string()});
            payload["context"] = json!(if channel.guild.is_some() { 0 } else { 2 });
        }
        if self.account.guest_channels.contains(&channel.id)
            || channel.guild.is_some_and(|guild| self.guilds_left.contains(&guild))
        {
            // Attach Files, Embed Links, Mention Everyone and Use External Emojis.
            payload["app_permissions"] = json!("442368");
        }
        if let Some(guild) = channel.guild {
            payload["guild_id"] = json!(guild.to_string());
            payload["guild"] = json!({"id": guild.to_string(), "locale": "en-US", "features": []});
            payload["guild_locale"] = json!("en-US");
            payload["member"] = user.membership_json();
            payload["member"]["user"] = user.to_json();
            payload["member"]["deaf"] = json!(false);
            payload["member"]["mute"] = json!(false);
        } else {
            payload["user"] = user.to_json();
        }
        Interaction { id, payload, kind, user: user.id, channel: channel.id }
    }

    fn finished_answer(&self, interaction: u64) -> Option<Answer> {
        let exchange = &self.exchanges[&interaction];
        let callback_type = exchange.callback?;
        // A bot may delete its placeholder and send a follow-up in its place.
        let message = exchange.original.iter().chain(&exchange.follow_ups).find_map(|id| self.messages.get(id));
        if message.map_or(callback_type == 5, |message| {
            !message.is_whole() || Some(message.edits) == exchange.edits_when_held
        }) {
            return None;
        }
        Some(Answer {
            took: exchange.took,
            delayed: exchange.delayed,
            callback_type,
            choices: exchange.choices.clone(),
            message: message.cloned(),
            interaction,
        })
    }
}
