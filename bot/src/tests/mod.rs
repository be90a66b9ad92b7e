//! Tests that span features, and [`World`]: the service on a real database, with a virtual clock and a fixed seed.

mod abuse;
mod banks;
mod clock_mixes;
mod computer;
mod costs;
mod delivery;
mod earned_wins;
mod fair_play;
mod games;
mod handicaps;
mod languages;
mod layers;
mod long_work;
mod lost_places;
mod messages;
mod move_menus;
mod names;
mod panels;
mod plans;
mod players;
mod race_boards;
mod races;
mod random_commands;
mod room_upgrades;
mod rooms;
pub mod sources;
mod time;
mod visibility;

pub(crate) use std::borrow::Borrow;
pub(crate) use std::sync::atomic::{AtomicI64, Ordering};
pub(crate) use std::sync::{Arc, Mutex};
pub(crate) use std::time::Duration;

pub(crate) use rand::prelude::*;
pub(crate) use saisho_rules::{Game, GameKind, Move, Outcome, Reason, Side};
pub(crate) use tempfile::TempDir;

pub(crate) use crate::chat::{
    Action, Capabilities, Gesture, Message, MessageKind, NamedUser, Placement, Post, PressedMessage, QueuedPost,
    Request, Role,
};
pub(crate) use crate::command::{self, Command};
pub(crate) use crate::db::{self, Store, Tx};
pub(crate) use crate::domain::{
    Address, CommunityId, DAY, GameId, HOUR, HostedGame, Language, MINUTE, Member, Network, Phase, Place, PlayerId,
    Readers, Record, Timestamp, User, millis,
};
use crate::features::leaderboard::scores::Score;
pub(crate) use crate::features::privacy::retention;
pub(crate) use crate::games::Adviser;
pub(crate) use crate::outbox::{SendError, Sent, Transport, courier};
pub(crate) use crate::play::{Service, clock_keeper};
pub(crate) use crate::sync::{Owner, lock};
pub(crate) use crate::tasks::{Lane, runner};
pub(crate) use crate::text::Span;

/// A channel of a community, written as `community/channel`.
pub fn place(name: &str) -> Address {
    let (community, channel) = name.split_once('/').unwrap();
    Address { network: Network::Discord, community: community.into(), channel: channel.into(), parent: None }
}

pub const SECOND: Duration = Duration::from_secs(1);
/// The smallest step of the bot's clock.
pub const INSTANT: Duration = Duration::from_millis(1);

pub const HALL: &str = "club/hall";
pub const ADMIN: &str = "boss";
/// A channel that only users whose names start with `mod` can read.
pub const STAFF: &str = "club/staff";

/// A community in which everybody can read every channel but [`STAFF`].
pub struct OneStaffChannel;

impl Readers for OneStaffChannel {
    fn can_read(&self, member: &Member, place: &Place) -> bool {
        !place.is_private
            && place.address.user().is_none()
            && (place.address.main_channel() != "staff" || !member.roles.is_empty())
    }

    fn all_can_read(&self, _: &Place, place: &Place) -> bool {
        !place.is_private && place.address.user().is_none() && place.address.main_channel() != "staff"
    }
}

/// Collects what the courier sends, or fails as it is told to.
#[derive(Default)]
pub struct Postbox {
    pub sent: Mutex<Vec<Post>>,
    pub failure: Mutex<Option<fn() -> SendError>>,
    pub attempts: AtomicI64,
}

impl Transport for Postbox {
    const NETWORK: Network = Network::Discord;

    async fn send(&self, notice: &QueuedPost) -> Result<Sent, SendError> {
        self.attempts.fetch_add(1, Ordering::Relaxed);
        if let Some(failure) = *lock(&self.failure) {
            return Err(failure());
        }
        lock(&self.sent).push(notice.post.clone());
        Ok(Sent::Shown(None))
    }
}

/// The bot's reply to a command.
pub struct Answer {
    pub message: Message,
    pub is_refusal: bool,
}

impl std::ops::Deref for Answer {
    type Target = Message;

    fn deref(&self) -> &Message {
        &self.message
    }
}

impl Borrow<Message> for Answer {
    fn borrow(&self) -> &Message {
        &self.message
    }
}

