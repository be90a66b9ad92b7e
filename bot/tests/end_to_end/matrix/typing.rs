//! The ways in which people really type.

use serde_json::json;

use super::harness::*;
use super::proxy::{Hold, backdate};

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_move_needs_no_command_and_in_a_reply_no_prefix() {
    let table = Table::playing("shogi").await;
    let Table { ann, bob, room, .. } = &table;
    table.ask(ann, "!7g7f", "move 2").await;
    let board = table.ask(bob, "! move 3c3d", "move 3").await;
    assert!(!body(&table.ask(ann, "!7f7a", "7f").await).contains('\n'));
    ann.reply(room, &board["picture"], "2g2f").await;
    table.hear("move 4").await;
    table.ask(bob, "!resign", "ann wins").await;

    table.begin("").await;
    table.ask(ann, "!6e", "move 2").await;
    let board = table.ask(bob, "!left", "move 3").await;
    let before = table.said().await.len();
    // Neither of these is a move by the player whom the game waits for.
    bob.reply(room, &board, "right").await;
    ann.reply(room, &board, "well played").await;
    ann.reply(room, &board, "right").await;
    bob.reply(room, &table.hear("move 4").await, "1").await;
    table.hear("move 5").await;
    assert_eq!(table.said().await.len(), before + 2);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn either_clockwise_emoji_rotates_from_the_picture_too() {
    let table = Table::playing("").await;
    let board = table.ask(&table.ann, "!2w", "move 2").await;
    table.bob.react(&table.room, &board["picture"], "🔃").await;
    table.hear("may not checkmate yourself").await;
    table.bob.react(&table.room, &board["picture"], "⬆").await;
    table.hear("move 3").await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_mention_is_answered_from_anyone() {
    let table = Table::new(false).await;
    let id = &table.account.id;
    for (text, answer) in [("help", "!learn"), ("!games", "no games")] {
        let pill = format!("<a href=\"https://matrix.to/#/{id}\">saisho</a>: {text}");
        let content = json!({"msgtype": "m.text", "body": format!("saisho: {text}"), "format": "org.matrix.custom.html", "formatted_body": pill, "m.mentions": {"user_ids": [id]}});
        let asked = table.bob.send(&table.room, content).await;
        let is_answer =
            |event: &serde_json::Value| event["content"]["m.relates_to"]["m.in_reply_to"]["event_id"] == asked;
        let said = eventually(answer, async || table.said().await.pop().filter(is_answer)).await;
        assert!(body(&said).contains(answer), "{said}");
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_direct_chat_needs_no_prefix_and_its_opponent_is_the_computer() {
    let mut table = Table::new(false).await;
    table.room = table.ann.open_chat_with(&table.account.id).await;
    table.hear("Hello!").await;
    let ann = &table.ann;
    table.ask(ann, "good morning", "!help").await;
    assert!(body(&table.ask(ann, "play", "moves left").await).contains("Computer"));
    assert!(body(&table.ask(ann, "!challenge shogi side:black", "Game 2").await).contains("Computer"));
    table.ask(ann, "7g7f", "Pawn 7g to 7f").await;
    assert!(!body(&table.ask(ann, "puzzle bushi", "Today's puzzle").await).contains("direct chat"));
    let answer = table.ask(ann, "solution", "The answer:").await;
    ann.assert_sees_picture(&answer).await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_name_in_a_label_stays_text() {
    let table = Table::new(false).await;
    let bob = &table.bob.account;
    let member = json!({"membership": "join", "displayname": "@room https://x.example"});
    bob.call("PUT", &format!("rooms/{}/state/m.room.member/{}", table.room, bob.id), member).await;
    table.begin("").await;
    table.begin("").await;
    let question = table.ask(&table.ann, "!resign", "Which game do you mean?").await;
    for text in [body(&question), html(&question)] {
        assert!(text.contains("@\u{200b}room") && !text.contains("@room") && !text.contains("https://x"), "{text}");
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_backlog_is_throttled_by_when_it_was_sent() {
    let (mut table, proxy) = Table::behind_proxy(false).await;
    table.begin("shogi").await;
    table.bot.kill().await;
    // Twelve commands use up the allowance. The proxy dates them five seconds back, which earns one more.
    table.bot.set("COMMANDS_PER_MINUTE", "12");
    for _ in 0..12 {
        table.ann.say(&table.room, "!games").await;
    }
    proxy.rewrite(|answer| backdate(answer, 5000, |event| event["content"]["body"] == "!games"));
    table.ann.say(&table.room, "!7g7f").await;
    table.bot.start();
    table.hear("Pawn 7g to 7f").await;
    assert_eq!((table.times_said("Your games").await, table.times_said("too quickly").await), (12, 0));
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_second_move_in_a_row_plays_only_if_it_was_sent_after_the_new_board() {
    let (mut table, proxy) = Table::behind_proxy(true).await;
    table.ask(&table.ann, "!challenge shogi level:1 side:black", "move 1").await;
    // The computer has answered, but its board is held up.
    proxy.hold(Hold::Request, "/upload");
    table.ann.say(&table.room, "!1g1f").await;
    proxy.wait_until_holding().await;
    table.ann.say(&table.room, "!9g9f").await;
    table.bot.wait_for_sql("SELECT count(*) FROM outbox WHERE message LIKE '%before your new board%'").await;
    // This one is read only after a restart, which also sends the board.
    table.bot.kill().await;
    table.ann.say(&table.room, "!9g9f").await;
    proxy.release();
    table.bot.start();
    eventually("both refusals", async || (table.times_said("before your new board").await == 2).then_some(())).await;
    assert_eq!(table.bot.sql("SELECT count(*) FROM games WHERE moves LIKE '%9g9f%'").await, 0);
    table.ask(&table.ann, "!9g9f", "move 5").await;
}
