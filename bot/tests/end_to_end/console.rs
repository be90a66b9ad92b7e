//! `saisho console`.

use std::path::Path;
use std::process::Stdio;

use serde_json::Value;
use tempfile::TempDir;
use tokio::io::AsyncWriteExt;

use crate::support::*;

pub async fn console(folder: &Path, flags: &[&str], input: impl AsRef<[u8]>) -> String {
    let mut child =
        saisho(folder).arg("console").args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let write = async move { stdin.write_all(input.as_ref()).await.unwrap() };
    let ((), output) = tokio::join!(write, child.wait_with_output());
    let output = output.unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

pub async fn json_console(folder: &Path, input: impl AsRef<[u8]>) -> Vec<Value> {
    console(folder, &["--json"], input).await.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn without_times(text: &str) -> String {
    let time_length = "2030-01-01 00:00".len();
    let hide = |part: &str| {
        part.strip_suffix(" UTC").map_or(part.to_owned(), |part| format!("{}[time]", &part[..part.len() - time_length]))
    };
    text.split_inclusive(" UTC").map(hide).collect()
}

/// Each line with its one answer.
pub async fn transcript(script: &str) -> String {
    let folder = TempDir::new().unwrap();
    let lines: Vec<_> = script.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let answers = json_console(folder.path(), lines.join("\n")).await;
    assert_eq!(answers.len(), lines.len(), "{answers:#?}");
    let mut transcript = String::new();
    for (line, answer) in lines.into_iter().zip(answers) {
        let privacy = if answer["private"].as_bool().unwrap() { " (private)" } else { "" };
        transcript.push_str(&format!("> {line}{privacy}\n{}\n", without_times(answer["text"].as_str().unwrap())));
        if let Some(path) = answer["image"].as_str() {
            assert_png(&std::fs::read(path).unwrap());
            transcript += "[picture]\n";
        }
        let actions: Vec<_> = answer["actions"]
            .as_array()
            .unwrap()
            .iter()
            .map(|action| format!("[{}] ", action.as_str().unwrap()))
            .collect();
        transcript.push_str(&format!(
            "{}\n{}",
            actions.concat().trim_end(),
            if actions.is_empty() { "" } else { "\n" }
        ));
    }
    transcript
}

#[tokio::test]
async fn a_chat_about_saisho_reads_as_it_should() {
    let chat = transcript(
        "ann: /help
             ann: /rules
             ann: /leaderboard by:check-wins
             ann: /chalenge bob
             ann: /challenge bob cube:Tn-Fs-Xw-Rw-Fe-Rs
             ann: /challenge bob cube:Tn-Tn-Tn-Tn-Tn-Tn
             ann: /challenge cat
             cat: /decline
             ann: /challenge bob side:black
             ann: /drop 6e
             bob: /games
             bob: /accept
             ann: /roll left
             ann: /drop 3e
             ann: /drop 9z
             ann: /drop 3n
             ann: /rotate
             bob: /drop 6e
             bob: /roll front
             ann: /rotate
             cat: /board
             ann: /resign
             ann: /challenge bob side:black length:20
             /accept
             /drop 3w
             ！ＲＯＬＬ　ｆｒｏｎｔ
             cat: /leaderboard",
    )
    .await;
    insta::assert_snapshot!(chat);
}

#[tokio::test]
async fn a_chat_about_a_long_game_reads_as_it_should() {
    let chat = transcript(
        "ann: /admin game:bushi time:12h
         ann: /challenge bob side:black
         /accept
         /drop 1s
         /moretime
         /takeback
         /accept
         ann: /games
         /draw
         /decline
         /resign
         ann: /rematch
         bob: /rematch
         ann: /profile bob
         ann: /leaderboard by:rating
         ann: /settings automove:on
         ann: /admin annul:1
         ann: /join nonsense
         cat: /forget-me
         cat: /forget-me confirm:yes",
    )
    .await;
    insta::assert_snapshot!(chat);
}

#[tokio::test]
async fn the_consoles_clocks_run_while_it_is_closed() {
    let bot = Bot::new();
    json_console(bot.folder.path(), "/challenge side:black\n/accept\n/drop 6e\n/roll left").await;
    bot.sql("UPDATE games SET remind_at = 1, deadline = 2").await;
    let answers = json_console(bot.folder.path(), "").await;
    assert!(
        matches!(&answers[..], [end] if end["text"].as_str().unwrap().contains("player1 ran out of time")),
        "{answers:?}"
    );
}

#[tokio::test]
async fn one_person_can_play_a_whole_game_by_numbers_and_come_back_to_it() {
    let folder = TempDir::new().unwrap();
    let first = console(folder.path(), &["--pictures", "saved"], "/challenge side:black\n1\nhello\n99\n1\n").await;
    for expected in [
        "Saisho console",
        "player1 plays Black, and player2 plays White",
        "start with a slash",
        "no choice 99",
        "┌",
        "saved/0002.png",
    ] {
        assert!(first.contains(expected), "{expected} is not in {first}");
    }
    let second = console(folder.path(), &["--pictures", "saved"], "/rotate").await;
    assert!(second.contains("Checkmate! player2 wins.") && second.contains("saved/0003.png"), "{second}");
}

#[tokio::test]
async fn chatter_gets_no_answer_and_no_bytes_stop_it() {
    let folder = TempDir::new().unwrap();
    let input = [
        b"\xef\xbb\xbfann: hello\r\n\n:\n\xff\xfe: /\xff\0\nann: /",
        &b"x".repeat(200_000)[..],
        b"\n@ann:example.org: /games\r\n",
    ]
    .concat();
    let answers = json_console(folder.path(), input).await;
    let texts: Vec<_> = answers.iter().map(|answer| answer["text"].as_str().unwrap()).collect();
    assert!(
        matches!(texts[..], [a, b, c] if a.contains("no command") && b.contains("too long") && c.contains("no games")),
        "{texts:?}"
    );
}
