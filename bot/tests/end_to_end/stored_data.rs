//! Databases that earlier versions wrote. A fixture is never remade: add one beside it.

use tempfile::TempDir;

use crate::console::json_console;

/// Made in the console. In each kind of game ann has beaten bob once, and is to move in another.
#[tokio::test]
async fn the_first_schema_opens_whole_and_its_games_go_on() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("saisho.db"), include_bytes!("../fixtures/schema-1.sqlite")).unwrap();
    let script = [
        ("ann: /roll right id:2", "move 4 of 100"),
        ("ann: /roll right id:4", "Check!"),
        ("ann: /move 8h2b+ id:6", "２二角成"),
        ("ann: /accept id:8", "A draw by agreement"),
        ("ann: /board id:1", "Checkmate! ann wins."),
        ("ann: /leaderboard void by:rating", "#1 ann · 1662?"),
        ("bob: /profile ann", "Against bob: 4 won, 0 lost, 1 drawn"),
    ];
    let answers = json_console(folder.path(), script.map(|(line, _)| line).join("\n")).await;
    assert_eq!(answers.len(), script.len());
    for ((line, expected), answer) in script.iter().zip(answers) {
        assert!(answer["text"].as_str().unwrap().contains(expected), "{line}: {answer}");
    }
}
