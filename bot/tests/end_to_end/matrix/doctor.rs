//! `saisho doctor` and `saisho rooms` against a homeserver.

use serde_json::Value;

use super::harness::{Account, PASSWORD, Table, shared_homeserver};
use crate::doctor::{assert_untouched, doctor};
use crate::rooms::rooms;
use crate::support::Bot;

fn bot_of(account: &Account) -> Bot {
    Bot::new().with("MATRIX_HOMESERVER", &account.homeserver).with("MATRIX_USER", &account.id)
}

async fn devices(account: &Account) -> usize {
    account.call("GET", "devices", Value::Null).await["devices"].as_array().unwrap().len()
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn it_tries_a_password_or_a_token_and_leaves_no_device_or_file() {
    let account = Account::register(&shared_homeserver(), "bot").await;
    for (name, secret) in [("MATRIX_PASSWORD", PASSWORD), ("MATRIX_ACCESS_TOKEN", &account.token)] {
        let bot = bot_of(&account).with(name, secret);
        let text = doctor(&bot, &[]).await;
        assert!(text.contains(&format!("{name} is accepted")) && !text.contains(secret), "{text}");
        assert_untouched(&bot);
        doctor(&bot.with(name, "hunter2"), &[[name, ""]]).await;
    }
    let bot = bot_of(&account).with("MATRIX_ACCESS_TOKEN", "hunter2").with("MATRIX_PASSWORD", PASSWORD);
    doctor(&bot, &[["refused MATRIX_ACCESS_TOKEN", "Remove it"]]).await;
    let bot = bot.with("MATRIX_ACCESS_TOKEN", &account.token).with("MATRIX_USER", "other");
    doctor(&bot, &[["belongs to", "MATRIX_USER"]]).await;
    assert_eq!(devices(&account).await, 1);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn it_keeps_a_running_bots_session_and_names_a_damaged_one() {
    let account = Account::register(&shared_homeserver(), "bot").await;
    let mut bot = bot_of(&account).with("MATRIX_PASSWORD", PASSWORD).started();
    bot.wait_for_log("device is signed").await;
    assert!(doctor(&bot, &[]).await.contains("the saved session is accepted"));
    assert_eq!(devices(&account).await, 2);

    bot.kill().await;
    std::fs::write(bot.folder.path().join("saisho-matrix/session.json"), "\"hunter2\"").unwrap();
    doctor(&bot, &[["damaged", "delete it"]]).await;
    let faults = [["cannot write", "MATRIX_STORE"], ["will be unsigned", "MATRIX_RECOVERY_KEY"]];
    doctor(&bot.with("MATRIX_STORE", "log/store"), &faults).await;
    assert_eq!(devices(&account).await, 2);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn rooms_are_listed_with_their_games_and_one_is_left_beside_a_running_bot() {
    let table = Table::playing("").await;
    let name = serde_json::json!({"name": "Club\n\u{1b}[2J"});
    table.ann.account.call("PUT", &format!("rooms/{}/state/m.room.name", table.room), name).await;
    let before = devices(&table.account).await;
    let listed = rooms(&table.bot, &[]).await.unwrap();
    assert_eq!(listed.len(), 2);
    assert!(
        listed[1].starts_with(&format!("matrix {} 1 0 Club", table.room)) && !listed[1].contains('\u{1b}'),
        "{listed:?}"
    );

    let elsewhere = bot_of(&table.account).with("MATRIX_PASSWORD", PASSWORD);
    rooms(&elsewhere, &["leave", &table.room]).await.unwrap();
    table.bot.wait_for_sql("SELECT count(removed_at) FROM communities").await;
    assert_eq!(rooms(&table.bot, &[]).await.unwrap(), ["The bot is in no server or room."]);
    assert_eq!(devices(&table.account).await, before);
    assert_untouched(&elsewhere);
}

#[tokio::test]
async fn it_gives_up_on_a_silent_homeserver_and_on_one_that_is_none() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let other = saisho_stand_in::StandIn::start_unlogged().await;
    for (url, fault) in
        [(format!("http://{}", silent.local_addr().unwrap()), "no answer"), (other.url().to_owned(), "no Matrix")]
    {
        let bot = Bot::new().with("MATRIX_HOMESERVER", &url).with("MATRIX_ACCESS_TOKEN", "hunter2");
        doctor(&bot, &[[fault, "MATRIX_HOMESERVER"]]).await;
    }
}
