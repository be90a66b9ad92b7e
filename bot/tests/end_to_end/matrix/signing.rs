//! The bot's device stays signed by its account.

use serde_json::json;

use super::harness::*;
use super::proxy::{Forged, Proxy};
use crate::doctor::doctor;

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_new_device_signs_itself_with_the_recovery_key_and_is_a_fault_without() {
    let mut table = Table::new(true).await;
    table.bot.wait_for_log("device is signed").await;
    let key = std::fs::read_to_string(table.bot.folder.path().join("saisho-matrix/recovery-key")).unwrap();
    let log = table.bot.log();
    assert!(log.contains("saisho-matrix/recovery-key") && !log.contains(&key[..14]), "{log}");
    assert!(doctor(&table.bot, &[]).await.contains("signed by its account"));

    table.lose_store().await;
    table.bot.wait_for_log("another device holds").await;
    doctor(&table.bot, &[["unsigned", "Set MATRIX_RECOVERY_KEY"]]).await;
    for (given, outcome) in [("hunter2", "is not this account's"), (key.trim(), "device is signed")] {
        table.bot.restart_with("MATRIX_RECOVERY_KEY", given).await;
        table.bot.wait_for_log(outcome).await;
        assert!(!table.bot.log().contains(given));
    }
    let signed: Vec<bool> = table.account.signed_devices().await.into_iter().map(|(_, is_signed)| is_signed).collect();
    assert_eq!(signed.iter().filter(|is_signed| **is_signed).count(), 2, "{signed:?}");
    doctor(&table.bot, &[]).await;
    table.ask(&table.ann, "!games", "no games").await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn signing_is_tried_again_after_a_failure_at_any_step() {
    let homeserver = shared_homeserver();
    let (account, proxy) = tokio::join!(Account::register(&homeserver, "saisho"), Proxy::to(&homeserver));
    for path in ["/device_signing/upload", "/signatures/upload", "m.cross_signing.self_signing"] {
        proxy.forge(Forged::once(path, 500, json!({"errcode": "M_UNKNOWN", "error": "not now"})));
    }
    let mut bot = bot_on(&proxy.url, &account).started();
    bot.wait_for_log("device is signed").await;
    assert!(bot.log().matches("cannot sign").count() >= 2, "{}", bot.log());
    bot.kill().await;

    // The key that was saved at last must be the one that works.
    let key = std::fs::read_to_string(bot.folder.path().join("saisho-matrix/recovery-key")).unwrap();
    let mut second = bot_on(&homeserver, &account);
    std::fs::write(second.folder.path().join(".env"), format!("MATRIX_RECOVERY_KEY={key}")).unwrap();
    second.start();
    second.wait_for_log("device is signed").await;
    assert!(matches!(account.signed_devices().await[..], [(_, true), (_, true)]));
}
