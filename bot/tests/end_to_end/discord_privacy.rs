//! What is played in a restricted channel stays there.

use saisho_stand_in::{Channel, User};

use crate::support::*;

const STAFF_ROOM: Channel = Channel::in_guild(300, 410);
const NEWS: Channel = Channel::in_guild(300, 411);
const STAFF: u64 = 900;

#[tokio::test]
async fn a_staff_channels_games_are_for_staff_until_it_is_opened() {
    let mut server = Server::start().await;
    let [ann, bob, cat] = people().map(|user| user.with_role(STAFF));
    let eve = User::new(205, "eve").with_permissions(User::MANAGE_SERVER);
    server.discord.restrict_channel(&STAFF_ROOM, Some(&[STAFF]));
    server.discord.slash(&eve, &NEWS, "admin", &[("news", true.into())]).await;
    for (channel, moves) in [(&STAFF_ROOM, "*3w front"), (&HALL, "*3w front"), (&STAFF_ROOM, "")] {
        let board = server.begin(channel, &ann, &bob, &[]).await;
        server.press_moves(board, [&ann, &bob], moves).await;
    }
    server.bot.wait_for_empty_outbox().await;
    server.crash_and_restart().await;

    server.discord.wait_for_text(&NEWS, "Game 2").await;
    assert!(server.discord.messages(&NEWS).iter().all(|news| !news.content.contains("Game 1")));
    let board = async |user| server.discord.slash(user, &HALL, "board", &[("id", 3.into())]).await;
    assert_refused(&board(&eve).await, "There is no game 3");
    assert_private(&board(&cat).await, "Game 3");
    assert_eq!(server.discord.autocomplete(&eve, &HALL, "admin", ("annul", ""), &[]).await.len(), 1);

    server.discord.restrict_channel(&STAFF_ROOM, None);
    assert_private(&board(&eve).await, "Game 3");
}

#[tokio::test]
async fn a_ladder_challenge_in_a_staff_channel_reaches_only_staff() {
    let server = Server::start().await;
    let [ann, bob, cat] = people();
    let [bob, cat] = [bob, cat].map(|user| user.with_role(STAFF));
    server.discord.restrict_channel(&STAFF_ROOM, Some(&[STAFF]));
    for user in [&ann, &bob, &cat] {
        server.discord.slash(user, &HALL, "ladder join", &[]).await;
    }
    let challenge = async |user: &User| {
        server.discord.slash(&cat, &STAFF_ROOM, "ladder challenge", &[("opponent", user.into())]).await
    };
    assert_refused(&challenge(&ann).await, "cannot read this channel");
    assert_says(challenge(&bob).await.message(), "Game 1");
}
