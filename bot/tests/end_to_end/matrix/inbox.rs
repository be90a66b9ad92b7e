//! A direct chat as the inbox for games in rooms.

use super::harness::*;

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_room_s_game_is_announced_planned_and_played_in_a_direct_chat() {
    let table = Table::new(false).await;
    let Table { ann, bob, .. } = &table;
    table.ask(bob, "!settings notices:direct", "I will invite you").await;
    table.begin("shogi").await;
    ann.say(&table.room, "!7g7f").await;
    let declined = bob.direct_invitation().await;
    bob.leave(&declined).await;
    assert_pings(&table.hear("could not send you a direct message").await, bob);
    table.account.wait_until_out_of(&declined).await;
    table.ask(bob, "!plan 3c3d 2g2f 8c8d", "in a direct chat").await;

    let chat = bob.open_chat_with(&table.account.id).await;
    // If he declined before the notice was sent, that follows the greeting here.
    let is_greeting = |event: &serde_json::Value| body(event).contains("Hello!");
    eventually("a greeting", async || bob.heard_from(&chat, &table.account.id).await.into_iter().find(is_greeting))
        .await;
    for (typed, answer) in [
        ("settings notices:direct", "by direct message"),
        ("games", "Game 1"),
        ("plan 3c3d 2g2f 8c8d", "is saved"),
        ("3c3d", "ann is to move"),
    ] {
        bob.say(&chat, typed).await;
        table.hear_in(&chat, bob, answer).await;
    }
    assert_pings(&table.hear("move 3").await, ann);
    table.ask(ann, "!2g2f", "bob had planned for this").await;
    ann.say(&table.room, "!2f2e").await;
    let notice = table.hear_in(&chat, bob, "move 6").await;
    assert_pings(&notice, bob);
    bob.say(&chat, "8d8e").await;
    table.hear("move 7").await;
}
