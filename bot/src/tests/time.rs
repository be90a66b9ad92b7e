//! Reminders, time-outs, and the time that is given back after an outage.

use super::*;
use crate::play::host_clock;

impl World {
    /// Asserts that one message comes after exactly `wait`, even with restarts before and after, and returns it.
    async fn after_exactly(&mut self, wait: Duration) -> Message {
        self.wait(wait - INSTANT);
        self.restart().await;
        assert_eq!(self.tick().await, []);
        self.wait(INSTANT);
        let [message] = self.tick().await.try_into().unwrap();
        self.restart().await;
        assert_eq!(self.tick().await, []);
        message
    }
}

#[tokio::test]
async fn a_player_is_reminded_once_and_then_loses_on_time() {
    let mut world = World::playing("time:10h", "6e left").await;
    let reminder = world.after_exactly(8 * HOUR).await;
    assert_says(&reminder, "or you lose on time");
    assert_eq!(pinged(&reminder), ["ann"]);
    let end = world.after_exactly(2 * HOUR).await;
    assert_says(&end, "ann ran out of time. bob wins.");
    assert_eq!(pinged(&end), ["ann", "bob"]);
    assert_says(&world.say("cat", "leaderboard by:wins").await, "#1 bob");
}

#[tokio::test]
async fn a_game_that_one_side_never_moved_in_is_aborted_even_with_no_limit() {
    for (options, moves, limit) in
        [("bushi", "", 3 * DAY), ("bushi time:1m", "1s", MINUTE), ("bushi time:none", "1s", 14 * DAY)]
    {
        let mut world = World::playing(options, moves).await;
        assert_says(&world.after_exactly(limit * 4 / 5).await, "or the game is aborted");
        assert_eq!(pinged(&world.after_exactly(limit / 5).await), ["ann", "bob"]);
        assert_eq!(world.hosted_game(1).await.game.outcome(), Some(Outcome::Aborted));
        assert_says(&world.say("cat", "leaderboard bushi by:rating").await, "Nobody");
    }
    let world = World::playing("time:none", "6e left").await;
    world.wait(1000 * DAY);
    assert_eq!(world.tick().await, []);
}

#[tokio::test]
async fn challenges_and_invitations_expire() {
    let mut world = World::new().await;
    let challenge = world.say("ann", "challenge bob").await;
    assert_says(&world.after_exactly(3 * DAY).await, "has expired");
    assert_refused(&world.press("bob", &challenge, "Accept").await, "no longer open");
    let join = join_command(&world.say("ann", "invite").await);
    world.wait(3 * DAY);
    assert_refused(&world.say_at("rivals/hall", "bob", &join).await, "No invitation has that code");
}

#[tokio::test]
async fn more_time_puts_off_the_opponents_deadline_up_to_a_limit() {
    let mut world = World::playing("time:10d", "6e left").await;
    assert_refused(&world.say("ann", "moretime").await, "your own move");
    assert_says(&world.say("bob", "moretime").await, "bob gave ann another 10 days");
    assert_refused(&world.say("bob", "moretime").await, "at most 28 days");
    world.after_exactly(18 * DAY).await;
    assert_says(&world.after_exactly(2 * DAY).await, "ran out of time");
}

#[tokio::test]
async fn a_player_who_could_not_move_gets_the_downtime_back() {
    let mut world = World::playing("time:10h", "6e left").await;
    world.wait(HOUR);
    clock_keeper::note_reachable(&world.service, Network::Discord, None).await.unwrap();
    world.wait(5 * DAY);
    world.restart().await;
    clock_keeper::note_reachable(&world.service, Network::Discord, Some(Duration::ZERO)).await.unwrap();
    assert_says(&world.after_exactly(7 * HOUR).await, "time is running out");
    assert_says(&world.after_exactly(2 * HOUR).await, "ran out of time");
}

