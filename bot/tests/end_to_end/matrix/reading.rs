//! What people see, in clients that show no captions.

use serde_json::{Value, json};

use super::harness::*;
use super::proxy::Hold;

#[track_caller]
fn assert_short(turn: &Value) {
    assert!(body(turn).chars().count() < 300, "{}", body(turn));
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_whole_encrypted_race_is_played_from_text_bodies_alone() {
    let table = Table::new(true).await;
    let texts = async || -> Vec<String> {
        table.events().await.iter().filter(|event| is_text(event)).map(|event| body(event).to_owned()).collect()
    };
    table.ask(&table.ann, "!play", "!play").await;
    let mut mover = &table.bob;
    let mut command = "!play".to_owned();
    let mut turns = 0;
    let end = loop {
        let read = texts().await.len();
        mover.say(&table.room, &command).await;
        let text = eventually("the next turn", async || texts().await.split_off(read).pop()).await;
        let Some((_, choices)) = text.split_once("React or type: ") else { break text };
        let call = text.lines().find(|line| line.contains("your move")).expect(&text);
        mover = if call.contains("ann") { &table.ann } else { &table.bob };
        let choice = choices.lines().next().unwrap().split(" · ").min_by_key(|choice| choice.contains("trap")).unwrap();
        command =
            choice[choice.find('!').unwrap()..].chars().take_while(|c| matches!(c, '!' | ' ' | 'a'..='z')).collect();
        turns += 1;
    };
    assert!(turns >= 2 && end.contains("race is over"), "after {turns} turns: {end}");
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_shogi_turn_is_a_picture_and_then_a_short_text_that_pings() {
    let table = Table::new(false).await;
    let Table { ann, bob, .. } = &table;
    let first = table.begin("shogi").await;
    let second = table.ask(ann, "!move 7g7f", "move 2").await;
    for (turn, example, mover) in [(first, "!move 7g7f", ann), (second, "!move 3c3d", bob)] {
        assert_short(&turn);
        assert_short(&turn["picture"]);
        assert!(body(&turn).contains(example) && body(&turn).contains("!pick"), "{}", body(&turn));
        assert_eq!(turn["content"]["msgtype"], "m.text");
        assert_eq!(turn["picture"]["content"]["m.mentions"], json!({}));
        assert_pings(&turn, mover);
        mover.assert_sees_picture(&turn).await;
    }
    assert!(html(&table.ask(ann, "!games", "Game 1").await).contains("?via=localhost"));
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn with_captions_on_a_turn_is_one_event() {
    let table = Table::on(&shared_homeserver(), false, |bot| bot.with("MATRIX_CAPTIONS", "on")).await;
    table.begin("").await;
    let turn = table.ask(&table.ann, "!drop 2w", "move 2").await;
    assert_eq!((&turn["content"]["msgtype"], table.events().await.len()), (&json!("m.image"), 4));
    assert!(turn["content"]["filename"].is_string() && body(&turn).contains("!roll front"), "{turn}");
    assert_pings(&turn, &table.bob);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn one_board_tells_a_move_and_the_computers_answer() {
    let table = Table::new(false).await;
    table.ask(&table.ann, "!challenge shogi level:1 side:black", "move 1").await;
    let before = table.events().await.len();
    let turn = table.ask(&table.ann, "!7g7f", "move 3").await;
    assert_eq!(table.events().await.len(), before + 2);
    assert!(body(&turn).contains("Pawn 7g to 7f") && body(&turn).contains("Computer"), "{}", body(&turn));
    assert_short(&turn);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn of_the_boards_that_wait_only_the_latest_is_sent() {
    let (mut table, proxy) = Table::behind_proxy(false).await;
    table.begin("shogi").await;
    proxy.hold(Hold::Request, "/upload");
    for (mover, command) in [(&table.ann, "!7g7f"), (&table.bob, "!3c3d"), (&table.ann, "!2g2f")] {
        mover.say(&table.room, command).await;
    }
    table.bot.wait_for_sql("SELECT count(*) FROM games WHERE moves LIKE '%2g2f'").await;
    table.bot.kill().await;
    proxy.release();
    table.bot.start();
    assert_pings(&table.hear("move 4").await, &table.bob);
    assert_eq!(table.said().await.len(), 4, "the greeting, the challenge, and the first and the last board");
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_lesson_stays_in_a_thread_wherever_it_is_answered() {
    let table = Table::new(false).await;
    let asked = table.bob.say(&table.room, "!learn bushi").await;
    table.hear("lesson · 1 of 6").await;
    assert!(body(&table.ask(&table.bob, "!drop 1n", "lesson · 2 of 6").await).contains("Right!"));
    let (inside, outside): (Vec<_>, Vec<_>) =
        table.events().await.into_iter().partition(|event| event["content"]["m.relates_to"]["event_id"] == asked);
    assert!(inside.len() == 2 && outside.len() == 2 && body(&outside[1]).contains("in a thread"), "{outside:?}");
}
