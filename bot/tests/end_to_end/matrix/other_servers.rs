//! Users of other homeservers. A proxy makes a local user look like one, with a clock that is an hour slow.

use super::harness::*;
use super::proxy::backdate;

/// A table where bob seems to be on another homeserver, and his id as the bot sees it.
async fn table_with_remote_bob() -> (Table, String) {
    let (mut table, proxy) = Table::behind_proxy(false).await;
    table.bob = Person::new(&shared_homeserver(), "bob").await;
    let local = table.bob.account.id.clone();
    let remote = local.replace(":localhost", ":away.invalid");
    let sender = remote.clone();
    proxy.rewrite(move |answer| {
        backdate(&answer.replace(&local, &sender), 3_600_000, |event| event["sender"] == sender)
    });
    table.room = table.new_room(false).await;
    (table, remote)
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn by_default_they_get_a_direct_chat_but_cannot_bring_the_bot_into_a_room() {
    let (mut table, _) = table_with_remote_bob().await;
    let room = table.bob.create_room(false).await;
    table.bob.invite(&room, &table.account.id).await;
    table.bob.wait_for_membership(&room, &table.account.id, "leave").await;
    let chat = table.bob.open_chat_with(&table.account.id).await;
    table.hear_in(&chat, &table.bob, "Hello!").await;

    table.bot.restart_with("MATRIX_ALLOW", "*").await;
    table.bob.invite(&room, &table.account.id).await;
    table.hear_in(&room, &table.bob, "Hello!").await;

    // A room that it is in already stays, though nobody there could invite it now.
    table.bot.restart_with("MATRIX_ALLOW", "").await;
    table.bob.invite(&chat, &table.ann.account.id).await;
    table.bob.wait_for_membership(&chat, &table.account.id, "leave").await;
    table.bob.say(&room, "!games").await;
    table.hear_in(&room, &table.bob, "no games").await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_slow_clock_on_their_server_gives_them_no_time() {
    let (mut table, bob) = table_with_remote_bob().await;
    table.ask(&table.ann, &format!("!challenge {bob} shogi side:black time:30m+1s"), "challenges you").await;
    table.ask(&table.bob, "!accept", "move 1").await;
    table.ask(&table.ann, "!7g7f", "move 2").await;
    table.ask(&table.bob, "!3c3d", "move 3").await;
    let ten_minutes_pass =
        "UPDATE games SET changed_at = changed_at - 600000, deadline = deadline - 600000, remind_at = NULL";
    let minutes_left = "SELECT (white_bank + 59999 - 3000) / 60000 FROM games";

    table.ask(&table.ann, "!2g2f", "move 4").await;
    table.bot.sql(ten_minutes_pass).await;
    table.ask(&table.bob, "!8c8d", "move 5").await;
    assert!(table.bot.sql(minutes_left).await <= 20);

    // Nor if he moves while the bot is down.
    table.ask(&table.ann, "!2f2e", "move 6").await;
    table.bot.kill().await;
    table.bot.sql(ten_minutes_pass).await;
    table.bob.say(&table.room, "!8d8e").await;
    table.bot.start();
    table.hear("move 7").await;
    assert!(table.bot.sql(minutes_left).await <= 15);
}