#[tokio::test]
async fn a_move_that_was_sent_in_time_is_played_before_the_clock_is_judged() {
    let world = World::playing("time:1h", "6e left").await;
    world.play("time:1h", "6e left").await;
    let began = world.service.now();
    world.wait(DAY);
    clock_keeper::fire_due_alarms(&world.service, Network::Discord, |_| Some(began)).await;
    clock_keeper::fire_due_alarms(&world.service, Network::Discord, |_| None).await;
    clock_keeper::fire_due_alarms(&world.service, Network::Console, |_| Some(world.service.now())).await;
    for (id, sent_after, answer) in [(1, HOUR, "move 4"), (2, HOUR + INSTANT, "after the time")] {
        let mut request = world.request(HALL, "ann", &format!("roll right id:{id}"));
        request.sent_at = Some(began + sent_after);
        assert_says(&world.answer(&request).await, answer);
    }
    world.tick().await;
    assert_eq!(world.hosted_game(1).await.phase(), Phase::Running);
    assert_eq!(world.hosted_game(2).await.game.outcome(), Some(Outcome::Win(Side::White, Reason::Time)));
}

#[tokio::test]
async fn the_clock_stands_still_while_the_bot_may_not_post() {
    let mut world = World::playing("time:10h", "6e left").await;
    world.fail_sends(Some(|| SendError::Forbidden("403".into())));
    for wait in [8 * HOUR, 9 * DAY] {
        world.wait(wait);
        world.tick().await;
    }
    world.fail_sends(None);
    world.wait(HOUR);
    assert_eq!(world.tick().await.len(), 1);
    assert_says(&world.after_exactly(2 * HOUR).await, "ran out of time");
}

#[tokio::test]
async fn a_watched_board_changes_in_place_and_pings_only_after_a_quiet_minute() {
    let mut world = World::new().await;
    let press = async |world: &World, who, board: &Message, label: &str| {
        let action = labelled(board, label).unwrap();
        let mut request = world.request(HALL, who, &action.command);
        request.gesture = Gesture::Pressed { revision: action.revision };
        request.pressed = Some(PressedMessage { id: "board".into(), is_board: true });
        world.answer(&request).await
    };
    let mut board = world.play("", "6e").await;
    for (who, label) in [("bob", "Roll left"), ("ann", "Roll right")] {
        world.wait(MINUTE - INSTANT);
        assert_eq!(world.tick().await, []);
        board = press(&world, who, &board, label).await;
        assert_eq!(board.replaces(), Some("board"));
    }
    assert_eq!(pinged(&world.after_exactly(MINUTE).await), ["bob"]);
    world.wait(INSTANT);
    assert_eq!(press(&world, "bob", &board, "Roll right").await.replaces(), None);
    assert_eq!(world.say("ann", "roll left").await.replaces(), None);
}

#[tokio::test]
async fn a_draw_accepted_too_late_does_not_beat_the_clock() {
    let world = World::playing("time:1h", "6e left").await;
    world.say("bob", "draw").await;
    world.wait(2 * HOUR);
    let request = Request { sent_at: Some(world.service.now()), ..world.request(HALL, "ann", "accept") };
    assert_refused(&world.answer(&request).await, "after the time");
}

#[tokio::test]
async fn a_host_clock_that_jumps_and_returns_leaves_a_turn_the_time_that_it_had() {
    for jump in [-millis(DAY), millis(30 * DAY)] {
        let mut world = World::new().await;
        let follow = async |world: &World, jump| {
            let move_clock = |by| _ = world.time.fetch_add(by, Ordering::Relaxed);
            host_clock::follow_jump(&world.service, &[Network::Discord], jump, move_clock).await.unwrap();
            assert_eq!(world.tick().await, []);
        };
        world.play("time:10h", "6e").await;
        follow(&world, jump).await;
        world.say("bob", "roll left").await;
        world.wait(HOUR);
        follow(&world, -jump).await;
        assert_says(&world.after_exactly(7 * HOUR).await, "time is running out");
    }
}

#[tokio::test]
async fn a_crowd_of_time_outs_in_one_community_does_not_come_before_anothers() {
    let world = World::new().await;
    for (at, who) in [(HALL, "ann"), (HALL, "bob"), (HALL, "cat"), ("rivals/hall", "dan")] {
        world.say_at(at, who, "challenge").await;
        world.wait(INSTANT);
    }
    world.wait(3 * DAY);
    world.sound_alarms().await;
    let order: Vec<_> = world.notices().await.iter().map(|post| post.about.unwrap().0).collect();
    assert_eq!(order, [1, 4, 2, 3]);
}
