//! The service with a real database, a clock that the test moves, and a fixed seed.

mod coach;
mod computer;
mod delivery;
mod games;
mod languages;
mod lessons;
mod players;
mod puzzles;
mod record;
mod sharing;
mod time;

use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::chat::{Action, Gesture, Network, User};
use crate::clock::millis;
use crate::command::{self, Invocation};
use crate::model::{Contest, GameId};

/// A channel of a community, written as `community/channel`.
fn place(name: &str) -> Address {
    let (community, channel) = name.split_once('/').unwrap();
    Address { network: Network::Discord, community: community.into(), channel: channel.into(), parent: None }
}

const HALL: &str = "club/hall";
const ADMIN: &str = "boss";

/// Collects what the courier sends, or fails as it is told to.
#[derive(Default)]
struct Postbox {
    sent: Mutex<Vec<Post>>,
    failure: Mutex<Option<fn() -> SendError>>,
    attempts: AtomicI64,
}

impl Transport for Postbox {
    const NETWORK: Network = Network::Discord;

    async fn send(&self, notice: &Notice) -> Result<Sent, SendError> {
        self.attempts.fetch_add(1, Ordering::Relaxed);
        if let Some(failure) = *lock(&self.failure) {
            return Err(failure());
        }
        lock(&self.sent).push(notice.post.clone());
        Ok(Sent::Shown(None))
    }
}

struct World {
    folder: TempDir,
    time: Arc<AtomicI64>,
    requests: AtomicI64,
    service: Arc<Service>,
    postbox: Postbox,
}

impl World {
    async fn open(folder: &TempDir, time: &Arc<AtomicI64>, per_minute: u32) -> Arc<Service> {
        let store =
            Store::open(&store::Database::at(&format!("sqlite://{}/test.db", folder.path().display())).unwrap())
                .await
                .unwrap();
        let time = Arc::clone(time);
        let clock = Arc::new(move || Timestamp(time.load(Ordering::Relaxed)));
        Service::new(store, clock, StdRng::seed_from_u64(7), per_minute.try_into().unwrap())
    }

    async fn new() -> Self {
        Self::limited_to(100_000).await
    }

    async fn limited_to(per_minute: u32) -> Self {
        let (folder, time) = (TempDir::new().unwrap(), Arc::new(AtomicI64::new(1_800_000_000_000)));
        let service = Self::open(&folder, &time, per_minute).await;
        Self { folder, time, requests: AtomicI64::new(0), service, postbox: Postbox::default() }
    }

    async fn restart(&mut self) {
        self.service.close().await;
        self.service = Self::open(&self.folder, &self.time, 100_000).await;
    }

    fn wait(&self, duration: Duration) {
        self.time.fetch_add(millis(duration), Ordering::Relaxed);
    }

    fn request(&self, at: &str, who: &str, text: &str) -> Request {
        let id = self.requests.fetch_add(1, Ordering::Relaxed).to_string();
        let mut request = Request::new(id, User::person(who, who), place(at), command::parse(text));
        request.named = request.input.as_ref().ok().and_then(Invocation::player).map(|name| User::person(name, name));
        request.names_the_bot = request.named.as_ref().is_some_and(|named| named.id == "saisho");
        request.is_admin = who == ADMIN;
        request
    }

    async fn answer(&self, request: &Request) -> Message {
        let reply = self.service.handle(request).await.unwrap();
        if let Some(claim) = reply.claim {
            self.service.confirm(claim, None).await;
        }
        reply.message
    }

    async fn say_at(&self, at: &str, who: &str, text: &str) -> Message {
        self.answer(&self.request(at, who, text)).await
    }

    async fn say(&self, who: &str, text: &str) -> Message {
        self.say_at(HALL, who, text).await
    }

    async fn act(&self, who: &str, action: &Action) -> Message {
        let mut request = self.request(HALL, who, &action.command);
        request.gesture = Gesture::Pressed { revision: action.revision };
        self.answer(&request).await
    }

    async fn press(&self, who: &str, message: &Message, label: &str) -> Message {
        let action = message.actions().find(|action| action.label == label);
        self.act(who, action.unwrap_or_else(|| panic!("no {label} in {message:#?}"))).await
    }

    /// Starts a game with ann as Black and bob as White, plays `moves`, and returns the last board.
    async fn play(&self, options: &str, moves: &str) -> Message {
        let challenge = self.say("ann", &format!("challenge bob side:black {options}")).await;
        let id = challenge.actions().next().unwrap().command.strip_prefix("accept ").unwrap().to_owned();
        let mut board = self.press("bob", &challenge, "Accept").await;
        for (typed, who) in moves.split_whitespace().zip(["ann", "bob"].into_iter().cycle()) {
            board = self.say(who, &format!("move {typed} {id}")).await;
            assert!(!board.private, "{typed}: {}", board.text.plain());
        }
        board
    }

    /// What the courier has to send by now.
    async fn notices(&self) -> Vec<Post> {
        self.service.deliver_due(&self.postbox).await.unwrap();
        std::mem::take(&mut lock(&self.postbox.sent))
    }

    /// The same, once the computer has done its thinking.
    async fn after_jobs(&self) -> Vec<Post> {
        self.service.finish_jobs(Network::Discord).await.unwrap();
        self.notices().await
    }

    async fn contest(&self, id: i64) -> Contest {
        self.service.store.read().await.unwrap().contest(GameId(id)).await.unwrap().unwrap()
    }
}

#[track_caller]
fn assert_says(message: &Message, expected: &str) {
    assert!(message.text.plain().contains(expected), "expected {expected:?} in {:?}", message.text.plain());
}

#[track_caller]
fn assert_refused(message: &Message, expected: &str) {
    assert_says(message, expected);
    assert!(message.private && pinged(message).is_empty());
}

fn join_command(invitation: &Message) -> String {
    let is_command = |span: &crate::text::Span| matches!(span, crate::text::Span::Command(_));
    invitation.text.0.iter().find(|span| is_command(span)).unwrap().plain()[1..].to_owned()
}

fn pinged(message: &Message) -> Vec<&str> {
    message.text.mentions().collect()
}
