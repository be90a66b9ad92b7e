//! Joining rooms, and following them.

use serde_json::json;

use super::harness::*;

async fn win_at_shogi(table: &Table, id: u8) {
    table.begin("shogi").await;
    table.ask(&table.ann, &format!("!move {id}g{id}f id:{id}"), "move 2").await;
    table.ask(&table.bob, &format!("!move 3c3d id:{id}"), "move 3").await;
    table.ask(&table.bob, &format!("!resign id:{id}"), "ann wins").await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn history_plays_nothing_after_an_invitation_or_with_a_new_database() {
    let mut table = Table::playing("").await;
    table.ann.account.call("POST", &format!("rooms/{}/kick", table.room), json!({"user_id": table.account.id})).await;
    table.ann.say(&table.room, "!resign").await;
    table.ann.invite(&table.room, &table.account.id).await;
    table.hear("These games go on:\nGame 1 · Saisho Shogi · ann against bob · ann to move").await;
    table.ask(&table.ann, "!drop 6e", "move 2").await;
    assert_eq!((table.times_said("Hello!").await, table.said().await.len()), (1, 5));

    table.bot.kill().await;
    table.bot = bot_on(&shared_homeserver(), &table.account).started();
    table.bot.wait_for_log("connected to Matrix").await;
    table.ask(&table.ann, "!games", "no games").await;
    assert_eq!(table.said().await.len(), 6);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn games_and_the_leaderboard_follow_an_upgrade_and_not_a_false_claim() {
    let mut table = Table::playing("").await;
    table.ask(&table.ann, "!drop 6n", "move 2").await;
    table.ask(&table.bob, "!roll front", "move 3").await;
    table.ask(&table.bob, "!resign", "ann wins").await;
    table.begin("").await;

    let claim = json!({"preset": "public_chat", "invite": [table.account.id], "creation_content": {"predecessor": {"room_id": table.room, "event_id": "$x"}}});
    let impostor = table.bob.account.create_room(claim).await;
    table.hear_in(&impostor, &table.bob, "Hello!").await;

    table.bot.kill().await;
    table.ann.say(&table.room, "!drop 6e").await;
    let upgraded =
        table.ann.account.call("POST", &format!("rooms/{}/upgrade", table.room), json!({"new_version": "11"})).await;
    table.room = upgraded["replacement_room"].as_str().unwrap().to_owned();
    table.bob.join(&table.room).await;
    table.bot.start();
    table.hear("These games go on:\nGame 2").await;
    table.ask(&table.bob, "!roll left", "move 3").await;
    table.ask(&table.bob, "!leaderboard by:wins", "#1 ann · 1 win").await;
    assert_eq!(table.times_said("Hello!").await, 0);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn games_follow_an_upgrade_whose_new_room_the_bot_has_joined_first() {
    for was_played_in in [false, true] {
        let mut table = Table::playing("").await;
        win_at_shogi(&table, 2).await;
        let old = table.room.clone();
        let successor = json!({"preset": "public_chat", "invite": [table.account.id], "creation_content": {"predecessor": {"room_id": old, "event_id": "$x"}}});
        table.room = table.ann.account.create_room(successor).await;
        table.bob.join(&table.room).await;
        table.hear("Hello!").await;
        if was_played_in {
            win_at_shogi(&table, 3).await;
        }
        let tombstone = json!({"body": "moved", "replacement_room": table.room});
        table.ann.account.call("PUT", &format!("rooms/{old}/state/m.room.tombstone/"), tombstone).await;
        table.hear("These games go on:\nGame 1 · Saisho Shogi · ann against bob").await;
        table.ask(&table.ann, "!drop 6e", "Game 1 · Saisho Shogi · move 2").await;
        let wins = if was_played_in { "#1 ann · 2 wins" } else { "#1 ann · 1 win" };
        table.ask(&table.bob, "!leaderboard shogi", wins).await;
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn forgetting_a_player_leaves_their_direct_chat_and_erases_its_id() {
    let table = Table::new(false).await;
    let chat = table.ann.open_chat_with(&table.account.id).await;
    table.hear_in(&chat, &table.ann, "Hello!").await;
    table.ann.say(&chat, "!settings pings:off").await;
    table.hear_in(&chat, &table.ann, "ettings").await;
    table.ask(&table.ann, "!forget-me confirm:true", "leave any direct chat").await;
    let kept = |room: &str| {
        format!(
            "(SELECT count(*) FROM (SELECT external_id FROM communities UNION ALL SELECT external_id FROM places UNION ALL SELECT key FROM bookmarks) WHERE external_id = '{room}')"
        )
    };
    table.bot.wait_for_sql(&format!("SELECT {} = 0 AND {} = 3", kept(&chat), kept(&table.room))).await;
    assert_eq!(table.ann.membership(&chat, &table.account.id).await, "leave");
    table.ask(&table.bob, "!games", "no games").await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_tombstone_leads_to_no_room_that_does_not_name_the_old_one() {
    for is_world_readable in [false, true] {
        let table = Table::playing("").await;
        let readable =
            json!({"type": "m.room.history_visibility", "content": {"history_visibility": "world_readable"}});
        let options =
            json!({"preset": "public_chat", "initial_state": Vec::from_iter(is_world_readable.then_some(readable))});
        let target = table.bob.account.create_room(options).await;
        let tombstone = json!({"body": "moved", "replacement_room": target});
        table.ann.account.call("PUT", &format!("rooms/{}/state/m.room.tombstone/", table.room), tombstone).await;
        match is_world_readable {
            true => table.bot.wait_for_log("not following a tombstone").await,
            false => table.bob.wait_for_membership(&target, &table.account.id, "leave").await,
        }
        table.ask(&table.ann, "!drop 6e", "move 2").await;
        assert_eq!(table.account.rooms().await, [&*table.room]);
        assert!(table.bob.events_from(&target, &table.account.id).await.is_empty());
    }
}
