//! Slow uploads, rate limits, refusals and crowds.

use std::time::Duration;

use futures_util::future::join_all;
use saisho_stand_in::{Channel, Conditions, Fault, Requests, Route, StandIn, User};

use crate::support::*;

fn invalid_answers(discord: &StandIn) -> usize {
    discord.requests().iter().filter(|request| matches!(request.status, Some(401 | 403 | 429))).count()
}

#[tokio::test]
async fn an_upload_that_outlasts_the_three_seconds_still_arrives_with_one_ping() {
    let (server, [ann, bob, cat]) = Server::with_people().await;
    let discord = &server.discord;
    let cellar = Channel::in_guild(300, 403);
    let first = server.begin(&HALL, &ann, &bob, &[]).await;
    let shogi = server.begin(&ATTIC, &ann, &bob, &[("game", "shogi")]).await;
    let second = server.begin(&cellar, &ann, &bob, &[]).await;
    let watched = server.press_moves(second, [&ann, &bob], "*6e").await;
    let upload = Duration::from_millis(3100);
    discord.set_conditions(Conditions { upload: upload..=upload, ..Conditions::LOOPBACK });

    let (moved, in_place, picked, lesson) = tokio::join!(
        discord.select(&ann, &first, "Drop 6e"),
        discord.press(&bob, &watched, "Roll left"),
        discord.select(&ann, &shogi, "Rook"),
        discord.slash(&cat, &HALL, "learn", &[])
    );
    assert_board(moved.message(), &bob);
    assert_eq!((in_place.message().id, in_place.message().attachments.len()), (watched.id, 1));
    assert_says(in_place.message(), "move 3");
    assert!([picked, lesson].iter().all(|answer| answer.is_private() && answer.message().attachments.len() == 1));
    server.bot.wait_for_empty_outbox().await;
    assert_eq!(discord.count(Route::CreateMessage) + discord.count(Route::FollowUp), 0);
}

#[tokio::test]
async fn a_picture_that_is_refused_after_its_words_were_shown_becomes_words_in_the_same_message() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let first = server.begin(&HALL, &ann, &bob, &[]).await;
    server.discord.wait_until("the card to close", |discord| discord.count(Route::EditReply) == 2).await;
    server.discord.fail(Requests::to(Route::EditReply).times(1), Fault::SERVER_ERROR);
    server.discord.fail(Requests::to(Route::EditReply).times(1), Fault::Error { status: 413, code: 40005 });
    let board = server.discord.select(&ann, &first, "Drop 6n").await.message().clone();
    assert_says(&board, "On top, face 6");
    assert_eq!((board.attachments.len(), &board.pinged[..]), (0, &[bob.id][..]));
    server.bot.wait_for_empty_outbox().await;
    assert_picture(server.discord.press(&bob, &board, "Roll front").await.message());
}

#[tokio::test]
async fn a_player_has_two_replays_drawn_at_a_time_and_others_play_on() {
    let (server, [ann, bob, cat]) = Server::with_people().await;
    let abroad = Channel::in_guild(301, 402);
    server.play("*2e rotate").await;
    let board = server.begin(&abroad, &cat, &bob, &[]).await;
    let upload = Duration::from_secs(2);
    server.discord.set_conditions(Conditions { upload: upload..=upload, ..Conditions::LOOPBACK });
    let replays = join_all((0..8).map(|_| server.discord.slash(&ann, &HALL, "replay", &[])));
    let (replays, moved) = tokio::join!(replays, server.discord.select(&cat, &board, "Drop 6e"));
    assert_board(moved.message(), &bob);
    let (refused, drawn): (Vec<_>, Vec<_>) = replays.iter().partition(|answer| answer.is_private());
    assert_eq!(drawn.len(), 2);
    refused.into_iter().for_each(|answer| assert_refused(answer, "still drawing"));
}

#[tokio::test]
async fn where_it_may_not_post_it_asks_for_nothing_and_names_what_is_missing_once() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let discord = &server.discord;
    server.begin_and_settle().await;
    discord.forbid_channel(&HALL);
    let moved = discord.slash(&ann, &HALL, "drop", &[("position", "6e".into())]).await;
    assert_says(&discord.wait_for_follow_up(&moved).await, "View Channels, Send Messages, Attach Files");
    server.bot.sql("UPDATE games SET remind_at = 1").await;
    server.bot.wait_for_sql("SELECT count(blocked_since) FROM places").await;
    assert_says(discord.slash(&bob, &HALL, "board", &[]).await.message(), "move 2");
    server.bot.wait_for_sql("SELECT count(*) = 1 FROM outbox").await;
    let blocked = server.bot.sql("SELECT count(blocked_since) FROM places").await;
    assert_eq!(blocked, 1, "a reply does not show that it may post");
    assert_eq!((invalid_answers(discord), discord.count(Route::FollowUp)), (0, 1));

    discord.allow_channel(&HALL);
    discord.wait_for_text(&HALL, "time is running out").await;
    server.bot.wait_for_sql("SELECT count(blocked_since) = 0 FROM places").await;
}

