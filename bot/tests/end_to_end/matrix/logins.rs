//! Finding the homeserver, logging in, and staying logged in.

use std::time::Duration;

use serde_json::json;

use super::harness::*;
use super::proxy::{Forged, Proxy};
use crate::doctor::doctor;
use crate::support::Bot;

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
    let mut bot = by_token(&account.token).started();
    let room = ann.create_room(true).await;
    ann.invite(&room, &account.id).await;
    eventually("an encrypted greeting", async || ann.heard_from(&room, &account.id).await.pop()).await;
    assert!(bot.terminate().await.success());
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_token_with_no_device_is_named() {
    let proxy = Proxy::to(&shared_homeserver()).await;
    proxy.forge(Forged::once("whoami", 200, json!({"user_id": "@saisho:localhost"})).always());
    let mut bot = Bot::new().with("MATRIX_HOMESERVER", &proxy.url).with("MATRIX_ACCESS_TOKEN", "hunter2").started();
    assert_eq!(bot.exit_status().await.code(), Some(1));
    assert!(bot.log().contains("has no device"), "{}", bot.log());
    doctor(&bot, &[["has no device", "A token lasts if"]]).await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_host_with_no_certificates_is_told_so() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}", silent.local_addr().unwrap());
    let bot = Bot::new().with("MATRIX_HOMESERVER", &url).with("MATRIX_ACCESS_TOKEN", "hunter2");
    let mut bot = bot.with("SSL_CERT_FILE", "/dev/null").started();
    assert_eq!(bot.exit_status().await.code(), Some(1));
    assert!(bot.log().contains("ca-certificates"), "{}", bot.log());
    doctor(&bot, &[["No CA certificates", "Install ca-certificates"]]).await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn it_logs_in_again_when_its_session_is_ended() {
    let table = Table::playing("").await;
    table.account.call("POST", "logout/all", json!({})).await;
    table.ask(&table.ann, "!drop 6e", "move 2").await;
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_soft_logout_keeps_the_device_and_its_keys() {
    let (table, proxy) = Table::behind_proxy(true).await;
    table.begin("").await;
    let board = table.ask(&table.ann, "!drop 2w", "move 2").await;
    table.bot.wait_for_log("device is signed").await;
    let devices = table.account.signed_devices().await;
    for path in ["/whoami", "/sync"] {
        let expired = json!({"errcode": "M_UNKNOWN_TOKEN", "error": "expired", "soft_logout": true});
        proxy.forge(Forged::once(path, 401, expired));
    }
    eventually("a second login", async || (proxy.times_of("/login").len() == 2).then_some(())).await;
    table.bob.react(&table.room, &board, "⬆️").await;
    table.hear("move 3").await;
    assert_eq!(table.account.signed_devices().await, devices);
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn it_waits_as_long_as_the_retry_after_header_says() {
    let proxy = Proxy::to(&shared_homeserver()).await;
    let paths = ["/login", "/send/"];
    for path in paths {
        let limited = Forged::once(path, 429, json!({"errcode": "M_LIMIT_EXCEEDED", "error": "slow down"}));
        proxy.forge(Forged { retry_after: Some("4"), ..limited });
    }
    let _table = Table::on(&shared_homeserver(), false, |bot| bot.with("MATRIX_HOMESERVER", &proxy.url)).await;
    for (path, times) in paths.map(|path| (path, proxy.times_of(path))) {
        assert!(times[1] - times[0] >= Duration::from_secs(4), "{path}");
    }
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn the_homeserver_is_found_with_no_scheme_or_by_well_known() {
    let homeserver = shared_homeserver();
    let (account, website) = tokio::join!(Account::register(&homeserver, "saisho"), Proxy::to(&homeserver));
    let well_known = json!({"m.homeserver": {"base_url": homeserver}});
    website.forge(Forged::once("/.well-known/matrix/client", 200, well_known).always());
    let [bare, domain] = [&homeserver, &website.url].map(|url| url.trim_start_matches("http://"));
    for name in [bare, domain] {
        assert!(doctor(&bot_on(name, &account), &[]).await.contains(&format!("{homeserver} answers")));
    }
    // This homeserver has no such user, but it is the one that gets asked.
    let by_id = Bot::new().with("MATRIX_USER", &format!("@saisho:{domain}")).with("MATRIX_PASSWORD", PASSWORD);
    assert!(doctor(&by_id, &[["refused MATRIX_USER", ""]]).await.contains(&format!("{homeserver} answers")));
    assert!(website.times_of("/_matrix/").is_empty());
}

#[tokio::test]
#[ignore = "needs Synapse: run scripts/test"]
async fn a_server_without_passwords_and_half_a_user_id_are_explained() {
    let homeserver = shared_homeserver();
    let (account, proxy) = tokio::join!(Account::register(&homeserver, "saisho"), Proxy::to(&homeserver));
    proxy.forge(Forged::once("/login", 404, json!({"errcode": "M_UNRECOGNIZED"})).always());
    proxy.forge(Forged::once("/auth_metadata", 200, json!({"issuer": proxy.url})).always());
    let mut bot = bot_on(&proxy.url, &account);
    doctor(&bot, &[["only OAuth", "compatibility-token"]]).await;
    bot.start();
    assert_eq!(bot.exit_status().await.code(), Some(1));
    assert!(bot.log().contains("only OAuth") && bot.log().contains("MATRIX_ACCESS_TOKEN"), "{}", bot.log());

    let mut bot = bot_on(&homeserver, &account).with("MATRIX_ALLOW", "ann");
    doctor(&bot, &[["a user is written @ann:localhost", "whole id"]]).await;
    bot.start();
    bot.wait_for_log("a user is written @ann:localhost").await;
}
