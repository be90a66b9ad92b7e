//! The gateway: one session for each shard, which outlives its connections so that it can be resumed.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message as Frame, WebSocket, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use crate::world::{Shared, World};
use crate::{BOT_ID, BOT_TOKEN, User, id_in, text};

/// Sessions are resumed at another address than the one where they start.
pub(crate) const RESUME_PATH: &str = "/resume";
const GUILDS_INTENT: u64 = 1;
/// Members, presences and message content.
const PRIVILEGED_INTENTS: u64 = 1 << 1 | 1 << 8 | 1 << 15;

/// A way for Discord to break off the gateway connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disconnect {
    /// A close frame with this code. The session is lost after 4004, 4007, 4009 and above.
    Close(u16),
    /// Op 7, which asks the bot to resume.
    Reconnect,
    /// Op 9.
    InvalidSession {
        /// Whether the session lives on.
        resumable: bool,
    },
    /// The socket closes without a word.
    Abrupt,
}

enum Outgoing {
    Payload(Value),
    Close(u16),
    HangUp,
}

/// The sending half of a connection. Sending to one that has gone does nothing, as on a real network.
#[derive(Clone)]
struct Link(UnboundedSender<Outgoing>);

impl Link {
    fn send(&self, outgoing: Outgoing) {
        self.0.send(outgoing).ok();
    }
}

struct Session {
    id: String,
    /// Every dispatch so far. The first has sequence number 1.
    events: Vec<Value>,
    link: Option<Link>,
}

impl Session {
    fn dispatch(&mut self, name: &str, data: &Value) {
        let event = json!({"op": 0, "s": self.events.len() + 1, "t": name, "d": data});
        if let Some(link) = &self.link {
            link.send(Outgoing::Payload(event.clone()));
        }
        self.events.push(event);
    }

    fn is_linked_to(&self, link: &Link) -> bool {
        self.link.as_ref().is_some_and(|current| current.0.same_channel(&link.0))
    }
}

/// Changes an event's data, given its name.
type Tamper = Box<dyn FnMut(&str, &mut Value) + Send>;

/// A shard's id, and the total number of shards.
type Shard = [u64; 2];

/// Discord's formula. What belongs to no server goes to shard 0.
fn serves([id, count]: Shard, guild: Option<u64>) -> bool {
    (guild.unwrap_or(0) >> 22) % count == id
}

#[derive(Default)]
pub(crate) struct Gateway {
    /// As on Discord, shards of different counts may run side by side, and each gets its servers' events.
    sessions: BTreeMap<Shard, Session>,
    required_shards: u64,
    /// How many of the next connections get a 503.
    pub connections_to_refuse: usize,
    pub tamper: Option<Tamper>,
    /// How many of the next resumes get no answer.
    pub resumes_to_ignore: usize,
    /// Heartbeats get no answer, as on a connection that has died silently.
    pub ignores_heartbeats: bool,
    /// The heartbeat interval of new connections, if not the usual one.
    pub heartbeat: Option<Duration>,
    pub identifies: usize,
    pub resumes: usize,
    pub intents: Option<u64>,
}

impl Gateway {
    pub fn connected_shards(&self) -> Vec<Shard> {
        self.sessions.iter().filter(|(_, session)| session.link.is_some()).map(|(shard, _)| *shard).collect()
    }

    /// Whether all the shards of some count are connected.
    pub fn is_connected(&self) -> bool {
        let shards = self.connected_shards();
        shards.iter().any(|&[_, count]| (0..count).all(|id| shards.contains(&[id, count])))
    }

    pub fn awaits_resume(&self) -> bool {
        !self.sessions.is_empty() && !self.is_connected()
    }

    /// Sends an event to its server's shard, or keeps it for a resume. Without a session it is lost.
    pub fn dispatch(&mut self, name: &str, data: Value) {
        let is_about_guild = matches!(name, "GUILD_CREATE" | "GUILD_UPDATE" | "GUILD_DELETE");
        let guild = id_in(&data[if is_about_guild { "id" } else { "guild_id" }]);
        for (_, session) in self.sessions.iter_mut().filter(|(shard, _)| serves(**shard, guild)) {
            session.dispatch(name, &data);
        }
    }

