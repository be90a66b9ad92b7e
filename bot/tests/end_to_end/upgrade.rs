//! An upgrade loses nothing: the binary takes over a database, and posted buttons, that a released version left.
//!
//! The binary of schema 3 wrote every row of `everything-3.sqlite`, and was killed. `everything-3.json` has what it
//! had posted: each version of a Discord message that had buttons or menus or is a game's latest board, and each
//! Matrix `saisho.offer`.
//!
//! | games | where | what |
//! | --- | --- | --- |
//! | 1, 3, 5, 7 | channel 400 | ann against bob, finished: Saisho, Bushi, Void Shogi, shogi. 1 and 5 are reviewed, and the review of 7 is owed |
//! | 2, 4, 6, 8 | channel 400 | The same, running. 4 is in fog and has a draw offer; in 8 bob asks for a takeback |
//! | 9 | channel 400 | Saisho, which ann won on checks |
//! | 10, 11 | channel 400 | cat's challenge to bob, and cat's invitation |
//! | 12, 22 | channel 400 | Against the computer, which owes a move in 22 |
//! | 13 | channel 400 | cat may declare an impasse |
//! | 14, 15 | a thread, a direct chat | Just begun |
//! | 16 | channel 401 | Saisho, with its board in the outbox, since Discord was failing |
//! | 17 | channel 401 and Matrix | Saisho, with the board for Matrix in the outbox |
//! | 18, 19, 20, 21 | Matrix | Saisho finished and running, Void Shogi running, and a move that the computer owes |
//!
//! On Discord ann has the daily puzzle open and bob a lesson, and on Matrix bob has another. bob, eve, servers 500
//! and 700 and the room have settings.

use saisho_stand_in::{Channel, Message};

use crate::released::{Fixture, wait_for_picture};
use crate::support::*;

pub const SIDE_ROOM: Channel = Channel::in_guild(300, 401);
const CLUB: Channel = Channel::in_guild(500, 600);
const JAPANESE_CLUB: Channel = Channel::in_guild(700, 800);

pub const EVERYTHING_3: Fixture = Fixture {
    database: include_bytes!("../fixtures/everything-3.sqlite"),
    posted: include_str!("../fixtures/everything-3.json"),
    other_channels: &[CLUB, JAPANESE_CLUB],
    shift_newer_columns: |_, _| String::new(),
};

#[tokio::test]
async fn the_waiting_board_the_owed_move_and_the_owed_review_are_posted_unasked() {
    let (upgraded, [_, _, _, dan, ..]) = EVERYTHING_3.start().await;
    let discord = &upgraded.server.discord;
    let waiting = wait_for_picture(discord, &SIDE_ROOM, &["Game 16", "move 2"]).await;
    assert_board(&waiting, &dan);
    assert_says(discord.press(&dan, &waiting, "Roll left").await.message(), "move 3");
    assert_picture(&wait_for_picture(discord, &HALL, &["Game 22", "move 3"]).await);
    assert_png(&wait_for_picture(discord, &HALL, &["Review of game 7"]).await.attachments[0].bytes);
}

#[tokio::test]
async fn a_game_of_saisho_is_played_to_its_end_from_an_old_board() {
    let (upgraded, [ann, bob, ..]) = EVERYTHING_3.start().await;
    let discord = &upgraded.server.discord;
    assert_refused(&upgraded.press(&ann, "0|drop 6e id:2").await, "earlier position");
    assert_refused(&upgraded.press(&ann, "1|roll front id:2").await, "not your turn");
    let board = upgraded.press(&bob, "1|roll front id:2").await;
    assert_board(board.message(), &ann);
    let takes_old_moves = |message: &Message| message.buttons().iter().any(|it| it.custom_id == "1|roll front id:2");
    discord.wait_until("the old board to be retired", |it| !it.messages(&HALL).iter().any(takes_old_moves)).await;

    let end = discord.press(&ann, board.message(), "Roll left").await;
    assert_board(end.message(), &bob);
    assert_says(end.message(), "ann wins");

    for period in ["all", "week"] {
        let leaderboard = upgraded.slash(&bob, &HALL, "leaderboard", &[("by", "mates"), ("period", period)]).await;
        assert_says(&leaderboard, "ann · 2 checkmates · 1 opponent");
    }
}

#[tokio::test]
async fn every_posted_id_is_still_understood() {
    assert_eq!(EVERYTHING_3.press_everything().await, 805);
}

#[tokio::test]
async fn the_other_running_games_go_on_from_their_buttons_and_menus() {
    let (upgraded, [ann, bob, cat, ..]) = EVERYTHING_3.start().await;
    let discord = &upgraded.server.discord;
    let in_fog = upgraded.press(&ann, "2|roll right id:4").await;
    assert_board(in_fog.message(), &bob);
    assert_says(in_fog.message(), "move 4");
    let presses = [
        (&bob, "2|accept id:4 offer:draw", "no longer open"),
        (&ann, "|games", "Game 2"),
        (&ann, "|board id:2", "move 2"),
        (&ann, "|rules game:void", "Void Shogi"),
        (&ann, "|help topic:playing", "/roll left"),
        (&bob, "|view id:6", "White"),
        (&ann, "2|pick 8h id:6", "Bishop 8h"),
        (&ann, "2|move 8h2b+ id:6", "Bishop on 2b"),
        (&bob, "|resign id:6", "Resign game 6"),
        (&bob, "|resign id:6 confirm:yes", "ann wins"),
        (&cat, "0|declare id:13", "cat wins"),
        (&cat, "0|drop 1s id:14", "move 2"),
        (&bob, "0|drop 6e id:15", "Game 15"),
        (&ann, "|hint id:12", "Hint"),
        (&ann, "2|rotate id:12", "Game 12"),
    ];
    upgraded.assert_presses(&presses).await;
    wait_for_picture(discord, &HALL, &["Game 12", "move 5"]).await;
    let fogged_export = discord.slash(&ann, &HALL, "export", &[("id", 4.into())]).await;
    assert_refused(&fogged_export, "fog");
}

