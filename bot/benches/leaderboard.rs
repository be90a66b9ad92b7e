//! Leaderboards over 100,000 games in one server, through the real binary.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/end_to_end/support.rs"]
mod support;

use std::time::{Duration, Instant};

use support::{HALL, Server, assert_says, people};

/// 100,000 games among 1000 players over the last 60 days, with the totals and ratings that they add up to.
const FILL: &str = "
    CREATE TEMP TABLE played AS WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 100000)
      SELECT n, 2 + n * n / 7 % 1000 AS winner, 2 + (n * n / 7 + 1 + n % 999) % 1000 AS loser, unixepoch() / 86400 - n % 60 AS day FROM numbers;
    INSERT INTO players (id, network, external_id) SELECT n + 1, 'discord', 5000 + n FROM played WHERE n <= 1000;
    INSERT INTO members SELECT 1, id, 'p' || id FROM players WHERE id > 1;
    INSERT INTO games (id, community_id, kind, cube, shuffled, length, fog, wants_rating, challenger, random_sides, phase, moves,
                       revision, outcome, counts, created_at, changed_at)
      SELECT n, 1, 'saisho', 'Tn-Fs-Lw-Rw-Fe-Rs', 0, 100, 0, 1, 'black', 0, 'finished', '*2w front left', 3, 'black checkmate', 1,
             day * 86400000, day * 86400000 FROM played;
    INSERT INTO seats (game_id, side, player_id, place_id, live)
      SELECT n, 'black', winner, 1, 0 FROM played UNION ALL SELECT n, 'white', loser, 1, 0 FROM played;
    INSERT INTO scores SELECT 1, 'saisho', day, player, count(*), sum(won), 0, sum(won), 0, 2 * sum(won) FROM
      (SELECT day, winner AS player, 1 AS won FROM played UNION ALL SELECT day, loser, 0 FROM played
       UNION ALL SELECT 0, winner, 1 FROM played UNION ALL SELECT 0, loser, 0 FROM played) GROUP BY day, player;
    INSERT INTO ratings SELECT 1, 'saisho', player_id, 1000 + wins, 60, 0.06, unixepoch() * 1000 FROM scores WHERE day = 0;
";

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let (server, [ann, ..]) = (Server::start().await, people());
    server.discord.slash(&ann, &HALL, "games", &[]).await;
    server.bot.sql(FILL).await;
    for (by, period, days, offset) in
        [("wins", "all", 60, 0), ("wins", "month", 30, 0), ("wins", "week", 7, 0), ("rating", "all", 60, 1000)]
    {
        let recount = format!(
            "SELECT max(wins) FROM (SELECT count(*) AS wins FROM games JOIN seats ON game_id = id AND side = 'black'
             WHERE changed_at / 86400000 > unixepoch() / 86400 - {days} GROUP BY player_id)"
        );
        let best: i64 = server.bot.sql(&recount).await + offset;
        let mut times: Vec<Duration> = Vec::new();
        for _ in 0..100 {
            let started = Instant::now();
            let answer =
                server.discord.slash(&ann, &HALL, "leaderboard", &[("by", by.into()), ("period", period.into())]).await;
            times.push(started.elapsed());
            assert_says(answer.message(), &format!(" · {best}"));
        }
        times.sort();
        println!("by {by}, {period}: median {:.1?}, slowest {:.1?}", times[50], times[99]);
    }
}
