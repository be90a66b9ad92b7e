//! Whose invitations the bot takes, and which rooms it leaves.

use serde_json::json;

use super::harness::*;

/// Restarts the bot with only ann on its list.
async fn allow_only_ann(table: &mut Table) {
    table.bot.restart_with("MATRIX_ALLOW", &format!("example.org, {}", table.ann.account.id)).await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn others_than_those_allowed_get_only_a_direct_chat_and_only_if_they_share_a_room() {
    let (mut table, eve) = tokio::join!(Table::new(false), async { Person::new(&shared_homeserver(), "eve").await });
    allow_only_ann(&mut table).await;
    let bot = &table.account.id;
    let bob = &table.bob;
    let bobs_room = bob.create_room(false).await;
    bob.invite(&bobs_room, bot).await;
    bob.wait_for_membership(&bobs_room, bot, "leave").await;
    eve.wait_for_membership(&eve.open_chat_with(bot).await, bot, "leave").await;
    table.new_room(false).await;

    let chat = bob.open_chat_with(bot).await;
    table.hear_in(&chat, bob, "Hello!").await;
    bob.invite(&chat, &eve.account.id).await;
    bob.wait_for_membership(&chat, bot, "leave").await;

    let disguised = json!({"preset": "public_chat", "is_direct": true, "invite": [eve.account.id, bot]});
    let disguised = bob.account.create_room(disguised).await;
    bob.wait_for_membership(&disguised, bot, "leave").await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn once_the_list_is_set_it_leaves_the_rooms_with_nobody_from_it() {
    let mut table = Table::new(false).await;
    // Leaving this room must not take the bot out of the one that it names.
    let claim = json!({"preset": "public_chat", "invite": [table.account.id], "creation_content": {"predecessor": {"room_id": table.room, "event_id": "$x"}}});
    let bobs_room = table.bob.account.create_room(claim).await;
    let chat = table.bob.open_chat_with(&table.account.id).await;
    for room in [&bobs_room, &chat] {
        table.hear_in(room, &table.bob, "Hello!").await;
    }
    allow_only_ann(&mut table).await;
    table.account.wait_until_out_of(&bobs_room).await;
    table.ask(&table.bob, "!games", "no games").await;
    table.bob.say(&chat, "games").await;
    table.hear_in(&chat, &table.bob, "no games").await;

    table.ann.leave(&table.room).await;
    for room in [&table.room, &chat] {
        table.account.wait_until_out_of(room).await;
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn it_leaves_a_room_that_everyone_has_left_and_does_not_greet_a_space() {
    let table = Table::new(false).await;
    let space = json!({"preset": "public_chat", "invite": [table.account.id], "creation_content": {"type": "m.space"}, "power_level_content_override": {"events_default": 0}});
    let space = table.ann.account.create_room(space).await;
    table.ann.wait_for_membership(&space, &table.account.id, "join").await;

    table.ann.leave(&table.room).await;
    table.ask(&table.bob, "!games", "no games").await;
    table.bob.leave(&table.room).await;
    table.account.wait_until_out_of(&table.room).await;
    table.bot.wait_for_sql("SELECT count(*) = 1 AND count(removed_at) = 1 FROM communities").await;
    assert!(table.ann.events_from(&space, &table.account.id).await.is_empty());
}
