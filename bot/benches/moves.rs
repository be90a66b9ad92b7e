//! A move through the real binary: from the gateway event to the reply with its picture.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/end_to_end/support.rs"]
mod support;

use std::time::{Duration, Instant};

use support::{HALL, Server, assert_picture, assert_says, case, people};

const GAMES: usize = 10;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let (server, [ann, bob, _]) = (Server::start().await, people());
    let case: Vec<String> = case("saisho", "black wins on checks");
    let mut times: Vec<Duration> = Vec::new();
    let mut largest: usize = 0;
    for _ in 0..GAMES {
        let mut board = server.begin(&HALL, &ann, &bob, &[("cube", &case[1])]).await;
        for (notation, mover) in case[2].split_whitespace().zip([&ann, &bob].into_iter().cycle()) {
            let started = Instant::now();
            let answer = server.discord.slash(mover, &HALL, "move", &[("move", notation.into())]).await;
            times.push(started.elapsed());
            board = answer.message().clone();
            assert_picture(&board);
            largest = largest.max(board.attachments[0].bytes.len());
        }
        assert_says(&board, "by 28 checks to 27");
    }
    times.sort();
    println!("{} moves: median {:.1?}, p99 {:.1?}", times.len(), times[times.len() / 2], times[times.len() * 99 / 100]);
    println!("largest picture: {largest} bytes");
    println!("peak memory: {}", server.bot.memory("VmHWM"));
}
