//! What a host can leave as it is in the developer portal, and what the bot then does.

use saisho_stand_in::{Fault, Requests, Route, StandIn};
use serde_json::json;

use crate::doctor::doctor;
use crate::support::*;

const INVITE: &str = "https://discord.com/oauth2/authorize?client_id=100&scope=bot";

#[tokio::test]
async fn in_a_server_that_has_only_its_commands_it_is_a_guest_until_it_is_added() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let discord = &server.discord;
    discord.install_without_the_bot(300);
    let challenge = [("opponent", (&bob).into()), ("side", "black".into())];
    let card = discord.slash(&ann, &HALL, "challenge", &challenge).await;
    assert_says(card.message(), "never speak first");
    assert_says(card.message(), INVITE);
    let board = discord.press(&bob, card.message(), "Accept").await.message().clone();
    assert_says(&board, "No time limit");
    let board = server.press_moves(board, [&ann, &bob], "*2w front left").await;
    assert_says(&board, "ann wins");
    for command in ["tournament create", "ladder join", "admin"] {
        assert_refused(&discord.slash(&admin(), &HALL, command, &[]).await, INVITE);
    }
    let in_public = discord.history(0).into_iter().filter(|message| message.ephemeral_for.is_none());
    assert!(
        in_public.filter(|message| message.content.contains(INVITE)).all(|message| message.id == card.message().id)
    );
    assert_eq!(discord.count(Route::CreateMessage) + discord.count(Route::FollowUp), 0, "it blames no permission");

    discord.add_to_guild(300);
    assert_says(&server.play("").await, "Move by");
    assert!(!discord.slash(&admin(), &HALL, "tournament create", &[]).await.is_private());
    assert_eq!(server.bot.sql("SELECT count(removed_at) FROM communities").await, 0);
}

#[tokio::test]
async fn the_entry_point_of_an_activity_is_kept() {
    let discord = StandIn::start().await;
    discord.turn_on_activities();
    let server = Server::start_on(discord, Bot::new()).await;
    let names = Vec::from_iter(server.discord.commands().into_iter().map(|command| command["name"].clone()));
    assert!(names.contains(&json!("launch")) && names.contains(&json!("play")), "{names:?}");
}

#[tokio::test]
async fn a_refused_registration_is_reported_and_tried_again() {
    let discord = StandIn::start().await;
    discord.add_channel(&HALL);
    discord.fail(Requests::to(Route::RegisterCommands), Fault::Error { status: 400, code: 50240 });
    let bot = Bot::new().on_discord(&discord).with("HTTP_LISTEN", "127.0.0.1:0").started();
    bot.wait_for_log("cannot register the slash commands").await;
    bot.wait_for_health(503, "50240").await;
    doctor(&bot, &[["50240", "tries again"]]).await;

    discord.clear_faults();
    bot.wait_for_log("registered the slash commands").await;
    bot.wait_for_health(200, r#""discord":"ok""#).await;
    doctor(&bot, &[]).await;
}

#[tokio::test]
async fn the_doctor_names_each_install_setting_that_keeps_the_bot_out() {
    let install = |scopes: &[&str], permissions: &str| json!({"0": {"oauth2_install_params": {"scopes": scopes, "permissions": permissions}}});
    let both = ["applications.commands", "bot"];
    for (field, value, faults) in [
        ("integration_types_config", install(&both[..1], "0"), &[["without the bot", "the scope bot"]][..]),
        ("integration_types_config", install(&both, "309237730304"), &[["ask for Attach Files", "Guild Install"]]),
        ("integration_types_config", install(&both, "309237763072"), &[]),
        ("integration_types_config", json!({"1": {}}), &[["no server can add", "tick Guild Install"]]),
        ("bot_require_code_grant", json!(true), &[["cannot add the bot", "Code Grant"]]),
    ] {
        let discord = StandIn::start().await;
        discord.add_channel(&HALL);
        discord.set_in_portal(field, value);
        assert!(doctor(&Bot::new().on_discord(&discord), faults).await.contains("(Public Bot)"));
    }
}
