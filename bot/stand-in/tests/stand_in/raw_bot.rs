//! A bot reduced to raw HTTP, so that it can send what no library would.

use reqwest::multipart::{Form, Part};
use reqwest::{Client, RequestBuilder};
use saisho_stand_in::{Channel, Interaction, Message, StandIn, User};
use serde_json::{Value, json};

pub const CHANNEL: Channel = Channel::in_guild(300, 400);
pub const MESSAGES: &str = "channels/400/messages";
pub const COMMANDS: &str = "applications/100/commands";

pub struct RawBot {
    pub discord: StandIn,
    pub ann: User,
    client: Client,
}

impl RawBot {
    pub async fn start() -> Self {
        let discord = StandIn::start_unlogged().await;
        discord.add_channel(&CHANNEL);
        let bot = Self { discord, ann: User::new(201, "ann"), client: Client::builder().no_proxy().build().unwrap() };
        assert_eq!(bot.send("PUT", COMMANDS, json!([{"name": "board", "description": "d"}])).await, (200, 0));
        bot
    }

    fn request(&self, method: &str, path: &str) -> RequestBuilder {
        let request = self.client.request(method.parse().unwrap(), format!("{}/api/v10/{path}", self.discord.url()));
        request.header("authorization", format!("Bot {}", self.discord.token()))
    }

    /// The status, and Discord's error code or zero.
    pub async fn send(&self, method: &str, path: &str, body: Value) -> (u16, u64) {
        outcome(self.request(method, path).header("content-type", "application/json").body(body.to_string())).await
    }

    pub async fn upload(&self, method: &str, path: &str, body: Value, bytes: Vec<u8>) -> (u16, u64) {
        let form = Form::new().part("files[0]", Part::bytes(bytes).file_name("board.png"));
        outcome(self.request(method, path).multipart(form.text("payload_json", body.to_string()))).await
    }

    pub fn command(&self) -> Interaction {
        let interaction = self.discord.prepare_slash(&self.ann, &CHANNEL, "board", &[]);
        self.discord.send(&interaction);
        interaction
    }

    pub async fn answer(&self, interaction: &Interaction, callback: u8, data: Value) -> (u16, u64) {
        let path = format!("interactions/{}/{}/callback", interaction.id, token(interaction));
        self.send("POST", &path, json!({"type": callback, "data": data})).await
    }

    pub fn latest(&self) -> Message {
        self.discord.messages(&CHANNEL).pop().unwrap()
    }
}

async fn outcome(request: RequestBuilder) -> (u16, u64) {
    let response = request.send().await.unwrap();
    let status = response.status().as_u16();
    let body: Value = serde_json::from_slice(&response.bytes().await.unwrap()).unwrap_or_default();
    (status, body["code"].as_u64().unwrap_or(0))
}

fn token(interaction: &Interaction) -> &str {
    interaction.payload["token"].as_str().unwrap()
}

pub fn webhook(interaction: &Interaction) -> String {
    format!("webhooks/100/{}", token(interaction))
}

pub fn saying(content: &str) -> Value {
    json!({"content": content, "allowed_mentions": {"parse": [], "users": ["202"]}})
}
