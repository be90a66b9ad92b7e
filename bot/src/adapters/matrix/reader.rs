//! Handles one room's events in order and once each, and fetches any that were missed.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};
use matrix_sdk::room::MessagesOptions;
use matrix_sdk::ruma::{OwnedEventId, uint};
use matrix_sdk::{Room, RoomState};
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::direct_chats::{is_direct, is_made_by_bot};
use super::incoming::{Event, Meaning};
use super::listening::Listener;
use super::mailbox::{Delivery, Mailbox};
use super::members::{self, user};
use super::requests::{self, fetch};
use super::timing::Sighting;
use super::{Matrix, ReadError, address};
use crate::adapters::backoff;
use crate::chat::Message;
use crate::domain::{MINUTE, Network, Timestamp};
use crate::text::{Text, fold, say};

/// How long a message's key may take to arrive before its sender is told.
const KEY_TIMEOUT: Duration = Duration::from_secs(20);
const MOST_AWAITING_KEYS: usize = 200;
/// Events that are not for the bot cause a save of the bookmark only this often, to reduce disk writes.
const EVENTS_PER_SAVE: usize = 50;
const READ_RETRIES: ExponentialBuilder = backoff(Duration::from_millis(250), Duration::from_secs(30));

/// How far a room has been read. It is stored as JSON.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Bookmark {
    token: Option<String>,
    awaiting_keys: Vec<OwnedEventId>,
}

/// An event that means something to the bot.
struct Found {
    event: Event,
    meaning: Meaning,
    sent_at: Timestamp,
}

struct KeyWait {
    give_up_at: Instant,
    /// When the event counts as sent. It is a range only if the event was first seen before a restart.
    sent: RangeInclusive<Timestamp>,
}

struct Reader {
    matrix: Arc<Matrix>,
    room: Room,
    bookmark: Bookmark,
    /// One for each event in the bookmark that awaits its key.
    key_waits: Vec<KeyWait>,
    /// The bot left the room right after joining it, so any events that still arrive are ignored.
    has_left: bool,
    unsaved_events: usize,
    /// The bot's name in the room, and whether that is a direct chat, as of the latest delivery.
    name: String,
    is_direct: bool,
}

pub async fn run(matrix: Arc<Matrix>, room: Room, mailbox: Arc<Mailbox>) {
    let mut reader: Option<Reader> = None;
    let mut waits = READ_RETRIES.build();
    loop {
        let delivery = mailbox.take();
        let read = async {
            let reader = match &mut reader {
                Some(reader) => reader,
                empty => empty.insert(Reader::open(&matrix, &room).await?),
            };
            reader.name = fold(&user(&room, room.own_user_id()).await.name);
            reader.is_direct = is_direct(&room).await?;
            reader.retry_undecrypted().await?;
            if let Some(delivery) = &delivery {
                reader.read(delivery).await?;
            }
            Ok::<_, ReadError>(reader.key_waits.first().map(|wait| (wait.give_up_at, *wait.sent.start())))
        };
        match read.await {
            Err(error) if room.state() == RoomState::Joined => {
                tracing::warn!(room = %room.room_id(), %error, "cannot read a room yet");
                mailbox.put_back(delivery.unwrap_or_default());
                tokio::time::sleep(waits.next().unwrap_or(MINUTE)).await;
            }
            read => {
                waits = READ_RETRIES.build();
                let key_deadline = read.ok().flatten();
                mailbox.mark_read(key_deadline.map(|(_, sent_at)| sent_at));
                match key_deadline {
                    Some((deadline, _)) => drop(tokio::time::timeout_at(deadline, mailbox.arrived.notified()).await),
                    None => mailbox.arrived.notified().await,
                }
            }
        }
    }
}

impl Reader {
    async fn open(matrix: &Arc<Matrix>, room: &Room) -> Result<Self, ReadError> {
        let bookmark: Bookmark =
            matrix.service.store.bookmark(Network::Matrix, room.room_id().as_str()).await?.unwrap_or_default();
        let wait =
            |_| KeyWait { give_up_at: Instant::now() + KEY_TIMEOUT, sent: matrix.away_since..=matrix.service.now() };
        let key_waits = bookmark.awaiting_keys.iter().map(wait).collect();
        Ok(Self {
            matrix: Arc::clone(matrix),
            room: room.clone(),
            bookmark,
            key_waits,
            has_left: false,
            unsaved_events: 0,
            name: String::new(),
            is_direct: false,
        })
    }

    fn meaning(&self, event: Event, sighting: &Sighting) -> Option<Found> {
        let me = self.room.own_user_id();
        let prefix = &self.matrix.config.prefix;
        let meaning = event.meaning(&Listener { me, name: self.name.clone(), prefix, is_direct: self.is_direct })?;
        Some(Found { sent_at: event.sent_at(me, sighting), event, meaning })
    }

    async fn save_bookmark(&mut self) -> Result<(), ReadError> {
        self.matrix.service.store.set_bookmark(Network::Matrix, self.room.room_id().as_str(), &self.bookmark).await?;
        self.unsaved_events = 0;
        Ok(())
    }

