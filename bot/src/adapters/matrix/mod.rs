//! The Matrix adapter: one sync loop, and a reader for each room.

mod allow_list;
mod attachments;
mod avatar;
mod budget;
mod checkup;
mod content;
mod direct_chats;
mod incoming;
mod invitations;
mod leaving;
mod listening;
mod mailbox;
mod markup;
mod members;
mod next_steps;
mod outgoing;
mod reader;
mod requests;
mod room_list;
mod sending;
mod session;
mod signing;
mod timing;
mod upgrades;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use allow_list::AllowList;
use backon::{BackoffBuilder, ExponentialBuilder, Retryable};
use budget::Budget;
use mailbox::Mailbox;
use matrix_sdk::config::SyncSettings;
use matrix_sdk::ruma::api::client::filter::{Filter, FilterDefinition};
use matrix_sdk::ruma::api::error::ErrorKind;
use matrix_sdk::ruma::{OwnedRoomId, RoomId, uint};
use matrix_sdk::sync::{SyncResponse, Timeline};
use matrix_sdk::{Client, Room, RoomState};
use moka::sync::Cache;
use timing::Sighting;
use tokio::sync::{RwLock, Semaphore};
use tokio_util::sync::CancellationToken;

use super::{MatrixConfig, backoff};
use crate::app::features::run_in_background;
use crate::db::StoreError;
use crate::domain::{Address, HOUR, MINUTE, Network, Timestamp};
use crate::metrics::METRICS;
use crate::outbox::courier;
use crate::play::{Service, clock_keeper};
use crate::sync::lock;

pub use checkup::check;
pub use room_list::{leave_room, rooms};

/// How long the server may hold a sync open with nothing to say.
const LONG_POLL: Duration = Duration::from_secs(5);
/// After an outage, how long other servers get to deliver the moves that they have queued.
const FEDERATION_GRACE: Duration = Duration::from_secs(5 * 60);
/// How many rooms fetch their history at once after a restart.
const CATCHING_UP_AT_ONCE: usize = 16;
/// The key of the bookmark that stores the time up to which all events have been handled.
const READ_UNTIL: &str = "read-until";
const SAVE_PROGRESS_EVERY: Duration = Duration::from_secs(10);
const SYNC_RETRIES: ExponentialBuilder = backoff(Duration::from_millis(500), Duration::from_secs(15));

#[derive(Debug, thiserror::Error)]
pub enum MatrixError {
    #[error("the homeserver refused MATRIX_USER and MATRIX_PASSWORD ({0})")]
    Password(String),
    #[error(
        "the homeserver refused MATRIX_ACCESS_TOKEN, as it soon does one that was copied from a client: set MATRIX_PASSWORD, or get a token that lasts"
    )]
    Token,
    #[error(
        "MATRIX_ACCESS_TOKEN has no device, which encryption needs, as when it comes from an admin's \"log in as user\": set MATRIX_PASSWORD, or get a token by logging in"
    )]
    NoDevice,
    #[error("cannot set up HTTPS for Matrix ({0}): install this system's ca-certificates")]
    NoCertificates(String),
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
    /// A retry may work, after the wait that the server asked for, if any.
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

/// The adapter's shared state, for one login.
struct Matrix {
    config: MatrixConfig,
    service: Arc<Service>,
    client: Client,
    /// When this database first served Matrix. Earlier messages are ignored.
    first_run: Timestamp,
    /// How far the bot had read when it last stopped.
    away_since: Timestamp,
    allowed: AllowList,
    mailboxes: Mutex<HashMap<OwnedRoomId, Arc<Mailbox>>>,
    /// When the last sync began. All that was sent before then is in a mailbox or has been read.
    synced_at: Mutex<Option<Timestamp>>,
    /// The rooms whose invitations are being answered.
    joining: Mutex<HashSet<OwnedRoomId>>,
    unchecked: leaving::Unchecked,
    /// Read-locked while a direct chat is being created, so that the bot does not leave it as empty.
    opening_chats: RwLock<()>,
    catching_up: Semaphore,
    budget: Budget,
    /// The message that the bot has just sent to each room.
    last_said: Cache<OwnedRoomId, outgoing::Appearance>,
    /// The nonces of the messages whose picture has been sent and whose text has not.
    half_sent: Cache<String, ()>,
    /// Cancelled when this login ends.
    stop: CancellationToken,
}

/// A room is a community with a single place, so its threads share its games.
fn address(room: &RoomId) -> Address {
    Address { network: Network::Matrix, community: room.to_string(), channel: room.to_string(), parent: None }
}

fn may_change_members(timeline: &Timeline) -> bool {
    let is_membership = |kind: String| kind == "m.room.member";
    timeline.limited
        || timeline.events.iter().any(|event| event.raw().get_field("type").ok().flatten().is_some_and(is_membership))
}