    /// Dispatches an event that only a bot with the `GUILDS` intent gets.
    pub fn dispatch_guild_event(&mut self, name: &str, data: Value) {
        if self.intents.is_some_and(|intents| intents & GUILDS_INTENT != 0) {
            self.dispatch(name, data);
        }
    }

    pub fn disconnect(&mut self, how: Disconnect) {
        self.disconnect_where(how, |_, _| true);
    }

    pub fn require_shards(&mut self, required: u64) {
        self.required_shards = required;
        self.disconnect_where(Disconnect::Close(4011), |[_, count], _| count < required);
    }

    fn disconnect_where(&mut self, how: Disconnect, is_chosen: impl Fn(Shard, &Session) -> bool) {
        let ends_session =
            matches!(how, Disconnect::Close(4004 | 4007 | 4009..) | Disconnect::InvalidSession { resumable: false });
        self.sessions.retain(|&shard, session| {
            if !is_chosen(shard, session) {
                return true;
            }
            if let Some(link) = session.link.take() {
                link.send(match how {
                    Disconnect::Close(code) => Outgoing::Close(code),
                    Disconnect::Reconnect => Outgoing::Payload(json!({"op": 7, "d": null})),
                    Disconnect::InvalidSession { resumable } => Outgoing::Payload(json!({"op": 9, "d": resumable})),
                    Disconnect::Abrupt => Outgoing::HangUp,
                });
            }
            !ends_session
        });
    }

    fn is_linked_to(&self, link: &Link) -> bool {
        self.sessions.values().any(|session| session.is_linked_to(link))
    }

    fn resume(&mut self, link: &Link, data: &Value) {
        let seen = data["seq"].as_u64().unwrap_or(0) as usize;
        let Some(session) = self.sessions.values_mut().find(|session| data["session_id"] == session.id) else {
            return link.send(Outgoing::Payload(json!({"op": 9, "d": false})));
        };
        let Some(missed) = session.events.get(seen..) else { return link.send(Outgoing::Close(4007)) };
        for event in missed {
            link.send(Outgoing::Payload(event.clone()));
        }
        session.link = Some(link.clone());
        session.dispatch("RESUMED", &json!({}));
        self.resumes += 1;
    }
}

impl World {
    fn receive(&mut self, link: &Link, payload: &str, is_for_resuming: bool) {
        let payload: Value = serde_json::from_str(payload).unwrap_or_default();
        let data = &payload["d"];
        match payload["op"].as_u64() {
            Some(1) if self.gateway.ignores_heartbeats => {}
            Some(1) => link.send(Outgoing::Payload(json!({"op": 11}))),
            Some(2 | 6) if text(&data["token"]).trim_start_matches("Bot ") != BOT_TOKEN => {
                link.send(Outgoing::Close(4004));
            }
            Some(2 | 6) if self.gateway.is_linked_to(link) => self.expel(link, 4005, "authenticated twice"),
            Some(2) => self.identify(link, data),
            // Discord takes it, but warns of more disconnections.
            Some(6) if !is_for_resuming => {
                self.violations.push("gateway: resumed away from resume_gateway_url".to_owned());
                self.gateway.resume(link, data);
            }
            Some(6) if self.gateway.resumes_to_ignore > 0 => self.gateway.resumes_to_ignore -= 1,
            Some(6) => self.gateway.resume(link, data),
            // Presence, voice state and member requests change nothing that a test can see.
            Some(3 | 4 | 8) => {}
            Some(op) => self.expel(link, 4001, &format!("unknown op {op}")),
            None => self.expel(link, 4002, "unreadable payload"),
        }
    }

