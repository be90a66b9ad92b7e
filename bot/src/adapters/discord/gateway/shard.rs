//! One shard: a gateway session that is resumed, or started again, whenever its connection is lost.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use tokio::sync::{Mutex, Notify};
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::connection::{Connection, Ending};
use super::events::Events;
use super::logins::Logins;
use crate::adapters::backoff;
use crate::adapters::discord::DiscordError;
use crate::domain::MINUTE;

const TIME_TO_RESUME: Duration = Duration::from_secs(10);
const TIME_TO_LOG_IN: Duration = Duration::from_secs(30);
/// After this many resumes in a row have been sent in vain, the shard logs in anew.
const MOST_RESUMES: u32 = 3;
/// After this many failures to reach a session's own address, the gateway's main address is tried too.
const TRIES_AT_OWN_ADDRESS: u32 = 3;
/// The wait after a connection that lasted a minute or more.
const QUICK_RECONNECT: Duration = Duration::from_millis(125);
/// The waits after a series of shorter connections.
const RECONNECTS: ExponentialBuilder = backoff(Duration::from_millis(250), MINUTE);

/// State shared by the shards of every set.
pub struct Gateway {
    pub client: reqwest::Client,
    pub token: SecretString,
    pub events: Events,
    pub logins: Mutex<Logins>,
    /// Woken when Discord closes a shard for having too many servers.
    pub overloaded: Notify,
}

/// Shards that divide all the servers between them.
pub struct ShardSet {
    pub count: u32,
    /// Stops every shard of the set.
    pub stop: CancellationToken,
    gateway: Arc<Gateway>,
    url: String,
    connected: AtomicU32,
}

#[derive(Deserialize)]
struct Session {
    session_id: String,
    resume_gateway_url: String,
    #[serde(skip)]
    sequence: Option<u64>,
    #[serde(skip)]
    failed_resumes: u32,
    #[serde(skip)]
    failed_connections: u32,
}

impl ShardSet {
    pub fn new(gateway: Arc<Gateway>, url: String, count: u32, stop: CancellationToken) -> Self {
        Self { count, stop, gateway, url, connected: AtomicU32::new(0) }
    }

    pub fn is_connected(&self) -> bool {
        self.connected.load(Ordering::Relaxed) == self.count
    }

    /// Keeps one shard connected until the set is stopped, or until Discord refuses the bot for good.
    pub async fn run_shard(self: Arc<Self>, id: u32) -> Result<(), DiscordError> {
        let mut session = None;
        let mut waits = RECONNECTS.build();
        loop {
            let began = Instant::now();
            let Err(ending) = self.hold_connection(id, &mut session).await else { return Ok(()) };
            match ending {
                Ending::BadToken => return Err(DiscordError::Token),
                Ending::Refused(why) => return Err(DiscordError::Gateway(why.to_owned())),
                Ending::Lost(_) => session = session.filter(|session| session.failed_resumes < MOST_RESUMES),
                Ending::SessionOver => session = None,
                Ending::Overloaded => {
                    session = None;
                    self.gateway.overloaded.notify_one();
                }
            }
            tracing::warn!(shard = id, cause = %ending, "not connected to Discord's gateway");
            let wait = if began.elapsed() < MINUTE {
                waits.next().unwrap_or(MINUTE)
            } else {
                waits = RECONNECTS.build();
                QUICK_RECONNECT
            };
            self.stop.run_until_cancelled(sleep(wait)).await;
        }
    }

    /// Opens a connection on which to resume. An outage, however long, costs no session and no login.
    async fn reopen(&self, session: &mut Session) -> Result<Connection, Ending> {
        let client = &self.gateway.client;
        let mut opened = Connection::open(client, &session.resume_gateway_url).await;
        if opened.is_err() && session.failed_connections >= TRIES_AT_OWN_ADDRESS {
            opened = Connection::open(client, &self.url).await;
        }
        session.failed_connections = if opened.is_ok() { 0 } else { session.failed_connections + 1 };
        opened
    }

    async fn connect(&self, id: u32, session: &mut Option<Session>) -> Result<Connection, Ending> {
        let token = self.gateway.token.expose_secret();
        if let Some(session) = session {
            let mut connection = self.reopen(session).await?;
            session.failed_resumes += 1;
            return connection.resume(token, &session.session_id, session.sequence).await.map(|()| connection);
        }
        let mut logins = self.gateway.logins.lock().await;
        logins.wait().await;
        let mut connection = Connection::open(&self.gateway.client, &self.url).await?;
        logins.spend();
        connection.identify(token, [id, self.count]).await.map(|()| connection)
    }

    /// Connects, and handles events until the connection ends. Returns `Ok` only if the set was stopped.
    async fn hold_connection(&self, id: u32, session: &mut Option<Session>) -> Result<(), Ending> {
        let Some(connection) = self.stop.run_until_cancelled(self.connect(id, session)).await else { return Ok(()) };
        let mut connection = connection?;
        let mut is_connected = false;
        let time_to_start = if session.is_some() { TIME_TO_RESUME } else { TIME_TO_LOG_IN };
        let listen = async {
            loop {
                // Discord answers heartbeats even while a resume hangs, so the start needs a timeout of its own.
                let patience = if is_connected { Duration::MAX } else { time_to_start };
                let event = match timeout(patience, connection.next_event()).await {
                    Ok(Ok(event)) => event,
                    Ok(Err(ending)) => return ending,
                    Err(_) => return Ending::Lost("the session did not start".to_owned()),
                };
                if event.name == "READY" {
                    *session = Session::deserialize(&event.data).ok();
                }
                if matches!(&*event.name, "READY" | "RESUMED") && !std::mem::replace(&mut is_connected, true) {
                    session.iter_mut().for_each(|session| session.failed_resumes = 0);
                    self.connected.fetch_add(1, Ordering::Relaxed);
                }
                self.gateway.events.receive(event, [id, self.count]);
            }
        };
        let ending = self.stop.run_until_cancelled(listen).await;
        self.connected.fetch_sub(is_connected.into(), Ordering::Relaxed);
        session.iter_mut().for_each(|session| session.sequence = connection.sequence);
        match ending {
            Some(ending) => return Err(ending),
            None => connection.close().await,
        }
        Ok(())
    }
}
