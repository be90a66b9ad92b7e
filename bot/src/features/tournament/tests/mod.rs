//! Tournaments, from signing up to the final standings.

mod entries;
mod organising;
mod times;

use saisho_rules::shogi::Handicap;
use serde_json::{Value, json};

use crate::tests::*;

const NAMES: [&str; 9] = ["ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "ivy"];

impl World {
    pub async fn open_tournament(&self, options: &str, players: &[&str]) -> Answer {
        let card = self.say("ann", &format!("tournament create {options}")).await;
        for player in players {
            assert_private(&self.press(player, &card, "Join").await, "You are in");
        }
        card
    }

    /// Creates and starts a shogi tournament, and returns what its start posts.
    pub async fn start_cup(&self, options: &str, players: &[&str]) -> Vec<Post> {
        let card = self.open_tournament(&format!("shogi {options} name:Cup"), players).await;
        assert_private(&self.press("ann", &card, "Start now").await, "is starting");
        self.after(SECOND).await
    }

    async fn exported(&self) -> Value {
        serde_json::from_str(&self.say("ann", "tournament export json").await.document.as_ref().unwrap().text).unwrap()
    }

    /// The id, Black and White of each game that is being played.
    pub async fn open_games(&self) -> Vec<(i64, String, String)> {
        let export = self.exported().await;
        let name = |name: &Value| name.as_str().unwrap().to_owned();
        let open = export["games"].as_array().unwrap().iter().filter(|game| game["over"] == false);
        open.map(|game| (game["id"].as_i64().unwrap(), name(&game["black"]), name(&game["white"]))).collect()
    }

    /// The earlier name in the alphabet wins each game.
    pub async fn play_round(&self) -> Vec<Post> {
        for (id, black, white) in self.open_games().await {
            self.finish(id, Some(&black.max(white))).await;
        }
        self.after(SECOND).await
    }

    async fn points_of(&self, player: &str) -> Value {
        self.exported().await["standings"].as_array().unwrap().iter().find(|it| it["player"] == player).unwrap()["points"].clone()
    }
}

fn everyone_pinged(posts: &[Post]) -> Vec<&str> {
    let mut users: Vec<&str> = posts.iter().flat_map(|post| pinged(&post.message)).collect();
    users.sort_unstable();
    users
}

#[tokio::test]
async fn each_format_runs_to_its_podium_and_tells_each_player_once_a_round() {
    for (format, players, rounds) in [("swiss", 9, 4), ("round-robin", 5, 1), ("knockout", 6, 3)] {
        let world = World::new().await;
        let mut posts = world.start_cup(format, &NAMES[..players]).await;
        for round in 0..rounds {
            let expected = if format == "knockout" && round > 0 { 8 >> round } else { players };
            let mut told = everyone_pinged(&posts);
            assert_eq!(told.len(), expected, "{}", texts(&posts));
            told.dedup();
            assert_eq!(told.len(), expected);
            posts = world.play_round().await;
        }
        assert_posted(&posts, "🥇 @ann");
        assert!(posts[0].message.picture.is_some());
        let export = world.exported().await;
        assert_eq!((&export["state"], &export["standings"][0]["player"]), (&json!("finished"), &json!("ann")));
        assert_says(&world.say("bob", "profile ann").await, &format!("🥇 Cup (tournament 1): place 1 of {players}"));
    }
}

#[tokio::test]
async fn the_default_is_a_round_robin_of_rated_races_that_starts_by_itself_and_can_repeat() {
    let world = World::new().await;
    let card = world.open_tournament("starts:2h repeat:yes", &NAMES[..3]).await;
    assert_says(&card, "check race · Round robin");
    assert!(world.after(2 * HOUR - 16 * MINUTE).await.is_empty());
    assert_posted(&world.after(MINUTE).await, "starts at 2027-01-15 10:00 UTC.\n@ann, @bob, @cat");
    let posts = world.after(15 * MINUTE).await;
    assert_posted(&posts, "you each have 2 games");
    assert_posted(&posts, "(tournament 2) is open to join");
    assert!(world.hosted_game(3).await.is_race() && world.hosted_game(3).await.is_rated());
    assert_refused(&world.press("dan", &card, "Join").await, "already begun");

    world.say("dan", "tournament join").await;
    let posts = world.after(7 * DAY).await;
    assert_posted(&posts, "it needed 3 players, and had 1");
    assert_posted(&posts, "(tournament 3) is open to join");
    let posts = world.after(7 * DAY).await;
    assert_posted(&posts, "held no more");
    assert!(!texts(&posts).contains("tournament 4"));
}

#[tokio::test]
async fn with_a_handicap_white_gives_it_in_every_game_and_forfeits_by_never_moving() {
    let world = World::new().await;
    let card = world.open_tournament("handicap:bishop time:1d", &NAMES[..3]).await;
    assert_says(&card, "White gives");
    world.press("ann", &card, "Start now").await;
    world.after(SECOND).await;
    let games = world.open_games().await;
    assert_eq!(games.len(), 3);
    for (id, ..) in &games {
        let hosted = world.hosted_game(*id).await;
        assert_eq!(hosted.game.setup().sfen, Some(Handicap::Bishop.sfen()));
        assert!(!hosted.is_rated());
    }
    world.after(DAY).await;
    let outcome = world.hosted_game(games[0].0).await.game.outcome().unwrap();
    assert_eq!(outcome.winner(), Some(Side::Black));
}

#[tokio::test]
async fn a_tournament_in_which_nobody_ever_moves_still_ends() {
    for format in ["swiss", "round-robin", "knockout"] {
        let world = World::new().await;
        world.start_cup(&format!("{format} time:1h"), &NAMES[..6]).await;
        for _ in 0..3 {
            world.after(HOUR).await;
        }
        assert_eq!(world.exported().await["state"], "finished", "{format}");
        assert_says(&world.say("ann", "leaderboard shogi").await, "Nobody");
    }
}

#[tokio::test]
async fn whoever_leaves_is_banned_is_forgotten_or_never_moves_forfeits_and_is_paired_no_more() {
    for way in ["tournament leave", "ban", "forget-me confirm:yes", "absent"] {
        let world = World::new().await;
        world.start_cup("swiss time:1h", &NAMES[..6]).await;
        let mut games = world.open_games().await;
        let (id, gone, opponent) = games.pop().unwrap();
        for (id, black, _) in games {
            world.finish(id, Some(&black)).await;
        }
        match way {
            "ban" => drop(world.say(ADMIN, &format!("admin ban {gone}")).await),
            "absent" => world.wait(HOUR),
            command => drop(world.say(&gone, command).await),
        }
        assert_posted(&world.after(SECOND).await, "Round 2 of 3");
        assert_eq!(world.hosted_game(id).await.game.outcome().unwrap().winner(), Some(Side::White), "{way}");
        assert!(world.points_of(&opponent).await.as_f64() >= Some(1.0));
        let games = world.open_games().await;
        assert_eq!(games.len(), 2);
        let is_still_in = |name: &String| NAMES.contains(&name.as_str()) && *name != gone;
        assert!(games.iter().all(|(_, black, white)| is_still_in(black) && is_still_in(white)));
        assert_eq!(world.exported().await.to_string().contains(&gone), !way.starts_with("forget"));
    }
}

#[tokio::test]
async fn in_a_round_robin_one_missed_game_costs_only_that_game_and_leaving_costs_all() {
    let world = World::new().await;
    world.start_cup("round-robin time:1h", &NAMES[..4]).await;
    let games = world.open_games().await;
    let (missed, late, _) = games[0].clone();
    for (id, black, _) in &games[1..] {
        world.wait(MINUTE);
        world.say(black, &format!("move 7g7f id:{id}")).await;
    }
    let posts = world.after(HOUR - 5 * MINUTE).await;
    assert_posted(&posts, &format!("{late} did not make a first move"));
    assert_eq!(world.open_games().await.iter().map(|game| game.0).collect::<Vec<_>>(), Vec::from_iter(missed + 1..=6));

    let leave = Action { command: command::parse("tournament leave").unwrap().into(), ..Action::default() };
    world.press(&late, &world.act(&late, &leave).await, "Yes, leave").await;
    assert_posted(&world.after(SECOND).await, "is out of the tournament");
    assert_eq!(world.open_games().await.len(), 3);
}

#[tokio::test]
async fn a_drawn_knockout_game_is_replayed_twice_and_then_the_higher_rated_player_goes_on() {
    let world = World::new().await;
    for (id, (winner, loser)) in (1..).zip([("cat", "ann"), ("cat", "bob"), ("bob", "ann")]) {
        world.say(winner, &format!("challenge {loser} shogi")).await;
        world.say(loser, "accept").await;
        world.finish(id, Some(loser)).await;
    }
    assert_posted(&world.start_cup("knockout", &NAMES[..3]).await, "@cat has a bye");
    for black in ["bob", "ann", "bob"] {
        let [(id, actual, _)] = &world.open_games().await[..] else { panic!() };
        assert_eq!(actual, black);
        world.finish(*id, None).await;
        world.after(SECOND).await;
    }
    assert_eq!(world.open_games().await, [(7, "cat".into(), "bob".into())]);
    assert_says(&world.say("ann", "tournament standings").await, "bob outranked ann");
}

#[tokio::test]
async fn its_games_have_no_hints_or_gifts_of_time_and_takebacks_only_if_allowed() {
    for takebacks in ["no", "yes"] {
        let world = World::new().await;
        world.start_cup(&format!("knockout rated:no takebacks:{takebacks}"), &NAMES[..3]).await;
        let (_, black, white) = world.open_games().await.remove(0);
        assert_refused(&world.say(&black, "hint").await, "no hints");
        assert_refused(&world.say(&white, "moretime").await, "no time can be added");
        let board = world.say(&black, "move 7g7f").await;
        assert_eq!(board.actions().any(|action| action.label == "Take back"), takebacks == "yes");
        assert_eq!(world.say(&black, "takeback").await.is_refusal, takebacks == "no");
    }
}

#[tokio::test]
async fn an_annulled_game_scores_nothing_and_in_a_knockout_is_replayed() {
    let world = World::new().await;
    world.start_cup("round-robin", &NAMES[..3]).await;
    let games = world.open_games().await;
    world.finish(games[0].0, Some(&games[0].2)).await;
    for (command, points) in [("annul:1 confirm:yes", 0.0), ("restore:1", 1.0)] {
        world.say(ADMIN, &format!("admin {command}")).await;
        assert_eq!(world.points_of(&games[0].1).await, points);
    }
    world.say(ADMIN, "admin annul:2 confirm:yes").await;
    assert_refused(&world.say(ADMIN, "admin restore:2").await, "has gone on without it");
    assert_posted(&world.play_round().await, "is over");

    world.start_cup("knockout", &NAMES[..3]).await;
    world.say(ADMIN, "admin annul:4 confirm:yes").await;
    assert_posted(&world.after(SECOND).await, "play again with sides swapped");
}

#[tokio::test]
async fn cancelling_calls_off_what_has_not_begun_and_a_deleted_channel_calls_off_everything() {
    let world = World::new().await;
    world.start_cup("swiss", &NAMES[..4]).await;
    let (_, black, white) = world.open_games().await.remove(0);
    world.say(&black, "move 7g7f").await;
    world.say(&white, "move 3c3d").await;
    assert_refused(&world.say("bob", "tournament cancel").await, "Only the maker");
    assert_says(&world.say(ADMIN, "tournament cancel").await, "has cancelled");
    assert_posted(&world.after(SECOND).await, "The tournament was cancelled");
    assert!(world.hosted_game(1).await.is_running() && !world.hosted_game(2).await.is_running());
    world.say(&black, "resign").await;
    assert!(world.after(SECOND).await.is_empty());

    world.start_cup("swiss", &NAMES[..4]).await;
    world.service.place_deleted(&place(HALL)).await.unwrap();
    assert!(world.after(DAY).await.is_empty());
    assert_refused(&world.say_at("club/other", "eve", "tournament join 2").await, "was cancelled");
}

#[tokio::test]
async fn it_goes_on_in_an_upgraded_room_even_if_games_were_played_there_first() {
    for is_used in [false, true] {
        let world = World::new().await;
        world.start_cup("knockout", &NAMES[..3]).await;
        if is_used {
            world.say_at("new/hall", "eve", "challenge").await;
        }
        let (_, black, _) = world.open_games().await.remove(0);
        world.service.move_community(&place(HALL), &place("new/hall"), &[]).await.unwrap();
        world.say_at("new/hall", &black, "resign").await;
        let posts = world.after(SECOND).await;
        assert_posted(&posts, "Final");
        assert!(posts.iter().all(|post| post.place.address.community == "new") && !texts(&posts).contains("@,"));
    }
}

#[tokio::test]
async fn a_restart_in_the_middle_of_a_round_s_start_doubles_no_game_and_loses_none() {
    let mut world = World::new().await;
    world.open_tournament("shogi", &NAMES).await;
    world.say("ann", "tournament start").await;
    let mut boards = Vec::new();
    for _ in 0..9 {
        // Games start in small batches, each after the boards of the last have been sent.
        world.finish_tasks().await;
        world.restart().await;
        let posts = world.notices().await;
        assert!(posts.len() <= 6);
        assert!(!texts(&posts).contains("begins!") || posts.len() == 1, "a board did not wait for the announcement");
        boards.extend(posts.iter().filter_map(Post::board_of));
        world.wait(SECOND);
        world.sound_alarms().await;
    }
    assert_eq!(boards, (1..=36).map(GameId).collect::<Vec<_>>());
    assert_eq!(world.open_games().await.len(), 36);
}

#[tokio::test]
async fn what_cannot_be_held_is_refused_with_its_cause() {
    let world = World::new().await;
    assert_refused(&world.say("ann", "tournament join").await, "no tournament here");
    for (options, cause) in [
        ("time:none", "needs a time limit"),
        ("knockout rounds:3", "format:swiss"),
        ("rounds:21", "1 to 20"),
        ("starts:soon", "cannot read “soon”"),
        ("starts:2020-01-01 12:00", "has passed"),
        ("starts:61 days", "at most 60 days"),
        ("repeat:yes", "needs a time"),
        ("shogi cube:race", "race"),
        (&format!("name:{}", "x".repeat(41)), "40 characters"),
    ] {
        assert_refused(&world.say("ann", &format!("tournament create {options}")).await, cause);
    }
    let card = world.open_tournament("", &NAMES[..2]).await;
    assert_refused(&world.press("ann", &card, "Join").await, "already in");
    assert_refused(&world.press("ann", &card, "Start now").await, "at least 3 players, and has 2");
    assert_refused(&world.press("bob", &card, "Start now").await, "Only the maker");
    assert_refused(&world.press("cat", &card, "Leave").await, "not in");
    assert_refused(&world.say_at("other/hall", "cat", "tournament join 1").await, "no tournament 1");
    for number in 0..10 {
        world.press(&format!("p{number}"), &card, "Join").await;
    }
    assert_refused(&world.press("cat", &card, "Join").await, "is full");
    assert_private(&world.press("bob", &card, "Leave").await, "You have left");

    world.open_tournament("name:Second", &[]).await;
    let question = world.say("cat", "tournament join").await;
    assert_private(&world.press("cat", &question, "Second (2)").await, "You are in Second");
    world.open_tournament("", &[]).await;
    assert_refused(&world.say("ann", "tournament create").await, "You have 3 tournaments");
    world.say(ADMIN, "admin tournaments:admins ban:dan").await;
    assert_refused(&world.say("bob", "tournament create").await, "Only admins");
    assert_refused(&world.say("dan", "tournament join 2").await, "banned");
    assert!(!world.say(ADMIN, "tournament create").await.is_refusal);
    assert_posted(&world.after(60 * DAY).await, "nobody started it");
}

#[tokio::test]
async fn one_in_a_private_thread_is_seen_only_there() {
    let world = World::new().await;
    world.say_with("club/secret", "ann", "tournament create name:Plot", in_private_thread).await;
    assert_private(&world.say("bob", "tournament list").await, "no tournaments");
    assert_refused(&world.say("bob", "tournament standings 1").await, "no tournament 1");
    assert_private(&world.say_at("club/secret", "bob", "tournament list").await, "Plot");
}

#[tokio::test]
async fn a_name_stays_text_in_the_csv_and_a_bye_has_no_game_in_the_json() {
    let world = World::new().await;
    world.start_cup("knockout", &["=1+1", "a,\"b\"", "@c"]).await;
    let file = world.say("ann", "tournament export").await.document.clone().unwrap();
    let mut names: Vec<String> =
        csv::Reader::from_reader(file.text.as_bytes()).records().map(|row| row.unwrap()[2].to_owned()).collect();
    names.sort();
    assert_eq!((&*file.name, names), ("tournament-1.csv", ["'=1+1", "'@c", "a,\"b\""].map(String::from).to_vec()));
    let export = world.exported().await;
    let bye = json!({"round": 1, "black": export["games"][0]["black"], "over": true, "winner": "black"});
    assert_eq!(export["games"][0], bye);
    assert_eq!((&export["games"][1]["id"], &export["games"][1]["winner"]), (&json!(1), &Value::Null));
}

#[tokio::test]
async fn the_largest_are_shown_in_pages_that_each_fit_a_message() {
    for (format, players, pages) in [("swiss", 128, 11), ("knockout", 64, 5), ("round-robin", 12, 1)] {
        let world = World::new().await;
        let names: Vec<String> =
            (0..players).map(|number| format!("{number:03} Maximiliana von Wolkenstein-Trostburg")).collect();
        let posts = world.start_cup(format, &names.iter().map(String::as_str).collect::<Vec<_>>()).await;
        assert_eq!(everyone_pinged(&posts).len(), players);
        let mut shown = String::new();
        for page in 1..=pages {
            let standings = world.say("ann", &format!("tournament standings page:{page}")).await;
            assert!(pages == 1 || standings.text.plain().contains(&format!("Page {page} of {pages}")));
            assert!(standings.text.written_length() < 2000 && standings.file(&Owner::default()).await.is_some());
            shown.push_str(&standings.text.plain());
        }
        assert!(names.iter().all(|name| shown.contains(&name[..12])));
        assert!(posts.iter().all(|post| post.message.text.written_length() < 2000));
    }
}
