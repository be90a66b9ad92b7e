//! Homeservers, and people who chat on them with matrix-sdk.

use std::process::Command;
use std::time::Duration;

use matrix_sdk::attachment::AttachmentConfig;
use matrix_sdk::config::SyncSettings;
use matrix_sdk::media::{MediaFormat, MediaRequestParameters};
use matrix_sdk::room::MessagesOptions;
use matrix_sdk::ruma::events::room::message::{ImageMessageEventContent, TextMessageEventContent};
use matrix_sdk::ruma::{RoomId, uint};
use matrix_sdk::{Client, Room};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Bot, assert_png};

pub const PASSWORD: &str = "correct-horse-battery";

/// Polls until `probe` finds something.
pub async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let deadline = tokio::time::Instant::now() + Duration::from_secs(120);
    while tokio::time::Instant::now() < deadline {
        if let Some(found) = probe().await {
            return found;
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    panic!("waited in vain for {what}");
}

pub fn shared_homeserver() -> String {
    let url = std::env::var("SAISHO_TEST_HOMESERVER").expect("run this test through scripts/test");
    assert!(url.starts_with("http://127.0.0.1:"), "tests run only against loopback");
    url
}

/// A Synapse for one test alone.
pub struct Synapse(TempDir);

impl Synapse {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn script(&self, action: &str) -> Command {
        let mut command = Command::new("../scripts/synapse");
        command.arg(action).arg(self.0.path());
        command
    }

    pub async fn start(&self, flags: &[&str]) -> String {
        let output = tokio::process::Command::from(self.script("start")).args(flags).output().await.unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    pub fn stop(&self) {
        assert!(self.script("stop").status().unwrap().success());
    }
}

impl Drop for Synapse {
    fn drop(&mut self) {
        self.stop();
    }
}

/// A new account, and plain requests in its name.
pub struct Account {
    pub homeserver: String,
    pub id: String,
    pub token: String,
    session: Value,
    http: reqwest::Client,
}

impl Account {
    pub async fn register(homeserver: &str, name: &str) -> Self {
        let mut account = Self {
            homeserver: homeserver.into(),
            id: String::new(),
            token: String::new(),
            session: Value::Null,
            http: reqwest::Client::new(),
        };
        let form = json!({"username": format!("{name}{}", rand::random::<u32>()), "password": PASSWORD, "auth": {"type": "m.login.dummy"}});
        account.session = account.call("POST", "register", form).await;
        [account.id, account.token] =
            ["user_id", "access_token"].map(|field| account.session[field].as_str().unwrap().to_owned());
        account.call("PUT", &format!("profile/{}/displayname", account.id), json!({"displayname": name})).await;
        account
    }

    pub async fn call(&self, method: &str, path: &str, body: Value) -> Value {
        eventually(path, async || {
            let request =
                self.http.request(method.parse().unwrap(), format!("{}/_matrix/client/v3/{path}", self.homeserver));
            let request = if self.token.is_empty() { request } else { request.bearer_auth(&self.token) };
            let response = if body.is_null() { request } else { request.body(body.to_string()) }.send().await.ok()?;
            let (status, answer) = (response.status(), response.text().await.ok()?);
            assert!(status.is_success() || status == 429, "{path}: {answer}");
            status.is_success().then(|| serde_json::from_str(&answer).unwrap())
        })
        .await
    }

    pub async fn rooms(&self) -> Vec<String> {
        serde_json::from_value(self.call("GET", "joined_rooms", Value::Null).await["joined_rooms"].take()).unwrap()
    }

    pub async fn wait_until_out_of(&self, room: &str) {
        eventually("leaving", async || (!self.rooms().await.iter().any(|joined| joined == room)).then_some(())).await;
    }

    /// The ids of the devices that have keys, and whether the account has signed each.
    pub async fn signed_devices(&self) -> Vec<(String, bool)> {
        let keys = self.call("POST", "keys/query", json!({"device_keys": {&self.id: []}})).await;
        let devices = keys["device_keys"][&self.id].as_object().unwrap().iter();
        // Every device also signs itself.
        let is_signed = |device: &Value| device["signatures"][&self.id].as_object().unwrap().len() == 2;
        devices.map(|(id, device)| (id.clone(), is_signed(device))).collect()
    }

    /// Creates a room with these options of `createRoom`, and returns its id.
    pub async fn create_room(&self, options: Value) -> String {
        self.call("POST", "createRoom", options).await["room_id"].as_str().unwrap().to_owned()
    }

    /// Sends a text message, unencrypted.
    pub async fn say_plainly(&self, room: &str, text: &str) {
        self.send_plainly(room, "m.room.message", json!({"msgtype": "m.text", "body": text})).await;
    }

    /// Sends an event as it is, unencrypted, and returns its id.
    pub async fn send_plainly(&self, room: &str, kind: &str, content: Value) -> String {
        let sent = self.call("PUT", &format!("rooms/{room}/send/{kind}/{}", rand::random::<u64>()), content).await;
        sent["event_id"].as_str().unwrap().to_owned()
    }
}

/// Somebody with a client that syncs, encrypts and decrypts.
pub struct Person {
    pub account: Account,
    client: Client,
}

impl Person {
    pub async fn new(homeserver: &str, name: &str) -> Self {
        let account = Account::register(homeserver, name).await;
        let client = Client::builder().homeserver_url(homeserver).build().await.unwrap();
        let session: matrix_sdk::authentication::matrix::MatrixSession =
            serde_json::from_value(account.session.clone()).unwrap();
        client.restore_session(session).await.unwrap();
        client.sync_once(SyncSettings::new().timeout(Duration::ZERO)).await.unwrap();
        let syncing = client.clone();
        tokio::spawn(async move {
            loop {
                if syncing.sync_once(SyncSettings::new()).await.is_err() {
                    tokio::time::sleep(Duration::from_millis(200)).await;
                }
            }
        });
        Self { account, client }
    }

    pub async fn create_room(&self, encrypted: bool) -> String {
        let state =
            json!({"type": "m.room.encryption", "state_key": "", "content": {"algorithm": "m.megolm.v1.aes-sha2"}});
        let options = json!({"preset": "public_chat", "initial_state": Vec::from_iter(encrypted.then_some(state))});
        self.account.create_room(options).await
    }

    /// A direct chat, as clients make one.
    pub async fn open_chat_with(&self, user: &str) -> String {
        let options = json!({"preset": "trusted_private_chat", "is_direct": true, "invite": [user]});
        self.account.create_room(options).await
    }

    pub async fn invite(&self, room: &str, user: &str) {
        self.account.call("POST", &format!("rooms/{room}/invite"), json!({"user_id": user})).await;
    }

    pub async fn join(&self, room: &str) {
        self.account.call("POST", &format!("join/{room}"), json!({})).await;
    }

    pub async fn membership(&self, room: &str, user: &str) -> Value {
        self.account.call("GET", &format!("rooms/{room}/state/m.room.member/{user}"), Value::Null).await["membership"]
            .take()
    }

    pub async fn leave(&self, room: &str) {
        self.account.call("POST", &format!("rooms/{room}/leave"), json!({})).await;
    }

    pub async fn wait_for_membership(&self, room: &str, user: &str, expected: &str) {
        let path = format!("rooms/{room}/members?membership={expected}");
        eventually(expected, async || {
            let members = self.account.call("GET", &path, Value::Null).await;
            members["chunk"].as_array()?.iter().any(|member| member["state_key"] == user).then_some(())
        })
        .await;
    }

    /// Waits to be invited to a direct chat, and returns its id.
    pub async fn direct_invitation(&self) -> String {
        let room = eventually("an invitation", async || self.client.invited_rooms().pop()).await;
        assert!(room.is_direct().await.unwrap());
        room.room_id().to_string()
    }

    async fn room(&self, id: &str) -> Room {
        let id = RoomId::parse(id).unwrap();
        let is_joined = |room: &Room| room.state() == matrix_sdk::RoomState::Joined;
        eventually("the room", async || self.client.get_room(&id).filter(is_joined)).await
    }

    pub async fn send(&self, room: &str, content: Value) -> String {
        self.room(room).await.send_raw("m.room.message", content).await.unwrap().response.event_id.to_string()
    }

    pub async fn say(&self, room: &str, text: &str) -> String {
        self.send(room, json!({"msgtype": "m.text", "body": text})).await
    }

    pub async fn reply(&self, room: &str, event: &Value, text: &str) -> String {
        let relation = json!({"m.in_reply_to": {"event_id": event["event_id"]}});
        self.send(room, json!({"msgtype": "m.text", "body": text, "m.relates_to": relation})).await
    }

    /// Sends a file as clients do, encrypted if the room is. Returns its event's id.
    pub async fn send_file(&self, room: &str, name: &str, bytes: &[u8], caption: Option<&str>) -> String {
        let config = AttachmentConfig::new().caption(caption.map(TextMessageEventContent::plain));
        let room = self.room(room).await;
        let sent = room.send_attachment(name, &mime::APPLICATION_OCTET_STREAM, bytes.to_vec(), config).await;
        sent.unwrap().event_id.to_string()
    }

    pub async fn react(&self, room: &str, event: &Value, key: &str) {
        let relation = json!({"rel_type": "m.annotation", "event_id": event["event_id"], "key": key});
        self.account.send_plainly(room, "m.reaction", json!({"m.relates_to": relation})).await;
    }

    /// What `sender` has said in words, oldest first. Each has the file that was sent just before it as its `picture`.
    pub async fn heard_from(&self, room: &str, sender: &str) -> Vec<Value> {
        let mut heard = Vec::new();
        let mut picture = Value::Null;
        for mut event in self.events_from(room, sender).await {
            if is_text(&event) || event["content"]["formatted_body"].is_string() {
                event["picture"] = picture.take();
                heard.push(event);
            } else {
                picture = event;
            }
        }
        heard
    }

    /// The messages of `sender` that this person can read, oldest first.
    pub async fn events_from(&self, room: &str, sender: &str) -> Vec<Value> {
        let mut options = MessagesOptions::backward();
        options.limit = uint!(200);
        options.filter.senders = Some(vec![sender.try_into().unwrap()]);
        let Ok(page) = self.room(room).await.messages(options).await else { return Vec::new() };
        let events =
            page.chunk.iter().rev().map(|event| serde_json::from_str::<Value>(event.raw().json().get()).unwrap());
        events.filter(|event| event["type"] == "m.room.message").collect()
    }

    /// The reactions that `sender` has put under an event, in order.
    pub async fn reactions_of(&self, room: &str, sender: &str, event: &Value) -> Vec<String> {
        let path = format!("rooms/{room}/messages?dir=b&limit=30");
        let latest = self.account.call("GET", &path, Value::Null).await;
        let relations = latest["chunk"].as_array().unwrap().iter().rev().filter(|other| other["sender"] == sender);
        let relations = relations.map(|other| &other["content"]["m.relates_to"]);
        let under_it = relations.filter(|relation| relation["event_id"] == event["event_id"]);
        under_it.filter_map(|relation| Some(relation["key"].as_str()?.to_owned())).collect()
    }

    /// Says something in the thread under `root`, as a client with threads does.
    pub async fn say_in_thread(&self, room: &str, root: &Value, text: &str) -> String {
        let relation = json!({"rel_type": "m.thread", "event_id": root, "is_falling_back": true, "m.in_reply_to": {"event_id": root}});
        self.send(room, json!({"msgtype": "m.text", "body": text, "m.relates_to": relation})).await
    }

    /// Downloads a message's picture, decrypting it if need be, and decodes it.
    pub async fn assert_sees_picture(&self, event: &Value) {
        self.picture_of(event).await;
    }

    pub async fn picture_of(&self, event: &Value) -> Vec<u8> {
        let event = if is_text(event) { &event["picture"] } else { event };
        assert_eq!(event["content"]["msgtype"], "m.image");
        let image: ImageMessageEventContent = serde_json::from_value(event["content"].clone()).unwrap();
        let request = MediaRequestParameters { source: image.source, format: MediaFormat::File };
        let bytes = self.client.media().get_media_content(&request, false).await.unwrap();
        assert_png(&bytes);
        bytes
    }
}

pub fn is_text(event: &Value) -> bool {
    ["m.text", "m.notice"].iter().any(|kind| event["content"]["msgtype"] == *kind)
}

pub fn html(event: &Value) -> &str {
    event["content"]["formatted_body"].as_str().unwrap()
}

pub fn body(event: &Value) -> &str {
    event["content"]["body"].as_str().unwrap()
}

#[track_caller]
pub fn assert_pings(event: &Value, person: &Person) {
    assert_eq!(event["content"]["m.mentions"], json!({"user_ids": [person.account.id]}), "{event}");
}

/// A running bot and two people, ann and bob, in one room.
pub struct Table {
    pub bot: Bot,
    pub account: Account,
    pub ann: Person,
    pub bob: Person,
    pub room: String,
}

pub fn bot_on(homeserver: &str, account: &Account) -> Bot {
    let bot = Bot::new().with("MATRIX_HOMESERVER", homeserver).with("MATRIX_USER", &account.id);
    // Reactions would double the homeserver's work in the many tests that have no use for them.
    bot.with("MATRIX_PASSWORD", PASSWORD).with("MATRIX_REACTIONS", "off")
}

impl Table {
    pub async fn new(encrypted: bool) -> Self {
        Self::on(&shared_homeserver(), encrypted, |bot| bot).await
    }

    /// A table in a plain room, with game 1 begun.
    pub async fn playing(options: &str) -> Self {
        let table = Self::new(false).await;
        table.begin(options).await;
        table
    }

    pub async fn on(homeserver: &str, encrypted: bool, adjust: impl FnOnce(Bot) -> Bot) -> Self {
        let (account, ann, bob) = tokio::join!(
            Account::register(homeserver, "saisho"),
            Person::new(homeserver, "ann"),
            Person::new(homeserver, "bob")
        );
        let bot = adjust(bot_on(homeserver, &account)).started();
        let mut table = Self { bot, account, ann, bob, room: String::new() };
        table.room = table.new_room(encrypted).await;
        table
    }

    pub async fn new_room(&self, encrypted: bool) -> String {
        let room = self.ann.create_room(encrypted).await;
        self.bob.join(&room).await;
        self.ann.invite(&room, &self.account.id).await;
        for person in [&self.ann, &self.bob] {
            self.hear_in(&room, person, "Hello!").await;
        }
        room
    }

    pub async fn said(&self) -> Vec<Value> {
        self.ann.heard_from(&self.room, &self.account.id).await
    }

    pub async fn events(&self) -> Vec<Value> {
        self.ann.events_from(&self.room, &self.account.id).await
    }

    /// Kills the bot, and starts it again without its session and keys.
    pub async fn lose_store(&mut self) {
        self.bot.kill().await;
        std::fs::remove_dir_all(self.bot.folder.path().join("saisho-matrix")).unwrap();
        std::fs::remove_file(self.bot.folder.path().join("log")).unwrap();
        self.bot.start();
        self.bot.wait_for_log("connected to Matrix").await;
    }

    pub async fn times_said(&self, text: &str) -> usize {
        self.said().await.iter().filter(|event| body(event).contains(text)).count()
    }

    /// Waits until the bot's latest message has `text` in it.
    pub async fn hear_in(&self, room: &str, person: &Person, text: &str) -> Value {
        let mut last = Value::Null;
        eventually(text, async || {
            let latest = person.heard_from(room, &self.account.id).await.pop()?;
            if latest["event_id"] != last {
                // A test that fails then shows its chat.
                println!("{}\n", body(&latest));
                last = latest["event_id"].clone();
            }
            body(&latest).contains(text).then_some(latest)
        })
        .await
    }

    pub async fn hear(&self, text: &str) -> Value {
        self.hear_in(&self.room, &self.ann, text).await
    }

    /// Says something, and waits for the answer.
    pub async fn ask(&self, person: &Person, command: &str, answer: &str) -> Value {
        let latest = async || {
            person.heard_from(&self.room, &self.account.id).await.pop().map(|mut event| event["event_id"].take())
        };
        let before = latest().await;
        person.say(&self.room, command).await;
        eventually(command, async || (latest().await != before).then_some(())).await;
        self.hear_in(&self.room, person, answer).await
    }

    /// Starts a game with ann as Black, and returns its first board.
    pub async fn begin(&self, options: &str) -> Value {
        self.ask(&self.ann, &format!("!challenge {} side:black {options}", self.bob.account.id), "challenges you")
            .await;
        self.ask(&self.bob, "!accept", "move 1").await
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        let log = self.bot.log();
        let is_clean = ["panicked", PASSWORD, "syt_"].iter().all(|never| !log.contains(never));
        assert!(std::thread::panicking() || is_clean, "{log}");
    }
}
