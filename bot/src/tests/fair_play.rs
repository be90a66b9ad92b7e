//! Which games count, seasons, bans and annulments.

use super::*;
use crate::command::FocusedOption;
use crate::domain::Season;

impl World {
    async fn wins(&self, options: &str) -> String {
        self.say("zoe", &format!("leaderboard bushi by:wins {options}")).await.text.plain()
    }

    pub async fn annul_and_confirm(&self, command: &str) -> Answer {
        let question = self.say(ADMIN, command).await;
        assert_private(&question, "Annul");
        self.press(ADMIN, &question, "Yes, annul").await
    }
}

#[tokio::test]
async fn a_game_counts_only_once_both_have_moved() {
    let world = World::new().await;
    for moves in ["", "*1s"] {
        let board = world.play("bushi", moves).await;
        assert_private(&world.press("bob", &board, "Resign").await, "aborted");
        assert_says(&world.say("bob", "resign").await, "aborted");
    }
    world.play("bushi", "*1s").await;
    world.say("ann", "draw").await;
    assert_says(&world.say("bob", "accept").await, "does not count");
    assert_refused(&world.say("ann", "profile").await, "no finished games");
}

#[tokio::test]
async fn only_a_pairs_first_ten_games_of_a_day_count_even_if_one_of_them_is_forgotten() {
    let world = World::new().await;
    // An aborted game uses up none of the ten.
    world.play("bushi", "").await;
    world.say("bob", "resign").await;
    for _ in 0..10 {
        assert_says(&world.beat("ann", "bob", "bushi").await, "Ratings");
        world.say("bob", "forget-me confirm:yes").await;
    }
    assert_says(&world.say("bob", "challenge ann").await, "friendly");
    assert_says(&world.say("ann", "accept").await, "friendly");
    world.say_each(&[("ann", "resign"), ("ann", "play")]).await;
    assert_says(&world.say("bob", "play").await, "friendly");
    world.say("ann", "resign").await;
    assert_omits(&world.beat("ann", "bob", "bushi").await, "Ratings");
    assert!(world.wins("").await.contains("ann · 10 wins · 1 opponent"));

    assert_says(&world.beat("ann", "cat", "bushi").await, "Ratings");
    world.wait(DAY);
    retention::tidy_up(&world.service, Network::Discord).await.unwrap();
    assert_says(&world.beat("ann", "bob", "bushi").await, "Ratings");
    assert!(world.wins("").await.contains("ann · 12 wins · 3 opponents"));
}

#[tokio::test]
async fn the_same_check_win_on_a_chosen_cube_counts_once() {
    let world = World::new().await;
    let mut random = StdRng::seed_from_u64(1);
    let played_out = |_| {
        let mut game = saisho_engine::race::openings()[0].game(false)?;
        while let Some(&chosen) = game.legal_moves().choose(&mut random) {
            game.play(chosen).ok()?;
        }
        matches!(game.outcome(), Some(Outcome::Win(_, Reason::Checks))).then(|| Record::of(&game))
    };
    let Record { cube, moves, .. } = (0..10_000).find_map(played_out).unwrap();
    let options = format!("cube:{} length:20", cube.unwrap());
    assert_says(&world.play(&options, &moves).await, "on the check-win leaderboard");
    assert_says(&world.play(&options, &moves).await, "won here before with exactly these moves");
    assert_says(&world.say("ann", "leaderboard by:check-wins").await, "1 check win");
}

#[tokio::test]
async fn a_win_after_a_hint_does_not_count_but_a_win_against_one_does() {
    let world = World::new().await;
    for (loser, counts) in [("bob", false), ("ann", true)] {
        world.play("bushi rated:no", "*1s *1n").await;
        assert_private(&world.say("ann", "hint").await, "it does not count");
        assert_eq!(world.say(loser, "resign").await.text.plain().contains("took a hint"), !counts);
    }
    assert!(world.wins("").await.ends_with("#1 bob · 1 win · 1 opponent"));
}

#[tokio::test]
async fn a_season_is_a_calendar_month_and_its_leader_is_its_champion() {
    let world = World::new().await;
    assert_eq!(Season::at(world.service.now()).to_string(), "2027-01");
    world.beat_each(&[("ann", "bob"), ("ann", "cat"), ("bob", "cat")], "bushi").await;
    let january =
        [world.wins("period:season").await, world.say("zoe", "leaderboard bushi by:rating").await.text.plain()];
    assert_omits(&world.say("ann", "profile").await, "champion");
    world.wait(17 * DAY);
    world.beat_each(&[("cat", "ann"); 3], "bushi").await;
    assert!(world.wins("period:season").await.ends_with("February 2027\n#1 cat · 3 wins · 1 opponent"));
    assert_eq!(world.wins("season:2027-01").await.replace(" · 🏆 champion", ""), january[0]);
    let ratings = world.say("zoe", "leaderboard bushi by:rating 2027-01").await.text.plain();
    assert_eq!(ratings, january[1].replace("All time", "January 2027"));
    assert!(world.wins("season:2026-12").await.contains("Nobody got on it"));
    assert_refused(&world.say("zoe", "leaderboard season:2027-03").await, "not begun");
    assert_refused(&world.say("zoe", "leaderboard season:November").await, "2026-11");

    let present = world.say("zoe", "leaderboard bushi season").await;
    assert_says(&world.press("zoe", &present, "January 2027").await, "#1 ann · 2 wins · 2 opponents · 🏆 champion");
    assert_says(&world.say("ann", "profile").await, "Season champion: January 2027");
    assert_omits(&world.say("bob", "profile").await, "champion");
}

