//! Messages, as the people in a channel see them.

use std::fmt;

use serde_json::{Value, json};

use crate::{BOT_ID, User, id_in, items, text, world::timestamp};

pub(crate) const EPHEMERAL: u64 = 1 << 6;
const LOADING: u64 = 1 << 7;
const SILENT: u64 = 1 << 12;

/// A snapshot of one of the bot's messages.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message {
    /// Later messages have greater ids.
    pub id: u64,
    /// The id of the channel or thread that it is in.
    pub channel: u64,
    /// Its text, in Discord's Markdown.
    pub content: String,
    /// The only user who can see it, if it is ephemeral.
    pub ephemeral_for: Option<u64>,
    /// Its action rows, as the bot sent them.
    pub components: Vec<Value>,
    /// Its embeds, as the bot sent them.
    pub embeds: Vec<Value>,
    /// Its files.
    pub attachments: Vec<Attachment>,
    /// How often it has been changed. Filling in a deferred answer counts.
    pub edits: u32,
    /// Whether it is still the "thinking" placeholder of a deferred answer.
    pub loading: bool,
    /// The users who were notified when it was created. Edits, and ephemeral or silent messages, notify nobody.
    pub pinged: Vec<u64>,
    /// The roles that were notified.
    pub pinged_roles: Vec<u64>,
    /// Whether `@everyone` or `@here` took effect.
    pub pinged_everyone: bool,
}

/// A file in a message.
#[derive(Clone, PartialEq, Eq)]
pub struct Attachment {
    /// The id by which an edit keeps it.
    pub id: u64,
    /// Its name.
    pub filename: String,
    /// Its description, for those who cannot see it.
    pub alt_text: Option<String>,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// A button under a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    /// What it says.
    pub label: String,
    /// Empty for a link.
    pub custom_id: String,
    /// Whether it is greyed out.
    pub disabled: bool,
}

/// An entry of a select menu under a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuOption {
    /// What it says.
    pub label: String,
    /// What the bot is told when it is chosen.
    pub value: String,
    /// Its second line.
    pub description: Option<String>,
    /// The id of its menu.
    pub custom_id: String,
    /// Whether its menu is greyed out.
    pub disabled: bool,
}

/// Whom a message may notify when it comes without `allowed_mentions`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DefaultMentions {
    Everything,
    UsersOnly,
}

impl Message {
    /// False while it shows that more is to come: it is "thinking", or all its controls are greyed out.
    pub fn is_whole(&self) -> bool {
        let mut controls = self.components.iter().flat_map(|row| items(&row["components"]));
        !self.loading && (self.components.is_empty() || controls.any(|control| control["disabled"] != true))
    }

    /// All that it says: its content, and then the description of each embed.
    pub fn text(&self) -> String {
        self.embeds.iter().fold(self.content.clone(), |so_far, embed| so_far + text(&embed["description"]))
    }

    /// Its buttons, in reading order.
    pub fn buttons(&self) -> Vec<Button> {
        let button = |button: &Value| Button {
            label: text(&button["label"]).to_owned(),
            custom_id: text(&button["custom_id"]).to_owned(),
            disabled: button["disabled"] == true,
        };
        self.components_of_type(2).map(button).collect()
    }

    /// The labels of the buttons that are not greyed out, in reading order.
    pub fn button_labels(&self) -> Vec<String> {
        self.buttons().into_iter().filter(|button| !button.disabled).map(|button| button.label).collect()
    }

    /// The entries of all its select menus.
    pub fn menu_options(&self) -> Vec<MenuOption> {
        self.components_of_type(3)
            .flat_map(|menu| {
                items(&menu["options"]).iter().map(move |option| MenuOption {
                    label: text(&option["label"]).to_owned(),
                    value: text(&option["value"]).to_owned(),
                    description: option["description"].as_str().map(str::to_owned),
                    custom_id: text(&menu["custom_id"]).to_owned(),
                    disabled: menu["disabled"] == true,
                })
            })
            .collect()
    }

    pub(crate) fn components_of_type(&self, kind: u64) -> impl Iterator<Item = &Value> {
        self.components.iter().flat_map(|row| items(&row["components"])).filter(move |part| part["type"] == kind)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.content.trim().is_empty()
            && self.components.is_empty()
            && self.embeds.is_empty()
            && self.attachments.is_empty()
    }

