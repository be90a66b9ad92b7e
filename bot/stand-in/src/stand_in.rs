//! Starting the stand-in, and looking at what the bot has done.

use std::fs::File;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::serve::ListenerExt;
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

use crate::world::{Shared, World};
use crate::{BOT_ID, BOT_TOKEN, Channel, Message, Request, Route, User, server};

/// Long enough for a busy machine, and for the 5 s that a client waits between two identifies.
const PATIENCE: Duration = Duration::from_secs(30);

/// Discord on a loopback port, until this is dropped.
///
/// It runs on the test's own runtime, so a test must not block that while the bot needs an answer. Every `wait_`
/// method panics after 30 s with an account of what happened instead.
pub struct StandIn {
    pub(crate) shared: Arc<Shared>,
    url: String,
    identifies_awaited: AtomicUsize,
    server: JoinHandle<()>,
}

impl StandIn {
    /// Starts on a free port. If `DISCORD_REQUEST_LOG` names a file, each request is appended to it as a JSON line.
    pub async fn start() -> Self {
        let path = std::env::var_os("DISCORD_REQUEST_LOG").filter(|path| !path.is_empty());
        let open = |path| File::options().create(true).append(true).open(path);
        Self::listen(path.map(|path| open(path).expect("DISCORD_REQUEST_LOG should name a writable file"))).await
    }

    /// Starts without a request log, for tests that send bad requests on purpose.
    pub async fn start_unlogged() -> Self {
        Self::listen(None).await
    }

