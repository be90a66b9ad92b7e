//! What an admin relies on: backups, monitoring, and clear words about a database that cannot be used.

use std::path::Path;

use saisho_stand_in::{Fault, Requests, Route};
use serde_json::{Value, json};
use sqlx::Connection;

use crate::console::json_console;
use crate::support::*;

/// The error with which the console refuses to start.
async fn refusal(folder: &Path, url: &str) -> String {
    let output = saisho(folder).arg("console").env("DATABASE_URL", url).output().await.unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[tokio::test]
async fn a_backup_taken_during_play_is_restored_and_played_on() {
    let (mut server, [ann, ..]) = Server::with_people().await;
    let board = server.play("*2w front").await;
    let folder = server.bot.folder.path().to_owned();
    let back_up = async |name| saisho(&folder).args(["backup", name]).output().await.unwrap();
    assert!(back_up("copy.db").await.status.success());
    for (name, cause) in
        [("copy.db", "never overwrites"), ("saisho.db", "never overwrites"), ("no/folder.db", "no/folder.db")]
    {
        assert!(String::from_utf8(back_up(name).await.stderr).unwrap().contains(cause));
    }
    server.discord.slash(&ann, &HALL, "resign", &[]).await;

    assert!(server.bot.terminate().await.success());
    for suffix in ["", "-wal", "-shm"] {
        let _ = std::fs::remove_file(folder.join(format!("saisho.db{suffix}")));
    }
    std::fs::copy(folder.join("copy.db"), folder.join("saisho.db")).unwrap();
    server.bot.start();
    server.discord.wait_until_ready().await;
    assert_says(server.discord.press(&ann, &board, "Roll left").await.message(), "Checkmate! ann wins.");
}

#[tokio::test]
async fn an_older_database_is_backed_up_once_before_it_is_migrated() {
    let bot = Bot::new();
    let folder = bot.folder.path();
    std::fs::write(folder.join("saisho.db"), include_bytes!("../fixtures/schema-1.sqlite")).unwrap();
    for _ in 0..2 {
        json_console(folder, "ann: /roll right id:2").await;
    }
    assert!(!folder.join("saisho.db.schema-1.2.bak").exists());
    let in_backup =
        async |query| bot.sql(&format!("ATTACH '{}/saisho.db.schema-1.1.bak' AS old; {query}", folder.display())).await;
    assert_eq!(in_backup("SELECT max(version) FROM old._sqlx_migrations").await, 1);
    let revisions_since =
        "SELECT (SELECT revision FROM main.games WHERE id = 2) - revision FROM old.games WHERE id = 2";
    assert_eq!(in_backup(revisions_since).await, 1);
}

#[tokio::test]
async fn processes_that_start_together_migrate_once_and_clear_away_a_copy_that_was_cut_short() {
    let bot = Bot::new();
    let folder = bot.folder.path();
    std::fs::write(folder.join("saisho.db"), include_bytes!("../fixtures/everything-9.sqlite")).unwrap();
    std::fs::write(folder.join(".saisho.db-partial-a1B2c3"), "half a copy").unwrap();
    let start = || json_console(folder, "");
    tokio::join!(start(), start(), start(), start());
    let names = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let copies = Vec::from_iter(names.filter(|name| name.ends_with(".bak") || name.contains("partial")));
    assert_eq!(copies, ["saisho.db.schema-9.1.bak"]);
}

#[tokio::test]
async fn a_database_that_cannot_be_used_is_named_and_left_as_it_is() {
    let bot = Bot::new();
    let folder = bot.folder.path();
    let file = folder.join("saisho.db");
    json_console(folder, "/challenge").await;
    let sound = std::fs::read(&file).unwrap();
    bot.sql("INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) VALUES (99, '', 1, x'00', 0)").await;
    let newer = std::fs::read(&file).unwrap();
    bot.sql("DROP TABLE _sqlx_migrations").await;
    let foreign = std::fs::read(&file).unwrap();
    let scribbled = [&sound[..100], &[0xff; 3000], &sound[3100..]].concat();
    for (bytes, url, cause) in [
        (&sound[..], "sqlite://saisho.db?mode=ro", "read-only"),
        (&newer, "sqlite://saisho.db", "newer version"),
        (&foreign, "sqlite://saisho.db", "another program"),
        (&scribbled, "sqlite://saisho.db", "restore a backup"),
        (&sound[..sound.len() / 2], "sqlite://saisho.db", "restore a backup"),
        (b"Dear diary, this is no database at all.", "sqlite://saisho.db", "no SQLite database"),
        (&sound, "sqlite://no/such/folder.db", "check that the folder exists"),
    ] {
        std::fs::write(&file, bytes).unwrap();
        let error = refusal(folder, url).await;
        assert!(error.contains(cause) && error.contains("DATABASE_URL"), "{cause}: {error}");
        assert!(std::fs::read(&file).unwrap() == bytes, "{cause}: the file was changed");
    }
}

#[tokio::test]
async fn a_second_process_does_no_harm() {
    let (mut server, [ann, bob, _]) = Server::with_people().await;
    server.begin(&HALL, &ann, &bob, &[]).await;
    let folder = server.bot.folder.path();
    let settings = [("DISCORD_API_URL", server.discord.url()), ("DISCORD_TOKEN", server.discord.token())];
    let second = saisho(folder).envs(settings).output().await.unwrap();
    assert!(String::from_utf8(second.stderr).unwrap().contains("already serves discord"));
    assert_eq!(server.discord.identifies(), 1);

    server.bot.kill().await;
    server.bot.sql("UPDATE games SET remind_at = 1, deadline = 2; INSERT INTO outbox (place_id, is_board, message, nonce) VALUES (1, 0, '{}', 'n')").await;
    assert!(json_console(server.bot.folder.path(), "").await.is_empty());
    assert_eq!(server.bot.sql("SELECT count(*) FROM games, outbox WHERE phase = 'running' AND nonce = 'n'").await, 1);
}

#[tokio::test]
async fn health_follows_the_database_and_the_connection_and_metrics_count_commands() {
    let bot = Bot::new().with("HTTP_LISTEN", "127.0.0.1:0").with("LOG_FORMAT", "json");
    let server = Server::start_with(bot).await;
    let [ann, ..] = people();
    assert!(server.bot.log().lines().any(|line| serde_json::from_str::<Value>(line).unwrap()["address"].is_string()));
    let becomes = async |status: u16, body: Value| {
        let expected = (status, body.to_string());
        wait_until(&expected.1, async || server.bot.get("healthz").await == expected).await;
    };
    becomes(200, json!({"database": "ok", "discord": "ok"})).await;
    server.discord.slash(&ann, &HALL, "games", &[]).await;
    let metrics = server.bot.get("metrics").await.1;
    assert!(metrics.contains(r#"saisho_commands_total{network="discord",command="games"} 1"#));

    let mut other = server.bot.connect().await;
    sqlx::query("BEGIN IMMEDIATE").execute(&mut other).await.unwrap();
    assert_refused(&server.discord.slash(&ann, &HALL, "challenge", &[]).await, "busy, try again");
    becomes(503, json!({"database": "it is busy or locked by another process", "discord": "ok"})).await;
    other.close().await.unwrap();
    assert_eq!(server.bot.sql("SELECT count(*) FROM games").await, 0);

    becomes(200, json!({"database": "ok", "discord": "ok"})).await;
    assert!(!server.bot.log().contains(server.discord.token()));
}

#[tokio::test]
async fn a_bot_that_cannot_reach_discord_is_not_healthy() {
    let discord = saisho_stand_in::StandIn::start().await;
    discord.fail(Requests::to(Route::GatewayBot), Fault::SERVER_ERROR);
    let bot = Bot::new().on_discord(&discord).with("HTTP_LISTEN", "127.0.0.1:0").started();
    discord.wait_until("a first try", |discord| !discord.requests().is_empty()).await;
    let (status, body) = bot.get("healthz").await;
    assert_eq!(status, 503);
    assert!(body.contains(r#""discord":"disconnected""#));
}
