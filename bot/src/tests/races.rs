//! `/play`, and the check race.

use saisho_rules::race;

use super::*;

impl World {
    /// Plays a move that is no trap, if there is one, as whoever is to move. `pick` chooses among them.
    pub async fn race_move(&self, id: i64, pick: usize) -> Answer {
        let hosted = self.hosted_game(id).await;
        let mut moves = hosted.game.legal_moves();
        let traps = race::traps(&hosted.game);
        assert!(moves.len() > 1, "a forced move was left to a player");
        assert!(hosted.game.is_fogged() || moves.len() != traps.len() + 1, "the only safe move was left to a player");
        moves.retain(|legal| !traps.contains(legal) || traps.len() == hosted.game.legal_moves().len());
        let mover = &hosted.player(hosted.game.turn()).unwrap().user.id;
        self.say(mover, &format!("move {} id:{id}", moves[pick % moves.len()])).await
    }

    /// Plays a race to its end, and returns each board.
    pub async fn finish_race(&self, id: i64) -> Vec<Answer> {
        let mut boards = Vec::new();
        while self.hosted_game(id).await.is_running() {
            boards.push(self.race_move(id, boards.len()).await);
        }
        boards
    }

    pub async fn start_race(&self, options: &str) -> Answer {
        self.say("ann", &format!("play bob side:black {options}")).await;
        self.say("bob", "accept").await
    }
}

#[tokio::test]
async fn play_posts_a_race_and_the_next_play_takes_it() {
    let world = World::new().await;
    let card = world.say("ann", "play").await;
    assert_says(&card, "check race");
    assert!(!card.is_private() && !card.text.plain().contains("Tn-"));
    assert_refused(&world.say("ann", "play").await, "game 1 is already waiting");
    assert_private(&world.say("ann", "view").await, "is looking for an opponent");

    // None of these is the game that ann offered.
    for (who, other) in [("bob", "play fog"), ("cat", "play time:1h"), ("dan", "play bushi"), ("eve", "play rated:no")]
    {
        assert_says(&world.say(who, other).await, "is looking for");
    }
    assert_says(&world.say_at("club/side", "fay", "play").await, "is looking for");
    assert_says(&world.press("ann", &card, "Play the computer meanwhile").await, "Computer (level 1)");

    let wanted = world.hosted_game(1).await.challenger;
    let board = world.say("gus", &format!("play side:{wanted}")).await;
    assert_says(&board, "19 moves left · Game 1");
    let hosted = world.hosted_game(1).await;
    assert_eq!(hosted.player(wanted).unwrap().user.id, "gus");
    assert_eq!(pinged(&board), [&hosted.player(Side::White).unwrap().user.id]);
    assert!(hosted.is_rated() && hosted.game.moves().len() == 1);
}

#[tokio::test]
async fn a_race_is_asked_for_by_play_by_its_cube_or_by_the_admin_and_by_nothing_else() {
    let world = World::new().await;
    let mut id = 0;
    for (command, is_race, length) in [
        ("challenge bob", false, Some(100)),
        ("challenge bob shuffled 20", false, Some(20)),
        ("challenge bob race", true, Some(20)),
        ("invite cube:race", true, Some(20)),
        ("play bob classic", false, Some(100)),
        ("play bob length:50", false, Some(50)),
        ("play bob shogi", false, None),
        ("admin cube:race length:50", false, None),
        ("challenge bob", true, Some(20)),
        ("challenge bob bushi", false, None),
    ] {
        assert!(!world.say(ADMIN, command).await.is_refusal, "{command}");
        if !command.starts_with("admin") {
            id += 1;
            let hosted = world.hosted_game(id).await;
            assert_eq!((hosted.is_race(), hosted.game.setup().length), (is_race, length), "{command}");
        }
    }
    assert_refused(&world.say("ann", "play race length:50").await, "always has 20 moves");
    assert_refused(&world.say("ann", "play race bushi").await, "not Bushi Shogi");
}

#[tokio::test]
async fn play_in_a_direct_message_means_the_computer() {
    let world = World::new().await;
    assert_says(&world.in_direct("ann", "play").await, "Computer (level 2)");
}

