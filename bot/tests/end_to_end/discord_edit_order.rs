//! An older board never replaces a newer one, whichever of Discord's answers is lost.

use saisho_stand_in::{Fault, Message, Requests, Route, StandIn};

use crate::support::*;

/// The number of the move to come, on each version of a board that Discord has shown.
fn versions(discord: &StandIn, board: &Message) -> Vec<usize> {
    let number = |shown: Message| shown.content.split_once("· move ")?.1.split(' ').next()?.parse().ok();
    discord.history(0).into_iter().filter(|shown| shown.id == board.id).filter_map(number).collect()
}

async fn assert_ends_on_move(mut server: Server, board: &Message, last: usize) {
    // A clean stop waits for every answer that is under way, including the retry.
    server.bot.terminate().await;
    let shown = versions(&server.discord, board);
    assert!(shown.is_sorted() && shown.last() == Some(&last), "{shown:?}");
    assert!(server.discord.current(board).unwrap().button_labels().iter().any(|label| label.starts_with("Roll")));
}

fn is_retired(board: &Message) -> bool {
    board.components.is_empty()
}

/// The next edit takes effect, and is answered 502.
fn lose_next_edits_reply(discord: &StandIn) {
    discord.fail(Requests::to(Route::EditReply).times(1), Fault::LostReply);
}

#[tokio::test]
async fn the_retry_of_an_edit_in_place_does_not_undo_the_opponents_move() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let first = server.begin_and_settle().await;
    let board = server.press_moves(first.clone(), [&ann, &bob], "*6e").await;
    server.discord.wait_for_edit(&first, is_retired).await;
    lose_next_edits_reply(&server.discord);
    let board = server.press_moves(board, [&bob, &ann], "left right").await;
    assert_ends_on_move(server, &board, 4).await;
}

#[tokio::test]
async fn the_retry_of_a_new_boards_picture_does_not_undo_the_opponents_move() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let first = server.begin_and_settle().await;
    lose_next_edits_reply(&server.discord);
    let board = server.press_moves(first, [&ann, &bob], "*6e left").await;
    assert_ends_on_move(server, &board, 3).await;
}

#[tokio::test]
async fn after_an_edit_that_got_no_answer_and_may_yet_arrive_the_next_board_is_a_new_message() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let discord = &server.discord;
    let first = server.begin_and_settle().await;
    let board = server.press_moves(first.clone(), [&ann, &bob], "*6e").await;
    discord.wait_for_edit(&first, is_retired).await;
    discord.fail(Requests::to(Route::EditReply).times(1), Fault::Silence);
    discord.send(&discord.prepare_press(&bob, &board, "Roll left"));
    // The bot waits 20 s for an answer before it tries again.
    server.bot.wait_for_log("cannot fill in an answer").await;
    let board = discord.wait_for_text(&HALL, "move 3 of").await;

    discord.press(&ann, &board, "Roll right").await;
    let next = discord.wait_for_text(&HALL, "move 4 of").await;
    assert_ne!(next.id, board.id);
    discord.wait_for_edit(&board, is_retired).await;
}

#[tokio::test]
async fn the_retry_of_a_step_on_a_study_board_does_not_undo_the_next_step() {
    let (mut server, [ann, ..]) = Server::with_people().await;
    let moves = [("text", "position startpos moves 7g7f 3c3d 8h2b+".into())];
    let opened = server.discord.slash(&ann, &HALL, "analyse", &moves).await;
    lose_next_edits_reply(&server.discord);
    let first = server.discord.select(&ann, opened.message(), "1").await;
    let second = server.discord.select(&ann, first.message(), "2").await;
    // A stop waits for every answer that is under way.
    server.bot.terminate().await;
    assert_says(&server.discord.current(second.message()).unwrap(), "after move 2 of 3");
}
