//! Starting, stopping, reconnecting, and Discord outages.

use std::time::Duration;

use saisho_stand_in::{Disconnect, Fault, Requests, Route, StandIn};

use crate::support::*;

#[tokio::test]
async fn it_logs_its_invite_link_and_no_token_and_stops_cleanly() {
    let mut server = Server::start_with(Bot::new().with("RUST_LOG", "trace")).await;
    let [ann, bob, _] = people();
    server.begin(&HALL, &ann, &bob, &[]).await;
    server.discord.fail(Requests::to(Route::Callback).times(1), Fault::SERVER_ERROR);
    let interaction = server.discord.prepare_slash(&ann, &HALL, "drop", &[("position", "6e".into())]);
    server.discord.send(&interaction);
    assert_board(&server.discord.wait_for_text(&HALL, "as 6e").await, &bob);
    assert_eq!(server.discord.intents(), Some(1));

    assert!(server.bot.terminate().await.success());
    server.discord.wait_until("the gateway to close", |discord| !discord.is_connected()).await;
    let log = server.bot.log();
    let link = format!("https://discord.com/oauth2/authorize?client_id={}&", server.discord.bot_id());
    assert!(log.contains(&link), "{log}");
    let interaction_token = interaction.payload["token"].as_str().unwrap();
    assert!(!log.contains(server.discord.token()) && !log.contains(interaction_token), "{log}");
}

#[tokio::test]
async fn a_bad_token_or_setting_gets_one_clear_line() {
    let discord = StandIn::start().await;
    for (name, value) in [
        ("DISCORD_TOKEN", "wrong-secret"),
        ("DISCORD_API_URL", "127.0.0.1"),
        ("COMMANDS_PER_MINUTE", "many"),
        ("DATABASE_URL", "sqlite://no/such/folder/saisho.db"),
    ] {
        let mut bot = Bot::new().on_discord(&discord).with(name, value).started();
        assert_eq!(bot.exit_status().await.code(), Some(1));
        let log = bot.log();
        assert!(log.lines().count() == 1 && log.contains(name) && !log.contains("wrong-secret"), "{log}");
    }
}

#[tokio::test]
async fn it_reconnects_by_itself_and_gives_up_only_on_its_token() {
    let (mut server, [ann, ..]) = Server::with_people().await;
    for disconnect in [
        Disconnect::Reconnect,
        Disconnect::Close(4000),
        Disconnect::Abrupt,
        Disconnect::InvalidSession { resumable: false },
    ] {
        let sessions = server.discord.identifies() + server.discord.resumes();
        server.discord.disconnect(disconnect);
        let has_reconnected = |discord: &StandIn| discord.identifies() + discord.resumes() > sessions;
        server.discord.wait_until("a new connection", has_reconnected).await;
        assert_private(&server.discord.slash(&ann, &HALL, "games", &[]).await, "no games");
    }
    server.discord.disconnect(Disconnect::Close(4004));
    assert_eq!(server.bot.exit_status().await.code(), Some(1));
    assert!(server.bot.log().contains("DISCORD_TOKEN"));
}

#[tokio::test]
async fn it_waits_out_an_outage_at_start_without_falling_back_to_the_public_gateway() {
    let discord = StandIn::start().await;
    discord.fail(Requests::to(Route::Gateway), Fault::SERVER_ERROR);
    discord.fail(Requests::to(Route::GatewayBot).times(1), Fault::SERVER_ERROR);
    discord.fail(Requests::to(Route::RegisterCommands).times(1), Fault::SERVER_ERROR);
    let _bot = Bot::new().on_discord(&discord).started();
    discord.wait_until_ready().await;
    assert_private(&discord.slash(&people()[0], &HALL, "games", &[]).await, "no games");
}

#[tokio::test]
async fn it_obeys_retry_after_and_a_lost_answer_posts_no_second_board() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let discord = &server.discord;
    let board = server.begin(&HALL, &ann, &bob, &[]).await;
    discord.fail(Requests::to(Route::Callback).times(1), Fault::UNKNOWN_INTERACTION);
    discord.fail(Requests::to(Route::CreateMessage).times(1), Fault::RateLimit(Duration::from_millis(2500)));
    discord.fail(Requests::to(Route::CreateMessage).times(1), Fault::LostReply);
    discord.send(&discord.prepare_select(&ann, &board, "Drop 6e"));
    let statuses = |discord: &StandIn| -> Vec<_> {
        let posts = discord.requests().into_iter().filter(|request| request.route == Route::CreateMessage);
        posts.filter_map(|request| request.status).collect()
    };
    discord.wait_until("three attempts", |discord| statuses(discord).len() == 3).await;
    assert_eq!(statuses(discord), [429, 502, 200]);
    assert_eq!(discord.messages(&HALL).iter().filter(|message| message.content.contains("as 6e")).count(), 1);
}
