//! The bot on a local Synapse: `round-trip` with the rate limits lifted, and `limits` with their defaults.
//!
//! Run it as `scripts/synapse with cargo bench -p saisho --bench matrix`, or add `-- NAME` for one of the two.

#![recursion_limit = "256"]
#![allow(dead_code, reason = "the tests use the rest of their support")]

#[path = "../../tests/end_to_end/matrix/harness.rs"]
mod harness;
mod limits;
mod listener;
#[path = "../../tests/end_to_end/support.rs"]
mod support;

use std::time::{Duration, Instant};

use harness::{Account, bot_on, shared_homeserver};
use listener::Listener;
use serde_json::json;

async fn room_of(host: &Account, guest: &Account) -> String {
    let room = host.create_room(json!({"preset": "public_chat"})).await;
    guest.call("POST", &format!("join/{room}"), json!({})).await;
    room
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let names = Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with('-')));
    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    if is_wanted("round-trip") {
        round_trip().await;
    }
    if is_wanted("limits") {
        limits::run().await;
    }
}

/// A move's round trip, beside the same requests with no bot in between.
async fn round_trip() {
    let url = shared_homeserver();
    let register = |name| Account::register(&url, name);
    let (saisho, echo, ann, bob) = tokio::join!(register("saisho"), register("echo"), register("ann"), register("bob"));
    let mut bot = bot_on(&url, &saisho);
    bot.start();
    let (room, bare_room) = (room_of(&ann, &bob).await, room_of(&ann, &echo).await);
    let (mut player, mut echoing) = (Listener::new(&ann).await, Listener::new(&echo).await);
    ann.call("POST", &format!("rooms/{room}/invite"), json!({"user_id": saisho.id})).await;
    player.wait_for("Hello!").await;
    let case: Vec<String> = support::case("saisho", "black wins on checks");
    ann.say_plainly(&room, &format!("!challenge side:black cube:{}", case[1])).await;
    bob.say_plainly(&room, "!accept").await;
    player.wait_for("move 1 of").await;

    let http = reqwest::Client::new();
    let (mut with_bot, mut bare): (Vec<Duration>, Vec<Duration>) = (Vec::new(), Vec::new());
    let moves = case[2].split_whitespace().zip([&ann, &bob].into_iter().cycle());
    for (next, (notation, mover)) in (2..=100).zip(moves) {
        let (command, answer) = (format!("!move {notation}"), format!("move {next} of"));
        let started = Instant::now();
        tokio::join!(mover.say_plainly(&room, &command), player.wait_for(&answer));
        with_bot.push(started.elapsed());

        let answer_barely = async {
            echoing.wait_for("!move").await;
            let upload = http
                .post(format!("{url}/_matrix/media/v3/upload"))
                .bearer_auth(&echo.token)
                .header("content-type", "image/png");
            let uploaded = upload.body(&include_bytes!("../../../docs/images/saisho.png")[..]).send().await;
            assert!(uploaded.is_ok_and(|response| response.status().is_success()));
            echo.send_plainly(&bare_room, "m.room.message", json!({"msgtype": "m.image", "body": "board"})).await;
            echo.say_plainly(&bare_room, "echoed").await;
        };
        let started = Instant::now();
        tokio::join!(ann.say_plainly(&bare_room, &command), answer_barely, player.wait_for("echoed"));
        bare.push(started.elapsed());
    }
    println!(
        "{} moves: median {:.1?} with the bot, {:.1?} for Synapse alone",
        bare.len(),
        median(with_bot),
        median(bare.clone())
    );
    println!("peak memory: {}", bot.memory("VmHWM"));
}