impl Matrix {
    fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.stop.clone().run_until_cancelled_owned(task));
    }

    fn joined_room(&self, id: &RoomId) -> Option<Room> {
        self.client.get_room(id).filter(|room| room.state() == RoomState::Joined)
    }

    /// The room's mailbox. The first call starts its reader.
    fn mailbox(self: &Arc<Self>, room: &Room) -> Arc<Mailbox> {
        let start = || {
            let mailbox = Arc::new(Mailbox::new());
            self.spawn(reader::run(Arc::clone(self), room.clone(), Arc::clone(&mailbox)));
            mailbox
        };
        Arc::clone(lock(&self.mailboxes).entry(room.room_id().to_owned()).or_insert_with(start))
    }

    fn distribute(self: &Arc<Self>, mut sync: SyncResponse, sighting: &Sighting, is_first: bool) {
        let keys_arrived = !sync.to_device.is_empty();
        for room in self.client.joined_rooms() {
            let timeline = sync.rooms.joined.remove(room.room_id()).map(|update| update.timeline);
            if is_first || timeline.as_ref().is_some_and(may_change_members) {
                self.unchecked.add(room.room_id().to_owned());
            }
            // The SDK saves its sync token before events are handled, so after a start every room may have a gap.
            match timeline {
                Some(timeline) => {
                    self.mailbox(&room).put(timeline.events, sighting, &sync.next_batch, is_first || timeline.limited)
                }
                None if is_first => self.mailbox(&room).put(Vec::new(), sighting, &sync.next_batch, true),
                None if keys_arrived => self.mailbox(&room).wake(),
                None => {}
            }
        }
        sync.rooms.left.into_keys().for_each(|room| self.unchecked.add(room));
        self.answer_invitations();
    }

    async fn update_presence(&self) {
        let is_joined = |id: &str| Some(self.joined_room(&RoomId::parse(id).ok()?).is_some());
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

    /// Checks each room's clocks only up to the time that it has been read to, so that a move sent in time counts.
    async fn keep_time(self: Arc<Self>) {
        let read_up_to = |id: &str| {
            // Read this first, since a sync fills the mailboxes before it advances `synced_at`.
            let synced_at = *lock(&self.synced_at);
            let Ok(id) = RoomId::parse(id) else { return synced_at };
            lock(&self.mailboxes).get(&id).map_or(synced_at, |mailbox| mailbox.read_up_to(synced_at?))
        };
        loop {
            clock_keeper::fire_due_alarms(&self.service, Network::Matrix, read_up_to).await;
            tokio::time::sleep(clock_keeper::TICK).await;
        }
    }

    /// Stores how far every room has been read, so that after a restart no event can claim to be from before that.
    async fn keep_saving_progress(self: Arc<Self>) {
        loop {
            tokio::time::sleep(SAVE_PROGRESS_EVERY).await;
            let Some(synced_at) = *lock(&self.synced_at) else { continue };
            let unread_since = lock(&self.mailboxes).values().filter_map(|mailbox| mailbox.unread_since()).min();
            let read_until = unread_since.map_or(synced_at, |since| since.min(synced_at));
            if let Err(error) = self.service.store.set_bookmark(Network::Matrix, READ_UNTIL, &read_until).await {
                tracing::warn!(%error, "cannot note how far the rooms have been read");
            }
        }
    }

    /// Syncs until the server ends the session.
    async fn listen(self: &Arc<Self>) {
        let mut filter = FilterDefinition::with_lazy_loading();
        filter.presence = Filter::ignore_all();
        filter.room.ephemeral.types = Some(Vec::new());
        filter.room.timeline.limit = Some(uint!(50));
        let mut is_first = true;
        let mut is_connected = false;
        let mut retry_waits = SYNC_RETRIES.build();
        let mut backlog_over_at = Timestamp(0);
        let mut began_at = self.service.now();
        // The end of the last sync after which no events were outstanding, here or on another server.
        let mut complete_until = self.away_since;
        let mut is_live = false;
        loop {
            // An alarm fires only after a sync that began after its time, so end the long poll by then.
            let to_alarm = clock_keeper::time_to_next_alarm(&self.service, Network::Matrix, began_at).await;
            let wait = if is_connected { to_alarm.unwrap_or(LONG_POLL).min(LONG_POLL) } else { Duration::ZERO };
            began_at = self.service.now();
            match self.client.sync_once(SyncSettings::new().filter(filter.clone().into()).timeout(wait)).await {
                Ok(sync) => {
                    let rooms_changed = is_first || !sync.rooms.left.is_empty();
                    let now = self.service.now();
                    let sighting = match is_live {
                        true => Sighting::live(complete_until, wait, now),
                        false => Sighting::late(complete_until..=now, began_at, now),
                    };
                    self.distribute(sync, &sighting, is_first);
                    if rooms_changed {
                        self.update_presence().await;
                    }
                    if began_at >= backlog_over_at {
                        *lock(&self.synced_at) = Some(began_at);
                        complete_until = now;
                        is_live = true;
                    }
                    if !is_connected {
                        tracing::info!(user = self.client.user_id().map(|user| user.as_str()), "connected to Matrix");
                    }
                    METRICS.set_connected(Network::Matrix, true);
                    is_first = false;
                    is_connected = true;
                    retry_waits = SYNC_RETRIES.build();
                }
                Err(error) if matches!(error.client_api_error_kind(), Some(ErrorKind::UnknownToken(_))) => return,
                Err(error) => {
                    let wait = sending::retry_after(&error).or(retry_waits.next()).unwrap_or(MINUTE);
                    METRICS.set_connected(Network::Matrix, false);
                    tracing::warn!(%error, "cannot sync with the homeserver; trying again in {wait:?}");
                    tokio::time::sleep(wait).await;
                    is_connected = false;
                    is_live = false;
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

async fn connect(
    config: &MatrixConfig,
    service: &Arc<Service>,
    stop: &CancellationToken,
) -> Result<Matrix, MatrixError> {
    let unreadable = |error: StoreError| MatrixError::Temporary(error.to_string(), None);
    let first_run = first_run(service).await.map_err(unreadable)?;
    let read_until = service.store.bookmark(Network::Matrix, READ_UNTIL).await.map_err(unreadable)?;
    let limit = service.store.bookmark(Network::Matrix, sending::LIMIT).await.map_err(unreadable)?;
    let client = session::open(config).await?;
    let allowed = AllowList::new(&config.allowed, client.user_id().ok_or(MatrixError::Token)?.server_name());
    Ok(Matrix {
        config: config.clone(),
        service: Arc::clone(service),
        client,
        first_run,
        away_since: read_until.unwrap_or(first_run),
        allowed,
        mailboxes: Mutex::default(),
        synced_at: Mutex::default(),
        joining: Mutex::default(),
        unchecked: leaving::Unchecked::default(),
        opening_chats: RwLock::default(),
        catching_up: Semaphore::new(CATCHING_UP_AT_ONCE),
        budget: Budget::new(limit.unwrap_or_default()),
        last_said: Cache::builder().time_to_live(MINUTE).build(),
        half_sent: Cache::builder().time_to_live(HOUR).build(),
        stop: stop.child_token(),
    })
}

async fn connect_with_retries(
    config: &MatrixConfig,
    service: &Arc<Service>,
    stop: &CancellationToken,
) -> Result<Arc<Matrix>, MatrixError> {
    (|| connect(config, service, stop))
        .retry(backoff(Duration::from_millis(500), MINUTE))
        .adjust(|error, wait| if let MatrixError::Temporary(_, asked) = error { asked.or(wait) } else { None })
        .notify(|error, wait| tracing::warn!(%error, "cannot log in to Matrix; trying again in {wait:?}"))
        .await
        .map(Arc::new)
}

/// Serves Matrix until told to stop, or until the homeserver refuses the bot for good.
pub async fn run(config: &MatrixConfig, service: Arc<Service>, stop: CancellationToken) -> Result<(), MatrixError> {
    while let Some(matrix) =
        stop.run_until_cancelled(connect_with_retries(config, &service, &stop)).await.transpose()?
    {
        tracing::info!("{}", matrix.allowed.describe());
        matrix.allowed.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
        matrix.spawn(signing::sign_device(matrix.client.clone(), config.clone()));
        matrix.spawn(avatar::set_if_missing(matrix.client.clone()));
        matrix.spawn(Arc::clone(&matrix).keep_time());
        matrix.spawn(Arc::clone(&matrix).keep_saving_progress());
        matrix.spawn(Arc::clone(&matrix).keep_leaving_unwanted_rooms());
        matrix.spawn(Arc::clone(&matrix).keep_leaving_chats_of_forgotten_players());
        let listen = async {
            if matrix.stop.run_until_cancelled(matrix.listen()).await.is_some() {
                tracing::warn!("the homeserver has ended the session");
            }
            METRICS.set_connected(Network::Matrix, false);
            matrix.stop.cancel();
        };
        let courier = courier::run(Arc::clone(&service), Arc::new(Arc::clone(&matrix)), matrix.stop.clone());
        tokio::join!(listen, courier, run_in_background(&service, Network::Matrix, &matrix.stop));
    }
    Ok(())
}
