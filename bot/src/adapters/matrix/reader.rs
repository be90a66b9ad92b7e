//! Reads one room's events in order, each once, whatever was missed in between.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use matrix_sdk::deserialized_responses::TimelineEvent;
use matrix_sdk::room::MessagesOptions;
use matrix_sdk::ruma::events::room::member::MembershipState;
use matrix_sdk::ruma::events::room::power_levels::UserPowerLevel;
use matrix_sdk::ruma::{EventId, OwnedEventId, UserId, uint};
use matrix_sdk::{Room, RoomMemberships, RoomState};
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, watch};
use tokio::time::Instant;

use super::incoming::{Event, Meaning, Offer, Said};
use super::{Matrix, ReadError, address, outgoing};
use crate::chat::{Action, Anchor, Gesture, Message, Request};
use crate::command::{self, Command};
use crate::domain::{MINUTE, Network, Timestamp, User, back_off};
use crate::sync::lock;
use crate::text::{Text, fold, say};

/// How long a message's key may take to arrive before its sender is told.
const KEY_PATIENCE: Duration = Duration::from_secs(20);
const MODERATOR: i32 = 50;
const MOST_AWAITING_KEYS: usize = 200;
/// A reader that falls further behind than this fetches the events again, so that memory stays bounded.
const MOST_IN_MAILBOX: usize = 500;
/// Chatter alone moves the stored bookmark only this often, to spare the disk.
const CHATTER_PER_BOOKMARK: usize = 50;

#[derive(Default)]
struct Delivery {
    events: Vec<TimelineEvent>,
    /// The sync token after these events.
    token: Option<String>,
    /// Events are missing, so all since the bookmark must be fetched.
    has_gap: bool,
}

/// Where the sync loop leaves a room's events, without waiting for its reader.
pub struct Mailbox {
    delivery: Mutex<Delivery>,
    arrived: Notify,
    is_read: watch::Sender<bool>,
    /// When the oldest message that awaits its key was sent.
    unread_since: Mutex<Option<Timestamp>>,
}

impl Mailbox {
    pub fn new() -> Self {
        let delivery = Mutex::new(Delivery { has_gap: true, ..Delivery::default() });
        Self { delivery, arrived: Notify::new(), is_read: watch::Sender::new(false), unread_since: Mutex::default() }
    }

    pub fn put(&self, events: Vec<TimelineEvent>, token: &str, has_gap: bool) {
        let mut delivery = lock(&self.delivery);
        delivery.events.extend(events);
        delivery.token = Some(token.to_owned());
        delivery.has_gap |= has_gap || delivery.events.len() > MOST_IN_MAILBOX;
        if delivery.has_gap {
            delivery.events.clear();
        }
        self.is_read.send_replace(false);
        self.wake();
    }

    pub fn wake(&self) {
        self.arrived.notify_one();
    }

    fn take(&self) -> Option<Delivery> {
        let mut delivery = lock(&self.delivery);
        delivery.token.is_some().then(|| std::mem::take(&mut *delivery))
    }

    /// Has a delivery that could not be read fetched again.
    fn put_back(&self, token: Option<String>) {
        let mut delivery = lock(&self.delivery);
        *delivery = Delivery { events: Vec::new(), token: delivery.token.take().or(token), has_gap: true };
    }

    fn mark_read(&self, unread_since: Option<Timestamp>) {
        *lock(&self.unread_since) = unread_since;
        let delivery = lock(&self.delivery);
        self.is_read.send_replace(delivery.token.is_none());
    }

    /// The time before which all that was sent to the room has been acted on, given that of the last sync.
    pub fn read_up_to(&self, synced_at: Timestamp) -> Option<Timestamp> {
        let is_read = *self.is_read.borrow();
        is_read.then(|| lock(&self.unread_since).map_or(synced_at, |since| since.min(synced_at)))
    }

