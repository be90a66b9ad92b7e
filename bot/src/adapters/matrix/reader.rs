//! Reads one room's events in order, each once, whatever was missed in between.

use std::sync::Arc;
use std::time::Duration;

use matrix_sdk::deserialized_responses::TimelineEvent;
use matrix_sdk::room::MessagesOptions;
use matrix_sdk::ruma::{OwnedEventId, uint};
use matrix_sdk::{Room, RoomState};
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::direct_chats::is_direct;
use super::incoming::{Event, Meaning};
use super::listening::Listener;
use super::mailbox::{Delivery, Mailbox};
use super::requests::{self, fetch, user};
use super::{Matrix, ReadError, address};
use crate::chat::Message;
use crate::domain::{MINUTE, Network, Timestamp, back_off};
use crate::text::{Text, fold, say};

/// How long a message's key may take to arrive before its sender is told.
const KEY_PATIENCE: Duration = Duration::from_secs(20);
const MOST_AWAITING_KEYS: usize = 200;
/// Chatter alone moves the stored bookmark only this often, to spare the disk.
const CHATTER_PER_BOOKMARK: usize = 50;

/// How far a room has been read. It is stored as JSON.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Bookmark {
    token: Option<String>,
    awaiting_keys: Vec<OwnedEventId>,
}

struct Reader {
    matrix: Arc<Matrix>,
    room: Room,
    bookmark: Bookmark,
    /// For each event in the bookmark: when to stop waiting for its key, and when it was sent.
    key_deadlines: Vec<(Instant, Timestamp)>,
    unsaved_events: usize,
    /// The bot's name in the room, and whether that is a direct chat, as of the latest delivery.
    name: String,
    is_direct: bool,
}

