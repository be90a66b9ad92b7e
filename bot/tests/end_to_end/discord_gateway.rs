//! Gateway connections that hang, die, close or send odd events.

use std::time::Duration;

use saisho_stand_in::{Disconnect, StandIn};
use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn a_resume_that_hangs_is_tried_again_and_does_not_pass_for_connected() {
    let (server, [ann, ..]) = Server::with_people().await;
    server.discord.ignore_resumes(1);
    server.discord.disconnect(Disconnect::Abrupt);
    server.discord.wait_until("a resume", |discord| discord.resumes() == 1).await;
    assert!(server.bot.log().contains("the session did not start"));
    assert_private(&server.discord.slash(&ann, &HALL, "games", &[]).await, "no games");
    assert_eq!(server.discord.identifies(), 1);
}

#[tokio::test]
async fn a_connection_that_has_died_silently_is_replaced() {
    let discord = StandIn::start().await;
    discord.set_heartbeat(Duration::from_millis(300));
    discord.ignore_heartbeats(true);
    let _bot = Bot::new().on_discord(&discord).started();
    discord.wait_until("a resume", |discord| discord.resumes() > 0).await;
    discord.assert_no_violations();
}

#[tokio::test]
async fn a_close_that_no_retry_can_mend_stops_the_bot_with_its_cause() {
    for code in [4010, 4012, 4014] {
        let mut server = Server::start().await;
        server.discord.disconnect(Disconnect::Close(code));
        assert_eq!(server.bot.exit_status().await.code(), Some(1));
        assert!(server.bot.log().contains(&code.to_string()), "{}", server.bot.log());
    }
}

#[tokio::test]
async fn discords_own_close_and_an_outage_cost_no_session() {
    for (code, refused) in [(1000, 0), (1001, 0), (4003, 0), (4000, 3)] {
        let (server, [ann, ..]) = Server::with_people().await;
        server.discord.refuse_connections(refused);
        server.discord.disconnect(Disconnect::Close(code));
        server.discord.wait_until("a resume", |discord| discord.resumes() == 1).await;
        assert_private(&server.discord.slash(&ann, &HALL, "games", &[]).await, "no games");
        assert_eq!(server.discord.identifies(), 1);
    }
}

#[tokio::test]
async fn it_does_not_log_in_when_the_day_has_only_its_reserve_of_logins_left() {
    let discord = StandIn::start().await;
    discord.use_logins(990);
    let bot = Bot::new().on_discord(&discord).started();
    bot.wait_for_log("few of today's logins are left").await;
    assert_eq!(discord.identifies(), 0);
}

#[tokio::test]
async fn events_with_odd_fields_are_acted_on_and_an_unreadable_command_gets_an_apology() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let discord = &server.discord;
    let board = server.begin(&HALL, &ann, &bob, &[]).await;
    let mut press = discord.prepare_select(&ann, &board, "Drop 6e");
    press.payload["entitlements"] = json!([{"id": "1", "sku_id": null}]);
    press.payload["message"]["components"][1]["components"][0]["sku_id"] = json!(null);
    discord.send(&press);
    assert_board(discord.answer_to(&press).await.message(), &bob);

    let mut garbled = discord.prepare_slash(&ann, &HALL, "games", &[]);
    garbled.payload["data"] = json!(7);
    discord.send(&garbled);
    assert_refused(&discord.answer_to(&garbled).await, "went wrong");

    discord.remove_from_guild(300);
    server.bot.wait_for_sql("SELECT count(removed_at) FROM communities").await;
    discord.dispatch("GUILD_CREATE", json!({"id": "300", "unavailable": true}));
    server.bot.wait_for_sql("SELECT count(removed_at) = 0 FROM communities").await;
}
