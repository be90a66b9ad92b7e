//! Bushi, Void Shogi and standard shogi, on Discord and in the console.

use saisho_stand_in::{Answer, Message, User};

use crate::console::transcript;
use crate::support::*;

const MOST_MOVES: &str = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1";

/// Answers each question in turn, and asserts that only the mover sees all but the last answer.
async fn choose(server: &Server, mover: &User, board: &Message, labels: &[&str]) -> Answer {
    let mut message = board.clone();
    for (step, label) in (1..).zip(labels) {
        let answer = match message.button_labels().iter().any(|button| button == label) {
            true => server.discord.press(mover, &message, label).await,
            false => server.discord.select(mover, &message, label).await,
        };
        if step == labels.len() {
            return answer;
        }
        assert_picture(answer.message());
        assert!(answer.is_private());
        assert_eq!(answer.callback_type, if step == 1 { 5 } else { 7 });
        message = answer.message().clone();
    }
    unreachable!()
}

#[tokio::test]
async fn the_inventors_bushi_game_is_played_in_fog_to_the_leaderboard() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let first = server.begin(&HALL, &ann, &bob, &[("game", "bushi"), ("fog", "true")]).await;
    assert_eq!(moves_in_menus(&first).len(), 16);
    let end = server.press_moves(first, [&ann, &bob], &case("bushi", "inventor's example, after move 12")[2]).await;
    assert_says(&end, "Checkmate! bob wins.");
    assert!(server.discord.messages(&HALL).iter().all(|message| !message.content.contains("Tn-Fs")));
    assert_says(server.discord.press(&ann, &end, "Leaderboard").await.message(), "**#1** bob · 1 win");
}

#[tokio::test]
async fn a_whole_void_game_is_played_by_menus_alone() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let mut board = server.begin(&HALL, &ann, &bob, &[("game", "void")]).await;
    let moves: [&[&str]; 7] = [
        &["Pawn 7g"],
        &["Gold 6a", "7b"],
        &["Rook 2h", "Another piece", "Bishop 8h", "3c, takes Pawn, promote"],
        &["Gold 4a"],
        &["Horse 3c", "4b"],
        &["King 5a", "6a"],
        &["Gold in hand", "5b"],
    ];
    for (labels, mover) in moves.into_iter().zip([&ann, &bob].into_iter().cycle()) {
        choose(&server, mover, &board, labels).await;
        let newest = |discord: &saisho_stand_in::StandIn| discord.messages(&HALL).pop().unwrap();
        server.discord.wait_until("the next board", |discord| newest(discord).content != board.content).await;
        board = newest(&server.discord);
        assert_picture(&board);
    }
    assert_board(&board, &bob);
    assert!(server.discord.messages(&HALL).len() <= 5, "quick moves by menu change the board in place");
    assert_says(&board, "Checkmate! ann wins.");
    assert_says(server.discord.press(&ann, &board, "Leaderboard").await.message(), "**Void Shogi leaderboard**");
}

#[tokio::test]
async fn a_whole_shogi_game_is_typed_in_every_notation() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    server.begin(&HALL, &ann, &bob, &[("game", "shogi")]).await;
    for (typed, expected) in [("bish", "Bishop"), ("７六", "Pawn 7g to 7f · P-7f"), ("rook 5", "Rook 2h to 5h · R-5h")]
    {
        let suggested = server.discord.autocomplete(&ann, &HALL, "move", ("move", typed), &[]).await;
        let labels: Vec<_> = suggested.iter().map(|(label, _)| label.as_str()).collect();
        assert_eq!(labels, if expected == "Bishop" { vec![] } else { vec![expected] });
    }
    let moves = ["▲７六歩", "6a7b", "Bx33+", "△４二金(41)", "同　馬", "k-6a", "G'52"];
    for (typed, mover) in moves.into_iter().zip([&ann, &bob].into_iter().cycle()) {
        let answer = server.discord.slash(mover, &HALL, "move", &[("move", typed.into())]).await;
        assert!(!answer.is_private(), "{typed}: {}", answer.text());
    }
    let leaderboard =
        server.discord.slash(&ann, &HALL, "leaderboard", &[("game", "shogi".into()), ("by", "mates".into())]).await;
    assert_says(leaderboard.message(), "**#1** ann · 1 checkmate");
}

