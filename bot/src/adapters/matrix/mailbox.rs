//! Passes events from the sync loop to a room's reader.

use std::sync::Mutex;

use matrix_sdk::deserialized_responses::TimelineEvent;
use tokio::sync::{Notify, watch};

use super::timing::Sighting;
use crate::domain::Timestamp;
use crate::sync::lock;

/// A reader that falls further behind than this fetches the events again, so that memory stays bounded.
const MOST_IN_MAILBOX: usize = 500;

#[derive(Default)]
pub struct Delivery {
    pub events: Vec<(TimelineEvent, Sighting)>,
    /// The sync token after these events.
    pub token: Option<String>,
    /// Events are missing, so all since the bookmark must be fetched.
    pub has_gap: bool,
    /// None of these events, or of the missing ones, reached the homeserver before this time.
    pub since: Option<Timestamp>,
}

fn earlier(one: Option<Timestamp>, other: Option<Timestamp>) -> Option<Timestamp> {
    one.into_iter().chain(other).min()
}

impl Delivery {
    fn append(&mut self, later: Self) {
        self.events.extend(later.events);
        self.token = later.token.or(self.token.take());
        self.since = earlier(self.since, later.since);
        self.has_gap |= later.has_gap || self.events.len() > MOST_IN_MAILBOX;
        if self.has_gap {
            self.events.clear();
        }
    }
}

/// Where the sync loop leaves a room's events, without waiting for its reader.
pub struct Mailbox {
    delivery: Mutex<Delivery>,
    pub arrived: Notify,
    is_read: watch::Sender<bool>,
    /// The time of the oldest event that has not been acted on, such as one that awaits its key.
    unread_since: Mutex<Option<Timestamp>>,
}

impl Mailbox {
    pub fn new() -> Self {
        let delivery = Mutex::new(Delivery { has_gap: true, ..Delivery::default() });
        Self { delivery, arrived: Notify::new(), is_read: watch::Sender::new(false), unread_since: Mutex::default() }
    }

    pub fn put(&self, events: Vec<TimelineEvent>, sighting: &Sighting, token: &str, has_gap: bool) {
        let events = events.into_iter().map(|event| (event, sighting.clone())).collect();
        let since = Some(*sighting.arrived.start());
        let mut delivery = lock(&self.delivery);
        delivery.append(Delivery { events, token: Some(token.to_owned()), has_gap, since });
        let mut unread_since = lock(&self.unread_since);
        *unread_since = earlier(*unread_since, since);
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

    /// Returns a delivery that could not be read. Its events keep their times, however long they have to wait.
    pub fn put_back(&self, unread: Delivery) {
        let mut delivery = lock(&self.delivery);
        let later = std::mem::replace(&mut *delivery, unread);
        delivery.append(later);
    }

    pub fn mark_read(&self, awaiting_key_since: Option<Timestamp>) {
        let delivery = lock(&self.delivery);
        *lock(&self.unread_since) = earlier(awaiting_key_since, delivery.since);
        self.is_read.send_replace(delivery.token.is_none());
    }

    pub fn unread_since(&self) -> Option<Timestamp> {
        *lock(&self.unread_since)
    }

    /// The time up to which the room's events have been handled. `synced_at` is when the last sync began.
    pub fn read_up_to(&self, synced_at: Timestamp) -> Option<Timestamp> {
        let is_read = *self.is_read.borrow();
        is_read.then(|| lock(&self.unread_since).map_or(synced_at, |since| since.min(synced_at)))
    }

    /// Waits until everything that has been put here has been acted on.
    pub async fn emptied(&self) {
        let _ = self.is_read.subscribe().wait_for(|is_read| *is_read).await;
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use matrix_sdk::ruma::serde::Raw;

    use super::*;

    #[test]
    fn events_that_are_put_back_keep_their_order_and_their_times() {
        let mailbox = Mailbox::new();
        let put = |time: i64| {
            let event = TimelineEvent::from_plaintext(Raw::from_json_string("{}".to_owned()).unwrap());
            let sighting = Sighting::live(Timestamp(time), Duration::ZERO, Timestamp(time));
            mailbox.put(vec![event], &sighting, &time.to_string(), false);
        };
        // The first delivery is always a gap.
        put(1000);
        mailbox.take();
        mailbox.mark_read(None);

        put(2000);
        let unread = mailbox.take().unwrap();
        put(3000);
        mailbox.put_back(unread);
        assert_eq!(mailbox.unread_since(), Some(Timestamp(2000)));
        let delivery = mailbox.take().unwrap();
        let times = Vec::from_iter(delivery.events.iter().map(|(_, sighting)| sighting.time_of_remote(None).0));
        assert_eq!((times, delivery.token.as_deref(), delivery.has_gap), (vec![2000, 3000], Some("3000"), false));
    }
}
