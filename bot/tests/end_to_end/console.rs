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
    let time = regex_lite::Regex::new(r"\d{4}-\d\d-\d\d \d\d:\d\d UTC").unwrap();
    time.replace_all(text, "[time]").into_owned()
}

/// Runs a script in the console, and returns each line followed by its answer.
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
        let actions = answer["actions"].as_array().unwrap();
        let row: Vec<_> = actions.iter().map(|action| format!("[{}]", action.as_str().unwrap())).collect();
        transcript.push_str(&row.join(" "));
        transcript += if row.is_empty() { "\n" } else { "\n\n" };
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
             cat: /leaderboard by:wins",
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
         /drop 1s
         /drop 1n
         /draw
         /decline
         /resign
         ann: /rematch
         bob: /rematch
         ann: /profile bob
         ann: /leaderboard by:rating
         ann: /settings automove:on
         ann: /admin annul:1
         1
         ann: /admin restore 1
         ann: /admin annul-player bob
         ann: /admin ban cat
         cat: /play
         ann: /admin
         ann: /admin unban:cat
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
    let [end] = &answers[..] else { panic!("{answers:?}") };
    assert!(end["text"].as_str().unwrap().contains("player1 ran out of time"), "{end}");
}

#[tokio::test]
async fn one_person_can_play_a_whole_game_by_numbers_and_come_back_to_it() {
    let folder = TempDir::new().unwrap();
    let first = console(folder.path(), &["--pictures", "saved"], "/challenge side:black\n1\nhello\n99\n1\n").await;
    for expected in
        ["Saisho console", "player1, your move as Black", "start with a slash", "no choice 99", "┌", "saved/0002.png"]
    {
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
    let [a, b, c] = texts[..] else { panic!("{texts:?}") };
    assert!(a.contains("no command") && b.contains("too long") && c.contains("no games"), "{texts:?}");
}

#[tokio::test]
async fn a_race_is_played_by_a_script_that_avoids_the_traps_in_the_json() {
    let folder = TempDir::new().unwrap();
    let listed = saisho(folder.path()).arg("openings").output().await.unwrap().stdout;
    let openings: Vec<Value> =
        String::from_utf8(listed).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(openings.len() >= 1000 && openings.iter().all(|opening| opening["length"] == 20));

    // With no name, the second `/play` is the other player's.
    let mut board = json_console(folder.path(), "/play\n/play").await.pop().unwrap();
    let listed = |board: &Value, field: &str| -> Vec<String> { serde_json::from_value(board[field].clone()).unwrap() };
    while let Some(chosen) = {
        let moves = listed(&board, "actions").into_iter().filter(|action| action.starts_with("/ro"));
        moves.min_by_key(|action| listed(&board, "traps").contains(action))
    } {
        let cards = board["cards"].as_array().unwrap();
        let moves = listed(&board, "actions").into_iter().filter(|action| action.starts_with("/ro"));
        assert!(cards.iter().map(|card| card["action"].as_str().unwrap()).eq(moves), "{board}");
        let card = cards.iter().find(|card| card["action"] == chosen).unwrap().clone();
        assert!(card["you"].is_u64() && card["opponent"].is_u64(), "{card}");
        board = json_console(folder.path(), chosen).await.pop().unwrap();
        assert_eq!(card["next"] == "you", board["text"].as_str().unwrap().contains("your move again"), "{card}");
        assert_eq!(card["next"] == "end", board["cards"].as_array().unwrap().is_empty());
    }
    assert!(board["text"].as_str().unwrap().contains("race is over"), "{board}");
    let file = json_console(folder.path(), "/export").await.pop().unwrap()["file"].clone();
    let record = std::fs::read_to_string(file.as_str().unwrap()).unwrap();
    let is_dealt =
        |opening: &Value| ["cube", "drop"].iter().all(|part| record.contains(opening[part].as_str().unwrap()));
    assert!(openings.iter().any(is_dealt), "{record}");
}

#[tokio::test]
async fn every_step_of_every_lesson_fits_a_small_terminal_and_no_word_is_broken() {
    for (language, heading) in [("english", " lesson · "), ("japanese", "レッスン")] {
        let mut script = format!("/admin language:{language}\n");
        for (game, steps) in [("saisho", 5), ("classic", 8), ("bushi", 6), ("shogi", 7), ("void", 7)] {
            script.push_str(&format!("/learn {game}\n{}/solution\n", "/solution\n/next\n".repeat(steps)));
        }
        let folder = TempDir::new().unwrap();
        let mut pages = 0;
        std::fs::write(folder.path().join("script"), &script).unwrap();
        let mut command = saisho(folder.path());
        command.args(["console", "--pictures", "."]).envs([("COLUMNS", "80"), ("LINES", "24")]);
        let output = command.stdin(std::fs::File::open(folder.path().join("script")).unwrap()).output().await.unwrap();
        let output = String::from_utf8(output.stdout).unwrap();
        for page in output.split("\n\n").filter(|page| page.contains(heading)) {
            assert!(page.lines().count() <= 22, "{page}");
            assert!(page.lines().all(|line| textwrap::core::display_width(line) <= 80), "{page}");
            pages += 1;
        }
        assert!(pages >= 66, "{pages} pages");
        let unbroken = "only its top face counts. The arrow is where its emperor looks. The flame is his weapon.";
        assert!(language != "english" || output.replace('\n', " ").contains(unbroken));
    }
}
