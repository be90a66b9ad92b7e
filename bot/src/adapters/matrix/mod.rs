//! The Matrix adapter: one sync loop, and a reader for each room.

mod attachments;
mod checkup;
mod content;
mod direct_chats;
mod incoming;
mod invitations;
mod listening;
mod mailbox;
mod markup;
mod outgoing;
mod reader;
mod requests;
mod session;
mod signing;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use matrix_sdk::config::SyncSettings;
use matrix_sdk::ruma::api::client::filter::{Filter, FilterDefinition};
use matrix_sdk::ruma::api::error::ErrorKind;
use matrix_sdk::ruma::{OwnedRoomId, RoomId, uint};
use matrix_sdk::sync::SyncResponse;
use matrix_sdk::{Client, Room, RoomState};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

pub use checkup::check;
use mailbox::Mailbox;

use super::MatrixConfig;
use crate::domain::{Address, MINUTE, Network, Timestamp, back_off};
use crate::metrics::METRICS;
use crate::service::Service;
use crate::store::StoreError;
use crate::sync::lock;
use crate::workers::{self, clock_keeper, courier};

/// How long the server may hold a sync open with nothing to say.
const LONG_POLL: Duration = Duration::from_secs(5);
/// After an outage, how long other servers get to deliver the moves that they have held.
const FEDERATION_GRACE: Duration = Duration::from_secs(5 * 60);
/// Rooms whose history is fetched at the same time after a restart.
const CATCHING_UP_AT_ONCE: usize = 16;

#[derive(Debug, thiserror::Error)]
pub enum MatrixError {
    #[error("the homeserver refused MATRIX_USER and MATRIX_PASSWORD ({0})")]
    Password(String),
    #[error("the homeserver refused MATRIX_ACCESS_TOKEN: get a new one, or set MATRIX_PASSWORD")]
    Token,
    #[error(
        "the homeserver takes no passwords, only OAuth or single sign-on: have its admin issue a token for the bot, and set MATRIX_ACCESS_TOKEN"
    )]
    NoPasswords,
    #[error("MATRIX_ACCESS_TOKEN belongs to {0}, not to MATRIX_USER")]
    WrongUser(String),
    #[error("no Matrix homeserver answers there ({0}): check MATRIX_HOMESERVER")]
    NotMatrix(String),
    #[error("cannot use {0} (MATRIX_STORE): {1}")]
    Files(PathBuf, String),
    /// It may work later; not before the given time, if the server gave one.
    #[error("{0}")]
    Temporary(String, Option<Duration>),
}

/// A failure while reading a room, after which the reader tries again.
#[derive(Debug, thiserror::Error)]
enum ReadError {
    #[error(transparent)]
    Server(#[from] matrix_sdk::Error),
    #[error("the database failed: {0}")]
    Store(#[from] StoreError),
}

/// What every part of the adapter needs.
struct Matrix {
    config: MatrixConfig,
    service: Arc<Service>,
    client: Client,
    /// When this database first served Matrix. Whatever was said before that was said to another bot.
    first_run: Timestamp,
    mailboxes: Mutex<HashMap<OwnedRoomId, Arc<Mailbox>>>,
    /// When the last sync began. All that was sent before then is in a mailbox or has been read.
    synced_at: Mutex<Option<Timestamp>>,
    joining: invitations::Joining,
    catching_up: Semaphore,
    sending: outgoing::Sending,
    /// Cancelled when this login ends.
    stop: CancellationToken,
}

/// A room is both a community and its one place: its threads share its games.
fn address(room: &RoomId) -> Address {
    Address { network: Network::Matrix, community: room.to_string(), channel: room.to_string(), parent: None }
}

impl Matrix {
    fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.stop.clone().run_until_cancelled_owned(task));
    }

    /// The room's mailbox, with a reader at work on it.
    fn mailbox(self: &Arc<Self>, room: &Room) -> Arc<Mailbox> {
        let start = || {
            let mailbox = Arc::new(Mailbox::new());
            self.spawn(reader::run(Arc::clone(self), room.clone(), Arc::clone(&mailbox)));
            mailbox
        };
        Arc::clone(lock(&self.mailboxes).entry(room.room_id().to_owned()).or_insert_with(start))
    }

    fn distribute(self: &Arc<Self>, mut sync: SyncResponse, is_first: bool) {
        let keys_arrived = !sync.to_device.is_empty();
        for room in self.client.joined_rooms() {
            // The SDK saved its token before anything was read, so after a start every room may have a gap.
            match sync.rooms.joined.remove(room.room_id()).map(|update| update.timeline) {
                Some(timeline) => {
                    self.mailbox(&room).put(timeline.events, &sync.next_batch, is_first || timeline.limited)
                }
                None if is_first => self.mailbox(&room).put(Vec::new(), &sync.next_batch, true),
                None if keys_arrived => self.mailbox(&room).wake(),
                None => {}
            }
        }
        self.answer_invitations();
    }

    async fn update_presence(&self) {
        let is_joined = |id: &str| {
            Some(self.client.get_room(&RoomId::parse(id).ok()?).is_some_and(|room| room.state() == RoomState::Joined))
        };
        let noted = async {
            for room in self.client.left_rooms() {
                self.service.departed(&address(room.room_id())).await?;
            }
            self.service.update_presence(Network::Matrix, is_joined).await
        };
        if let Err(error) = noted.await {
            tracing::error!(%error, "cannot note which rooms have the bot");
        }
    }

