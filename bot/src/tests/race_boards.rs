//! What a Saisho Shogi board shows: its move cards, its text, whom it pings, and the summary of a race.

use saisho_rules::race;
use serde_json::{Value, json};

use super::*;

fn moves_on(board: &Message) -> Vec<&Action> {
    board.actions().filter(|action| action.role == Role::Move).collect()
}

/// The drawing options of a board's picture.
fn style(board: &Message) -> Value {
    json!(board.picture)["subject"]["board"].take()
}

fn assert_brief(board: &Message, (lines, characters): (usize, usize)) {
    let text = board.text.bare();
    assert!(text.lines().count() <= lines && text.chars().count() <= characters, "{text}");
}

fn after(game: &Game, action: &Action) -> Game {
    let mut next = game.clone();
    action.command.command().unwrap().move_input().unwrap().play(&mut next).unwrap();
    next
}

#[tokio::test]
async fn each_card_says_what_pressing_its_button_then_does() {
    let world = World::new().await;
    let (mut traps, mut kept_turns) = (0, 0);
    for id in 1..=8 {
        let mut board = world.start_race("").await;
        for pick in 0.. {
            let before = world.hosted_game(id).await;
            let mover = before.game.turn();
            let offered = moves_on(&board);
            assert_eq!(offered.len(), before.game.legal_moves().len());
            for action in &offered {
                let is_trap = race::traps(&before.game).contains(after(&before.game, action).moves().last().unwrap());
                assert_eq!((action.is_trap, action.label.contains("trap")), (is_trap, is_trap));
                traps += usize::from(is_trap);
            }
            assert_eq!(alt(&board).matches("a trap").count(), race::traps(&before.game).len());

            let Some(&action) = offered.iter().filter(|action| !action.is_trap).cycle().nth(pick) else { break };
            let (card, label) = (json!(action.card), action.label.clone());
            board = world.act(&before.player(mover).unwrap().user.id, action).await;
            let game = world.hosted_game(id).await.game;
            let gain = |side: Side| game.checks().unwrap()[side.index()] - before.game.checks().unwrap()[side.index()];
            let next = match game.outcome() {
                Some(_) => "end",
                None if game.turn() == mover => "you",
                None => "opponent",
            };
            assert_eq!(card, json!({"you": gain(mover), "opponent": gain(mover.opponent()), "next": next}));
            assert_eq!(label.contains(&format!(" +{}", gain(mover))), gain(mover) > 0, "{label}");

            // Nobody is pinged by their own move.
            let opponent = &before.player(mover.opponent()).unwrap().user.id;
            assert_eq!(pinged(&board), Vec::from_iter((next != "you").then_some(opponent)));
            kept_turns += usize::from(next == "you");
        }
    }
    assert!(traps > 3 && kept_turns > 10);
    assert!(world.notices().await.is_empty(), "forced moves post no boards of their own");
}

#[tokio::test]
async fn a_player_is_told_every_move_since_their_last_choice() {
    let world = World::new().await;
    let mut long_absences = 0;
    for id in 1..=8 {
        world.start_race("").await;
        // The number of the last move that each side chose. It starts at 2, since move 1 is the dealt drop.
        let mut chose_at = [2; 2];
        for pick in 0.. {
            let before = world.hosted_game(id).await.game;
            chose_at[before.turn().index()] = before.moves().len() + 1;
            let board = world.race_move(id, pick).await;
            let game = world.hosted_game(id).await.game;
            if game.outcome().is_some() {
                break;
            }
            let missed = chose_at[game.turn().index()]..=game.moves().len();
            let number = |rest: &str| rest.split([',', ':']).next()?.parse::<usize>().ok();
            let told = Vec::from_iter(alt(&board).split("Move ").skip(1).filter_map(number));
            assert!(told.iter().copied().eq(told[0]..=*missed.end()), "{}", alt(&board));
            let summed = format!("Moves {} to {}:", missed.start(), told[0] - 1);
            assert!(told[0] == *missed.start() || alt(&board).contains(&summed), "{}", alt(&board));
            assert_eq!(style(&board)["recent_moves"], missed.count());

            let turns = race::turns(&game);
            let in_a_row =
                turns.iter().rev().filter(|turn| turn.was_chosen).take_while(|turn| turn.mover != game.turn());
            if let presses @ 2..=3 = in_a_row.count() {
                assert_eq!(board.text.plain().matches(", then ").count(), presses - 1, "{}", board.text.plain());
                long_absences += 1;
            }
        }
    }
    assert!(long_absences > 5);
}

