//! Leaderboards and profiles in a large, old server. The stand-in adds no delay here.

use std::time::{Duration, Instant};

use saisho_stand_in::User;

use crate::common::*;

/// Times a command, with its picture, the first time and then again and again.
async fn time(server: &Server, user: &User, command: &str, options: &[(&str, &str)], expected: &str) {
    let arguments: Vec<_> = options.iter().map(|&(name, value)| (name, value.into())).collect();
    let mut times: Vec<Duration> = Vec::new();
    for _ in 0..50 {
        let started = Instant::now();
        let answer = server.discord.slash(user, &HALL, command, &arguments).await;
        times.push(started.elapsed());
        assert_says(answer.message(), expected);
        assert_png(&answer.message().attachments[0].bytes);
    }
    let first = times.remove(0);
    println!("  /{command} {options:?} for {}: first {first:.1?}; then {}", user.name, spread(times));
}

pub async fn leaderboards_and_profiles() {
    let (server, _) = filled(360_000, 10_000, 36 * 30 + 16).await;
    let keen = User::new(5001, "the keenest");
    let usual = User::new(9000, "a usual player");
    // The bot is past its first picture, as it would be in use.
    server.play("*2w front").await;
    let last_season = "strftime('%Y%m', 'now', 'start of month', '-1 day')";
    let season = server.bot.sql(&format!("SELECT CAST({last_season} AS INTEGER)")).await;
    let season = format!("{}-{:02}", season / 100, season % 100);
    let in_days = |days| format!("changed_at / 86400000 > unixepoch() / 86400 - {days}");
    let in_season = format!("strftime('%Y%m', changed_at / 1000, 'unixepoch') = {last_season}");
    for (options, games) in [
        (vec![], "won_ahead".to_owned()),
        (vec![("by", "wins")], "1".to_owned()),
        (vec![("period", "week")], format!("won_ahead AND {}", in_days(7))),
        (vec![("period", "month")], format!("won_ahead AND {}", in_days(30))),
        (vec![("season", season.as_str())], format!("won_ahead AND {in_season}")),
    ] {
        let recount = format!(
            "SELECT max(wins) FROM (SELECT count(*) AS wins FROM games JOIN seats ON game_id = id AND side = 'black'
             WHERE phase = 'finished' AND {games} GROUP BY player_id)"
        );
        let leader = format!("**#1** p2 · {} ", server.bot.sql(&recount).await);
        time(&server, &usual, "leaderboard", &options, &leader).await;
    }
    let wins = server.bot.sql("SELECT count(*) FROM seats WHERE player_id = 2 AND side = 'black'").await;
    time(&server, &usual, "leaderboard", &[("by", "rating")], &format!("**#1** p2 · {} ", 1000 + wins)).await;
    time(&server, &usual, "leaderboard", &[("by", "rating"), ("season", &season)], " · 1500 ").await;
    time(&server, &usual, "profile", &[], " won, ").await;
    time(&server, &keen, "profile", &[], &format!("{wins} won")).await;
}
