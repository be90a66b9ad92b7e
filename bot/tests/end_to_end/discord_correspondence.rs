//! What long games need of Discord: a calm channel, deadlines, threads and admins.

use saisho_stand_in::Route;

use crate::support::*;

#[tokio::test]
async fn a_quick_game_of_100_moves_leaves_four_messages_and_one_set_of_buttons() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let case = case("saisho", "black wins on checks");
    let first = server.begin(&HALL, &ann, &bob, &[("cube", &case[1]), ("time", "3 days")]).await;
    assert_says(&first, "Move by <t:");
    let end = server.press_moves(first, [&ann, &bob], &case[2]).await;
    assert_board(&end, &ann);
    assert_eq!(server.discord.messages(&HALL).len(), 4, "the challenge, the empty board, the game and its end");
    let live_boards = |discord: &saisho_stand_in::StandIn| -> Vec<u64> {
        let boards = discord.messages(&HALL).into_iter().filter(|message| message.attachments.len() == 1);
        boards.filter(|board| !board.button_labels().is_empty()).map(|board| board.id).collect()
    };
    server.discord.wait_until("the old boards to be retired", |discord| live_boards(discord) == [end.id]).await;
}

#[tokio::test]
async fn my_games_link_to_their_boards_and_an_offer_survives_kill_9() {
    let (mut server, [ann, bob, _]) = Server::with_people().await;
    let first = server.begin(&HALL, &ann, &bob, &[("game", "bushi")]).await;
    let board = server.press_moves(first.clone(), [&ann, &bob], "*1s *1n").await;
    server.discord.wait_for_edit(&first, |first| first.button_labels().is_empty()).await;
    let list = server.discord.slash(&ann, &HALL, "games", &[]).await;
    assert_refused(&list, &format!("https://discord.com/channels/300/400/{}", board.id));
    let offer = server.discord.select(&ann, &board, "Offer draw").await;
    assert_eq!(offer.message().pinged, [bob.id]);
    server.crash_and_restart().await;
    let accepted = server.discord.press(&bob, offer.message(), "Accept").await;
    assert_says(accepted.message(), "Ratings: ann 1500? (+0), bob 1500? (+0).");
    let profile = server.discord.slash(&bob, &HALL, "profile", &[("player", (&ann).into())]).await;
    assert_png(&profile.message().attachments[0].bytes);
}

#[tokio::test]
async fn only_a_manager_may_give_each_game_a_thread() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let discord = &server.discord;
    let threads = [("threads", "on".into())];
    // Discord hides the command from members, unless a server opens it to them.
    let mut opened = discord.prepare_slash(&admin(), &HALL, "admin", &threads);
    opened.payload["member"]["permissions"] = "0".into();
    discord.send(&opened);
    assert_refused(&discord.answer_to(&opened).await, "Manage Server");
    assert_private(&discord.slash(&admin(), &HALL, "admin", &threads).await, "a thread of its own");
    discord.slash(&ann, &HALL, "challenge", &[("side", "black".into())]).await;
    assert_says(discord.slash(&bob, &HALL, "accept", &[]).await.message(), "in a thread of its own");
    discord.wait_until("a thread", |discord| !discord.threads(&HALL).is_empty()).await;
    let thread = discord.threads(&HALL)[0];
    assert_board(&discord.wait_for_text(&thread, "move 1").await, &ann);
    assert_board(discord.slash(&ann, &thread, "drop", &[("position", "6e".into())]).await.message(), &bob);

    discord.fail(saisho_stand_in::Requests::to(Route::StartThread), saisho_stand_in::Fault::MISSING_PERMISSIONS);
    discord.slash(&ann, &HALL, "challenge", &[("side", "black".into())]).await;
    discord.slash(&bob, &HALL, "accept", &[]).await;
    assert_board(&discord.wait_for_text(&HALL, "**Game 2** · Saisho").await, &ann);
}

#[tokio::test]
async fn a_clock_runs_out_with_nobody_present_and_no_token_left() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let board = server.play("*6e left").await;
    server.discord.expire_interaction_tokens();
    server.bot.sql("UPDATE games SET nudge_at = NULL, remind_at = 1").await;
    let reminder = server.discord.wait_for_text(&HALL, "time is running out").await;
    assert_eq!(reminder.pinged, [ann.id]);
    server.bot.sql("UPDATE games SET deadline = 1").await;
    let end = server.discord.wait_for_text(&HALL, "ann ran out of time").await;
    assert_eq!(end.pinged, [ann.id, bob.id]);
    assert_refused(&server.discord.press(&ann, &board, "Roll right").await, "is over");
}

#[tokio::test]
async fn a_deadline_that_passed_while_the_bot_was_down_is_put_off() {
    let (mut server, [ann, ..]) = Server::with_people().await;
    server.play("*6e left").await;
    let reachable = "SELECT count(*) FROM bookmarks WHERE key = 'last-reachable' AND value + 0 > 1000";
    server.bot.wait_for_sql(reachable).await;
    server.bot.kill().await;
    // As if the bot had stopped an hour before the deadline, long ago.
    server.bot.sql("UPDATE games SET changed_at = 0, nudge_at = NULL, remind_at = 1, deadline = 3600000; UPDATE bookmarks SET value = '2'").await;
    server.bot.start();
    server.discord.wait_for_text(&HALL, "time is running out").await;
    assert_says(server.discord.slash(&ann, &HALL, "roll right", &[]).await.message(), "move 4");
    server.discord.remove_from_guild(300);
    server.bot.wait_for_sql("SELECT count(*) FROM communities WHERE removed_at IS NOT NULL").await;
}
