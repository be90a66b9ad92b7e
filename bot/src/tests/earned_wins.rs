//! Which wins count, and that nobody gets the computer's help in a rated game.

use saisho_rules::cube::Cube;
use saisho_rules::race;

use super::*;

fn is_behind(game: &Game) -> bool {
    let checks = game.checks().unwrap();
    checks[game.turn().index()] < checks[game.turn().opponent().index()]
}

fn needless_trap(game: &Game) -> Option<Move> {
    let traps = race::traps(game);
    traps.first().copied().filter(|_| traps.len() < game.legal_moves().len())
}

impl World {
    /// Plays races until both sides have moved and the position `is_wanted`. Returns the game's id and who is to move.
    async fn race_until(&self, is_wanted: impl Fn(&Game) -> bool) -> (i64, String) {
        for id in 1..60 {
            self.wait(DAY);
            self.start_race("").await;
            for pick in id as usize.. {
                let hosted = self.hosted_game(id).await;
                if !hosted.is_running() {
                    break;
                } else if hosted.has_begun() && is_wanted(&hosted.game) {
                    return (id, hosted.player(hosted.game.turn()).unwrap().user.id.clone());
                }
                self.race_move(id, pick).await;
            }
        }
        panic!("no race came to such a position");
    }

    async fn check_wins_of(&self, side: Side, id: i64) -> i64 {
        let hosted = self.hosted_game(id).await;
        let player = hosted.player(side).map(|player| player.id);
        let mut tx = self.read().await;
        let scores = totals(&mut tx, hosted.community, hosted.game.kind(), None).await;
        scores.iter().find(|(id, _)| Some(*id) == player).map_or(0, |(_, score)| score.check_wins)
    }
}

#[tokio::test]
async fn giving_up_a_race_while_behind_is_a_check_win_for_the_leader() {
    for way in ["resign", "time", "trap"] {
        let world = World::new().await;
        let (id, loser) =
            world.race_until(|game| is_behind(game) && (way != "trap" || needless_trap(game).is_some())).await;
        let game = world.hosted_game(id).await.game;
        let winner = game.turn().opponent();
        let before = world.check_wins_of(winner, id).await;
        match way {
            "resign" => assert_says(&world.say(&loser, "resign").await, "was ahead, so it is a check win"),
            "time" => assert_posted(&world.after(3 * DAY).await, "on the check-win leaderboard"),
            _ => drop(world.say(&loser, &format!("move {}", needless_trap(&game).unwrap())).await),
        }
        let hosted = world.hosted_game(id).await;
        if hosted.is_running() {
            let winner_after = |chosen| after_move(&hosted.game, chosen)?.outcome()?.winner();
            let mate = hosted.game.legal_moves().into_iter().find(|&it| winner_after(it) == Some(winner)).unwrap();
            world.say(&hosted.player(winner).unwrap().user.id, &format!("move {mate}")).await;
        }
        assert_eq!(world.check_wins_of(winner, id).await, before + 1, "{way}");
        world.annul_and_confirm(&format!("admin annul:{id}")).await;
        assert_eq!(world.check_wins_of(winner, id).await, before, "{way}");
    }
}

#[tokio::test]
async fn giving_up_while_level_or_ahead_is_no_check_win() {
    let world = World::new().await;
    let (id, loser) = world.race_until(|game| !is_behind(game)).await;
    assert_omits(&world.say(&loser, "resign").await, "check win");
    assert!(world.hosted_game(id).await.counts() && world.hosted_game(id).await.check_winner().is_none());
}

#[tokio::test]
async fn the_same_mate_counts_each_time() {
    let world = World::new().await;
    for id in 1..=2 {
        world.play("", "*3w front").await;
        assert!(world.hosted_game(id).await.counts());
    }
}

#[tokio::test]
async fn a_race_that_the_rules_end_counts_although_its_winner_never_chose_a_move() {
    let world = World::new().await;
    world.start_race("").await;
    let mut hosted = world.hosted_game(1).await;
    // Some drop lets White choose a move after which Black's only move wins.
    let mated_without_a_choice = |opening: Game| {
        opening.legal_moves().into_iter().find_map(|chosen| {
            let mut game = after_move(&opening, chosen)?;
            race::play_forced_moves(&mut game);
            matches!(game.outcome(), Some(Outcome::Win(Side::Black, Reason::Checkmate | Reason::NoMove)))
                .then_some(game)
        })
    };
    let mut setup = hosted.game.setup().clone();
    let mut drops = saisho_engine::race::openings().iter().flat_map(|opening| {
        setup.cube = Some(opening.cube);
        let empty = Game::new(&setup).unwrap();
        empty.legal_moves().into_iter().map(move |drop| after_move(&empty, drop).unwrap())
    });
    hosted.game = drops.find_map(mated_without_a_choice).unwrap();
    assert!(!hosted.has_moved(Side::Black));
    let mut tx = world.write().await;
    crate::play::turn::save(&world.service, &mut tx, &mut hosted, world.service.now()).await.unwrap();
    assert!(hosted.is_rated());
}

