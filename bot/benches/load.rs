//! Moves through the real binary on a large database: at a steady rate, flat out, and past capacity.
//!
//! Arguments are the numbers of stored games to try. Each move is timed from when it was due to be sent.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/end_to_end/support.rs"]
mod support;

use std::time::Duration;

use futures_util::future::join_all;
use saisho_rules::{Game, GameKind, Setup};
use saisho_stand_in::{Channel, User};
use support::{HALL, Server, assert_says, case, people};
use tokio::time::Instant;

/// Games among 1000 players of one server over the last 60 days, with the totals and ratings that they add up to.
const FILL: &str = "
    PRAGMA cache_size = -500000;
    CREATE TEMP TABLE played AS WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < GAMES)
      SELECT n, 2 + n * n / 7 % 1000 AS winner, 2 + (n * n / 7 + 1 + n % 999) % 1000 AS loser, unixepoch() / 86400 - n % 60 AS day FROM numbers;
    BEGIN;
    INSERT INTO players (id, network, external_id) SELECT n + 1, 'discord', 5000 + n FROM played WHERE n <= 1000;
    INSERT INTO members SELECT 1, id, 'p' || id FROM players WHERE id > 1;
    INSERT INTO games (id, community_id, kind, cube, shuffled, length, fog, wants_rating, challenger, random_sides, phase, moves,
                       revision, outcome, counts, created_at, changed_at)
      SELECT n, 1, 'saisho', 'Tn-Fs-Lw-Rw-Fe-Rs', 0, 100, 0, 1, 'black', 0, 'finished', '*2w front left', 3, 'black checkmate', 1,
             day * 86400000, day * 86400000 FROM played;
    INSERT INTO seats (game_id, side, player_id, place_id, live)
      SELECT n, 'black', winner, 1, 0 FROM played UNION ALL SELECT n, 'white', loser, 1, 0 FROM played;
    INSERT INTO results SELECT winner, 1, 'saisho', day, n, loser, 'checkmate', 0 FROM played
      UNION ALL SELECT loser, 1, 'saisho', day, n, winner, NULL, 0 FROM played ORDER BY 1, 4;
    CREATE TEMP TABLE daily AS SELECT player, day, count(*) AS games, sum(won) AS wins FROM
      (SELECT day, winner AS player, 1 AS won FROM played UNION ALL SELECT day, loser, 0 FROM played) GROUP BY player, day;
    INSERT INTO scores SELECT 1, 'saisho', player, sum(games), sum(wins), 0, sum(wins), 0, 2 * sum(wins) FROM daily GROUP BY player;
    INSERT INTO opening_scores SELECT 1, 'saisho', player, day, games, wins, 0, wins, 0, 2 * wins FROM
      (SELECT player, day, sum(games) OVER so_far - games AS games, sum(wins) OVER so_far - wins AS wins FROM daily
       WINDOW so_far AS (PARTITION BY player ORDER BY day));
    INSERT INTO ratings SELECT 1, 'saisho', player_id, 1000 + wins, 60, 0.06, unixepoch() * 1000 FROM scores;
    COMMIT;
";

const TABLES: u32 = 40;

/// Two of the stored players, in a channel of their own.
struct Table {
    channel: Channel,
    players: [User; 2],
    moves: Vec<String>,
}

fn shogi_moves(seed: usize) -> Vec<String> {
    let mut game = Game::new(&Setup::new(GameKind::Shogi)).unwrap();
    while game.moves().len() < 100 {
        let legal = game.legal_moves();
        let mut next = game.clone();
        next.play(legal[(seed * 31 + game.moves().len() * 17 + legal.len()) % legal.len()]).unwrap();
        if next.outcome().is_some() {
            return shogi_moves(seed + 1000);
        }
        game = next;
    }
    game.moves().iter().map(ToString::to_string).collect()
}

