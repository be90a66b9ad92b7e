//! Each request acts once and each board arrives, through restarts and failures.

use super::*;

#[tokio::test]
async fn a_request_acts_once_even_across_a_restart() {
    let mut world = World::playing("", "").await;
    let early = world.request(HALL, "bob", "rotate");
    assert_refused(&world.answer(&early).await, "not your turn");
    let drop = world.request(HALL, "ann", "drop 6e");
    world.answer(&drop).await;
    world.restart().await;
    assert!(world.service.handle(&drop).await.is_none());
    assert!(world.service.handle(&early).await.is_none(), "a refused request must not succeed when it comes again");
    assert_eq!(world.hosted_game(1).await.game.moves().len(), 1);
}

#[tokio::test]
async fn a_board_is_sent_from_the_outbox_only_if_its_reply_was_not_shown() {
    let mut world = World::playing("", "6e").await;
    // The reply holds a claim on the board, which keeps the courier from sending it.
    let reply = world.service.handle(&world.request(HALL, "bob", "roll left")).await.unwrap();
    assert!(world.notices().await.is_empty(), "the adapter is still showing it");
    world.restart().await;
    let [post] = world.notices().await.try_into().unwrap();
    assert_eq!(post.message, reply.message);
    assert!(world.notices().await.is_empty());
}

#[tokio::test]
async fn a_failed_send_is_retried_with_back_off_and_in_order() {
    let world = World::playing("", "6e").await;
    world.say_unconfirmed("bob", "roll left").await;
    world.say_unconfirmed("ann", "roll right").await;
    world.fail_sends(Some(|| SendError::Temporary("500".into(), None)));
    for _ in 0..8 {
        world.notices().await;
        world.wait(SECOND);
    }
    assert_eq!(world.postbox.attempts.load(Ordering::Relaxed), 4, "after 0, 1, 3 and 7 seconds");
    world.fail_sends(None);
    world.wait(MINUTE);
    let [first, second] = world.notices().await.try_into().unwrap();
    assert_says(&first.message, "rolled to your right");
    assert_says(&second.message, "rolled to your left");
}

#[tokio::test]
async fn where_the_bot_may_not_post_only_the_latest_board_waits() {
    let world = World::playing("", "6e").await;
    world.say_unconfirmed("bob", "roll left").await;
    world.say_unconfirmed("ann", "roll right").await;
    world.fail_sends(Some(|| SendError::Forbidden("403".into())));
    world.notices().await;
    world.wait(Duration::from_secs(10));
    world.notices().await;
    assert_eq!(world.postbox.attempts.load(Ordering::Relaxed), 1);
    world.fail_sends(None);
    world.wait(HOUR);
    let [post] = world.notices().await.try_into().unwrap();
    assert_says(&post.message, "rolled to your left");
}

#[tokio::test]
async fn a_channel_that_is_gone_ends_its_challenges_and_the_games_that_have_not_begun() {
    let world = World::playing("", "").await;
    world.say("cat", "challenge").await;
    world.say_at("club/attic", "cat", "challenge").await;
    world.say_unconfirmed("ann", "drop 6e").await;
    world.fail_sends(Some(|| SendError::Gone));
    world.notices().await;
    assert_eq!(world.hosted_game(1).await.game.outcome(), Some(Outcome::Aborted));
    assert_eq!(world.hosted_game(2).await.phase(), Phase::Cancelled);
    assert_eq!(world.hosted_game(3).await.phase(), Phase::Offered);
    assert_says(&world.say_at("club/attic", "ann", "leaderboard by:checks").await, "Nobody");
}

#[tokio::test]
async fn a_locked_database_gets_a_busy_reply_and_changes_nothing() {
    let world = World::playing("", "").await;
    let other_process = World::open(&world.folder, &world.time, 1).await;
    let lock = other_process.store.write().await.unwrap();
    assert_refused(&world.say("ann", "drop 6e").await, "busy, try again");
    lock.commit().await.unwrap();
    assert_says(&world.say("ann", "drop 6e").await, "move 2 of 100");
}