#[tokio::test]
async fn boards_stay_brief_in_each_language_and_with_the_longest_names() {
    let long = [("ann", "Wilhelmina von Wolkenstein-Roden"), ("bob", "Bartholomew the Unready, Esquire")];
    for (language, players) in [("en", long), ("ja", long), ("en", [("ann", "ann"), ("bob", "bob")])] {
        let world = World::new().await;
        world.say(ADMIN, &format!("admin language:{language}")).await;
        for (id, options) in (1..).zip(["", "", "fog", "time:10m+5s", "classic", "shuffled 20"]) {
            world.say_as(HALL, players[0], &format!("play side:black {options}")).await;
            let mut board = world.say_as(HALL, players[1], &format!("accept {id}")).await;
            assert_brief(&board, (4, 300));
            for pick in 0.. {
                let offered = moves_on(&board);
                let Some(action) = offered.iter().cycle().nth(pick) else { break };
                let mover = players[world.hosted_game(id).await.game.turn().index()];
                board = world.say_as(HALL, mover, &action.command).await;
                assert_brief(&board, if world.hosted_game(id).await.is_running() { (3, 200) } else { (4, 300) });
            }
        }
    }
}

#[tokio::test]
async fn the_classic_cube_marks_its_traps_and_other_cubes_only_have_cards_and_fog_has_neither() {
    let world = World::new().await;
    let counts = |board: &Answer| {
        let offered = moves_on(board);
        [offered.iter().filter(|action| action.card.is_some()).count(), offered.iter().filter(|it| it.is_trap).count()]
    };
    let drops = world.play("", "").await;
    assert_eq!(counts(&drops), [13, 9]);
    assert!(labelled(&drops, "Drop 3w").unwrap().is_trap);
    assert_eq!(counts(&world.play("shuffled", "").await)[1], 0);
    assert_eq!(counts(&world.play("cube:Tn-Rn-Rw-Rn-Le-Ln", "2s").await), [4, 0]);
    assert_eq!(counts(&world.play("fog", "").await), [0, 0]);
    assert_eq!(counts(&world.start_race("fog").await), [0, 0]);
    assert_eq!(counts(&world.say("cat", "puzzle saisho").await), [0, 0]);

    // Outside a race, the bot does not play even a forced move for the player.
    assert_eq!(counts(&world.play("", "4n front").await)[0], 1);
}

#[tokio::test]
async fn the_last_board_has_the_tally_and_the_turning_point_and_a_place_only_if_that_has_changed() {
    let world = World::new().await;
    let mut wins = [0, 0];
    let mut places = [None, None];
    let mut check_wins = [0, 0];
    for id in 1..=10 {
        world.start_race("").await;
        let end = world.finish_race(id).await.pop().unwrap();
        let hosted = world.hosted_game(id).await;
        let winner = hosted.game.outcome().unwrap().winner();
        winner.into_iter().for_each(|winner| wins[winner.index()] += 1);
        let summary = &style(&end)["summary"];
        assert_eq!(summary["wins"], json!(wins));
        if let Some(winner) = winner {
            let turned = &race::turns(&hosted.game)[summary["turning_point"].as_u64().unwrap() as usize];
            assert!(turned.was_chosen && turned.mover != winner);
        }
        let Some(winner) = hosted.check_winner().map(Side::index) else { continue };
        check_wins[winner] += 1;
        let before = places;
        places = [0, 1].map(|at| (check_wins[at] > 0).then_some(1 + u32::from(check_wins[1 - at] > check_wins[at])));
        assert_eq!(end.text.plain().contains("leaderboard"), places[winner] != before[winner], "game {id}");
    }
    assert!(check_wins[0] + check_wins[1] > 4);
    assert_says(&world.say("cat", "leaderboard").await, "Check wins · All time");
}