/// One bot on a database of its own, and the means to talk to it, move its clock and see what it sends.
pub struct World {
    pub folder: TempDir,
    pub time: Arc<AtomicI64>,
    pub requests: AtomicI64,
    pub service: Arc<Service>,
    pub postbox: Postbox,
}

/// The action with this label, or else the first whose label starts with these words, such as "Roll left +1".
pub fn labelled<'a>(message: &'a Message, label: &str) -> Option<&'a Action> {
    let has_prefix = |action: &&Action| format!("{} ", action.label).starts_with(&format!("{label} "));
    message.actions().filter(has_prefix).min_by_key(|action| action.label != label)
}

impl World {
    pub async fn open(folder: &TempDir, time: &Arc<AtomicI64>, per_minute: u32) -> Arc<Service> {
        let url = format!("sqlite://{}/test.db", folder.path().display());
        let store = Store::open(&db::Database::at(&url).unwrap()).await.unwrap();
        let time = Arc::clone(time);
        let clock = Arc::new(move || Timestamp(time.load(Ordering::Relaxed)));
        let limit = per_minute.try_into().unwrap();
        let random = StdRng::seed_from_u64(7);
        let service = Service::new(store, clock, random, limit, Adviser::default(), crate::app::features::hooks);
        service.set_readers(Network::Discord, "club".into(), Some(Arc::new(OneStaffChannel)));
        service
    }

    pub async fn new() -> Self {
        Self::limited_to(100_000).await
    }

    /// A new world in which ann and bob have started game 1, as [`Self::play`] does.
    pub async fn playing(options: &str, moves: &str) -> Self {
        let world = Self::new().await;
        world.play(options, moves).await;
        world
    }

    pub async fn limited_to(per_minute: u32) -> Self {
        let folder = TempDir::new().unwrap();
        let time = Arc::new(AtomicI64::new(1_800_000_000_000));
        let service = Self::open(&folder, &time, per_minute).await;
        Self { folder, time, requests: AtomicI64::new(0), service, postbox: Postbox::default() }
    }

    pub async fn restart(&mut self) {
        self.service.store.close().await;
        self.service = Self::open(&self.folder, &self.time, 100_000).await;
    }

    pub fn wait(&self, duration: Duration) {
        self.time.fetch_add(millis(duration), Ordering::Relaxed);
    }

    pub fn request(&self, at: &str, who: &str, text: &str) -> Request {
        let id = self.requests.fetch_add(1, Ordering::Relaxed).to_string();
        let mut request = Request::new(id, User::person(who, who), place(at), command::parse(text));
        let named = request.input.as_ref().ok().and_then(Command::player);
        let roles_of = |name: &str| Vec::from_iter(name.starts_with("mod").then(|| "staff".to_owned()));
        request.named = named.map(|name| NamedUser {
            user: User::person(name, name),
            is_this_bot: name == "saisho",
            roles: roles_of(name),
        });
        request.author.is_admin = who == ADMIN;
        request.author.roles = roles_of(who);
        request
    }

    pub async fn answer(&self, request: &Request) -> Answer {
        let reply = self.service.handle(request).await.unwrap();
        if let Some(claim) = reply.claim {
            self.service.confirm(claim, None, true).await;
        }
        runner::finish_lane(&*self.service, request.network(), Lane::Records).await.unwrap();
        Answer { message: reply.message, is_refusal: reply.is_refusal }
    }

    pub async fn say_at(&self, at: &str, who: &str, text: &str) -> Answer {
        self.answer(&self.request(at, who, text)).await
    }

    pub async fn say(&self, who: &str, text: &str) -> Answer {
        self.say_at(HALL, who, text).await
    }

    /// Sends a command, after `adjust` has changed its request.
    pub async fn say_with(&self, at: &str, who: &str, text: &str, adjust: impl FnOnce(&mut Request)) -> Answer {
        let mut request = self.request(at, who, text);
        adjust(&mut request);
        self.answer(&request).await
    }

    /// Sends each player's command in the hall, in order.
    pub async fn say_each(&self, commands: &[(&str, &str)]) {
        for (who, text) in commands {
            self.say(who, text).await;
        }
    }

