//! Moves through the real binary on a large database: at a steady rate, flat out, and past capacity.
//!
//! Arguments are the numbers of stored games to try. Each move is timed from when it was due to be sent.

mod common;

use std::time::Duration;

use common::{Server, Table, assert_says, filled, seat, spread};
use futures_util::future::join_all;
use tokio::time::Instant;

const TABLES: u32 = 40;

/// The reply's time, or `None` if the bot was busy.
async fn play(server: &Server, table: &Table, index: usize, due: Instant) -> Option<Duration> {
    let interaction = table.typed_move(server, index);
    server.discord.send(&interaction);
    let answer = server.discord.answer_to(&interaction).await;
    let time = due.elapsed();
    if answer.is_private() {
        assert_says(answer.message(), "busy");
        return None;
    }
    let next = if index == 99 && table.moves[0].starts_with('*') { 100 } else { index + 2 };
    assert_says(answer.message(), &format!("move {}", next));
    assert!(answer.message().attachments[0].bytes.starts_with(b"\x89PNG"));
    Some(time)
}

/// Plays every table's first `moves` moves, with `gap` between any two, or as fast as the replies come.
async fn run(server: &Server, name: &str, tables: &[Table], moves: u32, gap: Option<Duration>) {
    let started = Instant::now();
    let processor_before = server.bot.processor_time();
    let play_out = async |(offset, table): (u32, &Table)| {
        let mut times: Vec<Duration> = Vec::new();
        for index in 0..moves {
            let due = gap.map_or_else(Instant::now, |gap| started + gap * (index * TABLES + offset));
            tokio::time::sleep_until(due).await;
            // The timer wakes up to 2 ms late, which is not the bot's doing. Anything later may be.
            let sent = Instant::now().min(due + Duration::from_millis(2));
            times.push(play(server, table, index as usize, sent).await.expect("the bot should keep up"));
        }
        times
    };
    let times: Vec<Duration> = join_all((0..).zip(tables).map(play_out)).await.concat();
    let rate = times.len() as f64 / started.elapsed().as_secs_f64();
    let processor = (server.bot.processor_time() - processor_before) / times.len() as u32;
    println!("  {name}: {} moves at {rate:.0} a second; {}; {processor:.1?} of CPU a move", times.len(), spread(times));
}

/// Sends many commands that each need a picture, all at once. The stand-in fails any answer that takes 3 s.
async fn flood(server: &Server, table: &Table) {
    let ask = async |_| server.discord.slash(&table.players[0], &table.channel, "board", &[]).await.is_private();
    let refused: usize = join_all((0..1000).map(ask)).await.into_iter().filter(|busy| *busy).count();
    println!(
        "  1000 commands at once: {refused} told \"busy\", all within 3 s; peak memory {}",
        server.bot.memory("VmHWM")
    );
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let asked: Vec<u32> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    for games in if asked.is_empty() { vec![100_000, 1_000_000] } else { asked } {
        let (server, start_up) = filled(games, 1000, 60).await;
        println!("{games} stored games: connected {start_up:.0?} after starting");
        let steady = seat(&server, 0..TABLES.into(), |_| 300).await;

        run(&server, "steady", &steady, 75, Some(Duration::from_millis(5))).await;
        run(&server, "flat out", &seat(&server, u64::from(TABLES)..u64::from(3 * TABLES), |_| 300).await, 100, None)
            .await;
        println!("  peak memory {}", server.bot.memory("VmHWM"));
        flood(&server, &steady[0]).await;
    }
}