#[tokio::test]
async fn the_menus_of_the_593_move_position_fit_discord() {
    let (server, [ann, bob, cat]) = Server::with_people().await;
    let board = server.begin(&HALL, &ann, &bob, &[("sfen", MOST_MOVES)]).await;
    assert_refused(&server.discord.select(&bob, &board, "Rook in hand").await, "not your turn");
    assert_refused(&server.discord.select(&cat, &board, "Rook in hand").await, "between ann and bob");
    assert_eq!(server.discord.autocomplete(&ann, &HALL, "move", ("move", ""), &[]).await.len(), 25);
    let mut moves = 0;
    for piece in moves_in_menus(&board) {
        moves += server.discord.select(&ann, &board, &piece.label).await.message().menu_options().len();
    }
    assert_eq!(moves, 593);
}

#[tokio::test]
async fn each_player_has_their_own_view_and_their_own_pieces() {
    let (mut server, [ann, bob, _]) = Server::with_people().await;
    let board = server.begin(&HALL, &ann, &bob, &[("game", "void")]).await;
    let picture = |answer: Answer| answer.message().attachments[0].bytes.clone();
    assert_eq!(picture(server.discord.select(&ann, &board, "My view").await), board.attachments[0].bytes);
    let view = server.discord.select(&bob, &board, "My view").await;
    assert_private(&view, "from White's seat");

    let settings = server.discord.select(&bob, &board, "Piece style").await;
    assert_private(&server.discord.select(&bob, settings.message(), "International pieces").await, "**international**");
    server.crash_and_restart().await;
    assert_ne!(picture(server.discord.select(&bob, &board, "My view").await), picture(view));
    assert_eq!(picture(server.discord.select(&ann, &board, "My view").await), board.attachments[0].bytes);
    let next = choose(&server, &ann, &board, &["Pawn 7g"]).await;
    assert_eq!(picture(server.discord.select(&bob, &board, "My view").await), picture(next));
}

#[tokio::test]
async fn a_chat_about_the_other_games_reads_as_it_should() {
    let chat = transcript(
        "ann: /challenge bob void fog
         ann: /challenge bob shogi shuffled
         ann: /challenge bob sfen:4k4/9/9 b
         ann: /challenge bob sfen:N3k4/9/P8/P3R4/9/9/9/9/9 b 2R 1
         ann: /challenge bob sfen:k8/G8/G8/9/9/9/9/9/8K w - 1
         ann: /challenge bob void shogi side:black sfen:8k/9/4+l4/3P+g+n3/4+G4/9/9/9/K3G1G2 b P 1
         bob: /accept
         ann: /move castle
         ann: /move 5e5g
         ann: /move P*6e
         ann: /move G-4h
         ann: /drop 6c
         ann: /declare
         ann: /pick 5e
         ann: /pick 5e4d
         ann: /pick 6d6c
         ann: /pick 1a
         bob: /settings notation:japanese
         ann: /move 5e5d4d
         bob: /resign
         ann: /leaderboard void
         ann: /challenge bob side:black sfen:K8/+R+B7/+P+P+P+P+P+P+P+P1/9/9/9/9/9/8k b RB 1
         bob: /accept
         ann: /declare
         ann: /challenge bob bushi side:black
         bob: /accept
         ann: /drop 1n
         ann: /drop 1s
         bob: /drop 1n
         ann: /declare
         ann: /roll right
         bob: /roll left
         ann: /rules bushi
         ann: /rules void
         ann: /rules shogi",
    )
    .await;
    insta::assert_snapshot!(chat);
}
