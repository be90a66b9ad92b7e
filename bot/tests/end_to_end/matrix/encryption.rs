//! Encrypted rooms, and the session that their keys belong to.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::{Value, json};

use super::harness::*;
use super::proxy::{Hold, Proxy};
use crate::support::Bot;

fn assert_private(path: &Path) {
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
    for entry in path.read_dir().into_iter().flatten() {
        assert_private(&entry.unwrap().path());
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_whole_encrypted_game_survives_a_restart_and_a_latecomer_reads_on() {
    let mut table = Table::new(true).await;
    table.begin("").await;
    let board = table.ask(&table.ann, "!drop 2w", "move 2").await;
    assert!(board["content"]["url"].is_null() && board["content"]["file"]["key"].is_object());
    table.bob.assert_sees_picture(&table.hear_in(&table.room, &table.bob, "move 2").await).await;
    let devices = table.account.call("GET", "devices", Value::Null).await["devices"].as_array().unwrap().len();

    table.bot.kill().await;
    let cat = Person::new(&shared_homeserver(), "cat").await;
    table.bob.say(&table.room, "!roll front").await;
    cat.join(&table.room).await;
    table.bot.start();
    table.ann.react(&table.room, &table.hear("move 3").await, "⬅️").await;
    cat.assert_sees_picture(&table.hear_in(&table.room, &cat, "Checkmate! ann wins.").await).await;

    let on_the_wire =
        table.ann.account.call("GET", &format!("rooms/{}/messages?dir=b&limit=100", table.room), Value::Null).await;
    assert!(on_the_wire["chunk"].as_array().unwrap().iter().all(|event| event["type"] != "m.room.message"));
    assert_eq!(table.account.call("GET", "devices", Value::Null).await["devices"].as_array().unwrap().len(), devices);
    let keys = table.ann.account.call("POST", "keys/query", json!({"device_keys": {&table.account.id: []}})).await;
    let (_, device) = keys["device_keys"][&table.account.id].as_object().unwrap().iter().next().unwrap();
    assert_eq!(
        device["signatures"][&table.account.id].as_object().unwrap().len(),
        2,
        "signed by itself and by the account"
    );
    assert_private(&table.bot.folder.path().join("saisho-matrix"));
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_command_waits_for_its_key_even_across_a_restart() {
    let mut table = Table::new(true).await;
    let proxy = Proxy::to(&shared_homeserver()).await;
    let cat = Person::new(&proxy.url, "cat").await;
    cat.join(&table.room).await;
    proxy.hold(Hold::Effect, "/sendToDevice/");
    cat.say(&table.room, "!challenge").await;
    proxy.wait_until_holding().await;
    table.ask(&table.ann, "!games", "no games").await;
    table.bot.kill().await;
    table.bot.start();
    table.ask(&table.ann, "!leaderboard", "Nobody").await;
    assert_eq!(table.times_said("looking for an opponent").await, 0);
    proxy.release();
    table.hear("cat is looking for an opponent").await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_key_that_never_comes_is_explained_once() {
    let table = Table::new(true).await;
    let unreadable = json!({"algorithm": "m.megolm.v1.aes-sha2", "ciphertext": "AwgAEhAAAAAA", "session_id": "lost", "device_id": "X", "sender_key": "x"});
    for _ in 0..3 {
        table.bob.account.send_plainly(&table.room, "m.room.encrypted", unreadable.clone()).await;
    }
    assert_pings(&table.hear("could not decrypt").await, &table.bob);
    table.ask(&table.ann, "!games", "no games").await;
    assert_eq!(table.times_said("could not decrypt").await, 1);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn it_logs_in_by_token_and_names_bad_credentials() {
    let homeserver = shared_homeserver();
    let (account, ann) = tokio::join!(Account::register(&homeserver, "saisho"), Person::new(&homeserver, "ann"));
    let by_token = |token: &str| Bot::new().with("MATRIX_HOMESERVER", &homeserver).with("MATRIX_ACCESS_TOKEN", token);
    for (mut bot, named) in [
        (by_token("wrong-secret"), "MATRIX_ACCESS_TOKEN"),
        (by_token(&account.token).with("MATRIX_USER", "someone-else"), "MATRIX_USER"),
        (bot_on(&homeserver, &account).with("MATRIX_PASSWORD", "wrong-secret"), "MATRIX_PASSWORD"),
        (bot_on(&format!("{homeserver}/nowhere"), &account), "MATRIX_HOMESERVER"),
    ] {
        bot.start();
        assert_eq!(bot.exit_status().await.code(), Some(1));
        let log = bot.log();
        assert!(log.lines().count() == 1 && log.contains(named) && !log.contains("wrong-secret"), "{log}");
    }
    let mut bot = by_token(&account.token);
    bot.start();
    let room = ann.create_room(true).await;
    ann.invite(&room, &account.id).await;
    eventually("an encrypted greeting", async || ann.heard_from(&room, &account.id).await.pop()).await;
    assert!(bot.terminate().await.success());
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn it_logs_in_again_when_its_session_is_ended() {
    let table = Table::new(false).await;
    table.begin("").await;
    table.account.call("POST", "logout/all", json!({})).await;
    table.ask(&table.ann, "!drop 6e", "move 2").await;
}
