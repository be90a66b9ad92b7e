//! Starts the binary on what a released version left behind: its database, and the messages that it had posted.
//!
//! A fixture is never remade. Only SQL that runs before the bot starts may rely on its schema.

use std::collections::HashSet;
use std::time::{SystemTime, UNIX_EPOCH};

use saisho_stand_in::{Answer, Attachment, Channel, Message, StandIn, User};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::support::*;

pub struct Fixture {
    pub database: &'static [u8],
    /// JSON, with the messages under `discord` and the time of the kill under `made_at`.
    pub posted: &'static str,
    /// Channels in which nothing with a button was posted.
    pub other_channels: &'static [Channel],
    /// SQL that moves the times which schema 3 did not have, by so many milliseconds or days.
    pub shift_newer_columns: fn(i64, i64) -> String,
}

/// ann, bob and cat, the admin dan, and eve, fay, gus, hal and ivy.
pub fn everybody() -> [User; 9] {
    let [ann, bob, cat] = people();
    let dan = User::new(204, "dan").with_permissions(User::MANAGE_SERVER);
    let [eve, fay, gus, hal, ivy] =
        [(205, "eve"), (206, "fay"), (207, "gus"), (208, "hal"), (209, "ivy")].map(|(id, name)| User::new(id, name));
    [ann, bob, cat, dan, eve, fay, gus, hal, ivy]
}

/// The id of a button or of a menu's entry, without its revision.
pub fn command_in(id: &str) -> &str {
    id.split_once('|').map_or(id, |(_, command)| command)
}

impl Fixture {
    /// A field of its JSON.
    pub fn field<T: DeserializeOwned>(&self, field: &str) -> T {
        let all: Value = serde_json::from_str(self.posted).unwrap();
        T::deserialize(&all[field]).unwrap()
    }

    /// Gives `bot` a copy of the database, with its times moved so that it was left an hour ago, whatever the year.
    pub async fn copy_database(&self, bot: &Bot) {
        const HOUR: i64 = 3_600_000;
        // An earlier database's log would be applied to the copy.
        for leftover in ["saisho.db-wal", "saisho.db-shm"] {
            let _ = std::fs::remove_file(bot.folder.path().join(leftover));
        }
        std::fs::write(bot.folder.path().join("saisho.db"), self.database).unwrap();
        let now = i64::try_from(SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis()).unwrap();
        let made_at: i64 = self.field("made_at");
        let (shift, days) = (now - HOUR - made_at, now / (24 * HOUR) - made_at / (24 * HOUR));
        let later_tables = (self.shift_newer_columns)(shift, days);
        bot.sql(&format!(
            "UPDATE games SET created_at = created_at + {shift}, changed_at = changed_at + {shift},
               nudge_at = nudge_at + {shift}, remind_at = remind_at + {shift}, deadline = deadline + {shift};
             UPDATE requests SET handled_at = handled_at + {shift};
             UPDATE outbox SET due_at = due_at + {shift} WHERE due_at > 0;
             UPDATE bookmarks SET value = CAST(value + {shift} AS TEXT) WHERE key IN ('first-run', 'last-reachable');
             UPDATE prompts SET made_at = made_at + {shift};
             UPDATE rated_games SET ended_at = ended_at + {shift};
             UPDATE ratings SET played_at = played_at + {shift};
             UPDATE exercises SET touched_at = touched_at + {shift},
               state = json_replace(state, '$.task.puzzle.day', (state ->> '$.task.puzzle.day') + {days});
             UPDATE daily_puzzles SET day = day + {days};
             UPDATE puzzle_results SET day = day + {days};
             UPDATE opening_scores SET day = day + {days};
             {later_tables}"
        ))
        .await;
    }

    /// A stand-in with the channels and messages that the released binary left.
    pub async fn discord_as_it_was(&self) -> StandIn {
        let discord = StandIn::start().await;
        // A server that READY does not list would count as having removed the bot.
        for channel in self.other_channels {
            discord.add_channel(channel);
        }
        for posted in self.field::<Vec<Posted>>("discord") {
            discord.restore(&posted.channel(), &posted.message());
        }
        discord
    }

    /// Starts the bot on the fixture, and gives [`everybody`] with it.
    pub async fn start(&self) -> (Upgraded, [User; 9]) {
        (self.start_with(Bot::new()).await, everybody())
    }

    async fn start_with(&self, bot: Bot) -> Upgraded {
        let discord = self.discord_as_it_was().await;
        self.copy_database(&bot).await;
        Upgraded { server: Server::start_on(discord, bot).await, posted: self.field("discord") }
    }

