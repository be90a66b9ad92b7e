//! One WebSocket connection to the gateway.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use reqwest::Client;
use reqwest_websocket::{CloseCode, Message as Frame, RequestBuilderExt, WebSocket};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until, timeout};

/// Only GUILDS, which is unprivileged and reports deleted channels.
const INTENTS: u64 = 1;
const TIME_TO_CONNECT: Duration = Duration::from_secs(20);
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);

/// The gateway's opcodes.
mod op {
    pub const EVENT: u8 = 0;
    pub const HEARTBEAT: u8 = 1;
    pub const IDENTIFY: u8 = 2;
    pub const RESUME: u8 = 6;
    pub const RECONNECT: u8 = 7;
    pub const INVALID_SESSION: u8 = 9;
    pub const HEARTBEAT_ACK: u8 = 11;
}

#[derive(Deserialize)]
struct Payload {
    op: u8,
    #[serde(default, rename = "d")]
    data: Value,
    #[serde(rename = "s")]
    sequence: Option<u64>,
    #[serde(rename = "t")]
    name: Option<String>,
}

pub struct Event {
    pub name: String,
    pub data: Value,
}

/// Why a connection ended.
#[derive(Debug, thiserror::Error)]
pub enum Ending {
    /// Its session can be resumed.
    #[error("{0}")]
    Lost(String),
    #[error("Discord ended the session")]
    SessionOver,
    #[error("Discord requires more shards")]
    Overloaded,
    #[error("Discord refused the token")]
    BadToken,
    /// Reconnecting would not help.
    #[error("{0}")]
    Refused(&'static str),
}

impl Ending {
    fn lost(cause: impl ToString) -> Self {
        Self::Lost(cause.to_string())
    }

    /// Names the error's causes too, since its own words say little.
    fn broken(error: reqwest_websocket::Error) -> Self {
        let error = match error {
            reqwest_websocket::Error::Reqwest(error) => anyhow::Error::from(error),
            error => error.into(),
        };
        Self::Lost(format!("{error:#}"))
    }

    /// 1000 and 1001 end a session only when the bot sends them.
    fn of_close(code: u16) -> Self {
        match code {
            4007 | 4009 => Self::SessionOver,
            4004 => Self::BadToken,
            4010 => Self::Refused("it takes the shard for invalid (close code 4010)"),
            4011 => Self::Overloaded,
            4012 => Self::Refused("it no longer speaks this version of the API (close code 4012): upgrade the bot"),
            4013 | 4014 => Self::Refused("it does not allow the GUILDS intent (close code 4013 or 4014)"),
            code => Self::Lost(format!("closed with code {code}")),
        }
    }
}

pub struct Connection {
    socket: WebSocket,
    heartbeat_interval: Duration,
    next_heartbeat: Instant,
    awaits_ack: bool,
    /// The number of the session's latest event.
    pub sequence: Option<u64>,
}

async fn read(socket: &mut WebSocket) -> Result<Payload, Ending> {
    loop {
        match socket.next().await.ok_or_else(|| Ending::lost("hung up"))?.map_err(Ending::broken)? {
            Frame::Text(text) => match serde_json::from_str(&text) {
                Ok(payload) => return Ok(payload),
                Err(error) => tracing::warn!(%error, "the gateway sent something that cannot be read"),
            },
            Frame::Close { code, .. } => return Err(Ending::of_close(code.into())),
            _ => {}
        }
    }
}

impl Connection {
    /// Connects and reads Discord's greeting, which uses up no login.
    ///
    /// `client` is that of the REST API, so that both use the same proxy and trust the same certificates.
    pub async fn open(client: &Client, url: &str) -> Result<Self, Ending> {
        let mut url = reqwest::Url::parse(url).map_err(Ending::lost)?;
        url.set_query(Some("v=10&encoding=json"));
        let greeted = async {
            let response = client.get(url).upgrade().send().await.map_err(Ending::broken)?;
            let mut socket = response.into_websocket().await.map_err(Ending::broken)?;
            read(&mut socket).await.map(|greeting| (socket, greeting))
        };
        let (socket, greeting) = timeout(TIME_TO_CONNECT, greeted).await.map_err(|_| Ending::lost("no greeting"))??;
        let interval = greeting.data["heartbeat_interval"].as_u64().ok_or_else(|| Ending::lost("no greeting"))?;
        let heartbeat_interval = Duration::from_millis(interval.clamp(100, 600_000));
        // Discord asks for jitter on the first heartbeat, so that bots do not all send at once.
        let next_heartbeat = Instant::now() + heartbeat_interval.mul_f64(rand::random());
        Ok(Self { socket, heartbeat_interval, next_heartbeat, awaits_ack: false, sequence: None })
    }

    async fn send(&mut self, op: u8, data: Value) -> Result<(), Ending> {
        self.socket.send(Frame::Text(json!({"op": op, "d": data}).to_string())).await.map_err(Ending::broken)
    }

    pub async fn identify(&mut self, token: &str, shard: [u32; 2]) -> Result<(), Ending> {
        let properties = json!({"os": std::env::consts::OS, "browser": "saisho", "device": "saisho"});
        self.send(op::IDENTIFY, json!({"token": token, "intents": INTENTS, "shard": shard, "properties": properties}))
            .await
    }

    pub async fn resume(&mut self, token: &str, session: &str, sequence: Option<u64>) -> Result<(), Ending> {
        self.sequence = sequence;
        self.send(op::RESUME, json!({"token": token, "session_id": session, "seq": sequence})).await
    }

    /// Keeps the heartbeat going until an event comes.
    pub async fn next_event(&mut self) -> Result<Event, Ending> {
        loop {
            let payload = tokio::select! {
                biased;
                () = sleep_until(self.next_heartbeat) => {
                    if std::mem::replace(&mut self.awaits_ack, true) {
                        return Err(Ending::lost("a heartbeat got no answer"));
                    }
                    self.next_heartbeat = Instant::now() + self.heartbeat_interval;
                    self.send(op::HEARTBEAT, json!(self.sequence)).await?;
                    continue;
                }
                payload = read(&mut self.socket) => payload?,
            };
            match payload.op {
                op::EVENT => {
                    self.sequence = payload.sequence.or(self.sequence);
                    return Ok(Event { name: payload.name.unwrap_or_default(), data: payload.data });
                }
                op::HEARTBEAT => self.send(op::HEARTBEAT, json!(self.sequence)).await?,
                op::HEARTBEAT_ACK => self.awaits_ack = false,
                op::INVALID_SESSION if payload.data != true => return Err(Ending::SessionOver),
                op::RECONNECT | op::INVALID_SESSION => return Err(Ending::lost("asked to reconnect")),
                _ => {}
            }
        }
    }

    /// Ends the session too, so that the bot shows as offline at once.
    pub async fn close(self) {
        let _ = timeout(TIME_TO_CLOSE, self.socket.close(CloseCode::Normal, None)).await;
    }
}
