//! Playing by the reactions that the bot puts under its messages.

use serde_json::{Value, json};

use super::harness::*;
use super::proxy::{Forged, Proxy};
use crate::doctor::doctor;

/// Waits until the bot has put exactly these reactions under a message.
async fn wait_for_buttons(table: &Table, message: &Value, expected: &[&str]) {
    let are_there = async || table.ann.reactions_of(&table.room, &table.account.id, message).await == expected;
    eventually("the reactions", async || are_there().await.then_some(())).await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_race_and_its_rematch_take_only_taps_in_an_encrypted_room_across_two_servers() {
    let (home, abroad) = (Synapse::new(), Synapse::new());
    let (home_url, abroad_url) = tokio::join!(home.start(&["--federated"]), abroad.start(&["--federated"]));
    let (account, ann, bob) = tokio::join!(
        Account::register(&home_url, "saisho"),
        Person::new(&home_url, "ann"),
        Person::new(&abroad_url, "bob")
    );
    let bot = bot_on(&home_url, &account).with("MATRIX_REACTIONS", "auto").started();
    bot.wait_for_log("device is signed").await;
    let room = ann.create_room(true).await;
    ann.invite(&room, &bob.account.id).await;
    bob.join(&room).await;
    ann.invite(&room, &account.id).await;
    let table = Table { bot, account, ann, bob, room };
    let Table { ann, bob, room, account, .. } = &table;
    bob.wait_for_membership(room, &account.id, "join").await;
    table.hear("Hello!").await;

    ann.say(room, "!play").await;
    let mut shown = table.hear_in(room, bob, "✅ Accept").await;
    let (mut tapper, mut key) = (bob, "✅".to_owned());
    wait_for_buttons(&table, &shown, &[&key]).await;
    loop {
        tapper.react(room, &shown, &key).await;
        let is_newer = |event: &Value| event["event_id"] != shown["event_id"];
        shown =
            eventually("the next board", async || bob.heard_from(room, &account.id).await.pop().filter(is_newer)).await;
        let choices = shown["content"]["saisho.offer"]["choices"].as_array().unwrap();
        let Some(safe) = choices.iter().min_by_key(|choice| choice["is_trap"] == true) else { break };
        let in_order = Vec::from_iter(choices.iter().map(|choice| choice["emoji"].as_str().unwrap()));
        assert!(in_order.is_sorted_by_key(|key| "⬅️⬆️➡️🔄".find(key)), "{in_order:?}");
        wait_for_buttons(&table, &shown, &in_order).await;
        tapper = if body(&shown).contains("ann, your move") { ann } else { bob };
        key = safe["emoji"].as_str().unwrap().to_owned();
    }
    assert!(body(&shown).contains("race is over"), "{}", body(&shown));
    bob.assert_sees_picture(&shown).await;
    wait_for_buttons(&table, &shown, &["🔁"]).await;
    bob.react(room, &shown, "🔁").await;
    ann.react(room, &table.hear("✅ Accept").await, "✅").await;
    table.hear("19 moves left").await;
    assert!(account.call("GET", &format!("profile/{}", account.id), Value::Null).await["avatar_url"].is_string());
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn once_it_is_limited_it_adds_no_reactions_and_tells_its_host_how_to_lift_the_limit() {
    let proxy = Proxy::to(&shared_homeserver()).await;
    let adjust = |bot: crate::support::Bot| bot.with("MATRIX_HOMESERVER", &proxy.url).with("MATRIX_REACTIONS", "auto");
    let table = Table::on(&shared_homeserver(), false, adjust).await;
    table.begin("").await;
    let limited = json!({"errcode": "M_LIMIT_EXCEEDED", "error": "slow down", "retry_after_ms": 200});
    proxy.forge(Forged::once("m.reaction", 429, limited));
    table.ask(&table.ann, "!2w", "move 2").await;
    let request = format!("/_synapse/admin/v1/users/{}/override_ratelimit", table.account.id);
    table.bot.wait_for_log(&request).await;
    let asked = proxy.times_of("m.reaction").len();

    let board = table.ask(&table.bob, "!front", "move 3").await;
    assert_eq!(board["content"]["msgtype"], "m.image", "a board is now one event");
    let result = table.ask(&table.ann, "!left", "ann wins").await;
    assert!(is_text(&result) && body(&result).contains("Rematch"), "{result}");
    assert_eq!(proxy.times_of("m.reaction").len(), asked);
    doctor(&table.bot, &[["limits how fast", &request]]).await;
}