#[tokio::test]
async fn offers_the_challenge_and_the_invitation_can_be_accepted() {
    let (upgraded, [ann, bob, cat, ..]) = EVERYTHING_3.start().await;
    let presses =
        [(&bob, "2|accept id:4 offer:draw", "draw by agreement"), (&ann, "2|accept id:8 offer:takeback", "move 2")];
    upgraded.assert_presses(&presses).await;
    let accepted = upgraded.press(&bob, "|accept id:10").await;
    assert_board(accepted.message(), &cat);
    assert_says(accepted.message(), "Bushi");

    let code = EVERYTHING_3.field::<String>("invitation");
    assert_says(&upgraded.slash(&ann, &HALL, "join", &[("code", &code)]).await, "Game 11");
    assert_board(&wait_for_picture(&upgraded.server.discord, &HALL, &["Game 11", "move 1"]).await, &cat);
}

#[tokio::test]
async fn offers_and_challenges_can_be_declined_and_made_from_old_buttons() {
    let (upgraded, [ann, bob, cat, ..]) = EVERYTHING_3.start().await;
    let presses = [
        (&bob, "2|decline id:4 offer:draw", "declined"),
        (&ann, "2|decline id:8 offer:takeback", "declined"),
        (&bob, "|decline id:10", "declined"),
        (&cat, "|decline id:11", "withdrew"),
        (&ann, "|draw id:8", "offers a draw"),
        (&bob, "2|takeback id:6", "take back"),
        (&bob, "|rematch id:5", "game 23"),
        (&bob, "|challenge game:saisho cube:shuffled length:20 after:1", "20 moves"),
    ];
    upgraded.assert_presses(&presses).await;
}

#[tokio::test]
async fn results_ratings_and_reviews_are_kept() {
    let (upgraded, [ann, bob, ..]) = EVERYTHING_3.start().await;
    let presses = [
        (&ann, "|leaderboard game:saisho", "ann · 1 check win"),
        (&ann, "|leaderboard game:bushi", "bob · 1 win"),
        (&ann, "|leaderboard game:shogi", "ann · 1 win"),
        (&bob, "|review id:1", "Review of game 1"),
        (&bob, "|review id:5", "Review of game 5"),
        (&bob, "|review id:5 page:1", "Pawn 2g to 2f"),
        (&bob, "|replay id:1 page:1", "Game 1"),
        (&bob, "|cube id:1", "Tn-Fs-Lw-Rw-Fe-Rs"),
        (&ann, "|export id:7 format:kif", "KIF"),
    ];
    upgraded.assert_presses(&presses).await;
    assert!(upgraded.press(&bob, "|replay id:3").await.message().attachments[0].bytes.starts_with(b"GIF89a"));
    let record = upgraded.press(&bob, "|export id:1").await;
    assert!(String::from_utf8_lossy(&record.message().attachments[0].bytes).contains("*2w"));
    assert_says(&upgraded.slash(&ann, &HALL, "profile", &[]).await, "1662");

    // A second win builds on the stored rating, deviation and volatility.
    assert_says(upgraded.press(&bob, "|resign id:6 confirm:yes").await.message(), "ann 1720");
    assert_says(&upgraded.slash(&bob, &HALL, "leaderboard", &[("game", "void"), ("by", "rating")]).await, "ann · 1720");
}

#[tokio::test]
async fn the_settings_of_players_and_servers_are_kept() {
    let (upgraded, [ann, bob, _, _, eve, ..]) = EVERYTHING_3.start().await;
    let settings = upgraded.press(&bob, "|settings").await;
    assert_says(settings.message(), "**international**");
    assert_says(settings.message(), "**USI**");
    upgraded.assert_presses(&[(&bob, "|settings pieces:kanji", "**kanji**")]).await;
    let unwanted = upgraded.server.discord.slash(&ann, &HALL, "challenge", &[("opponent", (&eve).into())]).await;
    assert_refused(&unwanted, "not taking challenges");
    upgraded.assert_presses(&[(&eve, "|forget-me confirm:yes", "forgotten")]).await;

    let challenge = upgraded.slash(&ann, &CLUB, "challenge", &[]).await;
    assert_says(&challenge, "Bushi");
    assert_says(&challenge, "2 days");
    assert_says(&upgraded.slash(&bob, &CLUB, "accept", &[]).await, "thread");
    assert_says(&upgraded.slash(&ann, &Channel::in_guild(500, 601), "challenge", &[]).await, "<#600>");
    assert_says(&upgraded.slash(&ann, &JAPANESE_CLUB, "challenge", &[]).await, "最小将棋");
}

#[tokio::test]
async fn the_open_puzzle_and_the_open_lesson_go_on() {
    let (upgraded, [ann, bob, ..]) = EVERYTHING_3.start().await;
    let presses = [
        (&bob, "1|next exercise:3", "earlier position"),
        (&bob, "2|roll front exercise:3", "✅"),
        (&bob, "|solution exercise:1", "no longer open"),
        (&bob, "|puzzle game:bushi grade:easy", "Bushi"),
        (&bob, "|learn game:void", "lesson"),
        (&ann, "0|rotate exercise:2", "Checkmate in 4"),
        (&ann, "|solution exercise:2", "White: Rotate\nBlack: Roll front"),
    ];
    upgraded.assert_presses(&presses).await;
}
