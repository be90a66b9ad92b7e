//! Finding games to join and to watch.

use crate::tests::*;

const ELSEWHERE: &str = "club/lounge";

#[tokio::test]
async fn the_lobby_offers_open_challenges_and_running_games_but_nothing_private() {
    let world = World::new().await;
    assert_private(&world.say("eve", "lobby").await, "no open challenges · no games to watch");
    world.play("shogi", "7g7f").await;
    world.say_each(&[("cat", "challenge bushi"), ("cat", "challenge bob"), ("cat", "invite")]).await;
    for (who, text) in [("ann", "challenge dan"), ("dan", "accept"), ("dan", "challenge")] {
        world.say_with("club/secret", who, text, in_private_thread).await;
    }
    let lobby = world.say_at(ELSEWHERE, "eve", "lobby").await;
    assert_eq!(labels(&lobby), ["Take game 2", "Watch game 1"]);
    assert_eq!(labels(&world.say_at(ELSEWHERE, "eve", "games ann").await), ["Watch game 1"]);
    assert_private(&world.say_at("other/hall", "eve", "games ann").await, "no game running here");
    let commands = ["view 5", "replay 5", "export 5", "accept 6", "view 4"];
    world.assert_all_refused(ELSEWHERE, "eve", &commands, "no game").await;

    assert_private(&world.say_at(ELSEWHERE, "eve", "board 1").await, "Game 1");

    let take = &lobby.actions().next().unwrap().command;
    let pressed = |request: &mut Request| request.gesture = Gesture::Pressed { revision: None };
    assert_private(&world.say_with(ELSEWHERE, "eve", take, pressed).await, "Game 2");
    assert_eq!(world.notices().await[0].place.address.channel, "hall");
}

#[tokio::test]
async fn a_watcher_keeps_one_seat_and_may_step_through_replay_and_export() {
    let world = World::playing("shogi", "7g7f").await;
    for _ in 0..2 {
        let view = world.say_at(ELSEWHERE, "eve", "view 1").await;
        assert_private(&view, "from Black's seat");
        assert_eq!(labels(&view), ["Refresh", "Step through", "Rules"]);
        world.say("bob", "move 3c3d").await;
    }
    assert_private(&world.press("eve", &world.say("eve", "view").await, "Step through").await, "2 of 2");
    assert!(world.say("eve", "export").await.document.is_some());
    assert!(!world.say("eve", "replay").await.is_private());
    assert_private(&world.say_at(ELSEWHERE, "eve", "replay 1").await, "Replay of game 1");
    assert_refused(&world.say_at("other/hall", "eve", "replay 1").await, "no game 1");
}