    /// Asserts that each of `commands` is refused with words that include `reason`.
    pub async fn assert_all_refused(&self, at: &str, who: &str, commands: &[&str], reason: &str) {
        for text in commands {
            assert_refused(&self.say_at(at, who, text).await, reason);
        }
    }

    /// Runs a command, but does not confirm that its reply was shown, and does not run the tasks that it queues.
    pub async fn say_unconfirmed(&self, who: &str, text: &str) -> Answer {
        let reply = self.service.handle(&self.request(HALL, who, text)).await.unwrap();
        Answer { message: reply.message, is_refusal: reply.is_refusal }
    }

    pub async fn in_direct(&self, who: &str, text: &str) -> Answer {
        self.say_with(&format!("dm:{who}/chat"), who, text, |request| request.origin.is_direct = true).await
    }

    pub async fn act(&self, who: &str, action: &Action) -> Answer {
        let gesture = Gesture::Pressed { revision: action.revision };
        self.say_with(HALL, who, &action.command, |request| request.gesture = gesture).await
    }

    pub async fn press(&self, who: &str, message: &impl Borrow<Message>, label: &str) -> Answer {
        let message = message.borrow();
        let action = labelled(message, label);
        self.act(who, action.unwrap_or_else(|| panic!("no {label} in {message:#?}"))).await
    }

    /// Starts a game with ann as Black and bob as White, plays `moves`, and returns the last board.
    pub async fn play(&self, options: &str, moves: &str) -> Answer {
        let challenge = self.say("ann", &format!("challenge bob side:black {options}")).await;
        let id = challenge.actions().next().unwrap().command.strip_prefix("accept ").unwrap().to_owned();
        let mut board = self.press("bob", &challenge, "Accept").await;
        for (typed, who) in moves.split_whitespace().zip(["ann", "bob"].into_iter().cycle()) {
            board = self.say(who, &format!("move {typed} {id}")).await;
            assert!(!board.is_private(), "{typed}: {}", board.text.plain());
        }
        board
    }

    /// Delivers the notices that are due, and returns them.
    pub async fn notices(&self) -> Vec<Post> {
        courier::deliver_due(&*self.service, &self.postbox).await.unwrap();
        std::mem::take(&mut lock(&self.postbox.sent))
    }

    /// The same, once every task that is due has run.
    pub async fn after_tasks(&self) -> Vec<Post> {
        self.finish_tasks().await;
        self.notices().await
    }

    /// Sounds the alarms that are due, and returns what is then sent.
    pub async fn tick(&self) -> Vec<Message> {
        self.sound_alarms().await;
        self.notices().await.into_iter().map(|post| post.message).collect()
    }

    /// Lets `time` pass, and returns all that is posted. It adds a second after each batch, for posts that are paced.
    pub async fn after(&self, time: Duration) -> Vec<Post> {
        let mut posts = self.after_tasks().await;
        self.wait(time);
        loop {
            self.sound_alarms().await;
            let more = self.after_tasks().await;
            if more.is_empty() {
                return posts;
            }
            posts.extend(more);
            self.wait(SECOND);
        }
    }

    /// Ends a new game of shogi: each side makes a move, and `loser` resigns. With `None` they agree a draw.
    pub async fn finish(&self, id: i64, loser: Option<&str>) -> Answer {
        let hosted = self.hosted_game(id).await;
        let [black, white] = Side::BOTH.map(|side| hosted.player(side).unwrap().user.id.clone());
        let (first, second) = (id % 9 + 1, id / 9 % 9 + 1);
        self.say(&black, &format!("move {first}g{first}f id:{id}")).await;
        self.say(&white, &format!("move {second}c{second}d id:{id}")).await;
        if loser.is_none() {
            self.say(&black, &format!("draw {id}")).await;
        }
        self.say(loser.unwrap_or(&white), &format!("{} {id}", if loser.is_some() { "resign" } else { "draw" })).await
    }

    pub async fn finish_tasks(&self) {
        runner::finish_all(&*self.service, Network::Discord).await.unwrap();
    }

    pub async fn sound_alarms(&self) {
        clock_keeper::fire_due_alarms(&self.service, Network::Discord, |_| Some(self.service.now())).await;
    }

