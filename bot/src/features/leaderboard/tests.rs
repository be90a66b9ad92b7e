//! Ratings, leaderboards and profiles, and how annulling or erasing changes them.

use std::collections::BTreeMap;

use super::ratings;
use crate::domain::{Deal, Rating, race, ratings_after_game};
use crate::tests::*;

impl World {
    /// Plays a game that the loser resigns after one move each. The moves depend on its id, so no game is a repeat.
    pub async fn beat(&self, winner: &str, loser: &str, options: &str) -> Answer {
        let challenge = self.say(winner, &format!("challenge {loser} side:black {options}")).await;
        let id = challenge.actions().next().unwrap().command.command().unwrap().game_id().unwrap().0;
        self.press(loser, &challenge, "Accept").await;
        let after = |game: &Game| -> Vec<Game> {
            let played = |chosen| after_move(game, chosen);
            game.legal_moves().into_iter().filter_map(played).filter(|game| game.outcome().is_none()).collect()
        };
        let lines: Vec<Game> = after(&self.hosted_game(id).await.game).iter().flat_map(after).collect();
        for (who, chosen) in [winner, loser].into_iter().zip(lines[id as usize % lines.len()].moves()) {
            self.say(who, &format!("move {chosen} id:{id}")).await;
        }
        self.say(loser, &format!("resign id:{id}")).await
    }

    /// Plays one such game for each winner and loser, in order.
    pub async fn beat_each(&self, results: &[(&str, &str)], options: &str) {
        for (winner, loser) in results {
            self.beat(winner, loser, options).await;
        }
    }

    /// Three Bushi leaderboards and cat's rating graph, for comparing the records of two worlds.
    pub async fn standings(&self) -> Vec<String> {
        let mut views = Vec::new();
        for options in ["by:rating", "by:wins", "by:wins period:week"] {
            views.push(self.say("dan", &format!("leaderboard bushi {options}")).await.text.plain());
        }
        views.push(format!("{:?}", self.say("cat", "profile").await.picture));
        views
    }

    /// Restarts the service, and then looks for `text` in the database's files.
    async fn files_contain(&mut self, text: &str) -> bool {
        self.restart().await;
        let files =
            std::fs::read_dir(self.folder.path()).unwrap().map(|entry| std::fs::read(entry.unwrap().path()).unwrap());
        files.into_iter().any(|bytes| bytes.windows(text.len()).any(|window| window == text.as_bytes()))
    }
}

#[tokio::test]
async fn only_the_right_games_move_ratings_or_count() {
    let world = World::new().await;
    assert_says(&world.beat("ann", "bob", "shuffled 20").await, "Ratings: ann 1662? (+162), bob 1338? (-162).");
    for options in ["classic", "shuffled rated:no", "sfen:startpos"] {
        assert!(!world.beat("ann", "bob", options).await.text.plain().contains("Ratings"), "{options}");
    }
    assert_says(&world.say("ann", "leaderboard by:wins").await, "#1 ann · 3 wins");
    let expected = "#1 ann · 1662? · 1 opponent\n#2 bob · 1338? · 1 opponent\nA rating with ? is provisional.";
    assert_says(&world.say("ann", "leaderboard by:rating").await, expected);
    assert_says(&world.say("ann", "leaderboard shogi").await, "Nobody");
    world.wait(8 * DAY);
    assert_says(&world.say("ann", "leaderboard by:rating period:week").await, "Nobody");
}

#[tokio::test]
async fn a_profile_has_the_record_the_streak_and_the_head_to_head_of_one_community() {
    let world = World::new().await;
    for (winner, loser, options) in [("bob", "ann", "bushi"), ("ann", "cat", "bushi"), ("ann", "bob", "classic")] {
        world.beat(winner, loser, options).await;
    }
    let profile = world.say("bob", "profile ann").await;
    for expected in [
        "Saisho Shogi: 1 won, 0 lost, 0 drawn\nBushi Shogi: 1 won, 1 lost, 0 drawn · rating 15",
        "Streak: 2 won in a row\nAgainst bob: 1 won, 1 lost, 0 drawn",
        "Won Saisho Shogi against bob (game 3)\nWon Bushi Shogi against cat (game 2)\nLost Bushi Shogi against bob (game 1)",
    ] {
        assert_says(&profile, expected);
    }
    let graph = profile.picture.as_ref().unwrap();
    assert!(graph.alt.contains("Rated games: 2. Lowest: 1338."), "{}", graph.alt);
    assert!(graph.file(&Owner::default()).await.is_some());
    assert_refused(&world.say_at("rivals/hall", "bob", "profile ann").await, "no finished games");
}

