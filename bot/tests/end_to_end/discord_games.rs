//! Whole games on Discord.

use crate::support::*;

#[tokio::test]
async fn two_people_play_to_checkmate_with_slash_commands() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let discord = &server.discord;
    discord.slash(&ann, &HALL, "challenge", &[("side", "black".into())]).await;
    let first = discord.slash(&bob, &HALL, "accept", &[]).await;
    assert_board(first.message(), &ann);
    assert_says(first.message(), "Classic cube, 100 moves.");
    assert_eq!(moves_in_menus(first.message()).len(), 13);

    let suggested = discord.autocomplete(&ann, &HALL, "drop", ("position", "2 left"), &[]).await;
    assert_eq!(suggested, [("Drop 2w · Face 2 looks left, flame left".to_owned(), "2w".to_owned())]);
    assert_board(discord.slash(&ann, &HALL, "drop", &[("position", "2w".into())]).await.message(), &bob);
    assert_refused(&discord.slash(&bob, &HALL, "rotate", &[]).await, "may not checkmate yourself");

    let board = discord.slash(&bob, &HALL, "move", &[("move", "front".into())]).await;
    assert_board(board.message(), &ann);
    assert_eq!(board.message().button_labels(), ["Roll left +1", "Roll right", "Rotate ⚠️ trap"]);
    assert_refused(&discord.slash(&ann, &HALL, "roll front", &[]).await, "That would undo White's roll");

    let end = discord.slash(&ann, &HALL, "roll left", &[]).await;
    assert_board(end.message(), &bob);
    assert_says(end.message(), "Checkmate! ann wins.");
    assert_says(discord.press(&bob, end.message(), "Leaderboard").await.message(), "ann · 1 win, 0 check wins");
    assert_says(discord.press(&bob, end.message(), "Check race").await.message(), "Saisho Shogi check race");
}

#[tokio::test]
async fn a_check_win_after_100_moves_reaches_the_leaderboard() {
    let (server, [ann, bob, cat]) = Server::with_people().await;
    let case = case("saisho", "black wins on checks");
    let first = server.begin(&HALL, &ann, &bob, &[("cube", &case[1])]).await;
    let end = server.press_moves(first, [&ann, &bob], &case[2]).await;
    assert_says(&end, "**Check win! ann wins** by 28 checks to 27.");
    for (by, expected) in [
        ("wins", "**#1** ann · 1 win, 1 check win"),
        ("check-wins", "**#1** ann · 1 check win"),
        ("checks", "**#1** ann · 28 checks · 1 opponent\n**#2** bob · 27 checks"),
        ("mates", "Nobody"),
    ] {
        assert_says(server.discord.slash(&cat, &HALL, "leaderboard", &[("by", by.into())]).await.message(), expected);
    }
}

#[tokio::test]
async fn the_resign_button_asks_first() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let board = server.begin(&HALL, &ann, &bob, &[]).await;
    let question = server.discord.select(&bob, &board, "Resign").await;
    assert_private(&question, "Resign game 1 against ann?");
    server.press_moves(board, [&ann, &bob], "*2e front").await;
    assert_refused(&server.discord.slash(&ann, &HALL, "rotate", &[]).await, "You are in check, so you must roll left");
    let end = server.discord.press(&bob, question.message(), "Yes, resign").await;
    assert_board(end.message(), &ann);
    assert_says(end.message(), "bob resigned.");
}

#[tokio::test]
async fn help_rules_and_lists_are_private_and_bad_options_are_explained() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let discord = &server.discord;
    let help = discord.slash(&ann, &HALL, "help", &[]).await;
    assert_private(&discord.press(&ann, help.message(), "In a game").await, "/roll left");
    assert_private(&discord.slash(&ann, &HALL, "rules", &[]).await, "Francesco Fonseca");
    assert_refused(&discord.slash(&ann, &HALL, "challenge", &[("opponent", (&ann).into())]).await, "yourself");
    let other_bot = [("opponent", bob.clone().bot().into())];
    assert_refused(&discord.slash(&ann, &HALL, "challenge", &other_bot).await, "is another bot");
    assert_refused(&discord.slash(&ann, &HALL, "challenge", &[("cube", "Tn-Fs".into())]).await, "six faces");
    assert_refused(&discord.slash(&ann, &HALL, "move", &[("move", "x".repeat(6000).into())]).await, "too long");
    let alone =
        discord.slash(&ann, &saisho_stand_in::Channel::dm(77), "challenge", &[("opponent", (&bob).into())]).await;
    assert_refused(&alone, "Nobody else is here");
    let board = server.begin(&HALL, &ann, &bob, &[("length", "20")]).await;
    assert_private(&discord.slash(&ann, &HALL, "games", &[]).await, "**your move** (move 1 of 20)");
    let suggested = discord.autocomplete(&ann, &HALL, "board", ("id", ""), &[]).await;
    assert_eq!(suggested, [("Game 1, against bob".into(), "1".into())]);
    for nonsense in ["|", "x", "9999999999999|rotate id:1", "|rotate id:0"] {
        assert!(discord.press_custom_id(&ann, &board, nonsense).await.is_private());
    }
}
