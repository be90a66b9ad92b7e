//! Answers that are not for the whole room.

use serde_json::{Value, json};

use super::harness::*;
use super::proxy::Forged;

const POINTER: &str = "our direct chat";

async fn assert_room_never_saw(table: &Table, secrets: &[&str]) {
    for event in table.events().await {
        assert!(secrets.iter().all(|secret| !event.to_string().contains(secret)), "{event}");
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_solution_a_hint_and_a_code_go_to_one_direct_chat_that_the_bot_opens() {
    for encrypted in [false, true] {
        let table = Table::new(encrypted).await;
        let ann = &table.ann;
        table.ask(ann, "!puzzle shogi easy", "Type your move").await;
        assert!(table.ask(ann, "!solution", POINTER).await["picture"].is_null());
        let chat = ann.direct_invitation().await;
        // A second secret, before the invitation is accepted, opens no second chat.
        table.ask(ann, "!invite side:black", POINTER).await;
        table.bot.wait_for_empty_outbox().await;
        ann.join(&chat).await;
        let invitation = table.hear_in(&chat, ann, "!join").await;
        let [solution, _] = ann.heard_from(&chat, &table.account.id).await.try_into().unwrap();
        assert!(body(&solution).contains("The answer:"));
        assert_eq!(solution["picture"]["content"]["file"].is_object(), encrypted);
        ann.assert_sees_picture(&solution).await;

        let code = body(&invitation).split_once("!join ").unwrap().1.split_whitespace().next().unwrap();
        table.ask(&table.bob, &format!("!join {code}"), "move 1").await;
        table.ask(ann, "!resign", "Game 1").await;
        table.ask(ann, "!challenge level:1 side:black", "move 1").await;
        table.ask(ann, "!hint", POINTER).await;
        table.hear_in(&chat, ann, "Hint for ann in game 2").await;
        assert_room_never_saw(&table, &["The answer:", code, "Hint for"]).await;
        assert_eq!(table.account.rooms().await.len(), 2);

        table.ask(ann, "!forget-me confirm:true", "leave any direct chat").await;
        table.account.wait_until_out_of(&chat).await;
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn if_no_chat_can_be_opened_the_room_is_told_that_and_not_the_secret() {
    let (table, proxy) = Table::behind_proxy(false).await;
    // Anyone could walk into this one, so it is not fit for a secret.
    let open = json!({"preset": "public_chat", "is_direct": true, "invite": [table.account.id]});
    let open = table.ann.account.create_room(open).await;
    table.hear_in(&open, &table.ann, "Hello!").await;

    proxy.forge(Forged::once("/createRoom", 403, json!({"errcode": "M_FORBIDDEN", "error": "no"})));
    table.ann.say(&table.room, "!invite").await;
    assert_pings(&table.hear("could not reach you in a direct chat").await, &table.ann);

    let chat = table.ann.open_chat_with(&table.account.id).await;
    table.hear_in(&chat, &table.ann, "Hello!").await;
    table.ask(&table.ann, "!invite", POINTER).await;
    table.hear_in(&chat, &table.ann, "!join").await;
    assert_room_never_saw(&table, &["!join"]).await;
    let in_open_room: Vec<Value> = table.ann.heard_from(&open, &table.account.id).await;
    assert_eq!((in_open_room.len(), proxy.times_of("/createRoom").len()), (1, 1));
}
