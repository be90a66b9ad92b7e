//! Playing from a direct message, the menu on a user, and chats that lack the bot.

use saisho_stand_in::{Channel, Message, Route, StandIn};

use crate::support::*;

const BAR: Channel = Channel::in_guild(301, 402);

#[tokio::test]
async fn three_games_in_two_servers_are_played_wholly_from_a_direct_message() {
    let (server, [ann, bob, cat]) = Server::with_people().await;
    let discord = &server.discord;
    let inbox = Channel::dm_of(ann.id);
    let games = [(1, HALL, &bob, "3d"), (2, BAR, &cat, "1d"), (3, BAR, &bob, "2d")];
    for (id, channel, opponent, time) in games {
        let options = [("opponent", (&ann).into()), ("side", "white".into()), ("time", time.into())];
        discord.slash(opponent, &channel, "challenge", &options).await;
        assert_private(&discord.slash(&ann, &inbox, "accept", &[("id", id.into())]).await, "your move as Black");
    }
    let list = discord.slash(&ann, &inbox, "games", &[]).await;
    assert_eq!(list.message().button_labels(), ["Game 2", "Game 3", "Game 1"]);

    let mut board = discord.press(&ann, list.message(), "Game 2").await.message().clone();
    for left in [2, 1, 0] {
        board = discord.select(&ann, &board, "Drop 2w").await.message().clone();
        assert_eq!(board.menu_options().iter().any(|option| option.label == "Next game"), left > 0);
        if left > 0 {
            board = discord.select(&ann, &board, "Next game").await.message().clone();
        }
    }
    for (id, channel, opponent, _) in games {
        let second_move = format!("**Game {id}** · Saisho Shogi · move 2");
        let theirs = discord.wait_for_message(&channel, |message| message.content.starts_with(&second_move)).await;
        assert_board(&theirs, opponent);
        discord.press(opponent, &theirs, "Roll front").await;
        let mine = discord.slash(&ann, &inbox, "next-game", &[]).await;
        assert_private(&discord.press(&ann, mine.message(), "Roll left").await, "Checkmate! ann wins");
        let heading = format!("**Game {id}**");
        let is_end = |message: &Message| message.content.starts_with(&heading) && message.content.contains("ann wins");
        discord.wait_for_message(&channel, is_end).await;
    }
}

#[tokio::test]
async fn a_turn_comes_by_direct_message_and_falls_back_to_the_channel_once_that_is_refused() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let discord = &server.discord;
    let inbox = Channel::dm_of(bob.id);
    discord.slash(&bob, &HALL, "settings", &[("notices", "direct".into())]).await;
    let board = server.begin(&HALL, &ann, &bob, &[]).await;
    assert!(discord.select(&ann, &board, "Drop 6e").await.message().pinged.is_empty());
    let notice = discord.wait_for_text(&inbox, "your move as White").await;
    discord.press(&bob, &notice, "Roll left").await;
    discord.forbid_channel(&inbox);
    discord.slash(&ann, &HALL, "roll right", &[]).await;
    let call = discord.wait_for_text(&HALL, "could not send you a direct message").await;
    assert_eq!(call.pinged, [bob.id]);
}

#[tokio::test]
async fn a_plan_a_bank_and_a_vacation_outlive_a_kill() {
    let (mut server, [ann, bob, _]) = Server::with_people().await;
    server.begin(&HALL, &ann, &bob, &[("game", "shogi"), ("time", "3d+1d")]).await;
    server.discord.slash(&ann, &HALL, "move", &[("move", "7g7f".into())]).await;
    assert_private(&server.discord.slash(&ann, &HALL, "plan", &[("moves", "3c3d 2g2f".into())]).await, "is saved");
    server.discord.slash(&bob, &HALL, "vacation", &[("days", 7.into())]).await;
    server.crash_and_restart().await;
    let board = server.discord.slash(&bob, &HALL, "move", &[("move", "3c3d".into())]).await;
    for expected in ["ann had planned for this", "ann **4d 23h** · bob **3d 23h**", "bob is away until"] {
        assert_says(board.message(), expected);
    }
}

#[tokio::test]
async fn the_menu_on_a_user_challenges_them_and_commands_can_be_tapped() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    assert_eq!(server.discord.user_menu(&ann, &HALL, "Challenge", &bob).await.message().pinged, [bob.id]);
    server.bot.wait_for_log("registered the slash commands").await;
    let play = server.discord.commands().into_iter().find(|command| command["name"] == "play").unwrap();
    let help = server.discord.slash(&ann, &HALL, "help", &[]).await;
    assert_private(&help, &format!("</play:{}>", play["id"].as_str().unwrap()));
    assert_eq!(play["integration_types"], serde_json::json!([0]));
}

#[tokio::test]
async fn friends_play_through_a_user_install_with_no_clock_and_only_on_interaction_tokens() {
    let discord = StandIn::start().await;
    let [ann, bob, _] = people();
    let chat = Channel::dm(77);
    discord.allow_user_installs(&[chat, BAR]);
    let server = Server::start_on(discord, Bot::new()).await;
    let discord = &server.discord;
    for channel in [chat, BAR] {
        assert_refused(&discord.slash(&ann, &channel, "play", &[("time", "1h".into())]).await, "have no clock");
        let card =
            discord.slash(&ann, &channel, "challenge", &[("opponent", (&bob).into()), ("side", "black".into())]).await;
        assert_says(card.message(), "never speak first");
        let board = discord.press(&bob, card.message(), "Accept").await.message().clone();
        assert_says(&board, "No time limit");
        assert!(!board.content.contains("never speak first") && !board.content.contains("Move by"));
        let board = server.press_moves(board, [&ann, &bob], "*2w front").await;
        assert_board(&board, &ann);
        assert_says(discord.press(&ann, &board, "Roll left").await.message(), "ann wins");
    }
    assert_eq!(discord.count(Route::CreateMessage) + discord.count(Route::EditMessage), 0);
    assert_eq!(server.bot.sql("SELECT count(*) FROM places WHERE blocked_since IS NULL").await, 0);
}