    pub async fn has_due_alarms(&self) -> bool {
        clock_keeper::has_due_alarms(&self.service, Network::Discord).await.unwrap()
    }

    /// Makes every send fail with this error from now on, or with `None` succeed again.
    pub fn fail_sends(&self, failure: Option<fn() -> SendError>) {
        *lock(&self.postbox.failure) = failure;
    }

    pub async fn read(&self) -> Tx {
        self.service.store.read().await.unwrap()
    }

    pub async fn write(&self) -> Tx {
        self.service.store.write().await.unwrap()
    }

    pub async fn hosted_game(&self, id: i64) -> HostedGame {
        self.read().await.hosted_game(GameId(id)).await.unwrap().unwrap()
    }
}

#[track_caller]
pub fn assert_says(message: &impl Borrow<Message>, expected: &str) {
    let message = message.borrow();
    assert!(message.text.plain().contains(expected), "expected {expected:?} in {:?}", message.text.plain());
}

#[track_caller]
pub fn assert_omits(message: &impl Borrow<Message>, unwanted: &str) {
    let text = message.borrow().text.plain();
    assert!(!text.contains(unwanted), "did not expect {unwanted:?} in {text:?}");
}

#[track_caller]
pub fn assert_refused(answer: &Answer, expected: &str) {
    assert_says(answer, expected);
    assert!(answer.is_refusal && answer.is_private() && pinged(answer).is_empty());
}

/// The command was carried out, and answered in private.
#[track_caller]
pub fn assert_private(answer: &Answer, expected: &str) {
    assert_says(answer, expected);
    assert!(!answer.is_refusal && answer.is_private());
}

pub fn in_private_thread(request: &mut Request) {
    request.origin.is_private_thread = true;
}

/// As on a network where the whole room reads every reply.
pub fn without_private_replies(request: &mut Request) {
    request.origin.capabilities.private_replies = false;
}

/// The game as it would be after `chosen`, if that is legal.
pub fn after_move(game: &Game, chosen: Move) -> Option<Game> {
    let mut next = game.clone();
    next.play(chosen).ok().map(|()| next)
}

/// The alt text of a message's picture.
pub fn alt(message: &impl Borrow<Message>) -> &str {
    &message.borrow().picture.as_ref().unwrap().alt
}

/// The `join` command, with its code, that an invitation tells the other player to type.
pub fn join_command(invitation: &Answer) -> String {
    let is_command = |span: &Span| matches!(span, Span::Command(_));
    invitation.text.0.iter().find(|span| is_command(span)).unwrap().plain()[1..].to_owned()
}

pub fn pinged(message: &impl Borrow<Message>) -> Vec<&str> {
    message.borrow().text.mentions().collect()
}

pub fn texts(posts: &[Post]) -> String {
    posts.iter().map(|post| post.message.text.plain() + "\n").collect()
}

#[track_caller]
pub fn assert_posted(posts: &[Post], expected: &str) {
    assert!(texts(posts).contains(expected), "expected {expected:?} in {}", texts(posts));
}

pub fn labels(message: &impl Borrow<Message>) -> Vec<&str> {
    message.borrow().actions().map(|action| &*action.label).collect()
}

/// Each player's stored totals from `first_day` on, or with `None` for all time.
pub async fn totals(
    tx: &mut Tx,
    community: CommunityId,
    kind: GameKind,
    first_day: Option<i64>,
) -> Vec<(PlayerId, Score)> {
    let rows = first_day.map_or("scores WHERE".to_owned(), |day| format!("day_scores WHERE day >= {day} AND"));
    let query = format!(
        "SELECT player_id, sum(games), sum(wins), sum(draws), sum(mates), sum(check_wins), sum(checks)
         FROM {rows} community_id = {community} AND kind = '{kind}' GROUP BY player_id"
    );
    let rows = sqlx::query_as(sqlx::AssertSqlSafe(query)).fetch_all(tx.conn()).await.unwrap();
    let total = |(player, games, wins, draws, mates, check_wins, checks)| {
        (player, Score { games, wins, draws, mates, check_wins, checks })
    };
    rows.into_iter().map(total).collect()
}
