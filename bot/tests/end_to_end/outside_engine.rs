//! An outside shogi engine, set with `SHOGI_ENGINE`.

use std::os::unix::fs::PermissionsExt;

use tempfile::TempDir;

use crate::support::*;

/// An engine that answers every `go` by running `on_go`.
fn script(folder: &TempDir, on_go: &str) -> String {
    let path = folder.path().join("engine");
    let cases = format!("usi) echo id name Toy; echo usiok;; isready) echo readyok;; go) {on_go};; quit) exit;;");
    std::fs::write(&path, format!("#!/bin/sh\nwhile read -r word rest; do case $word in {cases} esac; done\n"))
        .unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
    path.display().to_string()
}

async fn doctor(bot: &Bot) -> String {
    String::from_utf8(bot.command("doctor").output().await.unwrap().stdout).unwrap()
}

#[tokio::test]
async fn it_plays_level_six_and_gives_hints() {
    let folder = TempDir::new().unwrap();
    let [ann, bob, _] = people();
    let engine = script(&folder, "echo info depth 1 score cp 1234 pv 1i1h; echo bestmove 1i1h");
    let server = Server::start_with(Bot::new().with("SHOGI_ENGINE", &engine)).await;
    server.discord.slash(&ann, &HALL, "challenge", &[("level", 6.into()), ("side", "white".into())]).await;
    server.discord.wait_for_text(&HALL, "Lance 1i to 1h").await;
    let shogi = [("game", "shogi".into()), ("level", 1.into()), ("side", "black".into())];
    server.discord.slash(&bob, &HALL, "challenge", &shogi).await;
    assert_private(&server.discord.slash(&bob, &HALL, "hint", &[]).await, "+12.3 pawns");
    let other_game = [("game", "void".into()), ("level", 6.into())];
    assert_refused(&server.discord.slash(&bob, &HALL, "play", &other_game).await, "only standard shogi");
    assert!(doctor(&server.bot).await.contains("\"Toy\", and played a legal move"));
}

#[tokio::test]
async fn ours_answers_when_it_dies_or_cheats_and_the_log_says_why() {
    for (on_go, cause) in [("exit", "ended"), ("echo bestmove 1i1a", "1i1a")] {
        let folder = TempDir::new().unwrap();
        let [ann, ..] = people();
        let server = Server::start_with(Bot::new().with("SHOGI_ENGINE", &script(&folder, on_go))).await;
        server.discord.slash(&ann, &HALL, "challenge", &[("level", 6.into()), ("side", "white".into())]).await;
        server.discord.wait_for_text(&HALL, "your move as White").await;
        let log = server.bot.log();
        assert!(log.lines().any(|line| line.contains("SHOGI_ENGINE failed") && line.contains(cause)), "{log}");
        assert!(doctor(&server.bot).await.contains(cause));
    }
}