    /// Presses every id that was posted, and asserts that each is understood. Returns how many there are.
    pub async fn press_everything(&self) -> usize {
        let bot = Bot::new().with("HTTP_LISTEN", "127.0.0.1:0").with("LOG_FORMAT", "json");
        let upgraded = self.start_with(bot).await;

        // The counters tell a misreading from a refusal, however either is worded.
        let has_misread = async || {
            let (_, metrics) = upgraded.server.bot.get("metrics").await;
            metrics.contains(r#"command="unreadable""#) || metrics.contains(r#"cause="database""#)
        };

        let mut pressed = HashSet::new();
        for posted in &upgraded.posted {
            for (id, _) in posted.actions().into_iter().filter(|(id, _)| pressed.insert(id.clone())) {
                let answer = upgraded.press(&posted.user(), &id).await;
                assert!(!has_misread().await, "{id}: {}", answer.message());
            }
        }

        let discord = &upgraded.server.discord;
        let posted = &upgraded.posted[0];
        discord.press_custom_id(&posted.user(), &posted.message(), "|board nonsense:1").await;
        assert!(has_misread().await, "this test can no longer see a misreading");
        pressed.len()
    }
}

/// A message as the released binary posted it on Discord.
#[derive(Deserialize)]
struct Posted {
    id: u64,
    channel: u64,
    server: Option<u64>,
    parent: Option<u64>,
    /// Who it was addressed to, and so may press it. It is ann if it was for anybody.
    user: u64,
    #[serde(default)]
    private: bool,
    file: Option<String>,
    first_line: String,
    components: Vec<Value>,
}

impl Posted {
    fn channel(&self) -> Channel {
        Channel { id: self.channel, guild: self.server, parent: self.parent }
    }

    fn user(&self) -> User {
        everybody().into_iter().find(|user| user.id == self.user).unwrap()
    }

    fn message(&self) -> Message {
        let file =
            |name: &String| Attachment { id: self.id, filename: name.clone(), alt_text: None, bytes: Vec::new() };
        Message {
            id: self.id,
            channel: self.channel,
            content: self.first_line.clone(),
            ephemeral_for: self.private.then_some(self.user),
            components: self.components.clone(),
            attachments: self.file.iter().map(file).collect(),
            ..Message::default()
        }
    }

    /// The id of each button, and the value of each menu entry with the id of its menu.
    fn actions(&self) -> Vec<(String, Option<String>)> {
        let message = self.message();
        let buttons = message.buttons().into_iter().map(|button| (button.custom_id, None));
        buttons.chain(message.menu_options().into_iter().map(|entry| (entry.value, Some(entry.custom_id)))).collect()
    }
}

/// Waits for a message with all these phrases, whose picture the running bot drew.
pub async fn wait_for_picture(discord: &StandIn, channel: &Channel, phrases: &[&str]) -> Message {
    let is_new = |message: &Message| message.attachments.iter().any(|file| !file.bytes.is_empty());
    let is_wanted = |message: &Message| phrases.iter().all(|phrase| message.content.contains(phrase));
    discord.wait_for_message(channel, |message| is_new(message) && is_wanted(message)).await
}

/// The present binary, running on a fixture.
pub struct Upgraded {
    pub server: Server,
    posted: Vec<Posted>,
}

impl Upgraded {
    /// Presses the button, or chooses the menu entry, that was last posted with this id.
    pub async fn press(&self, user: &User, id: &str) -> Answer {
        let find = |posted: &Posted| Some((posted.message(), posted.actions().into_iter().find(|(it, _)| it == id)?.1));
        let mut visible = self.posted.iter().rev().filter(|posted| !posted.private || posted.user == user.id);
        let (message, menu) = visible.find_map(find).unwrap_or_else(|| panic!("{id} was never posted"));
        let discord = &self.server.discord;
        let press = match menu {
            Some(menu) => discord.prepare_component(user, &message, &menu, &[id]),
            None => discord.prepare_component(user, &message, id, &[]),
        };
        discord.send(&press);
        discord.answer_to(&press).await
    }

    /// The same for the last one that was posted with this command, whatever revision its id names.
    pub async fn press_command(&self, user: &User, command: &str) -> Answer {
        let mut ids = self.posted.iter().rev().flat_map(Posted::actions).map(|(id, _)| id);
        let id = ids.find(|id| command_in(id) == command).unwrap_or_else(|| panic!("{command} was never posted"));
        self.press(user, &id).await
    }

    /// Presses each id in turn, and asserts that the answer has its phrase.
    pub async fn assert_presses(&self, script: &[(&User, &str, &str)]) {
        for (user, id, expected) in script {
            let answer = self.press(user, id).await;
            assert!(answer.message().text().contains(expected), "{id}: expected {expected:?} in {}", answer.message());
        }
    }

    pub async fn slash(&self, user: &User, channel: &Channel, name: &str, options: &[(&str, &str)]) -> Message {
        let options: Vec<_> = options.iter().map(|&(name, value)| (name, value.into())).collect();
        self.server.discord.slash(user, channel, name, &options).await.message().clone()
    }
}