#[tokio::test]
async fn nobody_is_dealt_the_same_cube_twice_running_and_a_rematch_swaps_sides() {
    let world = World::new().await;
    world.start_race("").await;
    for id in 1..400 {
        world.say_each(&[("ann", "resign"), ("ann", "rematch"), ("bob", "rematch")]).await;
        let (last, next) = (world.hosted_game(id).await, world.hosted_game(id + 1).await);
        assert!(next.is_race() && next.is_running());
        assert_ne!(last.game.setup().cube, next.game.setup().cube);
        assert_eq!(last.player(Side::Black).unwrap().id, next.player(Side::White).unwrap().id);
    }
}

#[tokio::test]
async fn a_takeback_goes_back_to_the_askers_last_choice() {
    let world = World::new().await;
    for id in 1..=3 {
        world.start_race("").await;
        assert_refused(&world.say("ann", "takeback").await, "no move to take back");
        world.race_move(id, 0).await;
        world.say("bob", "takeback").await;
        assert_says(&world.say("ann", "accept").await, "19 moves left");
        assert_says(&world.say("ann", "resign").await, "aborted");
    }
}

#[tokio::test]
async fn a_check_win_gives_its_place_and_moves_ratings_and_the_review_is_in_checks() {
    let world = World::new().await;
    for id in 1..=10 {
        world.start_race("").await;
        let end = world.finish_race(id).await.pop().unwrap();
        let hosted = world.hosted_game(id).await;
        let Some(Outcome::Win(side, Reason::Checks)) = hosted.game.outcome() else { continue };
        let winner = &hosted.player(side).unwrap().user.id;
        assert_says(&end, &format!("{winner} is now #1 on the check-win leaderboard. Ratings:"));
        assert_says(&world.press("cat", &end, "Leaderboard").await, &format!("#1 {winner} · 1 check win · 1 opponent"));
        let review = world.press("cat", &end, "Review").await;
        assert_says(&review, "The best line from move");
        assert_says(&review, "That cost");
        return;
    }
    panic!("ten races had no check win");
}

#[tokio::test]
async fn the_computer_opens_as_white_and_its_board_tells_every_move_since_the_players_choice() {
    let world = World::new().await;
    assert_says(&world.say("ann", "play level:1 side:black").await, "thinking");
    let mut board = world.after_tasks().await.pop().unwrap().message;
    let mut chosen_at = 2;
    loop {
        let played = world.hosted_game(1).await.game.moves().len();
        for number in chosen_at..=played {
            assert!(alt(&board).contains(&format!("Move {number}")));
        }
        let Some(choice) = board.actions().find(|action| action.role == Role::Move) else { break };
        let answer = world.act("ann", choice).await;
        board = world.after_tasks().await.pop().map_or(answer.message, |post| post.message);
        chosen_at = played + 1;
    }
    assert_eq!(world.hosted_game(1).await.phase(), Phase::Over);
}

#[tokio::test]
async fn a_race_in_which_one_player_never_chose_is_aborted_on_time() {
    let world = World::new().await;
    world.start_race("").await;
    world.race_move(1, 0).await;
    assert!(!world.hosted_game(1).await.has_moved(Side::Black));
    world.wait(4 * DAY);
    world.sound_alarms().await;
    assert_eq!(world.hosted_game(1).await.game.outcome(), Some(Outcome::Aborted));
}

#[test]
fn an_only_safe_move_is_a_players_own_in_a_race_that_asked_for_it() {
    let setup = saisho_rules::Setup::new(GameKind::Saisho);
    let mut game = Game::replay(&setup, ["*6e", "left"]).unwrap();
    assert_eq!((game.legal_moves().len(), race::traps(&game).len()), (2, 1));
    race::play_forced_moves(&mut game);
    let has_black_moved = |asked_until| crate::domain::race::moves_since_own(&game, Side::Black, asked_until).is_some();
    assert_eq!([0, 2, 3].map(has_black_moved), [false, false, true]);
}
