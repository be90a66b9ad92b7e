//! Challenges, running games, leaderboards and their limits.

use super::*;
use crate::play::challenge::MOST_CHALLENGES;
use crate::play::start::MOST_RUNNING_GAMES;

#[tokio::test]
async fn a_pending_challenge_blocks_nothing_and_is_capped_for_its_maker() {
    let world = World::new().await;
    for _ in 0..MOST_CHALLENGES {
        assert_says(&world.say("pest", "challenge ann").await, "pest challenges you");
    }
    assert_refused(&world.say("pest", "challenge ann").await, "most allowed");
    assert_says(&world.play("", "6e left").await, "move 3 of 100");
    assert_says(&world.say("ann", "roll right").await, "move 4 of 100");
    assert_says(&world.say("pest", "decline id:1").await, "withdrew");
    assert!(!world.say("pest", "challenge ann").await.is_private());
}

#[tokio::test]
async fn running_games_are_capped_and_listed_in_pages() {
    let world = World::new().await;
    for _ in 1..MOST_RUNNING_GAMES {
        world.play("", "").await;
    }
    world.play("", "6e").await;
    world.say("cat", "challenge bob").await;
    assert_refused(&world.say("bob", "accept").await, "bob has 100 games running");
    let list = world.say("bob", "games").await;
    assert_says(&list, "Your games\nGame 100 · Saisho Shogi against ann · your move");
    assert_says(&world.press("bob", &list, "Next").await, "Page 2 of 21");
    assert_says(&world.say("bob", "games page:99").await, "Page 21 of 21");
}

#[tokio::test]
async fn a_game_is_hidden_from_bystanders_in_other_communities() {
    let world = World::playing("", "6e").await;
    let commands = ["board id:1", "resign id:1", "roll left id:1", "accept id:1", "challenge after:1"];
    world.assert_all_refused("rivals/hall", "cat", &commands, "There is no game 1 here").await;
    assert_private(&world.say_at("rivals/hall", "ann", "board id:1").await, "Game 1");
    assert_private(&world.say_at("rivals/hall", "ann", "games").await, "no games here");
    assert!(world.say("cat", "board").await.picture.is_some());
}

#[tokio::test]
async fn a_move_from_another_channel_pings_the_opponent_where_the_game_is() {
    let world = World::playing("", "6e").await;
    let reply = world.say_at("club/attic", "bob", "roll left id:1").await;
    assert!(reply.picture.is_some() && !reply.is_private() && pinged(&reply).is_empty());
    let [post] = world.notices().await.try_into().unwrap();
    assert_eq!((post.place.address, pinged(&post.message)), (place(HALL), vec!["ann"]));
}

#[tokio::test]
async fn a_check_race_follows_a_classic_game_once() {
    let world = World::new().await;
    let end = world.play("", "2e rotate").await;
    assert_refused(&world.press("cat", &end, "Check race").await, "between ann and bob");
    assert_eq!(pinged(&world.press("ann", &end, "Check race").await), ["bob"]);
    assert_refused(&world.press("ann", &end, "Check race").await, "game 2");
    assert_says(&world.press("bob", &end, "Check race").await, "19 moves left");
    let race = world.hosted_game(2).await;
    let best = saisho_engine::solve(&race.game).unwrap().into_iter().map(|(_, verdict)| verdict).max();
    assert_eq!((race.phase(), race.is_rated(), best), (Phase::Running, true, Some(saisho_engine::Verdict::Draw)));
}

#[tokio::test]
async fn an_empty_check_win_leaderboard_offers_one_open_race() {
    let world = World::new().await;
    let empty = world.say("ann", "leaderboard by:check-wins").await;
    assert_says(&world.press("ann", &empty, "Invite anyone here to race").await, "rated.");
    assert_refused(&world.press("ann", &empty, "Invite anyone here to race").await, "already waiting");
}

#[tokio::test]
async fn leaderboards_count_each_kind_of_score_within_the_period() {
    let world = World::playing("", "2w front left").await;
    world.wait(10 * DAY);
    world.play("", "4n rotate").await;
    world.play("", "6n front").await;
    world.say("ann", "resign").await;
    for (options, expected) in [
        ("by:wins", "All time\n#1 bob · 2 wins, 0 check wins · new\n#2 ann · 1 win, 0 check wins · ▼1"),
        ("by:mates", "All time\n#1 ann · 1 checkmate\n#1 bob · 1 checkmate · new"),
        ("by:checks period:month", "Last 30 days\n#1 ann · 2 checks\n#2 bob · 1 check"),
        ("by:wins period:week", "Last 7 days\n#1 bob · 2 wins, 0 check wins"),
    ] {
        let text = world.say("cat", &format!("leaderboard {options}")).await.text.plain().replace(" · 1 opponent", "");
        assert!(text.split("\nArrows").next().unwrap().ends_with(expected), "{options}: {text}");
    }
    assert_says(&world.say_at("rivals/hall", "ann", "leaderboard by:wins").await, "Nobody");
}

#[tokio::test]
async fn a_long_leaderboard_is_paged_and_shows_my_own_place() {
    let world = World::new().await;
    for number in 1..=12 {
        let winner = format!("p{number}");
        for _ in 0..if number == 12 { 1 } else { 2 } {
            world.beat(&winner, "ann", "").await;
        }
    }
    let first = world.say("p12", "leaderboard by:wins").await;
    assert_says(&first, "p12 is #12 · 1 win, 0 check wins · 1 opponent\nPage 1 of 2");
    assert_says(&world.press("p12", &first, "Next").await, "#12 p12 · 1 win, 0 check wins · 1 opponent\nPage 2 of 2");
}

#[tokio::test]
async fn one_player_may_send_only_so_many_commands_a_minute() {
    let world = World::limited_to(3).await;
    for _ in 0..3 {
        assert_says(&world.say("ann", "games").await, "no games");
    }
    assert_refused(&world.say("ann", "games").await, "too quickly");
    assert_says(&world.say("bob", "games").await, "no games");
    world.wait(Duration::from_secs(20));
    assert_says(&world.say("ann", "games").await, "no games");
    assert_refused(&world.say("ann", "games").await, "too quickly");
}

#[tokio::test]
async fn a_name_is_not_an_identity() {
    let world = World::playing("", "").await;
    assert_refused(&world.say_as(HALL, ("impostor", "ann"), "drop 6e id:1").await, "is between");
    assert_says(&world.say_as(HALL, ("ann", "Annabel"), "drop 6e").await, "Annabel (Black) dropped");
}

#[tokio::test]
async fn a_challenge_from_a_set_position_names_the_right_first_mover() {
    let challenge = World::new().await.say("ann", "challenge side:white sfen:4k4/9/9/9/9/9/9/9/4K4 w G 1").await;
    assert_says(&challenge, "ann plays White and moves first.");
}

#[tokio::test]
async fn a_dealt_cubes_code_is_told_on_request_and_in_fog_only_at_the_end() {
    let world = World::new().await;
    for options in ["shuffled", "shuffled fog"] {
        assert_omits(&world.play(options, "").await, "Tn-");
        assert_eq!(world.say("ann", "board").await.text.plain().contains("Tn-"), options == "shuffled");
        assert_eq!(world.say("ann", "resign").await.text.plain().contains("Tn-"), options != "shuffled");
    }
}