    async fn listen(log: Option<File>) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.expect("a loopback port should be free");
        let url = format!("http://{}", listener.local_addr().expect("a listener has an address"));
        // Nagle's algorithm would add 40 ms to events that follow each other closely.
        let listener = listener.tap_io(|stream| stream.set_nodelay(true).unwrap_or_default());
        let shared = Arc::new(Shared::new(World::new(url.clone())));
        let router = server::router(shared.clone(), log);
        let server =
            tokio::spawn(async { axum::serve(listener, router).await.expect("the server should keep running") });
        Self { shared, url, identifies_awaited: AtomicUsize::new(0), server }
    }

    /// The base of the REST API, such as `http://127.0.0.1:40000`.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Gives out this base in place of its own, as a server behind a TLS front does.
    pub fn advertise(&self, url: &str) {
        self.shared.change(|world| world.url = url.to_owned());
    }

    /// The only bot token that is accepted.
    pub fn token(&self) -> &'static str {
        BOT_TOKEN
    }

    /// The id of the bot's user and of its application.
    pub fn bot_id(&self) -> u64 {
        BOT_ID
    }

    /// Waits until commands are registered and the bot is connected with a newer session than at the last call.
    ///
    /// As on Discord, commands stay registered while the bot restarts.
    pub async fn wait_until_ready(&self) {
        let awaited = self.identifies_awaited.load(Ordering::Relaxed);
        let ready = || {
            let World { gateway, commands, .. } = &*self.shared.lock();
            (gateway.identifies > awaited && gateway.is_connected() && commands.is_some()).then_some(gateway.identifies)
        };
        let identifies = self.wait_for("a new gateway session and registered commands", ready).await;
        self.identifies_awaited.store(identifies, Ordering::Relaxed);
    }

    /// Waits for a whole, public message in `channel` that satisfies `wanted`, and returns the newest.
    /// It may be there already.
    pub async fn wait_for_message(&self, channel: &Channel, wanted: impl Fn(&Message) -> bool) -> Message {
        let found = self
            .shared
            .watch(PATIENCE, || {
                let world = self.shared.lock();
                let mut public =
                    world.messages.values().filter(|it| it.channel == channel.id && it.ephemeral_for.is_none());
                public.rfind(|message| message.is_whole() && wanted(message)).cloned()
            })
            .await;
        found.unwrap_or_else(|| {
            let messages = self.messages(channel);
            let latest: Vec<String> = last(&messages, 5).iter().map(Message::to_string).collect();
            self.give_up(&format!("a message in channel {}, which ends with:\n{}", channel.id, latest.join("\n---\n")))
        })
    }

    /// The same for a message that has `text` in it.
    pub async fn wait_for_text(&self, channel: &Channel, text: &str) -> Message {
        self.wait_for_message(channel, |message| message.content.contains(text)).await
    }

    /// Waits until the latest version of `message` satisfies `wanted`, and returns that version.
    pub async fn wait_for_edit(&self, message: &Message, wanted: impl Fn(&Message) -> bool) -> Message {
        self.wait_for(&format!("an edit of:\n{message}"), || self.current(message).filter(&wanted)).await
    }

    /// Waits until `holds` is true. It is tried after every request and gateway payload; `what` names it in a panic.
    pub async fn wait_until(&self, what: &str, holds: impl Fn(&Self) -> bool) {
        self.wait_for(what, || holds(self).then_some(())).await;
    }

    pub(crate) async fn wait_for<T>(&self, what: &str, find: impl FnMut() -> Option<T>) -> T {
        self.shared.watch(PATIENCE, find).await.unwrap_or_else(|| self.give_up(what))
    }

    pub(crate) fn give_up(&self, what: &str) -> ! {
        let describe = |request: &Request| format!("{} {} -> {:?}", request.method, request.path, request.status);
        let requests: Vec<String> = last(&self.requests(), 8).iter().map(describe).collect();
        panic!(
            "gave up waiting for {what}\n\nconnected: {}\nviolations: {:#?}\nlatest requests: {requests:#?}",
            self.is_connected(),
            self.violations(),
        )
    }

    /// The messages that everybody in `channel` sees, oldest first.
    pub fn messages(&self, channel: &Channel) -> Vec<Message> {
        self.messages_for(channel, None)
    }

    /// The ephemeral messages that only `user` sees in `channel`, oldest first.
    pub fn private_messages(&self, user: &User, channel: &Channel) -> Vec<Message> {
        self.messages_for(channel, Some(user.id))
    }

    fn messages_for(&self, channel: &Channel, reader: Option<u64>) -> Vec<Message> {
        let is_wanted = |message: &&Message| message.channel == channel.id && message.ephemeral_for == reader;
        self.shared.lock().messages.values().filter(is_wanted).cloned().collect()
    }

    /// Each message as it was when it was created or its text was rewritten, oldest first and with its files empty.
    /// The first `skipped` are left out.
    pub fn history(&self, skipped: usize) -> Vec<Message> {
        self.shared.lock().history.iter().skip(skipped).cloned().collect()
    }

    /// Puts back a message from before this stand-in started, so that people can press it and the bot can edit it.
    pub fn restore(&self, channel: &Channel, message: &Message) {
        assert_eq!(message.channel, channel.id, "the message should be from that channel");
        self.shared.change(|world| {
            world.channel(channel);
            world.last_id = world.last_id.max(message.id);
            world.messages.insert(message.id, message.clone());
        });
    }

    /// A fresh snapshot of a message, unless it has been deleted.
    pub fn current(&self, message: &Message) -> Option<Message> {
        self.shared.lock().messages.get(&message.id).cloned()
    }

    /// The threads in `parent`, including those that the bot started.
    pub fn threads(&self, parent: &Channel) -> Vec<Channel> {
        let world = self.shared.lock();
        let channels = world.channels.values().filter(|state| !state.deleted).map(|state| state.channel);
        channels.filter(|channel| channel.parent == Some(parent.id)).collect()
    }

    /// The registered commands.
    pub fn commands(&self) -> Vec<Value> {
        self.shared.lock().commands.clone().unwrap_or_default()
    }

    /// Every REST request so far, oldest first.
    pub fn requests(&self) -> Vec<Request> {
        self.shared.lock().requests.clone()
    }

    /// How many of those were to `route`.
    pub fn count(&self, route: Route) -> usize {
        self.shared.lock().requests.iter().filter(|request| request.route == route).count()
    }

    /// What the bot did that Discord would refuse, or that could ping anyone. Failures that the test caused are not
    /// among them.
    pub fn violations(&self) -> Vec<String> {
        self.shared.lock().violations.clone()
    }

    /// Panics with the [violations](Self::violations), if there are any.
    #[track_caller]
    pub fn assert_no_violations(&self) {
        let violations = self.violations();
        assert!(violations.is_empty(), "the bot broke Discord's rules: {violations:#?}");
    }

    /// Whether the events of every server reach the bot at present.
    pub fn is_connected(&self) -> bool {
        self.shared.lock().gateway.is_connected()
    }

    /// The shards that are connected, each as its id and the total number of shards, in order.
    pub fn shards(&self) -> Vec<[u64; 2]> {
        self.shared.lock().gateway.connected_shards()
    }

    /// How many gateway sessions the bot has started.
    pub fn identifies(&self) -> usize {
        self.shared.lock().gateway.identifies
    }

    /// How often the bot has resumed a session.
    pub fn resumes(&self) -> usize {
        self.shared.lock().gateway.resumes
    }

    /// The intents of the latest session.
    pub fn intents(&self) -> Option<u64> {
        self.shared.lock().gateway.intents
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.server.abort();
    }
}

fn last<T>(all: &[T], count: usize) -> &[T] {
    &all[all.len().saturating_sub(count)..]
}
