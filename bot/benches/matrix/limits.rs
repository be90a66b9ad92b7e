//! What players wait for at Synapse's default rate limits. Each scenario has a bot, and so a limit, of its own.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::harness::{Account, Synapse, body, is_text};
use crate::listener::Listener;
use crate::support::{Bot, case};

const INTERVAL: Duration = Duration::from_secs(5);
const TIME_TO_THINK: Duration = Duration::from_secs(4);

/// A bot with the default settings.
struct Host {
    account: Account,
    bot: Bot,
}

/// A room with the bot and two new people.
struct Room {
    id: String,
    players: [Account; 2],
}

impl Host {
    async fn start(url: &str) -> Self {
        let account = Account::register(url, "saisho").await;
        let bot = Bot::new().with("MATRIX_HOMESERVER", url).with("MATRIX_ACCESS_TOKEN", &account.token).started();
        bot.wait_for_log("connected to Matrix").await;
        Self { account, bot }
    }

    async fn room(&self) -> Room {
        let register = |name| Account::register(&self.account.homeserver, name);
        let (ann, bob) = tokio::join!(register("ann"), register("bob"));
        let id = crate::room_of(&ann, &bob).await;
        let mut listener = Listener::new(&ann).await;
        ann.call("POST", &format!("rooms/{id}/invite"), json!({"user_id": self.account.id})).await;
        listener.wait_for("Hello!").await;
        Room { id, players: [ann, bob] }
    }
}

impl Room {
    /// Says something, and returns the answer that has `answer` in it and how long that took.
    async fn ask(&self, player: usize, command: &str, answer: &str) -> (Value, Duration) {
        let mut listener = Listener::new(&self.players[player]).await;
        self.players[player].say_plainly(&self.id, command).await;
        let asked = Instant::now();
        (listener.wait_for(answer).await, asked.elapsed())
    }

    async fn begin(&self) {
        self.ask(0, "!challenge side:black", "Accept").await;
        self.ask(1, "!accept", "move 1 of").await;
    }

    /// Plays a game of 11 moves. Returns how long each board took, and the last message.
    async fn play(&self) -> (Vec<Duration>, Value) {
        let moves = case("saisho", "black's forced win").remove(2);
        let moves = Vec::from_iter(moves.split_whitespace());
        let (mut times, mut last) = (Vec::new(), Value::Null);
        for (number, notation) in moves.iter().enumerate() {
            sleep(TIME_TO_THINK).await;
            let answer =
                if number + 1 == moves.len() { "ann wins".to_owned() } else { format!("move {} of", number + 2) };
            let (shown, took) = self.ask(number % 2, &format!("!move {notation}"), &answer).await;
            times.push(took);
            last = shown;
        }
        (times, last)
    }

    async fn events_from(&self, sender: &Account) -> Vec<Value> {
        let page =
            self.players[0].call("GET", &format!("rooms/{}/messages?dir=b&limit=500", self.id), Value::Null).await;
        let is_wanted = |event: &&Value| event["sender"] == sender.id && event["type"] != "m.room.member";
        page["chunk"].as_array().unwrap().iter().filter(is_wanted).cloned().collect()
    }
}

async fn flood(url: &str) {
    let host = Host::start(url).await;
    let (game, noisy) = (host.room().await, host.room().await);
    game.begin().await;
    // One account may send only 10 events at once.
    let crowd = join_all((0..5).map(|_| Account::register(url, "cat"))).await;
    for person in &crowd {
        person.call("POST", &format!("join/{}", noisy.id), json!({})).await;
    }
    for person in crowd.iter().cycle().take(40) {
        person.say_plainly(&noisy.id, "!help").await;
    }
    let (_, took) = game.ask(0, "!2w", "move 2 of").await;
    host.bot.wait_for_empty_outbox().await;
    let answers = noisy.events_from(&host.account).await.len() - 1;
    println!("flood: after 40 times !help in another room, a board took {took:.1?}; {answers} were answered");
    assert!(took <= 2 * INTERVAL);
}

async fn three_games(url: &str) {
    let host = Host::start(url).await;
    let rooms = [host.room().await, host.room().await, host.room().await];
    join_all(rooms.iter().map(Room::begin)).await;
    let (times, ends): (Vec<_>, Vec<_>) = join_all(rooms.iter().map(Room::play)).await.into_iter().unzip();
    let times = times.concat();
    let slowest = *times.iter().max().unwrap();
    println!("three games: {} boards, median {:.1?}, slowest {slowest:.1?}", times.len(), crate::median(times.clone()));

    let as_text = ends.iter().filter(|end| is_text(end) && body(end).contains("Rematch")).count();
    println!("endings: {as_text} of 3 results arrived as text");
    let request = format!("/_synapse/admin/v1/users/{}/override_ratelimit", host.account.id);
    let report = host.bot.command("doctor").output().await.unwrap().stdout;
    let is_told = [host.bot.log(), String::from_utf8(report).unwrap()].map(|text| text.contains(&request));
    let refusals = host.bot.log().matches("M_LIMIT_EXCEEDED").count();
    println!("the host: {refusals} posts were refused; the log and doctor give the request: {is_told:?}");
    assert!(slowest <= 4 * INTERVAL && as_text == 3 && is_told == [true, true]);
}

async fn lesson(url: &str) {
    let host = Host::start(url).await;
    let room = host.room().await;
    let mut times = vec![room.ask(0, "!learn shogi", "1 of").await.1];
    for step in 2..=6 {
        sleep(TIME_TO_THINK).await;
        times.push(room.ask(0, "!solution", &format!("· {step} of")).await.1);
    }
    // The other two events are the greeting, and the line that points to the lesson's thread.
    let events = room.events_from(&host.account).await.len() - 2;
    println!("lesson: {} steps in {events} events, slowest {:.1?}", times.len(), times.iter().max().unwrap());
    assert_eq!(events, times.len());
}

pub async fn run() {
    let synapse = Synapse::new();
    let url = synapse.start(&["--rate-limits"]).await;
    tokio::join!(flood(&url), three_games(&url), lesson(&url));
}