/// Starts games of 100 moves, half of them Saisho and half shogi.
async fn seat(server: &Server, first: u32, count: u32) -> Vec<Table> {
    let (case, mut tables) = (case("saisho", "black wins on checks"), Vec::new());
    for number in first..first + count {
        let players = [1, 2].map(|seat| User::new(u64::from(5000 + number * 2 + seat), "player"));
        let channel = Channel::in_guild(300, u64::from(1000 + number));
        let (option, moves) = match number % 2 {
            0 => (("cube", case[1].as_str()), case[2].split_whitespace().map(String::from).collect()),
            _ => (("game", "shogi"), shogi_moves(number as usize)),
        };
        server.begin(&channel, &players[0], &players[1], &[option]).await;
        tables.push(Table { channel, players, moves });
    }
    tables
}

/// The reply's time, or `None` if the bot was busy.
async fn play(server: &Server, table: &Table, index: usize, due: Instant) -> Option<Duration> {
    let arguments = [("move", table.moves[index].as_str().into())];
    let answer = server.discord.slash(&table.players[index % 2], &table.channel, "move", &arguments).await;
    let time = due.elapsed();
    if answer.is_private() {
        assert_says(answer.message(), "busy");
        return None;
    }
    assert_says(
        answer.message(),
        &format!("move {}", if index == 99 && table.moves[0].starts_with('*') { 100 } else { index + 2 }),
    );
    assert!(answer.message().attachments[0].bytes.starts_with(b"\x89PNG"));
    Some(time)
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    format!("median {:.1?}, p99 {:.1?}", times[times.len() / 2], times[times.len() * 99 / 100])
}

/// Plays every table's first `moves` moves, with `gap` between any two, or as fast as the replies come.
async fn run(server: &Server, name: &str, tables: &[Table], moves: u32, gap: Option<Duration>) {
    let (started, processor_before) = (Instant::now(), server.bot.processor_time());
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

async fn lists(server: &Server) {
    let player = User::new(5001, "player");
    let mut views = vec![("games", Vec::new(), "Your games".to_owned())];
    for (by, period, days, offset) in
        [("wins", "all", 60, 0), ("wins", "month", 30, 0), ("wins", "week", 7, 0), ("rating", "all", 60, 1000)]
    {
        let recount = format!(
            "SELECT max(wins) FROM (SELECT count(*) AS wins FROM games JOIN seats ON game_id = id AND side = 'black'
             WHERE phase = 'finished' AND changed_at / 86400000 > unixepoch() / 86400 - {days} GROUP BY player_id)"
        );
        views.push((
            "leaderboard",
            vec![("by", by), ("period", period)],
            format!(" · {}", server.bot.sql(&recount).await + offset),
        ));
    }
    for (command, options, expected) in views {
        let arguments: Vec<_> = options.iter().map(|&(name, value)| (name, value.into())).collect();
        let mut times: Vec<Duration> = Vec::new();
        for _ in 0..100 {
            let started = Instant::now();
            let answer = server.discord.slash(&player, &HALL, command, &arguments).await;
            times.push(started.elapsed());
            assert_says(answer.message(), &expected);
        }
        println!("  /{command} {options:?}: {}", spread(times));
    }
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
        let (mut server, [ann, ..]) = (Server::start().await, people());
        server.discord.slash(&ann, &HALL, "games", &[]).await;
        server.bot.terminate().await;
        server.bot.sql(&FILL.replace("GAMES", &games.to_string())).await;
        let started = Instant::now();
        server.bot.start();
        server.discord.wait_until_ready().await;
        println!("{games} stored games: connected {:.0?} after starting", started.elapsed());

        let steady = seat(&server, 0, TABLES).await;
        lists(&server).await;
        run(&server, "steady", &steady, 75, Some(Duration::from_millis(5))).await;
        run(&server, "flat out", &seat(&server, TABLES, 2 * TABLES).await, 100, None).await;
        println!("  peak memory {}", server.bot.memory("VmHWM"));
        flood(&server, &steady[0]).await;
    }
}
