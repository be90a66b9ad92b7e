//! Vacations: which clocks they stop, and the yearly allowance.

use crate::tests::*;

#[tokio::test]
async fn a_vacation_stops_slow_clocks_across_a_restart_and_tells_the_opponent() {
    let mut world = World::playing("shogi time:2d", "7g7f 3c3d").await;
    world.play("shogi time:12h", "7g7f").await;
    world.wait(HOUR);
    assert_private(&world.in_direct("ann", "vacation 7").await, "Your clock runs on in game 2");
    let told = texts(&world.notices().await);
    assert_eq!(told, "🏖 ann is away until 2027-01-22 09:00 UTC. Their clock stands still in game 1.\n");
    world.say("bob", "move 3c3d id:2").await;
    world.assert_flag_falls_in(12 * HOUR, 2).await;
    world.restart().await;
    assert_says(&world.say("bob", "board 1").await, "ann is away until");
    world.wait(7 * DAY);
    assert_omits(&world.say("bob", "board 1").await, "away");
    world.assert_flag_falls_in(2 * DAY - 13 * HOUR, 1).await;
}

#[tokio::test]
async fn a_turn_that_begins_during_one_waits_and_coming_back_early_keeps_the_days_and_the_bank() {
    let world = World::playing("shogi time:3d+1d", "7g7f").await;
    assert_private(&world.say("ann", "vacation days:10").await, "Days left this year: 20 of 30");
    world.say("bob", "move 3c3d").await;
    world.wait(DAY);
    assert_says(&world.say("ann", "move 2g2f").await, "⏱ ann 5d 0h");
    world.say("bob", "move 8c8d").await;
    world.wait(DAY);
    assert_private(&world.press("ann", &world.say("ann", "vacation").await, "Come back now").await, "28 of 30");
    assert_posted(&world.notices().await, "ann is back");
    world.assert_flag_falls_in(5 * DAY, 1).await;
}

#[tokio::test]
async fn the_allowance_is_thirty_days_a_year_and_a_tournament_may_forbid_it() {
    let world = World::new().await;
    assert_refused(&world.say("ann", "vacation 31").await, "Whole days left: 30");
    world.say("ann", "vacation 25").await;
    world.wait(40 * DAY);
    assert_refused(&world.say("ann", "vacation 6").await, "Whole days left: 5");
    world.wait(330 * DAY);
    for player in ["ann", "bob", "cat"] {
        assert_private(&world.say(player, "vacation 30").await, "0 of 30");
    }
    world.start_cup("knockout vacations:no", &["ann", "bob", "cat"]).await;
    world.start_cup("knockout", &["ann", "bob", "cat"]).await;
    let left = async |id| {
        world.hosted_game(id).await.alarms().deadline.unwrap().since(world.service.now()).as_secs() / DAY.as_secs()
    };
    assert_eq!((left(1).await, left(2).await), (2, 32));
}

#[tokio::test]
async fn each_day_away_counts_in_the_year_in_which_it_falls() {
    let world = World::new().await;
    let new_year = crate::domain::Season::read("2027-12").unwrap().end();
    world.wait(new_year.since(world.service.now()) - DAY);
    world.say("ann", "vacation 30").await;
    world.wait(40 * DAY);
    assert_refused(&world.say("ann", "vacation 30").await, "Whole days left: 1");
    assert_private(&world.say("ann", "vacation 1").await, "0 of 30");
}

#[tokio::test]
async fn a_digest_during_one_names_the_games_whose_clocks_run_on() {
    let world = World::new().await;
    for player in ["ann", "bob", "cat"] {
        world.say(player, "settings notices:digest").await;
        world.say(player, "vacation 10").await;
    }
    world.play("shogi", "").await;
    world.start_cup("knockout vacations:no", &["ann", "bob", "cat"]).await;
    let digests = texts(&world.after(DAY).await);
    assert!(digests.contains("Game 2") && !digests.contains("Game 1"), "{digests}");
}