#[tokio::test]
async fn a_review_shows_the_played_card_beside_the_best_and_a_study_board_plays_whole_cards() {
    let world = World::new().await;
    world.start_race("").await;
    let end = world.finish_race(1).await.pop().unwrap();
    let game = world.hosted_game(1).await.game;
    let review = world.press("ann", &end, "Review").await;
    let pages = Vec::from_iter(review.actions().filter(|action| action.label.starts_with("See move")));
    assert!(!pages.is_empty());
    for page in pages {
        let number: usize = page.label["See move ".len()..].parse().unwrap();
        let lines = &style(&world.act("ann", page).await.message)["comparison"];
        assert_eq!(lines[0][0], game.moves()[number - 1].to_string());
        assert_ne!(lines[1][0], lines[0][0]);
    }

    let study = world.press("ann", &review, "Study").await;
    let start = crate::domain::record::rewound(&game, game.moves().len() - 1).unwrap();
    let saisho_rules::State::Saisho(state) = start.state() else { panic!("not Saisho") };
    assert_eq!(moves_on(&study).len(), start.legal_moves().len());
    for (action, card) in moves_on(&study).into_iter().zip(race::cards(state, true)) {
        assert_eq!(action.card, Some((&card).into()));
        let moves = style(&world.act("ann", action).await.message)["record"]["moves"].take();
        assert_eq!(moves.as_str().unwrap().split(' ').count(), usize::from(1 + card.moves));
    }
}

#[tokio::test]
async fn a_races_rules_button_gives_the_races_rules() {
    let world = World::new().await;
    let rules = world.press("ann", &world.start_race("").await, "Rules").await;
    assert_private(&rules, "20 moves");
    assert_omits(&rules, "100");
    assert_private(&world.press("ann", &rules, "The classic game").await, "move 100");
    assert_eq!(world.say("ann", "rules race").await.text, rules.text);
}

#[tokio::test]
async fn whoever_keeps_the_turn_gets_no_direct_message_about_it() {
    let world = World::new().await;
    let mut kept = 0;
    world.say_each(&[("ann", "settings notices:direct"), ("bob", "settings notices:direct")]).await;
    world.start_race("").await;
    world.tick().await;
    for pick in 0.. {
        let mover = world.hosted_game(1).await.game.turn();
        world.race_move(1, pick).await;
        let hosted = world.hosted_game(1).await;
        if !hosted.is_running() {
            break;
        }
        world.wait(10 * MINUTE);
        assert_eq!(world.tick().await.is_empty(), hosted.game.turn() == mover);
        kept += usize::from(hosted.game.turn() == mover);
    }
    assert!(kept > 0);
}

#[test]
fn the_alt_text_of_a_long_run_fits_discord_and_keeps_the_latest_moves() {
    let mut setup = saisho_rules::Setup::new(GameKind::Saisho);
    setup.cube = "Fn-Re-Le-Rs-Lw-Le".parse().ok();
    setup.length = Some(race::LENGTH);
    let moves = "*2s left right rotate front rotate right rotate right left front rotate right rotate right left front rotate right";
    let game = Game::replay(&setup, moves.split(' ')).unwrap();
    let mut scene = crate::play::view::picture::Scene::new(&game, game.turn(), None).with_recent_moves(16);
    scene.style.is_race = true;
    let alt = scene.picture(crate::text::Locale::new(Language::English)).alt;
    assert!(alt.chars().count() <= 1024 && alt.contains("Moves 4 to ") && alt.contains("Move 19: Black"), "{alt}");
}
