//! Guards against pestering, leaks, and getting round an admin's settings.

use tokio::time::timeout;

use super::*;

#[tokio::test]
async fn one_player_can_ping_another_with_only_five_challenges_an_hour() {
    let world = World::new().await;
    let pings = async |from: &str, to: &str, times: usize| {
        let mut pings = 0;
        for _ in 0..times {
            let card = world.say(from, &format!("play {to}")).await;
            assert_says(&card, &format!("{to}, {from} challenges you"));
            pings += pinged(&card).len() + pinged(&world.say(from, "decline").await).len();
        }
        pings
    };
    assert_eq!(pings("ann", "bob", 50).await, 5);
    assert_eq!((pings("ann", "cat", 1).await, pings("cat", "bob", 1).await), (1, 1));
    world.wait(HOUR);
    assert_eq!(pings("ann", "bob", 10).await, 5);
}

#[tokio::test]
async fn a_profile_lists_a_private_threads_games_only_in_that_thread() {
    let world = World::new().await;
    world.say_with(HALL, "ann", "settings pings:on", in_private_thread).await;
    world.beat("ann", "bob", "bushi").await;
    assert_says(&world.say("ann", "profile").await, "against bob");
    let outside = world.say_at("club/lobby", "cat", "profile ann").await.text.plain();
    assert!(outside.contains("1 won") && !outside.contains("bob") && !outside.contains("Recent"), "{outside}");
}

#[tokio::test]
async fn fog_has_no_hints() {
    let world = World::new().await;
    let board = world.say("ann", "play level:1 side:white fog").await;
    assert!(board.actions().all(|action| action.label != "Hint"));
    assert_refused(&world.say("ann", "hint").await, "in fog");
}

#[tokio::test]
async fn a_rematch_does_not_start_in_a_channel_that_has_been_closed_to_games() {
    let world = World::new().await;
    world.beat("ann", "bob", "").await;
    world.say_at("club/games", ADMIN, "admin channels:add").await;
    world.assert_all_refused("club/games", "ann", &["rematch id:1", "play after:1"], "no longer start").await;
}

#[tokio::test]
async fn the_opponent_still_gets_a_last_board_that_was_waiting_when_a_player_is_forgotten() {
    let world = World::new().await;
    let join = join_command(&world.say_at("rivals/hall", "bob", "invite side:white").await);
    for (at, who, command) in [(HALL, "ann", &*join), (HALL, "ann", "drop 2w"), ("rivals/hall", "bob", "roll front")] {
        world.say_at(at, who, command).await;
    }
    world.say_each(&[("ann", "roll left"), ("ann", "forget-me confirm:yes")]).await;
    let board = world.notices().await.pop().unwrap();
    assert_says(&board.message, "a former player wins");
    assert_eq!((board.place.address, pinged(&board.message)), (place("rivals/hall"), vec!["bob"]));
}

#[tokio::test]
async fn clocks_stand_still_while_a_server_has_removed_the_bot() {
    let world = World::playing("", "2w front").await;
    let deadline = world.hosted_game(1).await.alarms().deadline.unwrap();
    world.wait(DAY);
    world.service.set_present(Network::Discord, "club", false).await.unwrap();
    world.wait(10 * DAY);
    assert!(world.tick().await.is_empty());
    world.service.set_present(Network::Discord, "club", true).await.unwrap();
    assert_eq!(world.hosted_game(1).await.alarms().deadline, Some(deadline + 10 * DAY));
}

#[tokio::test]
async fn cancelled_challenges_and_abandoned_lessons_are_tidied_after_30_days() {
    let world = World::new().await;
    world.say_each(&[("ann", "play"), ("ann", "decline"), ("ann", "learn")]).await;
    world.beat("bob", "cat", "").await;
    for (wait, is_kept) in [(29 * DAY, true), (2 * DAY, false)] {
        world.wait(wait);
        retention::tidy_up(&world.service, Network::Discord).await.unwrap();
        assert_refused(&world.say("ann", "board id:1").await, if is_kept { "no longer open" } else { "no game 1" });
        assert_eq!(world.exercise("ann").await.is_some(), is_kept);
        assert_says(&world.say("bob", "board id:2").await, "bob wins");
    }
}

#[tokio::test]
async fn a_hint_waits_for_a_busy_engine() {
    let world = World::playing("", "2w front").await;
    let (release, released) = std::sync::mpsc::channel::<()>();
    let other = Owner::default();
    let long = world.service.engine.questions.run(&other, Duration::MAX, move || released.recv().is_ok());
    let ask = async {
        let mut hint = std::pin::pin!(world.say("ann", "hint"));
        // The clock is paused only for the jump, since the database's time-outs would fire while its threads work.
        assert!(timeout(SECOND / 2, &mut hint).await.is_err());
        tokio::time::pause();
        tokio::time::advance(2 * SECOND).await;
        tokio::time::resume();
        assert!(timeout(20 * INSTANT, &mut hint).await.is_err(), "the hint gave up");
        release.send(()).unwrap();
        hint.await
    };
    let (_, hint) = tokio::join!(biased; long, ask);
    assert_private(&hint, "Roll left");
}

#[test]
fn a_name_cannot_turn_the_text_after_it_round() {
    assert_eq!(crate::text::Text::quote("a\u{200f}n\u{61c}n\u{202e}").plain(), "ann");
}

#[tokio::test]
async fn after_a_backup_is_restored_no_button_of_a_lost_game_works_in_a_new_one_with_its_number() {
    let (lost, restored) = (World::new().await, World::new().await);
    let old_card = lost.say("ann", "challenge bob side:black").await;
    lost.say_each(&[("bob", "accept"), ("ann", "drop 6e")]).await;
    let old_board = lost.say("bob", "roll left").await;
    let old_question = lost.press("ann", &old_board, "Resign").await;

    restored.say("ann", "challenge bob side:black").await;
    assert_refused(&restored.press("bob", &old_card, "Accept").await, "no longer have");
    restored.say_each(&[("bob", "accept"), ("ann", "drop 6e"), ("bob", "roll left")]).await;
    for action in old_board.actions().chain(old_question.actions()).filter(|action| action.command.contains("id:1")) {
        assert_refused(&restored.act("ann", action).await, "no longer have");
    }
}

#[tokio::test]
async fn the_words_of_a_drop_in_fog_name_no_face() {
    let world = World::new().await;
    let alt = world.play("bushi fog:true", "").await.picture.clone().unwrap().alt;
    assert!(alt.contains("Legal drops: 1s; 2e;"), "{alt}");
}
