//! Tournaments and the ladder on Matrix.

use serde_json::json;

use super::harness::*;
use crate::support::Bot;
use crate::tournament::{EVENTS, MISSED_ROUNDS, Venue, play_rounds, play_tournament, reach_the_last_friday_of_winter};

struct Club {
    table: Table,
    players: Vec<Account>,
}

impl Venue for Club {
    fn bot(&mut self) -> &mut Bot {
        &mut self.table.bot
    }

    async fn restart(&mut self) {
        self.table.bot.restart().await;
    }

    async fn say(&self, player: usize, command: &str, options: &[(&str, String)]) {
        let body = options.iter().fold(format!("!{command}"), |line, (name, value)| format!("{line} {name}:{value}"));
        self.players[player].say_plainly(&self.table.room, &body).await;
    }
}

/// Waits for words that other messages may soon follow.
async fn has_said(table: &Table, words: &str) {
    eventually(words, async || (table.times_said(words).await > 0).then_some(())).await;
}

async fn club_of(players: usize) -> Club {
    let mut club = Club { table: Table::new(false).await, players: Vec::new() };
    for number in 0..players {
        let player = Account::register(&shared_homeserver(), &format!("p{number}")).await;
        player.call("POST", &format!("join/{}", club.table.room), json!({})).await;
        club.players.push(player);
    }
    club
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_weekly_swiss_is_run_by_typing_across_a_change_of_the_clocks() {
    let mut club = club_of(7).await;
    let Club { table, players } = &club;
    table.ask(&table.ann, "!admin timezone Berlin", "Time zone: Europe/Berlin").await;
    let create = "!tournament create shogi swiss name:Friday Cup starts:friday at 7 PM repeat:yes";
    table.ask(&table.ann, create, " 19:00 CE").await;
    for player in &players[..5] {
        player.say_plainly(&table.room, "!tournament join").await;
    }
    table.hear("as player 5").await;
    table.ask(&table.ann, "!tournament add p5", "has added").await;
    table.ask(&table.ann, "!tournament edit postpone 1h", " 20:00 CE").await;

    reach_the_last_friday_of_winter(&table.bot).await;
    for words in ["starts at 2040-03-23 20:00 CET", "2040-03-30 19:00 CEST", "!settings weekly", "Round 1 of 3"] {
        has_said(table, words).await;
    }
    players[6].say_plainly(&table.room, "!tournament join").await;
    has_said(table, "this week's Friday Cup").await;
    play_rounds(&mut club, 1, 5).await;

    let Club { table, players } = &club;
    players[5].say_plainly(&table.room, "!tournament join").await;
    has_said(table, "from round 3").await;
    table.ann.say(&table.room, "!tournament remove p4").await;
    has_said(table, "has removed").await;
    table.bot.wait_for_sql("SELECT count(*) = 0 FROM tasks WHERE key = 'direct 1'").await;
    play_rounds(&mut club, 3, 4).await;
    club.table.hear("Thank you to all 7 players").await;
    assert_eq!(club.table.bot.sql(MISSED_ROUNDS).await, 3);
}

async fn runs_to_its_podium(event: (&str, usize, i64)) {
    let mut club = club_of(event.1).await;
    play_tournament(&mut club, event).await;
    let table = &club.table;
    table.ann.assert_sees_picture(&table.hear("🥇 p0").await).await;
    table.ann.assert_sees_picture(&table.ask(&table.ann, "!tournament standings", "Finished").await).await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_swiss_runs_through_a_kill_and_a_no_show() {
    runs_to_its_podium(EVENTS[0]).await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_round_robin_runs_through_a_kill_and_a_no_show() {
    runs_to_its_podium(EVENTS[1]).await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_knockout_runs_through_a_kill_and_a_no_show() {
    runs_to_its_podium(EVENTS[2]).await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_slip_is_answered_and_the_ladder_and_the_news_work_by_typing() {
    let table = Table::new(true).await;
    table.ask(&table.bob, "!tournament jion", "Did you mean !tournament join?").await;
    table.ask(&table.ann, "!admin news game:shogi", "News: here").await;
    table.ask(&table.ann, "!ladder join", "You are at the top").await;
    table.ask(&table.bob, "!ladder join", "Challenge ann: !ladder challenge").await;
    let board = table.ask(&table.bob, "!ladder challenge ann", "A ladder game").await;
    let turns =
        if body(&board).contains("ann, your move") { [&table.ann, &table.bob] } else { [&table.bob, &table.ann] };
    table.ask(turns[0], "!7g7f", "move 2").await;
    table.ask(turns[1], "!3c3d", "move 3").await;
    table.ann.say(&table.room, "!resign").await;
    assert!(html(&table.hear("bob beat ann · Shogi · Ladder").await).contains("https://matrix.to/#/"));
    assert_eq!(table.times_said("bob climbs to #1").await, 1);
}