#[tokio::test]
async fn annulling_a_game_leaves_the_record_as_if_it_had_not_been_played() {
    let (world, without) = (World::new().await, World::new().await);
    // Ties are listed in the order in which the bot met the players.
    world.say("ann", "settings pings:on").await;
    world.beat("eve", "bob", "bushi").await;
    for world in [&world, &without] {
        world.beat_each(&[("ann", "bob"), ("cat", "ann"), ("bob", "cat")], "bushi").await;
    }
    assert_ne!(world.standings().await, without.standings().await);
    assert_refused(&world.say("ann", "admin annul:1").await, "Manage Server");
    assert_refused(&world.say_at("rivals/hall", ADMIN, "admin annul:1").await, "no game 1 here");
    assert_says(&world.say(ADMIN, "admin annul:1 confirm:yes").await, "annulled game 1");
    assert_refused(&world.say(ADMIN, "admin annul:1").await, "already annulled");
    assert_eq!(world.standings().await, without.standings().await);
}

#[tokio::test]
async fn an_admin_sets_defaults_and_channels_and_a_thread_follows_its_channel() {
    let mut world = World::new().await;
    assert_refused(&world.say(ADMIN, "admin game:void cube:nonsense").await, "not a cube");
    assert_refused(&world.say(ADMIN, "admin channels:remove").await, "no channel for games");
    world.say(ADMIN, "admin game:bushi cube:shuffled length:20 time:12h channels:add").await;
    world.restart().await;
    assert_says(&world.say(ADMIN, "admin length:20").await, "Defaults for /challenge: Bushi Shogi");
    assert_says(&world.say("ann", "challenge").await, "Bushi Shogi");
    assert_says(&world.say("ann", "challenge saisho").await, ", 20 moves. 12 hours a move, rated.");
    assert_says(&world.say("ann", "challenge void time:none").await, "No time limit, rated.");
    assert_says(&world.say_at("rivals/attic", "ann", "challenge").await, "Classic cube");
    world.assert_all_refused("club/attic", "ann", &["challenge", "invite", "join ABC"], "only in #hall").await;
    let under_hall = |request: &mut Request| request.origin.address.parent = Some("hall".into());
    assert_says(&world.say_with("club/thread", "ann", "challenge", under_hall).await, "Bushi Shogi");
    world.say(ADMIN, "admin channels:all").await;
    assert!(!world.say_at("club/attic", "ann", "challenge").await.is_private());
}

#[tokio::test]
async fn forgetting_a_player_erases_them_and_keeps_their_opponents_record() {
    let mut world = World::new().await;
    world.beat("ann", "wilhelmina", "bushi").await;
    world.beat("wilhelmina", "bob", "bushi").await;
    world.say_each(&[("ann", "challenge wilhelmina side:black"), ("wilhelmina", "accept")]).await;
    world.say_each(&[("ann", "drop 6e"), ("wilhelmina", "roll left"), ("wilhelmina", "challenge")]).await;
    world.say_at("dm:wilhelmina/wilhelminas-channel", "wilhelmina", "invite").await;
    world.say_unconfirmed("wilhelmina", "draw").await;
    let question = world.say("wilhelmina", "forget-me").await;
    assert!(world.files_contain("wilhelmina").await);
    assert_private(&world.press("wilhelmina", &question, "Yes, forget me").await, "forgotten");
    assert_says(&world.notices().await[0].message, "a former player resigned. ann wins.");
    assert_says(&world.say("ann", "profile").await, "Won Bushi Shogi against a former player (game 1)");
    assert_refused(&world.say("ann", "rematch").await, "not taking challenges");
    world.say(ADMIN, "admin annul:2 confirm:yes").await;
    let by_rating = world.say("ann", "leaderboard bushi by:rating").await;
    assert_says(&by_rating, "All time\n#1 ann · 1662? · 1 opponent\nA rating");
    assert!(!world.files_contain("wilhelmina").await);
    assert_refused(&world.say("wilhelmina", "profile").await, "no finished games");
}

