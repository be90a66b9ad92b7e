//! Editing a tournament, adding and removing players, and medals that change.

use super::*;

#[tokio::test]
async fn an_edit_changes_what_it_names_and_keeps_the_rest() {
    for (created, edited, same_as) in [
        ("swiss rounds:4 time:1h", "rated:no", "swiss rounds:4 time:1h rated:no"),
        ("swiss rounds:4", "knockout", "knockout"),
        ("name:Cup", "rounds:3 takebacks:yes", "name:Cup rounds:3 takebacks:yes"),
        ("time:1h", "game:shogi", "shogi time:1h"),
        ("", "length:50", "length:50"),
        ("cube:classic length:100 fog:yes", "cube:race", "fog:yes"),
        ("handicap:rook", "time:12h", "handicap:rook time:12h"),
        ("handicap:rook", "handicap:lance", "handicap:lance"),
        ("handicap:rook", "shogi", "shogi"),
        ("time:10m byoyomi:30s", "byoyomi:10s", "time:10m byoyomi:10s"),
        ("", "starts:fri 19:00 repeat:yes name:Friday Cup", "starts:fri 19:00 repeat:yes name:Friday Cup"),
    ] {
        let world = World::new().await;
        world.open_tournament(created, &[]).await;
        let answer = world.say("ann", &format!("tournament edit {edited}")).await;
        assert!(!answer.is_refusal, "{edited}: {}", answer.text.plain());
        let expected = world.open_tournament(same_as, &[]).await.text.plain().replace("tournament 2", "tournament 1");
        assert_eq!(world.say("ann", "tournament standings 1").await.text.plain(), expected);
    }
}

#[tokio::test]
async fn only_its_maker_and_admins_manage_it_and_a_refused_edit_changes_nothing() {
    let world = World::new().await;
    let names = Vec::from_iter((0..13).map(|number| format!("p{number}")));
    let card = world.open_tournament("swiss name:Cup", &Vec::from_iter(names.iter().map(String::as_str))).await;
    assert_refused(&world.press("bob", &card, "Manage").await, "Only the maker");
    let commands = ["tournament edit name:Mine", "tournament add cat", "tournament remove p1"];
    world.assert_all_refused(HALL, "bob", &commands, "Only the maker").await;
    assert_private(&world.press(ADMIN, &card, "Manage").await, "Managing Cup");
    world.say("cat", "settings challenges:off").await;
    world.say(ADMIN, "admin ban:dan").await;
    world.say_at("other/hall", "zed", "settings pings:off").await;
    for (command, cause) in [
        ("edit name:Other format:round-robin", "12 players at most, and 13 have joined"),
        ("edit name:Other postpone:1h", "no set time"),
        ("edit name:Other starts:59d postpone:2d", "at most 60 days"),
        ("edit name:Other time:none", "needs a time limit"),
        ("edit fri 20:00", "did not understand"),
        ("add", "Which player?"),
        ("add saisho", "A bot cannot"),
        ("add cat", "must join by themselves"),
        ("add dan", "dan is banned"),
        ("add p1", "p1 is already in"),
        ("add member:19", "Which player?"),
        ("remove cat", "cat is not in"),
    ] {
        assert_refused(&world.say("ann", &format!("tournament {command}")).await, cause);
    }
    assert_private(&world.say("ann", "tournament edit name:Cup").await, "That changes nothing");
    assert!(world.notices().await.is_empty());
}

#[tokio::test]
async fn after_the_start_only_its_name_and_its_repeating_change() {
    let world = World::new().await;
    world.open_tournament("shogi name:Cup starts:1h", &NAMES[..3]).await;
    world.after(HOUR).await;
    world
        .assert_all_refused(HALL, "ann", &["tournament edit time:1h", "tournament edit postpone:1h"], "only its")
        .await;
    world.say("ann", "tournament edit name:Trophy repeat:yes").await;
    let posts = world.notices().await;
    assert_posted(&posts, "ann has renamed Cup to Trophy.\nIt is now held every week.");
    assert_posted(&posts, "Trophy (tournament 2) is open to join");
    let which = world.say("ann", "tournament edit repeat:no").await;
    world.press("ann", &which, "Trophy (1)").await;
    assert_refused(&world.say("dan", "tournament join 2").await, "was cancelled");
}

