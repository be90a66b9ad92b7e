//! Clocks and admins on Matrix, and a game between two networks.

use saisho_stand_in::StandIn;

use super::harness::*;
use crate::support::{HALL, assert_board, people};

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn discord_plays_matrix_with_each_player_in_their_own_chat() {
    let discord = StandIn::start().await;
    let [_, _, cat] = people();
    let table = Table::on(&shared_homeserver(), true, |bot| bot.on_discord(&discord)).await;
    discord.wait_until_ready().await;
    let invitation = discord.slash(&cat, &HALL, "invite", &[("side", "black".into())]).await;
    let join = invitation.text().split('`').nth(1).unwrap().to_owned();
    assert!(invitation.is_private());
    table.ask(&table.ann, &join, "cat plays Black, and ann plays White").await;

    table.ann.assert_sees_picture(&table.hear("move 1").await).await;
    let board = discord.wait_for_text(&HALL, "move 1").await;
    assert_board(&board, &cat);
    let waiting = discord.select(&cat, &board, "Drop 2w").await;
    assert!(waiting.message().attachments[0].alt_text.as_ref().is_some_and(|alt| alt.contains("Black's seat")));
    let board = table.hear("move 2").await;
    assert_pings(&board, &table.ann);
    table.ann.react(&table.room, &board, "⬆️").await;
    let board = discord.wait_for_text(&HALL, "move 3").await;
    assert_board(&board, &cat);
    discord.press(&cat, &board, "Roll left").await;
    table.ann.assert_sees_picture(&table.hear("Checkmate! cat wins.").await).await;
    table.ask(&table.ann, "!leaderboard by:wins", "Nobody").await;
    discord.assert_no_violations();
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn after_downtime_a_move_sent_in_time_is_played_and_a_late_one_loses() {
    let mut table = Table::new(false).await;
    for id in [1, 2] {
        table.begin("").await;
        table.ask(&table.ann, &format!("!drop 6e id:{id}"), "move 2").await;
        table.ask(&table.bob, &format!("!roll left id:{id}"), "move 3").await;
    }
    table.bot.kill().await;
    table.ann.say(&table.room, "!roll right id:1").await;
    table.bot.sql("UPDATE games SET remind_at = NULL, deadline = CAST(unixepoch('subsec') * 1000 AS INTEGER)").await;
    tokio::time::sleep(std::time::Duration::from_millis(5)).await;
    table.ann.say(&table.room, "!roll right id:2").await;
    table.bot.start();
    assert!(body(&table.hear("ann ran out of time").await).starts_with("Game 2"));
    table.ask(&table.bob, "!roll right", "Game 1 · Saisho Shogi · move 5").await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn only_a_moderator_may_administer_and_a_kick_starts_the_erasure() {
    let table = Table::new(false).await;
    table.ask(&table.bob, "!admin game:void", "moderators").await;
    table.ask(&table.ann, "!admin game:void", "are saved").await;
    table.ask(&table.bob, "!challenge", "Void Shogi").await;
    let whom = serde_json::json!({"user_id": table.account.id});
    table.ann.account.call("POST", &format!("rooms/{}/kick", table.room), whom).await;
    table.bot.wait_for_sql("SELECT count(*) FROM communities WHERE removed_at IS NOT NULL").await;
    assert_eq!(table.bot.sql("SELECT count(blocked_since) FROM places").await, 1, "its clocks stand still");
}
