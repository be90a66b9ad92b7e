//! Several games and a lesson in one room.

use serde_json::{Value, json};

use super::harness::*;

fn thread_of(event: &Value) -> &Value {
    &event["content"]["m.relates_to"]["event_id"]
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn each_game_and_lesson_has_a_thread_and_gets_what_is_typed_there() {
    let table = Table::new(false).await;
    let Table { ann, bob, room, .. } = &table;
    table.ask(ann, "!admin threads:on", "Each game has a thread").await;
    let first = table.begin("").await;
    let second = table.begin("").await;
    let title = table.said().await.into_iter().find(|event| event["event_id"] == *thread_of(&first)).unwrap();
    assert!(body(&title).starts_with("Game 1: ann vs bob") && thread_of(&title).is_null(), "{title}");
    assert_eq!(
        (thread_of(&first["picture"]), &first["picture"]["content"]["body"]),
        (thread_of(&first), &json!("game-1-board.png"))
    );
    assert_ne!(thread_of(&first), thread_of(&second));

    let lesson = json!(ann.say(room, "!learn bushi").await);
    table.hear("lesson · 1 of 6").await;
    ann.say_in_thread(room, thread_of(&first), "!2").await;
    assert_eq!(thread_of(&table.hear("Game 1").await), thread_of(&first));
    ann.say_in_thread(room, &lesson, "!1n").await;
    assert_eq!(thread_of(&table.hear("lesson · 2 of 6").await), &lesson);
    table.ask(ann, "!stop", "Closed.").await;

    // The board stays in its thread, wherever its move is typed.
    assert_eq!(thread_of(&table.ask(bob, "!front", "move 3").await), thread_of(&first));
    ann.say_in_thread(room, thread_of(&first), "left").await;
    table.hear("ann wins").await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_player_who_is_banned_or_stays_away_gives_up_their_games() {
    let table = Table::playing("").await;
    let Table { ann, bob, room, bot, .. } = &table;
    let departures = "SELECT count(*) FROM tasks WHERE kind = 'departure'";
    table.ask(ann, "!2w", "move 2").await;
    table.ask(bob, "!front", "move 3").await;
    bob.leave(room).await;
    bot.wait_for_sql(departures).await;
    bob.join(room).await;
    bot.wait_for_sql(&format!("SELECT ({departures}) = 0")).await;
    bob.leave(room).await;
    bot.wait_for_sql(departures).await;
    bot.sql("UPDATE tasks SET due_at = 1 WHERE kind = 'departure'").await;
    assert!(body(&table.hear("bob is no longer in this room").await).contains("ann wins"));

    bob.join(room).await;
    table.begin("").await;
    ann.account.call("POST", &format!("rooms/{room}/ban"), json!({"user_id": bob.account.id})).await;
    table.hear("is no longer in this room").await;
    bot.wait_for_sql("SELECT count(*) = 0 FROM games WHERE phase = 'running'").await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_file_is_refused_by_its_real_size_whatever_it_claims() {
    let table = Table::new(false).await;
    let sent = table.ann.send_file(&table.room, "big.kif", &vec![b'*'; 3 << 20], None).await;
    let mut file = table.ann.account.call("GET", &format!("rooms/{}/event/{sent}", table.room), Value::Null).await;
    file["content"]["info"]["size"] = json!(10);
    table.ann.send(&table.room, file["content"].take()).await;
    table.ask(&table.ann, "!analyse", "That is over").await;
}
