//! Databases that earlier versions wrote. A fixture is never remade: add one beside it.

use crate::console::json_console;
use crate::support::Bot;

/// A fixture's games have no time limit, since the console's clocks run on while it grows old.
async fn assert_plays_on(fixture: &[u8], script: &[(&str, &str)]) {
    let bot = Bot::new();
    std::fs::write(bot.folder.path().join("saisho.db"), fixture).unwrap();
    let answers =
        json_console(bot.folder.path(), script.iter().map(|(line, _)| *line).collect::<Vec<_>>().join("\n")).await;
    assert_eq!(answers.len(), script.len());
    for ((line, expected), answer) in script.iter().zip(answers) {
        assert!(answer["text"].as_str().unwrap().contains(expected), "{line}: {answer}");
    }
}

/// Made in the console. In each kind of game ann has beaten bob once, and is to move in another.
#[tokio::test]
async fn the_first_schema_opens_whole_and_its_games_go_on() {
    let script = [
        ("ann: /roll right id:2", "move 4 of 100"),
        ("ann: /roll right id:4", "Check!"),
        ("ann: /move 8h2b+ id:6", "２二角成"),
        ("ann: /accept id:8", "A draw by agreement"),
        ("ann: /board id:1", "Checkmate! ann wins."),
        ("ann: /leaderboard void by:rating", "#1 ann · 1662?"),
        ("bob: /profile ann", "Against bob: 4 won, 0 lost, 1 drawn"),
    ];
    assert_plays_on(include_bytes!("../fixtures/schema-1.sqlite"), &script).await;
}

/// Made in the console. Games 1 to 8 are a finished and a running one of each kind, in which ann is to move.
/// She also has a game against the computer, a review and an open puzzle, and bob is in a lesson.
#[tokio::test]
async fn the_second_schema_opens_whole_and_its_games_go_on() {
    let script = [
        ("ann: /roll right id:2", "move 4 of 100"),
        ("ann: /roll right id:4", "Check!"),
        ("ann: /move 8h2b+ id:6", "takes Bishop on 2b"),
        ("ann: /move 2g2f id:8", "Pawn 2g to 2f"),
        ("ann: /takeback id:9", "taken back"),
        ("ann: /board id:1", "Checkmate! ann wins."),
        ("ann: /review id:7", "Move 4, bob"),
        ("ann: /leaderboard void by:rating", "#1 ann · 1662?"),
        ("ann: /leaderboard saisho by:mates", "#1 ann · 1"),
        ("bob: /profile ann", "Against bob: 4 won, 0 lost, 0 drawn"),
        ("bob: /next", "lesson · 2 of 8"),
        ("ann: /solution", "Rook 7d to 7a, promoting"),
    ];
    assert_plays_on(include_bytes!("../fixtures/schema-2.sqlite"), &script).await;
}

/// Made in the console. Games 1 to 8 are as in the second, and ann won game 9, of Void Shogi, nine days later.
#[tokio::test]
async fn the_third_schema_opens_whole_and_its_games_go_on() {
    let script = [
        ("ann: /roll right id:2", "move 4 of 100"),
        ("ann: /roll right id:4", "Check!"),
        ("ann: /move 8h2b+ id:6", "takes Bishop on 2b"),
        ("ann: /move 2g2f id:8", "Pawn 2g to 2f"),
        ("ann: /board id:1", "Checkmate! ann wins."),
        ("ann: /leaderboard void by:rating", "#1 ann · 1720?"),
        ("bob: /resign id:6", "ann wins"),
        ("ann: /leaderboard void", "#1 ann · 3 wins"),
        ("bob: /profile ann", "Against bob: 6 won, 0 lost, 0 drawn"),
    ];
    assert_plays_on(include_bytes!("../fixtures/schema-3.sqlite"), &script).await;
}
