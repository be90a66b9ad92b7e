//! Many games in several communities, from one direct message.

use crate::tests::*;

impl World {
    /// ann is to move in game 1 here with 3 days, and in game 2 in another server with 12 hours.
    async fn with_two_servers() -> Self {
        let world = Self::playing("shogi", "").await;
        world.say_at("pub/bar", "ann", "challenge cat side:black time:12h").await;
        world.say_at("pub/bar", "cat", "accept").await;
        world
    }
}

#[tokio::test]
async fn a_direct_message_lists_and_plays_every_game_and_the_board_goes_to_its_own_place() {
    let world = World::with_two_servers().await;
    assert_eq!(labels(&world.in_direct("ann", "games").await), ["Game 2", "Game 1"]);
    assert_private(&world.say("ann", "games").await, "A game waits for you in other servers");
    assert_private(&world.in_direct("ann", "next-game").await, "Game 2");
    let own = world.in_direct("ann", "drop 6e").await;
    assert_private(&own, "cat is to move");
    assert!(pinged(&own).is_empty() && own.subject().is_none() && labels(&own).contains(&"Next game"));
    let [board] = &world.notices().await[..] else { panic!() };
    assert_eq!((&*board.place.address.channel, pinged(&board.message)), ("bar", vec!["cat"]));
    assert!(!labels(&world.in_direct("ann", "move 7g7f").await).contains(&"Next game"));
    assert_private(&world.in_direct("ann", "next-game").await, "No game is waiting");

    assert_refused(&world.in_direct("cat", "board 1").await, "no game 1");
    assert_eq!(labels(&world.in_direct("ann", "resign 2").await), [""; 0]);
    assert_refused(&world.in_direct("ann", "rematch 2").await, "where game 2 was played");
}

#[tokio::test]
async fn a_bare_move_in_a_direct_message_stays_with_the_game_or_the_lesson_that_is_there() {
    let world = World::with_two_servers().await;
    world.in_direct("ann", "learn shogi").await;
    assert_private(&world.in_direct("ann", "move 7g7f").await, "Shogi");
    world.wait(HOUR);
    assert_refused(&world.in_direct("ann", "move 7g7f").await, "");
    world.in_direct("ann", "challenge shogi side:black level:1").await;
    assert_says(&world.in_direct("ann", "move 7g7f id:3").await, "Game 3");
    assert!(world.hosted_game(1).await.game.moves().is_empty());
}

#[tokio::test]
async fn only_a_player_with_another_turn_gets_the_button_and_a_tap_in_a_list_is_private() {
    let world = World::new().await;
    assert!(!labels(&world.play("shogi", "7g7f 3c3d").await).contains(&"Next game"));
    let board = world.play("", "6e").await;
    let next = world.press("ann", &board, "Next game").await;
    assert_private(&next, "Game 1, from Black's seat");
    assert!(next.subject().is_some());
    assert_private(&world.press("bob", &world.say("bob", "games").await, "Game 1").await, "ann is to move");
    assert!(world.notices().await.is_empty());
}

#[tokio::test]
async fn turn_notices_and_reminders_can_come_by_direct_message_until_one_is_refused() {
    let world = World::new().await;
    world.say("bob", "settings notices:direct").await;
    assert!(pinged(&world.play("shogi time:10h", "7g7f").await).is_empty());
    for (time, expected) in [(Duration::ZERO, "your move as White"), (8 * HOUR, "time is running out")] {
        let [notice] = &world.after(time).await[..] else { panic!() };
        assert_eq!((notice.place.address.user(), notice.message.subject().is_some()), (Some("bob"), true));
        assert_says(&notice.message, expected);
    }
    assert_eq!(pinged(&world.say("bob", "move 3c3d").await), ["ann"]);

    world.say("ann", "move 2g2f").await;
    world.sound_alarms().await;
    world.fail_sends(Some(|| SendError::Forbidden("closed".into())));
    world.notices().await;
    world.fail_sends(None);
    let [call] = &world.after(MINUTE).await[..] else { panic!() };
    assert_says(&call.message, "could not send you a direct message");
    assert_eq!((&*call.place.address.channel, pinged(&call.message)), ("hall", vec!["bob"]));
    world.say("bob", "move 8c8d").await;
    assert_eq!(pinged(&world.say("ann", "move 2f2e").await), ["bob"]);
}

#[tokio::test]
async fn a_digest_comes_once_a_day_and_a_fast_game_does_not_wait_for_it() {
    let world = World::new().await;
    world.say("bob", "settings notices:digest").await;
    world.play("shogi", "7g7f").await;
    world.play("", "6e").await;
    assert!(world.after(DAY - MINUTE).await.is_empty());
    for time in [MINUTE, DAY] {
        let [digest] = &world.after(time).await[..] else { panic!() };
        assert_says(&digest.message, "your move in 2 games");
    }
    assert!(world.after(12 * HOUR).await.is_empty());
    world.play("time:1h", "6e").await;
    assert_eq!(world.after(MINUTE).await.len(), 1);
    world.say("bob", "forget-me confirm:yes").await;
    assert!(world.after(2 * DAY).await.iter().all(|post| post.place.address.user().is_none()));
}