    fn identify(&mut self, link: &Link, data: &Value) {
        let Some(intents) = data["intents"].as_u64() else { return self.expel(link, 4013, "no intents") };
        if intents & PRIVILEGED_INTENTS != 0 {
            return self.expel(link, 4014, "privileged intents");
        }
        let shard = match serde_json::from_value::<Option<Shard>>(data["shard"].clone()) {
            Ok(None) => [0, 1],
            Ok(Some([id, count])) if id < count => [id, count],
            _ => return self.expel(link, 4010, "invalid shard"),
        };
        if shard[1] < self.gateway.required_shards {
            return link.send(Outgoing::Close(4011));
        }
        let id = format!("session-{}", self.new_id());
        let guilds: Vec<Value> = self
            .guilds()
            .into_iter()
            .filter(|&guild| serves(shard, Some(guild)))
            .map(|guild| json!({"id": guild.to_string(), "unavailable": true}))
            .collect();
        let ready = json!({
            "v": 10, "user": User::the_bot().to_json(), "guilds": guilds, "session_id": id, "shard": data["shard"],
            "resume_gateway_url": self.gateway_url() + RESUME_PATH,
            "application": {"id": BOT_ID.to_string(), "flags": 0},
        });
        let mut session = Session { id, events: Vec::new(), link: Some(link.clone()) };
        session.dispatch("READY", &ready);
        for guild in self.guilds().into_iter().filter(|&guild| serves(shard, Some(guild))) {
            if intents & GUILDS_INTENT != 0 {
                session.dispatch("GUILD_CREATE", &self.describe_guild(guild));
            }
        }
        self.gateway.sessions.insert(shard, session);
        self.gateway.identifies += 1;
        self.gateway.intents = Some(intents);
    }

    fn expel(&mut self, link: &Link, code: u16, reason: &str) {
        self.violations.push(format!("gateway: {reason} ({code})"));
        link.send(Outgoing::Close(code));
    }
}

pub(crate) async fn upgrade(State(shared): State<Arc<Shared>>, request: WebSocketUpgrade) -> Response {
    accept(shared, request, false)
}

pub(crate) async fn upgrade_to_resume(State(shared): State<Arc<Shared>>, request: WebSocketUpgrade) -> Response {
    accept(shared, request, true)
}

fn accept(shared: Arc<Shared>, request: WebSocketUpgrade, is_for_resuming: bool) -> Response {
    let to_refuse = shared.lock().gateway.connections_to_refuse;
    if to_refuse > 0 {
        shared.lock().gateway.connections_to_refuse = to_refuse - 1;
        return StatusCode::SERVICE_UNAVAILABLE.into_response();
    }
    request.on_upgrade(move |socket| converse(shared, socket, is_for_resuming))
}

async fn converse(shared: Arc<Shared>, mut socket: WebSocket, is_for_resuming: bool) {
    let (sender, mut outbox) = unbounded_channel();
    let link = Link(sender);
    let heartbeat = shared.lock().gateway.heartbeat.map_or(41_250, |interval| interval.as_millis() as u64);
    link.send(Outgoing::Payload(json!({"op": 10, "d": {"heartbeat_interval": heartbeat}})));
    let ending = loop {
        tokio::select! {
            Some(outgoing) = outbox.recv() => {
                // A failed write shows itself at the next read.
                match outgoing {
                    Outgoing::Payload(mut payload) => {
                        let name = payload["t"].as_str().map(str::to_owned);
                        if let (Some(name), Some(tamper)) = (name, &mut shared.lock().gateway.tamper) {
                            tamper(&name, &mut payload["d"]);
                        }
                        socket.send(Frame::text(payload.to_string())).await.ok()
                    }
                    Outgoing::Close(code) => {
                        socket.send(Frame::Close(Some(CloseFrame { code, reason: "".into() }))).await.ok();
                        break Disconnect::Close(code);
                    }
                    Outgoing::HangUp => return,
                };
            }
            incoming = socket.recv() => match incoming {
                Some(Ok(Frame::Text(payload))) => shared.change(|world| world.receive(&link, &payload, is_for_resuming)),
                Some(Ok(Frame::Close(Some(frame)))) if matches!(frame.code, 1000 | 1001) => {
                    // Only from the bot do these two codes end a session.
                    break Disconnect::InvalidSession { resumable: false };
                }
                Some(Ok(Frame::Close(_)) | Err(_)) | None => break Disconnect::Abrupt,
                Some(Ok(_)) => {}
            },
        }
    };
    shared.change(|world| world.gateway.disconnect_where(ending, |_, session| session.is_linked_to(&link)));
    // Reading on completes the closing handshake, whichever side began it.
    let handshake = async { while let Some(Ok(_)) = socket.recv().await {} };
    tokio::time::timeout(Duration::from_secs(1), handshake).await.ok();
}
