//! Faults that other chat game bots have had.

use saisho_stand_in::{Channel, Fault, Requests, Route, User};

use crate::support::*;

#[tokio::test]
async fn games_challenges_and_their_buttons_survive_kill_9() {
    let (mut server, [ann, bob, cat]) = Server::with_people().await;
    let board = server.play("*6e left").await;
    let challenge = server.discord.slash(&cat, &HALL, "challenge", &[("side", "black".into())]).await;
    server.crash_and_restart().await;
    let again = server.discord.slash(&ann, &HALL, "board", &[]).await;
    assert_eq!(again.message().attachments[0].bytes, board.attachments[0].bytes);
    assert_board(server.discord.press(&bob, challenge.message(), "Accept").await.message(), &cat);
    let end = server.press_moves(board, [&ann, &bob], "right right left front rotate left rotate right rotate").await;
    assert_says(&end, "Checkmate! ann wins.");
}

#[tokio::test]
async fn a_move_that_was_stored_but_not_shown_is_shown_after_a_restart() {
    let (mut server, [ann, bob, _]) = Server::with_people().await;
    let board = server.begin(&HALL, &ann, &bob, &[]).await;

    let before = server.discord.count(Route::Callback);
    server.discord.fail(Requests::to(Route::Callback).times(1), Fault::Silence);
    server.discord.send(&server.discord.prepare_select(&ann, &board, "Drop 6e"));
    server.discord.wait_until("the answer to be attempted", |discord| discord.count(Route::Callback) > before).await;
    server.crash_and_restart().await;
    assert_board(&server.discord.wait_for_text(&HALL, "as 6e").await, &bob);
}

#[tokio::test]
async fn a_double_click_has_one_effect() {
    let (server, [ann, bob, cat]) = Server::with_people().await;
    let discord = &server.discord;
    let open = discord.slash(&ann, &HALL, "challenge", &[("side", "black".into())]).await;
    let accept = |who| discord.press(who, open.message(), "Accept");
    let answers: [_; 3] = tokio::join!(accept(&bob), accept(&cat), accept(&bob)).into();
    let [started] = answers.iter().filter(|answer| !answer.is_private()).collect::<Vec<_>>()[..] else {
        panic!("not one start")
    };

    let drop = || discord.select(&ann, started.message(), "Drop 6e");
    let (one, other) = tokio::join!(drop(), drop());
    assert_ne!(one.is_private(), other.is_private());

    let repeated = discord.prepare_slash(&ann, &HALL, "challenge", &[]);
    discord.send(&repeated);
    discord.send(&repeated);
    discord.answer_to(&repeated).await;
    assert_eq!(discord.slash(&ann, &HALL, "games", &[]).await.text().matches("**Game").count(), 2);
}

#[tokio::test]
async fn an_old_button_is_refused_even_when_its_move_is_legal_again() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let old = server.play("*6e left").await;
    let new = server.press_moves(old.clone(), [&ann, &bob], "right right").await;
    assert_refused(&server.discord.press(&ann, &old, "Roll front").await, "earlier position");
    assert_says(server.discord.press(&ann, &new, "Roll front").await.message(), "move 6");
}

#[tokio::test]
async fn buttons_work_after_every_token_has_expired() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let board = server.begin(&HALL, &ann, &bob, &[]).await;
    server.bot.wait_for_sql("SELECT count(board) FROM seats").await;
    // The answered challenge is changed with its own token, which the bot knows to be seconds old.
    server.bot.wait_for_empty_outbox().await;
    server.discord.expire_interaction_tokens();
    assert_says(&server.press_moves(board, [&ann, &bob], "*6e").await, "move 2 of 100");
    assert!(server.discord.requests().iter().all(|request| request.error_code.is_none()));
}

