//! Encrypted rooms.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::{Value, json};

use super::harness::*;
use super::proxy::{Hold, Proxy};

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
    let picture = &board["picture"]["content"];
    assert!(picture["url"].is_null() && picture["file"]["key"].is_object());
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
    for name in ["saisho-matrix", "saisho.db", "saisho.db-wal"] {
        assert_private(&table.bot.folder.path().join(name));
    }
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
    table.bot.restart().await;
    table.ask(&table.ann, "!leaderboard by:wins", "Nobody").await;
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
async fn a_reaction_to_a_board_whose_key_is_lost_is_told_what_to_do() {
    let mut table = Table::new(true).await;
    table.begin("").await;
    let board = table.ask(&table.ann, "!drop 2w", "move 2").await;
    table.lose_store().await;
    table.ann.react(&table.room, &board, "⬆️").await;
    table.bob.react(&table.room, &board, "⬆️").await;
    table.hear("Type your move, or !board").await;
    table.ask(&table.bob, "!front", "move 3").await;
    assert_eq!(table.times_said("can no longer read").await, 1, "only the mover is told");
}