pub async fn run(matrix: Arc<Matrix>, room: Room, mailbox: Arc<Mailbox>) {
    let mut reader: Option<Reader> = None;
    let mut failures = 0;
    loop {
        let mut delivery = mailbox.take();
        let token = delivery.as_ref().and_then(|delivery| delivery.token.clone());
        let read = async {
            let reader = match &mut reader {
                Some(reader) => reader,
                empty => empty.insert(Reader::open(&matrix, &room).await?),
            };
            reader.name = fold(&user(&room, room.own_user_id()).await.name);
            reader.is_direct = is_direct(&room).await?;
            reader.retry_undecrypted().await?;
            if let Some(delivery) = delivery.take() {
                reader.read(delivery).await?;
            }
            Ok::<_, ReadError>(reader.key_deadlines.first().copied())
        };
        match read.await {
            Err(error) if room.state() == RoomState::Joined => {
                tracing::warn!(room = %room.room_id(), %error, "cannot read a room yet");
                mailbox.put_back(token);
                tokio::time::sleep(back_off(Duration::from_millis(250), failures, MINUTE / 2)).await;
                failures += 1;
            }
            read => {
                failures = 0;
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
        let key_deadlines = vec![(Instant::now() + KEY_PATIENCE, Timestamp(0)); bookmark.awaiting_keys.len()];
        Ok(Self {
            matrix: Arc::clone(matrix),
            room: room.clone(),
            bookmark,
            key_deadlines,
            unsaved_events: 0,
            name: String::new(),
            is_direct: false,
        })
    }

    fn meaning(&self, event: &TimelineEvent) -> Option<(Event, Meaning)> {
        let event = Event::read(event.raw().json().get())?;
        let (me, prefix) = (self.room.own_user_id(), &*self.matrix.config.prefix);
        let meaning = event.meaning(&Listener { me, name: self.name.clone(), prefix, is_direct: self.is_direct })?;
        Some((event, meaning))
    }

    async fn save_bookmark(&mut self) -> Result<(), ReadError> {
        self.matrix.service.store.set_bookmark(Network::Matrix, self.room.room_id().as_str(), &self.bookmark).await?;
        self.unsaved_events = 0;
        Ok(())
    }

    /// What was said since the bookmark and since the bot last joined, oldest first.
    async fn fetch_missed(&self, mut from: Option<String>) -> Result<Vec<(Event, Meaning)>, ReadError> {
        let _permit = self.matrix.catching_up.acquire().await;
        let mut missed = Vec::new();
        while from.is_some() && from != self.bookmark.token {
            let mut options = MessagesOptions::backward();
            (options.from, options.to, options.limit) = (from.take(), self.bookmark.token.clone(), uint!(100));
            let page = self.room.messages(options).await?;
            from = page.end;
            for event in &page.chunk {
                let sent = event.timestamp.map_or(i64::MAX, |sent| sent.get().into());
                let is_too_old = self.bookmark.token.is_none() && sent < self.matrix.first_run.0;
                let found =
                    self.meaning(event).filter(|(_, meaning)| !is_too_old || matches!(meaning, Meaning::Upgraded));
                let is_join = matches!(found, Some((_, Meaning::Joined)));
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

    async fn read(&mut self, delivery: Delivery) -> Result<(), ReadError> {
        let mut found = match delivery.has_gap {
            true => self.fetch_missed(delivery.token.clone()).await?,
            false => delivery.events.iter().filter_map(|event| self.meaning(event)).collect(),
        };
        let last_join = found.iter().rposition(|(_, meaning)| matches!(meaning, Meaning::Joined));
        found.drain(..last_join.unwrap_or(0));
        if self.bookmark.token.is_none() {
            self.matrix.inherit(&self.room).await?;
        }
        let must_save = !found.is_empty() || self.bookmark.token.is_none();
        for (event, meaning) in found {
            self.act(&event, meaning).await?;
        }
        self.bookmark.token = delivery.token;
        self.unsaved_events += delivery.events.len();
        if must_save || self.unsaved_events >= CHATTER_PER_BOOKMARK { self.save_bookmark().await } else { Ok(()) }
    }

    async fn retry_undecrypted(&mut self) -> Result<(), ReadError> {
        let (mut at, before) = (0, self.key_deadlines.len());
        while let Some(id) = self.bookmark.awaiting_keys.get(at) {
            match fetch(&self.room, id).await?.and_then(|event| self.meaning(&event)) {
                Some((_, Meaning::Undecryptable { .. })) if Instant::now() < self.key_deadlines[at].0 => {
                    at += 1;
                    continue;
                }
                Some((event, Meaning::Undecryptable { session })) => {
                    let text = say!(
                        self.matrix.service.words_at(&address(self.room.room_id())).await,
                        "matrix-undecryptable",
                        player = Text::mention(event.sender.as_str(), &user(&self.room, &event.sender).await.name)
                    );
                    let message = Message { anchor: Some(event.anchor()), ..Message::private(text) };
                    // One lost key hides a whole run of messages, and one explanation serves for them all.
                    let once = format!("undecryptable {} {} {session}", self.room.room_id(), event.sender);
                    self.matrix.service.post_once(&once, &address(self.room.room_id()), message).await?;
                }
                Some((event, meaning)) => self.act(&event, meaning).await?,
                None => {}
            }
            self.bookmark.awaiting_keys.remove(at);
            self.key_deadlines.remove(at);
        }
        if at < before { self.save_bookmark().await } else { Ok(()) }
    }

    async fn act(&mut self, event: &Event, meaning: Meaning) -> Result<(), ReadError> {
        let (service, here) = (&self.matrix.service, address(self.room.room_id()));
        match meaning {
            Meaning::Joined => service.arrived(&here, event.event_id.as_str()).await?,
            Meaning::Upgraded => self.matrix.follow_upgrade(&self.room, &event.sender),
            Meaning::Undecryptable { .. } => {
                if self.key_deadlines.len() < MOST_AWAITING_KEYS
                    && !self.bookmark.awaiting_keys.contains(&event.event_id)
                {
                    self.bookmark.awaiting_keys.push(event.event_id.clone());
                    self.key_deadlines.push((Instant::now() + KEY_PATIENCE, event.sent_at.unwrap_or(Timestamp(0))));
                }
            }
            Meaning::Said(said) => requests::act_on(service, &self.room, self.is_direct, event, said).await?,
        }
        Ok(())
    }
}