#[tokio::test]
async fn bystanders_and_latecomers_change_nothing_and_are_told_why() {
    let (server, [ann, bob, cat]) = Server::with_people().await;
    let discord = &server.discord;
    let challenge =
        discord.slash(&ann, &HALL, "challenge", &[("opponent", (&bob).into()), ("side", "black".into())]).await;
    let challenge = challenge.message();
    assert_refused(&discord.press(&cat, challenge, "Accept").await, "is for bob");
    assert_refused(&discord.press(&cat, challenge, "Decline").await, "is for bob");
    assert_refused(&discord.press(&ann, challenge, "Accept").await, "your own challenge");
    let board = discord.press(&bob, challenge, "Accept").await.message().clone();
    assert_refused(&discord.press(&bob, challenge, "Decline").await, "already started");
    assert_refused(&discord.select(&cat, &board, "Drop 6e").await, "between ann and bob");
    assert_refused(&discord.select(&cat, &board, "Resign").await, "between ann and bob");
    assert_refused(&discord.select(&bob, &board, "Drop 6e").await, "not your turn");
    server.press_moves(board.clone(), [&ann, &bob], "*2e rotate").await;
    assert_refused(&discord.select(&ann, &board, "Drop 6e").await, "is over");
}

#[tokio::test]
async fn three_games_share_a_channel_and_an_ambiguous_move_asks_which() {
    let (server, [ann, bob, cat]) = Server::with_people().await;
    for (black, white) in [(&ann, &bob), (&ann, &cat), (&bob, &cat)] {
        server.begin(&HALL, black, white, &[]).await;
    }
    let drop = [("position", "6e".into())];
    assert_refused(&server.discord.slash(&cat, &HALL, "drop", &drop).await, "not your turn in any");
    assert_says(server.discord.slash(&bob, &HALL, "drop", &drop).await.message(), "**Game 3**");
    let question = server.discord.slash(&ann, &HALL, "drop", &drop).await;
    assert_refused(&question, "Which game");
    assert_board(server.discord.press(&ann, question.message(), "Game 2, against cat").await.message(), &cat);
    assert_says(server.discord.slash(&ann, &HALL, "drop", &drop).await.message(), "**Game 1**");
    assert_says(server.discord.slash(&cat, &HALL, "roll left", &[("id", 3.into())]).await.message(), "**Game 3**");
}

#[tokio::test]
async fn a_hostile_name_shows_as_plain_text_everywhere() {
    let (server, [_, bob, _]) = Server::with_people().await;
    let eve = User::new(666, "eve").with_nickname("`@everyone`<@&1>[x](y)<b>@room");
    let first = server.begin(&HALL, &eve, &bob, &[]).await;
    let echo = server.discord.slash(&eve, &HALL, "move", &[("move", "`@everyone`<@&1>[x](y)<b>@room".into())]).await;
    let list = server.discord.slash(&bob, &HALL, "games", &[]).await;
    server.press_moves(first, [&eve, &bob], "*2w front left").await;
    let leaderboard = server.discord.slash(&bob, &HALL, "leaderboard", &[("by", "wins".into())]).await;
    for answer in [&echo, &list, &leaderboard] {
        assert_says(answer.message(), "\\`@\u{200b}everyone\\`\\<@\u{200b}&1\\>\\[x\\]\\(y\\)\\<b\\>@\u{200b}room");
    }
    for message in server.discord.messages(&HALL) {
        assert!(!message.pinged_everyone && message.pinged_roles.is_empty());
        let markups = ["@everyone", "<@&1>", "[x](y)", "<b>", "@room"];
        assert!(markups.iter().all(|markup| !message.content.contains(markup)), "{message}");
    }
}

#[tokio::test]
async fn games_work_in_threads_and_outlive_their_archiving() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let discord = &server.discord;
    let thread = Channel::thread(&HALL, 401);
    let board = server.begin(&thread, &ann, &bob, &[]).await;
    server.press_moves(board, [&ann, &bob], "*2e").await;
    discord.archive_thread(&thread);
    assert_refused(&discord.slash(&bob, &HALL, "rotate", &[]).await, "no game running in this channel");
    discord.slash(&bob, &HALL, "rotate", &[("id", 1.into())]).await;
    assert_board(&discord.wait_for_text(&thread, "Checkmate").await, &ann);
    assert_says(discord.slash(&ann, &HALL, "leaderboard", &[("by", "wins".into())]).await.message(), "bob · 1 win");
}