#[tokio::test]
async fn a_removed_player_stays_out_until_added_again_and_may_play_other_games() {
    let world = World::new().await;
    let card = world.open_tournament("shogi swiss", &NAMES[..7]).await;
    world.say("ann", "tournament remove gus").await;
    assert_posted(&world.notices().await, "ann has removed @gus");
    assert_refused(&world.press("gus", &card, "Join").await, "You were removed");
    world.say("ann", "tournament start").await;
    world.after(SECOND).await;

    let (id, removed, _) = world.open_games().await.remove(0);
    let panel = world.press("ann", &card, "Manage").await;
    world.press("ann", &world.press("ann", &panel, &removed).await, "Yes, remove").await;
    world.after(SECOND).await;
    assert_eq!(world.hosted_game(id).await.game.outcome().unwrap().winner(), Some(Side::White));
    assert_refused(&world.say(&removed, "tournament join").await, "You were removed");
    assert!(!world.say(&removed, "challenge").await.is_refusal);
    world.say("ann", "tournament add gus").await;
    assert_posted(&world.play_round().await, "ann has added @gus to Swiss Open, from round 2");
    let playing = format!("{:?}", world.open_games().await);
    assert!(playing.contains("gus") && !playing.contains(&removed));

    world.say(&removed, "forget-me confirm:yes").await;
    assert_eq!(sqlx::query("SELECT * FROM removals").fetch_all(world.read().await.conn()).await.unwrap().len(), 0);
}

#[tokio::test]
async fn an_organiser_s_pings_are_limited_and_a_new_player_survives_the_question_of_which_tournament() {
    let world = World::new().await;
    world.open_tournament("name:One", &[]).await;
    world.open_tournament("name:Two", &[]).await;
    let which = world.say("ann", "tournament add zed").await;
    assert_private(&world.press("ann", &which, "Two (2)").await, "ann has added zed to Two");
    for _ in 0..10 {
        world.say_each(&[("ann", "tournament remove zed"), ("ann", "tournament add zed id:1")]).await;
    }
    assert_eq!(everyone_pinged(&world.notices().await).len(), 5);
}

#[tokio::test]
async fn the_podium_is_posted_again_once_and_only_if_its_medals_have_changed() {
    let world = World::new().await;
    world.start_cup("round-robin", &NAMES[..5]).await;
    let games = world.open_games().await;
    assert_says(&world.say("ann", "tournament standings").await, "playing #2, 3, 4, 5");
    world.play_round().await;
    let (last, ..) = games.iter().find(|(_, black, white)| black.min(white) == "dan").unwrap();
    world.say(ADMIN, &format!("admin annul:{last} confirm:yes")).await;
    assert!(world.after(SECOND).await.is_empty());
    assert_says(&world.say("ann", "tournament standings").await, "–1 –2 –3 void");

    for (command, winner) in [("annul-player:ann confirm:yes", "bob"), ("restore-player:ann", "ann")] {
        world.say(ADMIN, &format!("admin {command}")).await;
        let posts = world.after(SECOND).await;
        assert_eq!(posts.len(), 1, "{}", texts(&posts));
        assert_posted(&posts, &format!("its medals have changed.\n🥇 @{winner}"));
    }
}

#[tokio::test]
async fn a_series_is_neither_doubled_nor_left_running_through_a_week_that_outlasts_the_next_start() {
    let world = World::new().await;
    world.open_tournament("shogi starts:1h repeat:yes time:14d", &NAMES[..3]).await;
    world.after(HOUR).await;
    world.say("ann", "tournament join 2").await;
    assert_posted(&world.after(7 * DAY).await, "(tournament 3) is open");
    world.say("ann", "tournament edit 1 repeat:yes").await;
    assert!(world.notices().await.is_empty());
    world.say("ann", "tournament edit 1 repeat:no").await;
    assert_refused(&world.say("ann", "tournament join 3").await, "was cancelled");
}
