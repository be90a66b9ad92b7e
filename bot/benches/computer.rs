//! Fifty games against the strongest computer at once, while two people play on beside them.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/end_to_end/support.rs"]
mod support;

use std::time::{Duration, Instant};

use saisho_stand_in::{Channel, User};
use support::{HALL, Server, assert_picture, case, people};

const GAMES: u64 = 50;
const MIDDLE_GAME: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";

/// Challenges the computer in `count` channels, and returns the time until the slowest of its first moves.
async fn slowest_reply(server: &Server, first: u64, count: u64) -> Duration {
    let reply = async |number: u64| {
        let player = User::new(1000 + number, "player");
        let channel = Channel::in_guild(300, 1000 + number);
        let started = Instant::now();
        let options = [("sfen", MIDDLE_GAME.into()), ("level", 5.into()), ("side", "black".into())];
        server.discord.slash(&player, &channel, "challenge", &options).await;
        assert_picture(&server.discord.wait_for_text(&channel, "move 2").await);
        started.elapsed()
    };
    futures_util::future::join_all((first..first + count).map(reply)).await.into_iter().max().unwrap_or_default()
}

/// The times of a game's moves between two people, shortest first.
async fn human_moves(server: &Server) -> Vec<Duration> {
    let [ann, bob, _] = people();
    let case = case("saisho", "black wins on checks");
    server.begin(&HALL, &ann, &bob, &[("cube", &case[1])]).await;
    let mut times: Vec<Duration> = Vec::new();
    for (notation, mover) in case[2].split_whitespace().zip([&ann, &bob].into_iter().cycle()) {
        let started = Instant::now();
        assert_picture(server.discord.slash(mover, &HALL, "move", &[("move", notation.into())]).await.message());
        times.push(started.elapsed());
    }
    times.sort();
    times
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let server = Server::start().await;
    let alone = human_moves(&server).await;
    println!("people's moves alone: median {:.1?}, slowest {:.1?}", alone[50], alone[99]);
    println!("memory before: {}", server.bot.memory("VmRSS"));
    println!("one computer game: reply in {:.2?}", slowest_reply(&server, 0, 1).await);
    let (slowest, beside) = tokio::join!(slowest_reply(&server, 1, GAMES), human_moves(&server));
    println!("{GAMES} computer games: slowest reply {slowest:.2?}");
    println!("people's moves beside them: median {:.1?}, slowest {:.1?}", beside[50], beside[99]);
    println!("memory: peak {}, afterwards {}", server.bot.memory("VmHWM"), server.bot.memory("VmRSS"));
}
