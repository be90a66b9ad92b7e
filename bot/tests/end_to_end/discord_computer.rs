//! The computer and the coach, through the real binary.

use crate::support::*;

#[tokio::test]
async fn the_computer_answers_in_the_board_that_was_pressed_and_after_kill_9() {
    let (mut server, [ann, ..]) = Server::with_people().await;
    let options = [("game", "bushi".into()), ("level", 5.into()), ("side", "black".into())];
    let first = server.discord.slash(&ann, &HALL, "challenge", &options).await;
    let waiting = server.discord.select(&ann, first.message(), "Drop 1s").await;
    let board = server.discord.wait_for_text(&HALL, "move 3").await;
    assert_eq!(board.id, waiting.message().id);
    assert_private(&server.discord.select(&ann, &board, "Hint").await, "with best play");

    server.discord.press(&ann, &board, "Rotate").await;
    server.crash_and_restart().await;
    assert_picture(&server.discord.wait_for_text(&HALL, "move 5").await);
}

#[tokio::test]
async fn a_puzzle_stays_in_one_private_message() {
    let (server, [ann, ..]) = Server::with_people().await;
    let puzzle = server.discord.slash(&ann, &HALL, "puzzle", &[]).await;
    assert_private(&puzzle, "Today's puzzle");
    assert_picture(puzzle.message());
    let answer = server.discord.press(&ann, puzzle.message(), "Show the answer").await;
    assert_private(&answer, "The answer");
    assert_eq!(answer.message().id, puzzle.message().id);
}