#[tokio::test]
async fn nobody_gets_the_computers_help_with_a_running_rated_race() {
    let world = World::new().await;
    world.start_race("").await;
    let cube = world.hosted_game(1).await.game.setup().cube.unwrap();
    let other_code: Cube = cube.unfoldings().last().unwrap();
    assert_ne!(cube, other_code);

    world.say("eve", "analyse id:1").await;
    world.assert_all_refused(HALL, "eve", &["study best", "study computer"], "A rated game is being played").await;
    for code in [cube, other_code] {
        let against_computer = format!("challenge level:5 cube:{code} length:20");
        assert_refused(&world.say("ann", &against_computer).await, "game 1");
        assert_refused(&world.in_direct("zoe", &against_computer).await, "A rated game is being played");
    }
    world.say("cat", &format!("challenge dan side:black cube:{other_code} length:20")).await;
    world.say("dan", "accept").await;
    assert_refused(&world.say("cat", "hint").await, "A rated game is being played");
    world.say("cat", "resign").await;
    assert_refused(&world.say("cat", "review").await, "A rated game is being played");

    world.say("ann", "resign id:1").await;
    assert!(!world.say("eve", "study best").await.is_refusal);
}

#[tokio::test]
async fn annulling_a_player_strikes_what_they_gained_and_a_game_of_two_cheats_needs_both_restored() {
    let world = World::new().await;
    world.beat_each(&[("ann", "bob"), ("bob", "ann"), ("cat", "ann")], "shogi").await;
    world.play("shogi", "").await;
    world.finish(4, None).await;
    world.play("shogi", "7g7f").await;
    let annulled = async || {
        let mut ids = Vec::new();
        for id in 1..=5 {
            ids.extend(world.hosted_game(id).await.is_annulled().then_some(id));
        }
        ids
    };

    let question = world.say(ADMIN, "admin annul-player:ann").await;
    assert_private(&question, "gained here: 1 win, 1 draw, 1 running game?");
    assert_says(&question, "Games: 1, 4, 5");
    assert_eq!(annulled().await, [0; 0]);
    world.press(ADMIN, &question, "Yes, annul").await;
    assert_eq!(annulled().await, [1, 4, 5]);
    world.annul_and_confirm("admin annul-player:bob").await;
    assert_eq!(annulled().await, [1, 2, 4, 5]);
    assert_says(&world.say(ADMIN, "admin restore-player:ann").await, "restored 1 game");
    assert_eq!(annulled().await, [2, 4, 5]);
    world.say(ADMIN, "admin restore-player:bob").await;
    assert!(annulled().await.is_empty() && world.hosted_game(5).await.is_running());
}

#[tokio::test]
async fn a_game_that_is_annulled_in_fog_stays_in_fog() {
    let world = World::new().await;
    let before = world.start_race("fog").await;
    let code = world.hosted_game(1).await.game.setup().cube.unwrap().to_string();
    world.annul_and_confirm("admin annul:1").await;
    let last = world.notices().await.pop().unwrap().message;
    for board in [last, world.say("ann", "board 1").await.message, world.say("ann", "view 1").await.message] {
        assert!(!board.text.plain().contains(&code));
        assert_eq!(board.picture.as_ref().unwrap().diagrams(), before.picture.as_ref().unwrap().diagrams());
    }
    for word in ["replay", "export", "review", "analyse", "cube"] {
        assert_refused(&world.say("ann", &format!("{word} id:1")).await, "in fog");
    }
}

#[tokio::test]
async fn no_medal_goes_to_a_player_who_is_banned_or_never_moved() {
    let world = World::new().await;
    world.start_cup("knockout time:1h", &["ann", "bob", "cat", "dan"]).await;
    world.after(61 * MINUTE).await;
    let posts = world.after(61 * MINUTE).await;
    assert_posted(&posts, "is over");
    assert!(!texts(&posts).contains(['🥇', '🥈', '🥉']), "{}", texts(&posts));

    let world = World::new().await;
    world.start_cup("", &["ann", "bob", "cat"]).await;
    for (id, black, white) in world.open_games().await {
        let is_last = world.open_games().await.len() == 1;
        world.finish(id, Some(&black.max(white))).await;
        if is_last {
            world.say(ADMIN, "admin ban:ann").await;
        }
    }
    let podium = texts(&world.after(MINUTE).await);
    assert!(podium.contains("🥈 @bob") && !podium.contains('🥇'), "{podium}");
}

#[tokio::test]
async fn a_banned_maker_no_longer_runs_their_tournament() {
    let world = World::new().await;
    world.open_tournament("", &["bob", "cat", "dan"]).await;
    world.say(ADMIN, "admin ban:ann").await;
    world.assert_all_refused(HALL, "ann", &["tournament start", "tournament cancel"], "banned you").await;
    assert_private(&world.say(ADMIN, "tournament start").await, "is starting");
}
