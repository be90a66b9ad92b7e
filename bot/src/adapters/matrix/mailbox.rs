//! The hand-over from the sync loop to a room's reader.

use std::sync::Mutex;

use matrix_sdk::deserialized_responses::TimelineEvent;
use tokio::sync::{Notify, watch};

use crate::domain::Timestamp;
use crate::sync::lock;

/// A reader that falls further behind than this fetches the events again, so that memory stays bounded.
const MOST_IN_MAILBOX: usize = 500;

#[derive(Default)]
pub struct Delivery {
    pub events: Vec<TimelineEvent>,
    /// The sync token after these events.
    pub token: Option<String>,
    /// Events are missing, so all since the bookmark must be fetched.
    pub has_gap: bool,
}

/// Where the sync loop leaves a room's events, without waiting for its reader.
pub struct Mailbox {
    delivery: Mutex<Delivery>,
    pub arrived: Notify,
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

    pub fn take(&self) -> Option<Delivery> {
        let mut delivery = lock(&self.delivery);
        delivery.token.is_some().then(|| std::mem::take(&mut *delivery))
    }

    /// Has a delivery that could not be read fetched again.
    pub fn put_back(&self, token: Option<String>) {
        let mut delivery = lock(&self.delivery);
        *delivery = Delivery { events: Vec::new(), token: delivery.token.take().or(token), has_gap: true };
    }

    pub fn mark_read(&self, unread_since: Option<Timestamp>) {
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