#[tokio::test]
async fn a_community_is_erased_30_days_after_it_removes_the_bot() {
    let mut world = World::new().await;
    world.beat("ann", "bob", "bushi").await;
    let join = join_command(&world.say_at("leavers/hall", "wilhelmina", "invite").await);
    world.say("ann", &join).await;
    for (who, command) in [("wilhelmina", "challenge ann bushi"), ("ann", "accept"), ("ann", "resign")] {
        world.say_at("leavers/hall", who, command).await;
    }
    world.notices().await;
    world.service.update_presence(Network::Discord, |_| Some(false)).await.unwrap();
    world.wait(29 * DAY);
    world.service.set_present(Network::Discord, "club", true).await.unwrap();
    world.service.set_present(Network::Discord, "leavers", false).await.unwrap();
    for (wait, is_kept) in [(DAY - HOUR, true), (HOUR, false)] {
        world.wait(wait);
        retention::tidy_up(&world.service, Network::Discord).await.unwrap();
        assert_eq!(world.notices().await.len(), usize::from(!is_kept));
        assert_eq!([world.files_contain("wilhelmina").await, world.files_contain("leavers").await], [is_kept; 2]);
    }
    assert_says(&world.say("ann", "leaderboard bushi").await, "#1 ann · 1 win");
    assert_private(&world.say("ann", "games").await, "no games");
}

#[tokio::test(flavor = "multi_thread")]
async fn after_random_concurrent_commands_every_game_replays_and_every_leaderboard_equals_a_recount() {
    const PLAYERS: [&str; 4] = ["ann", "bob", "cat", ADMIN];
    let world = World::new().await;
    let mut rng = StdRng::seed_from_u64(9);
    let starts = ["challenge", "challenge bushi time:1h", "challenge shuffled 20", "challenge void", "play"];
    let others = ["draw", "takeback", "accept", "decline", "resign", "rematch", "moretime", "settings automove:on"];
    let mut offered: Vec<Action> = Vec::new();
    for _ in 0..700 {
        let mut command = |who| {
            let typed = match rng.random_range(0..20) {
                0 => starts.choose(&mut rng).unwrap().to_string(),
                1 => others.choose(&mut rng).unwrap().to_string(),
                2 if rng.random_ratio(1, 2) => {
                    let what = ["annul", "restore"].choose(&mut rng).unwrap();
                    format!("admin {what}:{} confirm:yes", rng.random_range(1..60))
                }
                _ => String::new(),
            };
            let action = offered.iter().rev().take(12).choose(&mut rng).filter(|_| typed.is_empty());
            let mut request = world.request(HALL, who, action.map_or(&typed, |action| &action.command));
            request.gesture = action.map_or(Gesture::Typed, |action| Gesture::Pressed { revision: action.revision });
            request
        };
        let [a, b, c, d] = PLAYERS.map(&mut command);
        let answers: [Answer; 4] =
            tokio::join!(world.answer(&a), world.answer(&b), world.answer(&c), world.answer(&d)).into();
        for answer in answers {
            assert_omits(&answer, "went wrong");
            offered.extend(answer.actions().filter(|action| action.role != Role::Other).cloned());
        }
        world.wait(MINUTE);
        world.tick().await;
    }

    let mut tx = world.read().await;
    let mut finished = Vec::new();
    // Loading a game replays it, and fails on an illegal move.
    for id in 1.. {
        let Some(hosted) = tx.hosted_game(GameId(id)).await.unwrap() else { break };
        assert_eq!(hosted.phase() == Phase::Over, hosted.game.outcome().is_some());
        let is_excluded = hosted.is_annulled() || hosted.uncounted.is_some();
        if hosted.phase() == Phase::Over && !is_excluded && hosted.game.outcome() != Some(Outcome::Aborted) {
            finished.push(hosted);
        }
    }
    assert!(finished.len() > 20, "only {} games finished", finished.len());
    let was_given_up = |hosted: &HostedGame| hosted.is_race() && race::was_given_up_while_behind(&hosted.game);
    for &kind in GameKind::ALL {
        let of_kind = || finished.iter().filter(|hosted| hosted.game.kind() == kind);
        let mut recount: BTreeMap<(&str, String), i64> = BTreeMap::new();
        for (hosted, side) in of_kind().flat_map(|hosted| Side::BOTH.map(|side| (hosted, side))) {
            let won_by = match hosted.game.outcome() {
                Some(Outcome::Win(winner, reason)) if winner == side => Some(reason),
                _ => None,
            };
            for (by, count) in [
                ("wins", won_by.is_some().into()),
                ("mates", matches!(won_by, Some(Reason::Checkmate | Reason::NoMove)).into()),
                ("check-wins", (won_by == Some(Reason::Checks) || won_by.is_some() && was_given_up(hosted)).into()),
                ("checks", hosted.game.checks().map_or(0, |checks| i64::from(checks[side.index()]))),
            ] {
                *recount.entry((by, hosted.player(side).unwrap().user.name.clone())).or_default() += count;
            }
        }
        let mut ratings: BTreeMap<String, Rating> = BTreeMap::new();
        let rated = ratings::games(&mut tx, finished[0].community, kind, None).await.unwrap();
        let is_rated = |hosted: &&HostedGame| hosted.deal != Deal::Chosen || kind != GameKind::Saisho;
        assert_eq!(rated.len(), of_kind().filter(is_rated).count());
        for hosted in rated.iter().map(|game| finished.iter().find(|hosted| hosted.id == game.id).unwrap()) {
            let names = Side::BOTH.map(|side| hosted.player(side).unwrap().user.name.clone());
            let before = names.clone().map(|name| ratings.get(&name).copied().unwrap_or_default());
            let after = ratings_after_game(before, hosted.game.outcome().unwrap().winner(), hosted.changed_at);
            ratings.extend(names.into_iter().zip(after));
        }
        recount.extend(ratings.into_iter().map(|(name, rating)| (("rating", name), rating.value())));
        recount.retain(|_, count| *count > 0);

        let mut shown = BTreeMap::new();
        for by in ["wins", "mates", "check-wins", "checks", "rating"] {
            let text = world.say("dan", &format!("leaderboard {kind} by:{by}")).await.text.plain();
            for line in text.lines().filter(|line| line.starts_with('#')) {
                let words: Vec<_> = line.split([' ', '?']).collect();
                shown.insert((by, words[1].to_owned()), words[3].parse::<i64>().unwrap());
            }
        }
        assert_eq!(shown, recount, "{kind}");
    }
}

