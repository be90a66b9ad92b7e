//! Coming late, coming back, checking in, and next week's invitation.

use super::*;

impl World {
    async fn is_playing(&self, player: &str) -> bool {
        self.open_games().await.iter().any(|(_, black, white)| black == player || white == player)
    }
}

#[tokio::test]
async fn a_swiss_takes_late_entries_until_half_its_rounds_have_begun_and_keeps_its_rounds() {
    let world = World::new().await;
    let posts = world.start_cup("swiss", &NAMES[..8]).await;
    assert_private(&world.press("ivy", &posts[0].message, "Join late").await, "I pair you from round 2");
    assert_posted(&world.play_round().await, "Round 2 of 3");
    assert!(world.is_playing("ivy").await, "a late entry gets a game, and not the bye");
    assert_eq!(world.points_of("ivy").await, 0.0);
    assert_refused(&world.say("joe", "tournament join").await, "closes once half its rounds have begun");
    assert_refused(&world.say("ann", "tournament add joe").await, "closes once half its rounds have begun");
    world.play_round().await;
    assert_posted(&world.play_round().await, "Thank you to all 9 players");

    for format in ["knockout", "round-robin"] {
        world.start_cup(format, &NAMES[..5]).await;
        assert_refused(&world.say("joe", "tournament join").await, "takes no more players");
        world.say("ann", "tournament cancel").await;
    }
}

#[tokio::test]
async fn a_no_show_is_told_how_to_come_back_and_may_until_the_last_round() {
    let world = World::new().await;
    world.start_cup("swiss time:1h", &NAMES[..6]).await;
    let mut games = world.open_games().await;
    let (_, absent, _) = games.pop().unwrap();
    for (id, black, _) in games {
        world.finish(id, Some(&black)).await;
    }
    assert_posted(&world.after(HOUR).await, "until they come back with /tournament join");
    assert!(!world.is_playing(&absent).await);
    assert_private(&world.say(&absent, "tournament join").await, "I pair you from round 3");
    world.play_round().await;
    assert!(world.is_playing(&absent).await);
    world.say(&absent, "tournament leave").await;
    assert_refused(&world.say(&absent, "tournament join").await, "takes no more players");
}

#[tokio::test]
async fn a_bare_join_beside_a_running_event_says_which_week_it_joined() {
    let world = World::new().await;
    world.open_tournament("shogi swiss name:Cup starts:1h repeat:yes", &NAMES[..5]).await;
    world.after(HOUR).await;
    let late = world.say("fay", "tournament join").await;
    assert_private(&late, "You are in this week's Cup");
    assert_private(&world.press("fay", &late, "Join next week's").await, "You are in next week's Cup");
    assert_private(&world.say("ann", "tournament join").await, "You are in next week's Cup");
    world.play_round().await;
    assert_private(&world.say("gus", "tournament join").await, "next week's Cup, not the one that is being played");
    assert_eq!(labels(&world.say("hal", "tournament join 1").await), ["Join next week's"]);
}

#[tokio::test]
async fn with_a_fast_clock_only_those_who_check_in_are_paired() {
    let world = World::new().await;
    let card = world.open_tournament("shogi swiss time:5m starts:2h", &NAMES[..6]).await;
    assert_says(&card, "You must check in");
    assert_refused(&world.press("ann", &card, "Join").await, "15 minutes before the start");
    let reminder = world.after(105 * MINUTE).await.remove(0).message;
    assert_eq!(pinged(&reminder), NAMES[..6]);
    for player in &NAMES[..3] {
        assert_private(&world.press(player, &reminder, "Check in").await, "You are checked in");
    }
    assert_refused(&world.say("ann", "tournament start").await, "3 have checked in");
    assert_private(&world.say("dan", "tournament join").await, "You are checked in");
    assert_private(&world.say("gus", "tournament join").await, "I start your games for you");
    let posts = world.after(15 * MINUTE).await;
    assert_posted(&posts, "starts without them. They can still join its next round.\n@eve, @fay");
    let paired = world.exported().await["games"].to_string();
    assert_eq!(NAMES.map(|name| paired.contains(name))[..7], [true, true, true, true, false, false, true]);
    assert_private(&world.press("eve", &posts[0].message, "Join late").await, "from round 2");
}

#[tokio::test]
async fn a_check_in_that_the_bot_was_down_for_puts_off_the_start() {
    for was_up_for_the_reminder in [false, true] {
        let world = World::new().await;
        world.open_tournament("time:5m starts:2h", &NAMES[..3]).await;
        if was_up_for_the_reminder {
            world.after(105 * MINUTE).await;
        }
        let posts = world.after(5 * HOUR).await;
        assert_eq!(posts.len(), 1, "{}", texts(&posts));
        world.press("ann", &posts[0].message, "Check in").await;
        assert_posted(&world.after(5 * MINUTE).await, "it needed 3 players, and 1 checked in");
    }
}

#[tokio::test]
async fn a_check_in_outlasts_a_short_postponement_and_is_asked_for_again_after_a_long_one() {
    for (minutes, asked_again) in [(15, &["cat"][..]), (60, &NAMES[..3])] {
        let world = World::new().await;
        world.open_tournament("time:5m starts:2h", &NAMES[..3]).await;
        world.after(105 * MINUTE).await;
        world.say_each(&[("ann", "tournament join"), ("bob", "tournament join")]).await;
        world.say("ann", &format!("tournament edit postpone:{minutes}m")).await;
        assert_eq!(everyone_pinged(&world.notices().await), NAMES[..3]);
        assert_eq!(everyone_pinged(&world.after(minutes * MINUTE).await), asked_again);
    }
}

#[tokio::test]
async fn last_week_s_players_are_invited_once_unless_they_have_asked_not_to_be() {
    let world = World::new().await;
    world.open_tournament("starts:10m repeat:yes", &NAMES[..4]).await;
    world.say("dan", "settings pings:off").await;
    for expected in [&NAMES[..3], &NAMES[1..3]] {
        let mut posts = world.after(7 * DAY).await;
        posts.retain(|post| post.message.text.plain().contains("Will you play in next week's"));
        assert_eq!(everyone_pinged(&posts), expected);
        for player in &NAMES[..4] {
            assert_private(&world.press(player, &posts[0].message, "Join next week's").await, "You are in");
        }
        world.press("ann", &posts[0].message, "Stop asking me").await;
    }
}

#[tokio::test]
async fn nobody_is_added_in_a_channel_that_they_may_be_unable_to_read() {
    let world = World::new().await;
    world.say_at(STAFF, "mod1", "tournament create").await;
    assert_refused(&world.say_at(STAFF, "mod1", "tournament add ann").await, "ann cannot read");
    assert_says(&world.say_at(STAFF, "mod1", "tournament add mod2").await, "has added");

    // The button that picks one of several tournaments tells nothing of the player's roles.
    world.say_at(STAFF, "mod1", "tournament create").await;
    let which = world.say_at(STAFF, "mod1", "tournament add ann").await;
    let pressed = world.say_at(STAFF, "mod1", &which.actions().next().unwrap().command).await;
    assert_refused(&pressed, "Name ann with /tournament add id:");
}
