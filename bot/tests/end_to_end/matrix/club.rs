//! Tournaments and the ladder on Matrix.

use serde_json::json;

use super::harness::*;
use crate::support::Bot;
use crate::tournament::{EVENTS, Venue, play_tournament};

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

async fn runs_to_its_podium(event: (&str, usize, i64)) {
    let mut club = Club { table: Table::new(false).await, players: Vec::new() };
    for number in 0..event.1 {
        let player = Account::register(&shared_homeserver(), &format!("p{number}")).await;
        player.call("POST", &format!("join/{}", club.table.room), json!({})).await;
        club.players.push(player);
    }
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
