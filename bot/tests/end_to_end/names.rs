//! Hostile names and text are shown safely on Discord and in a terminal.

use saisho_stand_in::User;
use tempfile::TempDir;

use crate::console::console;
use crate::support::*;

#[tokio::test]
async fn on_discord_no_name_starts_a_list_reorders_its_line_is_blank_or_is_anothers() {
    let server = Server::start().await;
    let names = [("1. x", "1\\. x"), ("علي", "\u{200e}\u{2068}علي\u{2069}"), ("\u{200b}\u{3164}", "???")];
    for (id, (name, written)) in (1..).zip(names.into_iter().chain([("sam", "sam"), ("sam", "sam \\(2\\)")])) {
        let card = server.discord.slash(&User::new(id, name), &HALL, "challenge", &[]).await;
        assert!(card.text().starts_with(&format!("{written} is ")), "{}", card.text());
    }
}

#[track_caller]
fn assert_steers_nothing(output: &str) {
    assert!(!output.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'), "{output:?}");
}

#[tokio::test]
async fn no_escape_code_in_a_record_or_an_argument_reaches_the_terminal() {
    const CODES: &str = "\u{1b}[2J\u{9b}31m\u{7}\u{202e}";
    let folder = TempDir::new().unwrap();
    let records = [
        format!("手数----指手---------消費時間--\n1 ７六歩(77)\n2 {CODES}\n"),
        format!("手合割：{CODES}\n手数----指手---------消費時間--\n1 ７六歩(77)\n"),
        format!("V2.2\nPI\n+\n+7776FU\n-{CODES}\n"),
        format!("position startpos moves 7g7f {CODES}"),
    ];
    let errors_of = async |arguments: &[&str]| {
        let output = saisho(folder.path()).env("CLICOLOR_FORCE", "1").args(arguments).output().await.unwrap();
        assert!(!output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    let mut all = String::new();
    for record in records {
        std::fs::write(folder.path().join("game"), record).unwrap();
        all.push_str(&errors_of(&["inspect", "--record", "game"]).await);
        all.push_str(&console(folder.path(), &[], format!("{CODES}x: /analyse file:game\n/move {CODES}\n")).await);
    }
    assert!(all.contains("\\u{1b}[2J"), "the error should show what it met: {all}");
    all.push_str(&errors_of(&["inspect", "--record", CODES]).await);
    assert_steers_nothing(&all);
    // clap has colours of its own.
    let refusal = errors_of(&["inspect", CODES]).await;
    assert!(refusal.contains("\\u{1b}[2J") && !refusal.contains("\u{1b}[2J"), "{refusal:?}");
}