    /// Waits until everything that has been put here has been acted on.
    pub async fn emptied(&self) {
        let _ = self.is_read.subscribe().wait_for(|is_read| *is_read).await;
    }
}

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
    is_upgrade: bool,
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
            is_upgrade: false,
        })
    }

    fn meaning(&self, event: &TimelineEvent) -> Option<(Event, Meaning)> {
        let event = Event::read(event.raw().json().get())?;
        let meaning = event.meaning(self.room.own_user_id(), &self.matrix.config.prefix)?;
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
            self.is_upgrade = self.matrix.inherit(&self.room).await?;
        }
        let must_save = !found.is_empty() || self.bookmark.token.is_none();
        for (event, meaning) in found {
            self.act(&event, meaning).await?;
        }
        self.bookmark.token = delivery.token;
        self.unsaved_events += delivery.events.len();
        if must_save || self.unsaved_events >= CHATTER_PER_BOOKMARK { self.save_bookmark().await } else { Ok(()) }
    }

    /// `None` if the server will not show it.
    async fn fetch(&self, id: &EventId) -> Result<Option<TimelineEvent>, ReadError> {
        match self.room.event(id, None).await {
            Err(error) if outgoing::status(&error).is_some_and(|status| matches!(status, 400 | 402..=428)) => Ok(None),
            fetched => Ok(Some(fetched?)),
        }
    }

    async fn retry_undecrypted(&mut self) -> Result<(), ReadError> {
        let (mut at, before) = (0, self.key_deadlines.len());
        while let Some(id) = self.bookmark.awaiting_keys.get(at) {
            match self.fetch(id).await?.and_then(|event| self.meaning(&event)) {
                Some((_, Meaning::Undecryptable { .. })) if Instant::now() < self.key_deadlines[at].0 => {
                    at += 1;
                    continue;
                }
                Some((event, Meaning::Undecryptable { session })) => {
                    let text = say!(
                        self.matrix.service.words_at(&address(self.room.room_id())).await,
                        "matrix-undecryptable",
                        player = Text::mention(event.sender.as_str(), &self.user(&event.sender).await.name)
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
            Meaning::Joined => {
                let words = service.words_at(&here).await;
                service.arrived(&here, (!self.is_upgrade).then(|| say!(words, "matrix-greeting"))).await?
            }
            Meaning::Upgraded => self.matrix.follow_upgrade(&self.room, &event.sender),
            Meaning::Undecryptable { .. } => {
                if self.key_deadlines.len() < MOST_AWAITING_KEYS
                    && !self.bookmark.awaiting_keys.contains(&event.event_id)
                {
                    self.bookmark.awaiting_keys.push(event.event_id.clone());
                    self.key_deadlines.push((Instant::now() + KEY_PATIENCE, event.sent_at.unwrap_or(Timestamp(0))));
                }
            }
            Meaning::Said(said) => {
                if let Some(request) = self.request(event, said).await? {
                    service.handle_through_outbox(&request).await?;
                }
            }
        }
        Ok(())
    }

    /// What the bot offered in the message that an event answers, and that message.
    async fn offer_answered(&self, event: &Event) -> Result<Option<(Offer, Event)>, ReadError> {
        let Some(target) = event.target() else { return Ok(None) };
        let message = self.fetch(&target).await?.and_then(|message| Event::read(message.raw().json().get()));
        Ok(message
            .filter(|message| message.sender == self.room.own_user_id())
            .and_then(|message| Some((message.offer()?, message))))
    }

    async fn request(&self, event: &Event, said: Said) -> Result<Option<Request>, ReadError> {
        let answered = self.offer_answered(event).await?;
        let offer = answered.as_ref().map(|(offer, _)| offer);
        let mut anchor = event.anchor();
        let pressed =
            |action: &Action| (action.command.command(), Gesture::Pressed { revision: action.revision }, false);
        let (mut input, gesture, only_if_expected) = match said {
            Said::Reaction(key) => {
                let Some((action, board)) =
                    answered.as_ref().and_then(|(offer, board)| Some((offer.reacted(&key)?, board)))
                else {
                    return Ok(None);
                };
                anchor = Anchor { is_reply: false, ..board.anchor() };
                let (input, gesture, _) = pressed(&action);
                // Spectators react to boards too, and mean no move by it.
                (input, gesture, true)
            }
            Said::Number(number) => match offer.and_then(|offer| offer.numbered(number)) {
                Some(action) => pressed(action),
                None => (Ok(command::Choose { number, id: None, exercise: None }.into()), Gesture::Typed, true),
            },
            Said::Command { input, only_if_expected } => (input, Gesture::Typed, only_if_expected),
        };
        // A reply to a board means its game, unless the command names its own.
        if let (Ok(command), Some(subject)) = (&mut input, offer.and_then(Offer::subject))
            && command.subject().is_none()
        {
            *command = command.clone().about(subject);
        }
        let mut request = Request::new(
            event.event_id.to_string(),
            self.user(&event.sender).await,
            address(self.room.room_id()),
            input,
        );
        if let Some(typed) = request.input.as_ref().ok().and_then(Command::player) {
            request.named = self.member_called(typed).await?;
        }
        request.names_the_bot = request.named.as_ref().is_some_and(|named| named.is_bot);
        request.sent_at = event.sent_at;
        let level = self.room.power_levels_or_default().await.for_user(&event.sender);
        request.is_admin = level >= UserPowerLevel::Int(MODERATOR.into());
        (request.gesture, request.only_if_expected, request.anchor) = (gesture, only_if_expected, Some(anchor));
        Ok(Some(request))
    }

    async fn user(&self, id: &UserId) -> User {
        let member = self.room.get_member(id).await.ok().flatten();
        let name = member.as_ref().map_or(id.localpart(), |member| member.name());
        User { id: id.to_string(), name: name.to_owned(), is_bot: id == self.room.own_user_id() }
    }

    /// The member of the room with this user id, or the only one with this name.
    async fn member_called(&self, typed: &str) -> Result<Option<User>, ReadError> {
        if let Ok(id) = UserId::parse(typed) {
            let member = self.room.get_member(&id).await?;
            let is_here = member
                .is_some_and(|member| matches!(member.membership(), MembershipState::Join | MembershipState::Invite));
            return Ok(if is_here { Some(self.user(&id).await) } else { None });
        }
        let wanted = typed.trim_start_matches('@').to_lowercase();
        let mut members = self.room.members(RoomMemberships::ACTIVE).await?;
        members.retain(|member| {
            [member.name(), member.user_id().localpart()].iter().any(|name| fold(name).to_lowercase() == wanted)
        });
        Ok(match &members[..] {
            [only] => Some(self.user(only.user_id()).await),
            _ => None,
        })
    }
}