#[tokio::test]
async fn a_game_survives_the_loss_of_the_right_to_post() {
    for fault in [Fault::MISSING_ACCESS, Fault::Error { status: 404, code: 10062 }] {
        let (server, [ann, bob, cat]) = Server::with_people().await;
        let discord = &server.discord;
        let board = server.begin_and_settle().await;
        discord.fail(Requests::all().in_channel(&HALL), fault);
        discord.send(&discord.prepare_select(&ann, &board, "Drop 6e"));

        discord.wait_until("a post to be refused", |discord| discord.count(Route::CreateMessage) > 0).await;

        let elsewhere = server.begin(&ATTIC, &cat, &bob, &[]).await;
        assert_says(&server.press_moves(elsewhere, [&cat, &bob], "*2e rotate").await, "Checkmate");
        assert_eq!(discord.count(Route::CreateMessage), 1, "a refusal is not retried in a loop");

        discord.clear_faults();
        let recovered = discord.slash(&bob, &HALL, "board", &[]).await;
        assert_says(recovered.message(), "move 2 of 100");
        assert_says(discord.press(&bob, recovered.message(), "Roll left").await.message(), "move 3 of 100");
    }
}

#[tokio::test]
async fn deleting_a_channel_ends_the_games_in_it_and_in_its_threads() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    server.begin(&HALL, &ann, &bob, &[]).await;
    server.begin(&Channel::thread(&HALL, 401), &ann, &bob, &[]).await;
    server.discord.delete_channel(&HALL);
    for _ in 0..500 {
        if server.discord.slash(&ann, &ATTIC, "games", &[]).await.text().contains("no games") {
            break;
        }
    }
    for id in [1, 2] {
        assert_says(server.discord.slash(&ann, &ATTIC, "board", &[("id", id.into())]).await.message(), "aborted");
    }
}

#[tokio::test]
async fn a_board_that_waits_to_be_sent_again_does_not_overwrite_a_later_one() {
    let (mut server, [ann, bob, _]) = Server::with_people().await;
    let board = server.begin(&HALL, &ann, &bob, &[]).await;
    for player in [&ann, &bob] {
        server.discord.slash(player, &HALL, "settings", &[("pings", "off".into())]).await;
    }
    let board = server.press_moves(board, [&ann, &bob], "*6e").await;
    server.discord.fail(Requests::to(Route::Callback).times(1), Fault::LostReply);
    server.discord.fail(Requests::to(Route::EditMessage), Fault::SERVER_ERROR);
    let board = server.press_moves(board, [&bob, &ann], "left right").await;
    let latest = "SELECT seq FROM sqlite_sequence WHERE name = 'outbox'";
    server.bot.wait_for_sql(&format!("SELECT count(*) = 0 FROM outbox WHERE id = ({latest})")).await;

    // The restart ends any attempt that is under way.
    server.crash_and_restart().await;
    server.discord.clear_faults();
    server.bot.wait_for_sql("UPDATE outbox SET due_at = 0; SELECT count(*) = 0 FROM outbox").await;
    assert_says(&server.discord.current(&board).unwrap(), "move 4 of 100");
}

#[tokio::test]
async fn a_board_that_discord_refuses_comes_later_or_as_words_and_buttons() {
    for (code, has_picture) in [(50035, false), (40004, true)] {
        let (server, [ann, bob, _]) = Server::with_people().await;
        server.begin(&HALL, &ann, &bob, &[]).await;
        for route in [Route::Callback, Route::CreateMessage] {
            server.discord.fail(Requests::to(route).times(1), Fault::Error { status: 400, code });
        }
        server.discord.send(&server.discord.prepare_slash(&ann, &HALL, "drop", &[("position", "6n".into())]));
        let board = server.discord.wait_for_text(&HALL, "move 2").await;
        assert_eq!(!board.attachments.is_empty(), has_picture);
        assert_eq!(board.content.contains("On top, face 6"), !has_picture);
        server.bot.wait_for_empty_outbox().await;
        assert_picture(server.discord.press(&bob, &board, "Roll front").await.message());
    }
}

#[tokio::test]
async fn a_name_does_not_become_an_invitation() {
    let server = Server::start().await;
    let card = server.discord.slash(&saisho_stand_in::User::new(9, "discord.gg/abc"), &HALL, "play", &[]).await;
    assert!(card.text().contains("discord.gg") && !card.text().contains("discord.gg/abc"), "{}", card.text());
}
