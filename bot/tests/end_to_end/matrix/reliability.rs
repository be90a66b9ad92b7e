//! No move or board is lost or repeated, through crashes and homeserver outages.

use saisho_stand_in::{Disconnect, StandIn};

use super::harness::*;
use super::proxy::Hold;
use crate::support::{HALL, assert_private, case, people};

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_move_sent_while_the_bot_was_down_plays_once_under_any_amount_of_chatter() {
    let mut table = Table::playing("").await;
    table.bot.kill().await;
    table.ann.say(&table.room, "!drop 6e").await;
    table.bob.say(&table.room, "!roll left").await;
    for number in 0..130 {
        table.bob.account.say_plainly(&table.room, &format!("chatter {number}")).await;
    }
    table.bot.start();
    table.hear("move 3").await;
    table.bot.restart().await;
    table.ask(&table.ann, "!roll right", "move 4").await;
    assert_eq!(table.bot.sql("SELECT count(*) FROM games WHERE moves = '*6e left right'").await, 1);
    assert!(table.said().await.len() <= 6 && table.times_said("move 3").await == 1);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_crash_before_or_after_sending_yields_one_board() {
    let (mut table, proxy) = Table::behind_proxy(true).await;
    table.begin("").await;
    for (hold, is_anns, command, board) in
        [(Hold::Request, true, "!drop 6e", "move 2"), (Hold::Answer, false, "!roll left", "move 3")]
    {
        proxy.hold(hold, "/send/");
        if is_anns { &table.ann } else { &table.bob }.say(&table.room, command).await;
        proxy.wait_until_holding().await;
        table.bot.kill().await;
        proxy.release();
        table.bot.start();
        table.ask(&table.ann, "!leaderboard by:wins", "Nobody").await;
        assert_eq!(table.times_said(board).await, 1);
    }
    assert_eq!(table.events().await.iter().filter(|event| !is_text(event)).count(), 3);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn one_slow_room_delays_no_other() {
    let (mut table, proxy) = Table::behind_proxy(false).await;
    table.begin("").await;
    let other = table.new_room(false).await;
    let slow = std::mem::replace(&mut table.room, other);
    // Its id, without the characters that a path may escape.
    proxy.hold(Hold::Request, slow[1..].split(':').next().unwrap());
    table.ann.say(&slow, "!drop 6e").await;
    proxy.wait_until_holding().await;
    table.begin("").await;
    table.bot.restart().await;
    table.ask(&table.ann, "!drop 2e", "move 2").await;
    assert_eq!(table.ann.heard_from(&slow, &table.account.id).await.len(), 3);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn it_rides_out_a_homeserver_restart_and_neither_network_stops_the_other() {
    let synapse = Synapse::new();
    let discord = StandIn::start().await;
    let mut table = Table::on(&synapse.start(&[]).await, false, |bot| bot.on_discord(&discord)).await;
    table.begin("").await;
    synapse.stop();
    discord.wait_until_ready().await;
    assert_private(&discord.slash(&people()[0], &HALL, "games", &[]).await, "no games");
    synapse.start(&[]).await;
    table.ask(&table.ann, "!drop 6e", "move 2").await;

    discord.disconnect(Disconnect::Close(4004));
    table.bot.wait_for_log("the other network goes on").await;
    table.ask(&table.bob, "!roll left", "move 3").await;
    assert!(table.bot.terminate().await.success());
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_whole_game_gets_through_the_default_rate_limits() {
    let synapse = Synapse::new();
    let table = Table::on(&synapse.start(&["--rate-limits"]).await, false, |bot| bot).await;
    table.begin("").await;
    let moves = case("saisho", "black's forced win").remove(2);
    for (notation, mover) in moves.split_whitespace().zip([&table.ann, &table.bob].into_iter().cycle()) {
        let before = table.said().await.len();
        mover.say(&table.room, &format!("!move {notation}")).await;
        eventually("its board", async || (table.said().await.len() > before).then_some(())).await;
    }
    let end = table.hear("Checkmate! ann wins.").await;
    assert_eq!(table.said().await.len(), 14);
    assert!(is_text(&end), "the result is never a caption");
    assert!(table.said().await.iter().any(|event| !is_text(event)), "once limited, it sends captions");
    assert!(table.bot.log().contains("M_LIMIT_EXCEEDED"), "the limit was never reached");
}
