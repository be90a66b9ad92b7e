//! A newcomer's path from `/play` to the leaderboard, and messages that are edited in place.

use saisho_stand_in::{Message, StandIn, User};

use crate::support::*;

/// The label of a move that is not marked as a trap, if the board has one, or else of any move.
fn safe_move(board: &Message) -> Option<String> {
    let moves = board.button_labels().into_iter().filter(|label| label.starts_with("Ro"));
    moves.min_by_key(|label| label.contains("trap"))
}

/// Waits until a card has lost its buttons and says `why`.
async fn wait_until_closed(discord: &StandIn, card: &Message, why: &str) {
    discord.wait_for_edit(card, |card| card.content.contains(why) && card.buttons().is_empty()).await;
}

#[tokio::test]
async fn a_newcomer_goes_from_play_to_the_check_win_leaderboard_by_buttons_alone() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let discord = &server.discord;
    let card = discord.slash(&ann, &HALL, "play", &[]).await.message().clone();
    let mut board = discord.press(&bob, &card, "Accept").await.message().clone();
    wait_until_closed(discord, &card, "was accepted").await;

    // A race may be drawn, or end in a mate. Only the first ten of a day count.
    for _ in 0..10 {
        let mut mover = &ann;
        while let Some(label) = safe_move(&board) {
            assert_picture(&board);
            let is_to_move = |user: &&User| board.content.contains(&format!("<@{}>, your move", user.id));
            let pinged = [&ann, &bob].into_iter().find(is_to_move);
            assert_eq!(pinged.is_none(), board.content.contains("your move again"), "{board}");
            mover = pinged.unwrap_or(mover);
            board = discord.press(mover, &board, &label).await.message().clone();
        }
        if let Some(winner) =
            ["ann", "bob"].into_iter().find(|name| board.content.contains(&format!("{name} is now **#1**")))
        {
            let leaderboard = discord.press(&ann, &board, "Leaderboard").await.message().clone();
            assert_says(&leaderboard, &format!("{winner} · 1 check win · 1 opponent"));
            assert_ne!(leaderboard.id, board.id);
            discord.press(&bob, &leaderboard, "This season").await;
            let ratings = discord.press(&bob, &discord.current(&leaderboard).unwrap(), "Ratings").await;
            assert_eq!(ratings.message().id, leaderboard.id);
            return assert_says(ratings.message(), "provisional");
        }
        let rematch = discord.press(&ann, &board, "Rematch").await;
        board = discord.press(&bob, rematch.message(), "Accept").await.message().clone();
    }
    panic!("ten races had no check win");
}

#[tokio::test]
async fn a_card_shows_what_became_of_it_however_it_was_answered() {
    let (server, [ann, bob, _]) = Server::with_people().await;

    // A card that is answered before its id has been stored says only that it is closed.
    let posted = async |user: &User, name: &str, options: &[(&str, saisho_stand_in::Argument)]| {
        let card = server.discord.slash(user, &HALL, name, options).await.message().clone();
        server.bot.wait_for_empty_outbox().await;
        card
    };
    for (user, fate) in [(&bob, "was declined"), (&ann, "was withdrawn")] {
        let card = posted(&ann, "challenge", &[("opponent", bob.clone().into())]).await;
        server.discord.slash(user, &HALL, "decline", &[]).await;
        wait_until_closed(&server.discord, &card, fate).await;
    }
    let board = server.play("*2w front").await;
    let offer = posted(&bob, "draw", &[]).await;
    server.discord.press(&ann, &board, "Rotate").await;
    wait_until_closed(&server.discord, &offer, "The offer of a draw is no longer open").await;
}

#[tokio::test]
async fn annulling_asks_first_and_marks_the_board() {
    let (server, [_, bob, cat]) = Server::with_people().await;
    let discord = &server.discord;
    let admin = cat.with_permissions(User::MANAGE_SERVER);
    let board = server.begin_and_settle().await;
    let question = discord.slash(&admin, &HALL, "admin", &[("annul-player", bob.clone().into())]).await;
    assert_private(&question, "bob has gained here: 1 running game?");
    assert_says(discord.press(&admin, question.message(), "Yes, annul").await.message(), "annulled 1 game");
    let is_marked = |board: &Message| board.content.contains("was annulled") && board.menu_options().is_empty();
    discord.wait_for_edit(&board, is_marked).await;

    assert_private(&discord.slash(&admin, &HALL, "admin", &[("ban", bob.clone().into())]).await, "bob is banned");
    assert_refused(&discord.slash(&bob, &HALL, "play", &[]).await, "banned you");
}