    /// Works out whom this new message notifies, given the request `body` that made it.
    pub(crate) fn notify(&mut self, body: &Value, default: DefaultMentions) {
        if self.ephemeral_for.is_some() || has_flag(body, SILENT) {
            return;
        }
        let allowed = &body["allowed_mentions"];
        let allows_all = |kind: &str| match allowed {
            Value::Null => default == DefaultMentions::Everything || kind == "users",
            _ => items(&allowed["parse"]).contains(&json!(kind)),
        };
        let notified = |kind: &str, openings: &[&str]| {
            let mut ids: Vec<u64> = openings.iter().flat_map(|opening| mentioned(&self.content, opening)).collect();
            ids.retain(|&id| allows_all(kind) || items(&allowed[kind]).iter().any(|named| id_in(named) == Some(id)));
            ids.sort_unstable();
            ids.dedup();
            ids
        };
        self.pinged = notified("users", &["<@", "<@!"]);
        self.pinged_roles = notified("roles", &["<@&"]);
        self.pinged_everyone =
            allows_all("everyone") && (self.content.contains("@everyone") || self.content.contains("@here"));
    }

    pub(crate) fn to_json(&self, base_url: &str) -> Value {
        let flags = if self.ephemeral_for.is_some() { EPHEMERAL } else { 0 } | if self.loading { LOADING } else { 0 };
        let attachments: Vec<Value> =
            self.attachments.iter().filter(|file| !self.embeds_file(file)).map(|file| file.to_json(base_url)).collect();
        json!({
            "id": self.id.to_string(), "channel_id": self.channel.to_string(), "author": User::the_bot().to_json(),
            "content": self.content, "components": self.components, "embeds": self.embeds, "attachments": attachments,
            "timestamp": timestamp(self.id), "flags": flags, "type": 0, "tts": false, "pinned": false,
            "mention_everyone": self.pinged_everyone, "mention_roles": [], "edited_timestamp": null,
            "mentions": Vec::from_iter(self.pinged.iter().map(|&id| User::new(id, "mentioned").to_json())),
            "application_id": BOT_ID.to_string(), "webhook_id": BOT_ID.to_string(), "position": 0,
            "interaction_metadata": {
                "id": self.id.to_string(), "type": 2, "name": "play", "command_type": 1,
                "user": User::new(1, "caller").to_json(), "authorizing_integration_owners": {"0": "1"},
            },
        })
    }

    /// Discord stops listing a file once an embed shows it.
    fn embeds_file(&self, file: &Attachment) -> bool {
        let url = format!("attachment://{}", file.filename);
        self.embeds.iter().any(|embed| embed["image"]["url"] == url || embed["thumbnail"]["url"] == url)
    }
}

pub(crate) fn has_flag(body: &Value, flag: u64) -> bool {
    body["flags"].as_u64().unwrap_or(0) & flag != 0
}

fn mentioned<'a>(content: &'a str, opening: &'a str) -> impl Iterator<Item = u64> + 'a {
    content.split(opening).skip(1).filter_map(|rest| rest.split_once('>')?.0.parse().ok())
}

/// The text, then a line for each file, row of buttons and menu: made for transcripts and failure messages.
impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A command's mention has an id that differs from run to run.
        let words = self.text();
        let mut parts = words.split("</");
        f.write_str(parts.next().unwrap_or_default())?;
        for part in parts {
            match part.split_once(':').and_then(|(name, rest)| Some((name, rest.split_once('>')?.1))) {
                Some((name, rest)) => write!(f, "`/{name}`{rest}")?,
                None => write!(f, "</{part}")?,
            }
        }
        for file in &self.attachments {
            write!(f, "\n(file: {})", file.filename)?;
        }
        for row in &self.components {
            let parts = items(&row["components"]).iter().map(|part| match items(&part["options"]).len() {
                0 => format!("[{}]", text(&part["label"])),
                count => format!("(menu of {count}: {})", text(&part["placeholder"])),
            });
            write!(f, "\n{}", parts.collect::<Vec<_>>().join(" "))?;
        }
        Ok(())
    }
}

impl Attachment {
    fn to_json(&self, base_url: &str) -> Value {
        let url = format!("{base_url}/attachments/{}/{}", self.id, self.filename);
        json!({
            "id": self.id.to_string(), "filename": self.filename, "description": self.alt_text,
            "size": self.bytes.len(), "url": url, "proxy_url": url,
            "content_type": "image/png", "width": 900, "height": 900, "placeholder": "AAAA", "placeholder_version": 1,
        })
    }
}

/// Leaves out the bytes, which would bury a failing assertion.
impl fmt::Debug for Attachment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} bytes, alt text {:?})", self.filename, self.bytes.len(), self.alt_text)
    }
}
