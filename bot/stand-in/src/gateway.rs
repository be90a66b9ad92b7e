//! The gateway: one session at a time, which outlives its connections so that it can be resumed.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message as Frame, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use crate::world::{Shared, World};
use crate::{BOT_ID, BOT_TOKEN, User, text};

const GUILDS_INTENT: u64 = 1;
/// Members, presences and message content.
const PRIVILEGED_INTENTS: u64 = 1 << 1 | 1 << 8 | 1 << 15;

/// A way for Discord to break off the gateway connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disconnect {
    /// A close frame with this code. The session is lost after 1000, 1001, 4004, 4007, 4009 and above.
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

#[derive(Default)]
pub(crate) struct Gateway {
    session: Option<Session>,
    pub identifies: usize,
    pub resumes: usize,
    pub intents: Option<u64>,
}

impl Gateway {
    pub fn is_connected(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.link.is_some())
    }

    pub fn awaits_resume(&self) -> bool {
        self.session.is_some() && !self.is_connected()
    }

    /// Sends an event, or keeps it for a resume. Without a session it is lost.
    pub fn dispatch(&mut self, name: &str, data: Value) {
        let Some(session) = &mut self.session else { return };
        let event = json!({"op": 0, "s": session.events.len() + 1, "t": name, "d": data});
        if let Some(link) = &session.link {
            link.send(Outgoing::Payload(event.clone()));
        }
        session.events.push(event);
    }

    /// Dispatches an event that only a bot with the `GUILDS` intent gets.
    pub fn dispatch_guild_event(&mut self, name: &str, data: Value) {
        if self.intents.is_some_and(|intents| intents & GUILDS_INTENT != 0) {
            self.dispatch(name, data);
        }
    }

    pub fn disconnect(&mut self, how: Disconnect) {
        if let Some(link) = self.session.as_mut().and_then(|session| session.link.take()) {
            link.send(match how {
                Disconnect::Close(code) => Outgoing::Close(code),
                Disconnect::Reconnect => Outgoing::Payload(json!({"op": 7, "d": null})),
                Disconnect::InvalidSession { resumable } => Outgoing::Payload(json!({"op": 9, "d": resumable})),
                Disconnect::Abrupt => Outgoing::HangUp,
            });
        }
        if let Disconnect::Close(1000 | 1001 | 4004 | 4007 | 4009..) | Disconnect::InvalidSession { resumable: false } =
            how
        {
            self.session = None;
        }
    }

    fn is_linked_to(&self, link: &Link) -> bool {
        let current = self.session.as_ref().and_then(|session| session.link.as_ref());
        current.is_some_and(|current| current.0.same_channel(&link.0))
    }

    fn resume(&mut self, link: &Link, data: &Value) {
        let seen = data["seq"].as_u64().unwrap_or(0) as usize;
        let Some(session) = self.session.as_mut().filter(|session| data["session_id"] == session.id) else {
            return link.send(Outgoing::Payload(json!({"op": 9, "d": false})));
        };
        let Some(missed) = session.events.get(seen..) else { return link.send(Outgoing::Close(4007)) };
        for event in missed {
            link.send(Outgoing::Payload(event.clone()));
        }
        session.link = Some(link.clone());
        self.resumes += 1;
        self.dispatch("RESUMED", json!({}));
    }
}

impl World {
    fn receive(&mut self, link: &Link, payload: &str) {
        let payload: Value = serde_json::from_str(payload).unwrap_or_default();
        let data = &payload["d"];
        match payload["op"].as_u64() {
            Some(1) => link.send(Outgoing::Payload(json!({"op": 11}))),
            Some(2 | 6) if text(&data["token"]).trim_start_matches("Bot ") != BOT_TOKEN => {
                link.send(Outgoing::Close(4004));
            }
            Some(2 | 6) if self.gateway.is_linked_to(link) => self.expel(link, 4005, "authenticated twice"),
            Some(2) => self.identify(link, data),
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
        let id = format!("session-{}", self.new_id());
        let guilds: Vec<Value> =
            self.guilds().iter().map(|guild| json!({"id": guild.to_string(), "unavailable": true})).collect();
        let ready = json!({
            "v": 10, "user": User::the_bot().to_json(), "guilds": guilds, "session_id": id, "shard": data["shard"],
            "resume_gateway_url": self.gateway_url(), "application": {"id": BOT_ID.to_string(), "flags": 0},
        });
        self.gateway.session = Some(Session { id, events: Vec::new(), link: Some(link.clone()) });
        self.gateway.identifies += 1;
        self.gateway.intents = Some(intents);
        self.gateway.dispatch("READY", ready);
    }

    fn expel(&mut self, link: &Link, code: u16, reason: &str) {
        self.violations.push(format!("gateway: {reason} ({code})"));
        link.send(Outgoing::Close(code));
    }
}

pub(crate) async fn upgrade(State(shared): State<Arc<Shared>>, request: WebSocketUpgrade) -> Response {
    request.on_upgrade(|socket| converse(shared, socket))
}

async fn converse(shared: Arc<Shared>, mut socket: WebSocket) {
    let (sender, mut outbox) = unbounded_channel();
    let link = Link(sender);
    link.send(Outgoing::Payload(json!({"op": 10, "d": {"heartbeat_interval": 41_250}})));
    let ending = loop {
        tokio::select! {
            Some(outgoing) = outbox.recv() => {
                // A failed write shows itself at the next read.
                match outgoing {
                    Outgoing::Payload(payload) => socket.send(Frame::text(payload.to_string())).await.ok(),
                    Outgoing::Close(code) => {
                        socket.send(Frame::Close(Some(CloseFrame { code, reason: "".into() }))).await.ok();
                        break Disconnect::Close(code);
                    }
                    Outgoing::HangUp => return,
                };
            }
            incoming = socket.recv() => match incoming {
                Some(Ok(Frame::Text(payload))) => shared.change(|world| world.receive(&link, &payload)),
                Some(Ok(Frame::Close(Some(frame)))) if matches!(frame.code, 1000 | 1001) => {
                    break Disconnect::Close(frame.code);
                }
                Some(Ok(Frame::Close(_)) | Err(_)) | None => break Disconnect::Abrupt,
                Some(Ok(_)) => {}
            },
        }
    };
    shared.change(|world| {
        if world.gateway.is_linked_to(&link) {
            world.gateway.disconnect(ending);
        }
    });
    // Reading on completes the closing handshake, whichever side began it.
    let handshake = async { while let Some(Ok(_)) = socket.recv().await {} };
    tokio::time::timeout(Duration::from_secs(1), handshake).await.ok();
}