    /// Judges each room's clocks only as far as the room has been read, so that a move sent in time comes first.
    async fn keep_time(self: Arc<Self>) {
        let read_up_to = |id: &str| {
            // In this order: a sync fills the mailboxes before it moves the time on.
            let synced_at = *lock(&self.synced_at);
            let Ok(id) = RoomId::parse(id) else { return synced_at };
            lock(&self.mailboxes).get(&id).map_or(synced_at, |mailbox| mailbox.read_up_to(synced_at?))
        };
        loop {
            clock_keeper::sound_due_alarms(&self.service, Network::Matrix, read_up_to).await;
            tokio::time::sleep(clock_keeper::TICK).await;
        }
    }

    /// Syncs until the server ends the session.
    async fn listen(self: &Arc<Self>) {
        let mut filter = FilterDefinition::with_lazy_loading();
        filter.presence = Filter::ignore_all();
        filter.room.ephemeral.types = Some(Vec::new());
        filter.room.timeline.limit = Some(uint!(50));
        let (mut is_first, mut failures, mut backlog_over_at) = (true, 0, Timestamp(0));
        let mut began_at = self.service.now();
        loop {
            // An alarm sounds only once a sync has begun after its time, so the syncs are cut to meet it.
            let to_alarm = clock_keeper::time_to_next_alarm(&self.service, Network::Matrix, began_at).await;
            let wait =
                if is_first || failures > 0 { Duration::ZERO } else { to_alarm.unwrap_or(LONG_POLL).min(LONG_POLL) };
            began_at = self.service.now();
            match self.client.sync_once(SyncSettings::new().filter(filter.clone().into()).timeout(wait)).await {
                Ok(sync) => {
                    let rooms_changed = is_first || !sync.rooms.left.is_empty();
                    self.distribute(sync, is_first);
                    if rooms_changed {
                        self.update_presence().await;
                    }
                    if began_at >= backlog_over_at {
                        *lock(&self.synced_at) = Some(began_at);
                    }
                    if is_first || failures > 0 {
                        tracing::info!(user = self.client.user_id().map(|user| user.as_str()), "connected to Matrix");
                    }
                    METRICS.set_connected(Network::Matrix, true);
                    (is_first, failures) = (false, 0);
                }
                Err(error) if matches!(error.client_api_error_kind(), Some(ErrorKind::UnknownToken(_))) => return,
                Err(error) => {
                    let wait = outgoing::retry_after(&error).unwrap_or(back_off(
                        Duration::from_millis(500),
                        failures,
                        MINUTE / 4,
                    ));
                    METRICS.set_connected(Network::Matrix, false);
                    tracing::warn!(%error, "cannot sync with the homeserver; trying again in {wait:?}");
                    tokio::time::sleep(wait).await;
                    failures += 1;
                    backlog_over_at = self.service.now() + FEDERATION_GRACE;
                }
            }
        }
    }
}

async fn first_run(service: &Service) -> Result<Timestamp, StoreError> {
    const KEY: &str = "first-run";
    if let Some(stored) = service.store.bookmark(Network::Matrix, KEY).await? {
        return Ok(stored);
    }
    let now = service.now();
    service.store.set_bookmark(Network::Matrix, KEY, &now).await.map(|()| now)
}

async fn connect(config: &MatrixConfig, service: &Service) -> Result<(Timestamp, Client), MatrixError> {
    let first_run = first_run(service).await.map_err(|error| MatrixError::Temporary(error.to_string(), None))?;
    Ok((first_run, session::open(config).await?))
}

async fn connect_patiently(config: &MatrixConfig, service: &Service) -> Result<(Timestamp, Client), MatrixError> {
    let mut attempts = 0;
    loop {
        match connect(config, service).await {
            Err(MatrixError::Temporary(error, wait)) => {
                let wait = wait.unwrap_or(back_off(Duration::from_millis(500), attempts, MINUTE));
                tracing::warn!(%error, "cannot log in to Matrix; trying again in {wait:?}");
                tokio::time::sleep(wait).await;
                attempts += 1;
            }
            settled => return settled,
        }
    }
}

/// Serves Matrix until told to stop, or until the homeserver refuses the bot for good.
pub async fn run(config: &MatrixConfig, service: Arc<Service>, stop: CancellationToken) -> Result<(), MatrixError> {
    while let Some((first_run, client)) =
        stop.run_until_cancelled(connect_patiently(config, &service)).await.transpose()?
    {
        let matrix = Arc::new(Matrix {
            config: config.clone(),
            service: Arc::clone(&service),
            client,
            first_run,
            mailboxes: Mutex::default(),
            synced_at: Mutex::default(),
            joining: invitations::Joining::default(),
            catching_up: Semaphore::new(CATCHING_UP_AT_ONCE),
            sending: outgoing::Sending::new(),
            stop: stop.child_token(),
        });
        let own_server = matrix.client.user_id().map_or("", |me| me.server_name().as_str());
        invitations::doubts_about(&config.allowed, own_server).for_each(|doubt| tracing::warn!("{doubt}"));
        matrix.spawn(signing::keep_trying(matrix.client.clone(), config.clone()));
        matrix.spawn(Arc::clone(&matrix).keep_time());
        matrix.spawn(Arc::clone(&matrix).keep_leaving_forsaken_chats());
        let listen = async {
            if matrix.stop.run_until_cancelled(matrix.listen()).await.is_some() {
                tracing::warn!("the homeserver has ended the session");
            }
            METRICS.set_connected(Network::Matrix, false);
            matrix.stop.cancel();
        };
        let courier = courier::run(Arc::clone(&service), Arc::clone(&matrix), matrix.stop.clone());
        tokio::join!(listen, courier, workers::run_in_background(&service, Network::Matrix, &matrix.stop));
    }
    Ok(())
}