#[tokio::test]
async fn a_ban_ends_a_players_games_hides_their_scores_and_outlives_forget_me() {
    let world = World::new().await;
    world.beat("bob", "cat", "bushi").await;
    world.play("bushi", "*1s *1n").await;
    let (his, hers) = (world.say("bob", "play").await, world.say("cat", "play bushi").await);
    assert_refused(&world.say("ann", "admin ban:bob").await, "Manage Server");
    assert_refused(&world.say(ADMIN, "admin bob").await, "did not understand");
    assert_refused(&world.say(ADMIN, "admin ban:bob unban:cat").await, "only one");
    assert_private(&world.say(ADMIN, "admin ban bob").await, "running game is forfeited");
    assert_says(&world.notices().await[0].message, "bob has been banned here");
    assert_refused(&world.press("cat", &his, "Accept").await, "no longer open");
    assert!(!world.wins("").await.contains("bob"));
    assert_private(&world.say(ADMIN, "admin").await, "Banned: bob");

    let invitation = join_command(&world.say_at("rivals/hall", "dan", "invite").await);
    for _ in 0..2 {
        let commands = ["play", "play bushi", "challenge ann", "play level:1", "invite", &invitation];
        world.assert_all_refused(HALL, "bob", &commands, "banned you").await;
        assert_refused(&world.press("bob", &hers, "Accept").await, "banned you");
        assert_refused(&world.say("ann", "play bob").await, "bob is banned");
        assert!(!world.say_at("rivals/hall", "bob", "play ann").await.is_refusal);
        world.say("bob", "forget-me confirm:yes").await;
    }
    assert_private(&world.say(ADMIN, "admin unban:bob").await, "may play here again");
    assert_refused(&world.say(ADMIN, "admin unban:bob").await, "not banned");
    assert!(!world.press("bob", &hers, "Accept").await.is_refusal);
}

#[tokio::test]
async fn restoring_what_was_annulled_leaves_the_record_as_it_was() {
    let (world, without) = (World::new().await, World::new().await);
    for (winner, loser) in [("ann", "bob"), ("eve", "cat"), ("cat", "ann"), ("eve", "bob"), ("bob", "cat")] {
        for world in [&world, &without].into_iter().take(if [winner, loser].contains(&"eve") { 1 } else { 2 }) {
            world.beat(winner, loser, "bushi").await;
        }
        world.wait(MINUTE);
    }
    let before = world.standings().await;
    world.annul_and_confirm("admin annul:1").await;
    assert_ne!(world.standings().await, before);
    assert_says(&world.say(ADMIN, "admin restore:1").await, "restored game 1");
    assert_eq!(world.standings().await, before);
    assert_refused(&world.say(ADMIN, "admin restore:1").await, "not annulled");

    assert_says(&world.annul_and_confirm("admin annul-player:eve").await, "annulled 2 games of eve");
    assert_eq!(world.standings().await, without.standings().await);
    assert_refused(&world.say(ADMIN, "admin annul-player:eve").await, "no wins");
    assert_refused(&world.say(ADMIN, "admin restore-player:bob").await, "No games");
    assert_says(&world.say(ADMIN, "admin restore-player:eve").await, "restored 2 games");
    assert_eq!(world.standings().await, before);

    world.annul_and_confirm("admin annul:2").await;
    world.annul_and_confirm("admin annul-player:eve").await;
    assert_says(&world.say(ADMIN, "admin restore-player:eve").await, "restored 1 game");
    assert!(world.hosted_game(2).await.is_annulled());
}

#[tokio::test]
async fn a_running_game_is_marked_as_annulled_and_goes_on_once_restored() {
    let world = World::playing("", "2w front").await;
    let question = world.say(ADMIN, "admin annul:1").await;
    assert!(world.hosted_game(1).await.is_running());
    assert_refused(&world.press("bob", &question, "Yes, annul").await, "Manage Server");
    world.press(ADMIN, &question, "Yes, annul").await;
    let board = world.notices().await.pop().unwrap().message;
    assert_says(&board, "This game was annulled");
    assert!(board.delivery.placement == Placement::ReplaceLatestBoard && board.subject().is_none());

    world.say(ADMIN, "admin restore:1").await;
    let board = world.notices().await.pop().unwrap().message;
    assert_eq!(pinged(&board), ["ann"]);
    assert_says(&world.say("ann", "roll left").await, "ann wins");
    assert_says(&world.say("ann", "leaderboard by:wins").await, "#1 ann · 1 win");
}

#[tokio::test]
async fn an_admin_finds_anybodys_game_by_a_name_or_a_number() {
    let world = World::new().await;
    world.beat_each(&[("ann", "bob"), ("cat", "dan"), ("cat", "ann")], "bushi").await;
    world.annul_and_confirm("admin annul:3").await;
    for (who, annulled, typed, expected) in [
        (ADMIN, false, "", &["2", "1"][..]),
        (ADMIN, false, "AN", &["2", "1"]),
        (ADMIN, false, "cat", &["2"]),
        (ADMIN, false, "1", &["1"]),
        (ADMIN, true, "", &["3"]),
        ("ann", false, "", &[]),
    ] {
        let request = world.request("club/office", who, "admin");
        let found = world.service.suggest(&request, FocusedOption::GameToModerate { annulled }, typed).await;
        assert_eq!(found.iter().map(|found| found.value.as_str()).collect::<Vec<_>>(), expected, "{who} {typed}");
    }
}