#[tokio::test]
async fn a_leaderboard_shows_a_weeks_movement_and_the_readers_own_row() {
    let world = World::new().await;
    world.beat_each(&[("ann", "zed"), ("ann", "zed"), ("bob", "zed")], "bushi").await;
    world.wait(6 * DAY);
    assert_omits(&world.say("ann", "leaderboard bushi").await, "new");
    world.wait(DAY);
    world.beat_each(&[("bob", "zed"), ("bob", "zed"), ("cat", "zed")], "bushi").await;
    let expected =
        "#1 bob · 3 wins · 1 opponent · ▲1\n#2 ann · 2 wins · 1 opponent · ▼1\n#3 cat · 1 win · 1 opponent · new";
    assert_says(&world.say("ann", "leaderboard bushi").await, expected);

    for number in 0..9 {
        world.beat(&format!("p{number}"), "zed", "bushi").await;
    }
    let board = world.say("p8", "leaderboard bushi").await;
    assert_says(&board, "p8 is #3 · 1 win");
    assert!(board.named_users().contains("p8") && board.file(&Owner::default()).await.is_some());
}

#[tokio::test]
async fn a_past_seasons_ratings_keep_their_marks() {
    let world = World::new().await;
    world.beat("ann", "bob", "bushi").await;
    world.wait(31 * DAY);
    for _ in 0..30 {
        world.beat_each(&[("bob", "ann"), ("ann", "bob")], "bushi").await;
        world.wait(DAY / 4);
    }
    assert_omits(&world.say("ann", "leaderboard bushi by:rating").await, "?");
    world.wait(31 * DAY);
    assert_omits(&world.say("ann", "leaderboard bushi by:rating season:2027-02").await, "?");
    assert_says(
        &world.say("ann", "leaderboard bushi by:rating season:2027-01").await,
        "#1 ann · 1662? · 1 opponent\n#2 bob · 1338?",
    );
}
