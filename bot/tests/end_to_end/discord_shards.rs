//! Moving to more shards as servers grow.

use saisho_stand_in::{Channel, Route, StandIn};

use crate::support::*;

/// In a server that the second of two shards serves. `HALL` is on the first.
const ANNEX: Channel = Channel::in_guild(1 << 22, 401);

async fn wait_for_only_two_shards(discord: &StandIn) {
    discord.wait_until("the first new shard", |discord| discord.shards().contains(&[0, 2])).await;
    discord.wait_until("the second new shard", |discord| discord.shards().contains(&[1, 2])).await;
    discord.wait_until("the old shard to go", |discord| discord.shards() == [[0, 2], [1, 2]]).await;
}

#[tokio::test]
async fn games_go_on_while_new_servers_bring_more_shards() {
    let discord = StandIn::start().await;
    let [ann, bob, _] = people();
    [HALL, ANNEX].iter().for_each(|channel| discord.add_channel(channel));
    let mut server = Server::start_on(discord, Bot::new()).await;
    let discord = &server.discord;
    let (hall, annex) = (server.begin(&HALL, &ann, &bob, &[]).await, server.begin(&ANNEX, &ann, &bob, &[]).await);

    discord.recommend_shards(2);
    (500..520).for_each(|guild| discord.add_to_guild(guild));
    discord.wait_until("the first new shard", |discord| discord.shards().contains(&[0, 2])).await;
    // The hall's move now comes by two shards, and a second answer would be a violation.
    let hall = server.press_moves(hall, [&ann, &bob], "*2e").await;
    let annex = server.press_moves(annex, [&ann, &bob], "*2e").await;

    wait_for_only_two_shards(discord).await;
    for board in [hall, annex] {
        assert_says(&server.press_moves(board, [&bob, &ann], "front").await, "rolled toward you");
    }
    assert_eq!(discord.identifies(), 3);
    assert_eq!((discord.count(Route::GatewayBot), discord.count(Route::RegisterCommands)), (2, 1));
    assert!(server.bot.terminate().await.success());
    server.discord.wait_until("every shard to close", |discord| discord.shards().is_empty()).await;
}

#[tokio::test]
async fn a_game_goes_on_after_the_gateway_requires_more_shards() {
    let (server, [ann, bob, _]) = Server::with_people().await;
    let board = server.begin(&ANNEX, &ann, &bob, &[]).await;
    server.discord.require_shards(2);
    wait_for_only_two_shards(&server.discord).await;
    assert_board(&server.press_moves(board, [&ann, &bob], "*6e").await, &bob);
}

#[tokio::test]
async fn it_keeps_its_shards_when_too_few_logins_are_left() {
    let (server, [ann, ..]) = Server::with_people().await;
    server.discord.use_logins(998);
    server.discord.recommend_shards(2);
    server.discord.add_to_guild(500);
    server.bot.wait_for_log("too few logins").await;
    assert_private(&server.discord.slash(&ann, &ANNEX, "games", &[]).await, "no games");
    assert_eq!(server.discord.shards(), [[0, 1]]);
}