#[tokio::test]
async fn what_waits_for_a_permission_is_posted_as_soon_as_a_role_grants_it() {
    let (server, [ann, ..]) = Server::with_people().await;
    server.begin_and_settle().await;
    server.discord.forbid_channel(&HALL);
    server.discord.slash(&ann, &HALL, "drop", &[("position", "6e".into())]).await;
    server.bot.sql("UPDATE games SET remind_at = 1").await;
    server.bot.wait_for_sql("SELECT count(blocked_since) FROM places").await;
    server.discord.allow_channel_by_role(&HALL);
    server.discord.wait_for_text(&HALL, "time is running out").await;
}

#[tokio::test]
async fn clocks_that_stand_still_for_want_of_an_answer_are_reported() {
    let server = Server::start_with(Bot::new().with("HTTP_LISTEN", "127.0.0.1:0")).await;
    server.begin_and_settle().await;
    server.discord.fail(Requests::to(Route::Gateway), Fault::SERVER_ERROR);
    server.bot.sql("UPDATE games SET remind_at = 1").await;
    server.bot.wait_for_health(503, "clocks and reminders stand still").await;
    crate::doctor::doctor(&server.bot, &[["GET /gateway fails", "through"]]).await;

    server.discord.clear_faults();
    server.bot.wait_for_health(200, "ok").await;
    assert_eq!(server.bot.log().matches("stand still").count(), 1);
    assert!(server.bot.log().contains("the clocks run"));
}

#[tokio::test]
async fn after_many_refusals_a_channel_that_refused_is_left_alone() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    server.begin(&HALL, &ann, &bob, &[]).await;
    server.discord.fail(Requests::to(Route::CreateMessage), Fault::MISSING_PERMISSIONS);
    let letters = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 260)
        INSERT INTO places (community_id, external_id) SELECT 1, 1000 + n FROM numbers;
        INSERT INTO outbox (place_id, is_board, message, nonce)
        SELECT id, 0, json_object('text', json_array(json_object('words', 'Hello'))), id FROM places WHERE id > 1";
    server.bot.sql(letters).await;
    server.bot.wait_for_sql("SELECT count(blocked_since) = 260 FROM places").await;
    server.bot.sql("UPDATE outbox SET due_at = 0").await;
    server.bot.wait_for_sql("SELECT count(*) = 260 FROM outbox WHERE due_at > 0").await;
    assert_eq!(invalid_answers(&server.discord), 260);
}

#[tokio::test]
async fn computer_games_in_one_channel_are_answered_on_their_own_tokens_and_reminders_keep_to_the_limits() {
    let server = Server::start().await;
    let discord = &server.discord;
    discord.set_conditions(Conditions { rate_limits: true, ..Conditions::LOOPBACK });
    let play = async |id: u64| {
        let player = User::new(id, "player");
        let options = [("level", 1.into()), ("side", "white".into()), ("game", "bushi".into())];
        let waiting = discord.slash(&player, &HALL, "challenge", &options).await;
        discord.wait_for_follow_up(&waiting).await
    };
    join_all((1..=7).map(play)).await.iter().for_each(assert_picture);
    assert_eq!(discord.count(Route::CreateMessage), 0);

    server.bot.sql("UPDATE games SET remind_at = 1").await;
    discord.wait_until("the reminders", |discord| discord.count(Route::CreateMessage) == 7).await;
    assert_eq!(invalid_answers(discord), 0);
}

#[tokio::test]
async fn discords_own_limit_is_no_outage_but_cloudflares_is() {
    let server = Server::start().await;
    server.play("*6e left").await;
    server.bot.wait_for_sql("SELECT count(*) FROM bookmarks WHERE key = 'last-reachable'").await;
    let deadline = async || server.bot.sql("UPDATE games SET nudge_at = NULL, remind_at = 1 RETURNING deadline").await;
    let reminded = "SELECT remind_at IS NULL FROM games";

    server.discord.fail(Requests::to(Route::Gateway).times(1), Fault::RateLimit(Duration::from_millis(1)));
    let before = deadline().await;
    server.bot.wait_for_sql(reminded).await;
    server.discord.fail(Requests::to(Route::Gateway).times(1), Fault::Cloudflare(Duration::from_secs(1)));
    assert_eq!(deadline().await, before);
    server.bot.wait_for_sql(&format!("SELECT deadline > {before} FROM games")).await;
}

#[tokio::test]
async fn a_thread_whose_answer_was_lost_is_found_and_not_made_twice() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let discord = &server.discord;
    discord.slash(&admin(), &HALL, "admin", &[("threads", "on".into())]).await;
    discord.fail(Requests::to(Route::StartThread).times(1), Fault::LostReply);
    discord.slash(&ann, &HALL, "challenge", &[("side", "black".into())]).await;
    discord.slash(&bob, &HALL, "accept", &[]).await;
    discord.wait_until("a thread", |discord| !discord.threads(&HALL).is_empty()).await;
    discord.wait_for_text(&discord.threads(&HALL)[0], "move 1").await;
    assert_eq!(discord.threads(&HALL).len(), 1);
}
