//! Nobody escapes a loss by deleting a thread, or by shutting the bot out of it.

use super::*;

impl World {
    async fn say_in_thread(&self, is_private: bool, who: &str, text: &str) -> Answer {
        let mut request = self.request("club/thread", who, text);
        request.origin.address.parent = Some("lounge".into());
        request.origin.is_private_thread = is_private;
        self.answer(&request).await
    }

    /// A rated game of shogi that bob has joined in his thread. It is his move.
    async fn with_bob_in_a_thread(is_private: bool) -> Self {
        let world = Self::new().await;
        let invitation = world.say("ann", "invite shogi side:white").await;
        world.say_in_thread(is_private, "bob", &join_command(&invitation)).await;
        world.say_in_thread(is_private, "bob", "move 7g7f").await;
        world.notices().await;
        world.say("ann", "move 3c3d").await;
        world
    }

    async fn channel_of(&self, side: Side) -> String {
        self.hosted_game(1).await.seat(side).place.address.channel.clone()
    }
}

#[tokio::test]
async fn a_game_goes_on_and_counts_when_its_thread_is_deleted() {
    for (is_private, new_place) in [(false, "lounge"), (true, "dm:bob")] {
        let world = World::with_bob_in_a_thread(is_private).await;
        world.wait(HOUR);
        world.service.place_deleted(&place("club/thread")).await.unwrap();
        let [board] = &world.notices().await[..] else { panic!("not one board") };
        assert_says(&board.message, "it goes on here");
        assert_eq!((&*board.place.address.channel, pinged(&board.message)), (new_place, vec!["bob"]));
        world.assert_flag_falls_in(3 * DAY - HOUR, 1).await;
        assert_says(&world.say("eve", "leaderboard shogi by:rating").await, "ann");
    }
}

#[tokio::test]
async fn a_clock_runs_on_when_the_bot_is_shut_out_of_a_thread() {
    let world = World::with_bob_in_a_thread(true).await;
    world.fail_sends(Some(|| SendError::Forbidden("locked".into())));
    world.notices().await;
    world.fail_sends(None);
    assert_eq!(world.channel_of(Side::Black).await, "dm:bob");
    assert_private(&world.in_direct("bob", "board").await, "Game 1");
    world.assert_flag_falls_in(3 * DAY, 1).await;
}

#[tokio::test]
async fn a_ladder_game_outlives_its_thread_and_that_threads_channel() {
    let world = World::new().await;
    world.say_each(&[("ann", "ladder join shogi"), ("bob", "ladder join shogi")]).await;
    world.say_in_thread(false, "bob", "ladder challenge ann shogi").await;
    world.service.place_deleted(&place("club/thread")).await.unwrap();
    assert_eq!(world.channel_of(Side::Black).await, "lounge");
    world.service.place_deleted(&place("club/lounge")).await.unwrap();
    let mut told = Vec::from_iter(world.notices().await.into_iter().map(|post| post.place.address.channel));
    told.sort();
    assert_eq!(told, ["dm:ann", "dm:bob"]);
    assert_says(&world.finish(1, Some("ann")).await, "bob climbs to #1");
}

#[tokio::test]
async fn a_forgotten_player_leaves_no_place_that_is_named_after_them() {
    let world = World::with_bob_in_a_thread(true).await;
    world.service.place_deleted(&place("club/thread")).await.unwrap();
    world.notices().await;
    assert!(world.file_contents().contains("dm:bob"));
    world.say("bob", "forget-me confirm:yes").await;
    assert!(!world.file_contents().contains("dm:bob"));
    let places: Vec<_> = world.notices().await.iter().map(|notice| notice.place.address.channel.clone()).collect();
    assert_eq!(places, [place(HALL).channel]);
}