#[tokio::test]
async fn asking_for_the_board_does_not_swallow_a_ping_and_a_later_board_drops_an_old_offer() {
    let world = World::playing("", "6e").await;
    world.say_unconfirmed("ann", "draw").await;
    world.say_unconfirmed("bob", "roll left").await;
    world.fail_sends(Some(|| SendError::Forbidden("403".into())));
    world.notices().await;
    world.fail_sends(None);
    world.say("cat", "board").await;
    let [post] = world.notices().await.try_into().unwrap();
    assert_eq!(pinged(&post.message), ["ann"]);
}

#[tokio::test]
async fn a_request_that_was_ignored_stays_ignored_and_a_number_answers_only_choices_that_were_out() {
    let world = World::new().await;
    let start = Some(world.service.now());
    let in_room = |who, text: &str| {
        let only_if_expected = text.starts_with("choose");
        Request { sent_at: start, only_if_expected, ..world.matrix_request(who, text) }
    };
    let early = in_room("bob", "choose 1");

    world.answer(&in_room("ann", "challenge bob void side:black")).await;
    world.answer(&in_room("bob", "accept")).await;
    assert!(world.service.handle(&early).await.is_none());
    world.wait(HOUR);
    world.service.handle_through_outbox(&in_room("ann", "choose 1")).await.unwrap();
    assert_refused(&world.answer(&in_room("ann", "choose 1")).await, "before the latest choices");
    world.answer(&in_room("ann", "move 7g7f")).await;
    assert!(world.service.handle(&early).await.is_none());
}

#[tokio::test]
async fn a_send_that_ends_after_the_bot_was_put_out_leaves_the_clocks_stopped() {
    struct KickedWhileSending(Arc<Service>);

    impl Transport for KickedWhileSending {
        const NETWORK: Network = Network::Discord;

        async fn send(&self, notice: &QueuedPost) -> Result<Sent, SendError> {
            self.0.departed(&notice.post.place.address).await.unwrap();
            Ok(Sent::Shown(None))
        }
    }

    let world = World::playing("", "6e").await;
    world.say_unconfirmed("bob", "roll left").await;
    courier::deliver_due(&*world.service, &KickedWhileSending(Arc::clone(&world.service))).await.unwrap();
    world.wait(100 * HOUR);
    assert!(!world.has_due_alarms().await);
}

#[tokio::test]
async fn a_board_that_finds_every_reader_taken_stays_due_and_does_not_count_as_a_failure() {
    let world = World::playing("", "6e").await;
    world.notices().await;
    world.say_unconfirmed("bob", "roll left").await;
    let heads =
        crate::outbox::heads(&mut world.read().await, Network::Discord, true, world.service.now()).await.unwrap();
    let mut readers = Vec::new();
    while let Ok(reader) = world.service.store.read().await {
        readers.push(reader);
    }

    courier::attempt(&*world.service, &world.postbox, heads[0].id).await.unwrap();
    assert!(lock(&world.postbox.sent).is_empty());
    drop(readers);
    assert_eq!(world.notices().await.iter().filter_map(Post::board_of).count(), 1);
}

#[tokio::test]
async fn after_a_crash_only_the_latest_of_the_boards_for_one_message_is_sent() {
    let mut world = World::playing("", "6e").await;
    // Both boards may have been shown, but the bot crashed before it could record that.
    for (who, text) in [("bob", "roll left"), ("ann", "roll right")] {
        let mut request = world.request(HALL, who, text);
        request.gesture = Gesture::Pressed { revision: None };
        request.pressed = Some(PressedMessage { id: "7".into(), is_board: true });
        world.service.handle(&request).await.unwrap();
    }
    world.restart().await;
    let [post] = world.notices().await.try_into().unwrap();
    assert_says(&post.message, "move 4");
    assert_eq!(post.message.replaces(), Some("7"));
}

#[tokio::test]
async fn a_full_disk_is_named_to_the_player_and_the_move_plays_once_there_is_room() {
    let world = World::playing("", "2w").await;
    world.service.store.set_full(true).await;
    let mut request = world.request(HALL, "bob", "roll front");
    // Storing an id this long needs new database pages, which a full disk refuses.
    request.id = "9".repeat(50_000);
    assert_refused(&world.answer(&request).await, "My disk is full");
    assert_eq!(world.hosted_game(1).await.game.moves().len(), 1);

    world.service.store.set_full(false).await;
    assert_says(&world.answer(&request).await, "move 3 of 100");
}