    /// What was said since the bookmark and since the bot last joined, oldest first.
    async fn fetch_missed(&self, delivery: &Delivery) -> Result<Vec<Found>, ReadError> {
        let service = &self.matrix.service;
        let mut from = delivery.token.clone();
        let arrived = delivery.since.unwrap_or(self.matrix.away_since)..=service.now();
        let _permit = self.matrix.catching_up.acquire().await;
        let mut missed = Vec::new();
        while from.is_some() && from != self.bookmark.token {
            let mut options = MessagesOptions::backward();
            options.from = from.take();
            options.to = self.bookmark.token.clone();
            options.limit = uint!(100);
            let asked_at = service.now();
            let page = self.room.messages(options).await?;
            let sighting = Sighting::late(arrived.clone(), asked_at, service.now());
            from = page.end;
            for event in &page.chunk {
                let sent = event.timestamp.map_or(i64::MAX, |sent| sent.get().into());
                let is_too_old = self.bookmark.token.is_none() && sent < self.matrix.first_run.0;
                let found = Event::of(event).and_then(|event| self.meaning(event, &sighting));
                let found = found.filter(|found| !is_too_old || found.meaning == Meaning::Upgraded);
                let is_join = found.as_ref().is_some_and(|found| found.meaning == Meaning::Joined);
                missed.extend(found);
                if is_join || is_too_old {
                    from = None;
                    break;
                }
            }
        }
        missed.reverse();
        Ok(missed)
    }

    async fn read(&mut self, delivery: &Delivery) -> Result<(), ReadError> {
        let delivered =
            delivery.events.iter().filter_map(|(event, sighting)| self.meaning(Event::of(event)?, sighting));
        let mut found = if delivery.has_gap { self.fetch_missed(delivery).await? } else { delivered.collect() };
        if let Some(last_join) = found.iter().rposition(|found| found.meaning == Meaning::Joined) {
            found.drain(..last_join);
            self.has_left = self.matrix.leave_if_false_successor(&self.room).await?
                || self.matrix.leave_if_unwanted(&self.room).await?;
        }
        // Nobody talks in a space, which is only a list of rooms.
        if self.has_left || self.room.is_space() {
            return Ok(());
        }
        if self.bookmark.token.is_none() {
            self.matrix.inherit(&self.room).await?;
        }
        let is_news = |found: &Found| !matches!(found.meaning, Meaning::Showed { .. } | Meaning::MemberChanged(_));
        let must_save = found.iter().any(is_news) || self.bookmark.token.is_none();
        for found in found {
            self.act(found).await?;
        }
        self.bookmark.token.clone_from(&delivery.token);
        self.unsaved_events += delivery.events.len();
        if must_save || self.unsaved_events >= EVENTS_PER_SAVE { self.save_bookmark().await } else { Ok(()) }
    }

    async fn retry_undecrypted(&mut self) -> Result<(), ReadError> {
        let before = self.key_waits.len();
        let mut at = 0;
        while let Some(id) = self.bookmark.awaiting_keys.get(at) {
            let asked_at = self.matrix.service.now();
            let fetched = fetch(&self.room, id).await?;
            let sighting = Sighting::late(self.key_waits[at].sent.clone(), asked_at, self.matrix.service.now());
            match fetched.and_then(|event| self.meaning(event, &sighting)) {
                Some(Found { meaning: Meaning::Undecryptable { .. }, .. })
                    if Instant::now() < self.key_waits[at].give_up_at =>
                {
                    at += 1;
                    continue;
                }
                Some(Found { event, meaning: Meaning::Undecryptable { session }, .. }) => {
                    let here = address(self.room.room_id());
                    let player = Text::mention(event.sender.as_str(), &user(&self.room, &event.sender).await.name);
                    let text =
                        say!(self.matrix.service.locale_at(&here).await, "matrix-undecryptable", player = player);
                    let message = Message::private(text).answering(Some(event.anchor()));
                    // One lost key hides a whole run of messages, and one explanation serves for them all.
                    self.matrix.service.post_once(&format!("session {session}"), &here, message).await?;
                }
                Some(found) => self.act(found).await?,
                None => {}
            }
            self.bookmark.awaiting_keys.remove(at);
            self.key_waits.remove(at);
        }
        if at < before { self.save_bookmark().await } else { Ok(()) }
    }

    async fn act(&mut self, Found { event, meaning, sent_at }: Found) -> Result<(), ReadError> {
        let service = &self.matrix.service;
        match meaning {
            // Do not send a greeting in a chat that the bot opened to deliver a message.
            Meaning::Joined if is_made_by_bot(&self.room) => {}
            Meaning::Showed { game, revision } => service.outbox.note_board_shown(game, revision, sent_at),
            Meaning::Joined => service.arrived(&address(self.room.room_id()), event.event_id.as_str()).await?,
            Meaning::MemberChanged(member) if !self.is_direct => {
                members::note_change(service, &self.room, &member).await?
            }
            Meaning::MemberChanged(_) => {}
            Meaning::Upgraded => self.matrix.follow_upgrade(&self.room, &event.sender),
            Meaning::Undecryptable { .. } => {
                if self.key_waits.len() < MOST_AWAITING_KEYS && !self.bookmark.awaiting_keys.contains(&event.event_id) {
                    self.bookmark.awaiting_keys.push(event.event_id.clone());
                    self.key_waits.push(KeyWait { give_up_at: Instant::now() + KEY_TIMEOUT, sent: sent_at..=sent_at });
                }
            }
            Meaning::Said(said) => requests::act_on(service, &self.room, self.is_direct, &event, sent_at, said).await?,
        }
        Ok(())
    }
}
