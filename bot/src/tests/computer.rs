//! Games against the computer.

use super::*;

#[tokio::test]
async fn the_computer_plays_every_game_and_answers_after_a_restart() {
    let mut world = World::new().await;
    for (id, kind) in (1..).zip(GameKind::ALL) {
        let first = world.say("ann", &format!("challenge game:{kind} level:1 side:white")).await;
        assert_says(&first, "Computer (level 1) plays Black");
        assert_eq!(first.numbered_choices().len(), 0, "the computer's turn offers no moves");
        world.restart().await;
        let [answer] = world.after_tasks().await.try_into().unwrap();
        assert_eq!(pinged(&answer.message), ["ann"]);
        let placement = answer.message.delivery.placement;
        assert!(placement != Placement::ReplaceLatestBoard, "the first board, which explains the game, stays");

        let mine = world.hosted_game(id).await.game.legal_moves()[0];
        let waiting = world.say("ann", &format!("move {mine} id:{id}")).await;
        assert!(alt(&waiting).contains("from White's seat"));
        world.after_tasks().await;
        let game = world.hosted_game(id).await.game;
        assert!(game.moves().len() == 3 || game.outcome().is_some());
    }
    assert!(world.after_tasks().await.is_empty());
}

#[tokio::test]
async fn level_5_mates_by_move_11_and_the_game_stays_off_the_record() {
    let world = World::new().await;
    world.say("ann", "challenge level:5 side:white").await;
    let mut board = world.after_tasks().await.pop().unwrap().message;
    while let Some(action) = board.numbered_choices().first() {
        board = world.act("ann", action).await.message;
        board = world.after_tasks().await.pop().map_or(board, |post| post.message);
    }
    let game = world.hosted_game(1).await.game;
    assert!(game.outcome().and_then(Outcome::winner) == Some(Side::Black) && game.moves().len() <= 11);
    assert_says(&board, "Computer (level 5) wins");
    assert_says(&world.say("ann", "leaderboard by:mates").await, "Nobody has scored on it");
    assert_says(&world.say("ann", "profile").await, "no games against people yet\nRecent games\nLost");
    assert_says(&world.press("ann", &board, "Rematch").await, "ann plays Black, and Computer (level 5) plays White");
}

#[tokio::test]
async fn the_bot_is_challenged_by_name_or_by_level_and_nobody_takes_its_seat() {
    let world = World::new().await;
    assert_says(&world.say("ann", "challenge saisho side:black").await, "looking for an opponent");
    assert_says(&world.say("ann", "challenge opponent:saisho side:black").await, "Computer (level 2) plays White");
    assert_refused(&world.say("ann", "challenge bob level:3").await, "level is for the computer");
    assert_refused(&world.say("bob", "accept id:2").await, "already started");
    assert_refused(&world.say("ann", "challenge level:7").await, "1, 2, 3, 4, 5 or 6");
    assert_refused(&world.say("ann", "draw id:2").await, "never agrees");
    assert_refused(&world.say("ann", "moretime id:2").await, "needs no more time");

    let help = world.say("cat", "help").await;
    world.press("cat", &help, "Play the computer").await;
    assert_refused(&world.press("cat", &help, "Play the computer").await, "already waiting");
}

#[tokio::test]
async fn a_takeback_is_granted_at_once_even_while_the_computer_is_to_move() {
    let world = World::new().await;
    world.say_each(&[("ann", "challenge shogi level:1 side:black"), ("ann", "move 7g7f")]).await;
    assert_says(&world.say("ann", "takeback").await, "taken back");
    assert!(world.after_tasks().await.is_empty(), "it does not answer a move that is gone");
    world.say("ann", "move 2g2f").await;
    assert!(world.after_tasks().await[0].message.delivery.placement == Placement::ReplaceLatestBoard);
    world.say("ann", "takeback").await;
    assert!(world.hosted_game(1).await.game.moves().is_empty());
}

#[tokio::test]
async fn the_computer_never_loses_on_time_and_a_late_answer_is_a_new_board() {
    let world = World::new().await;
    world.say_each(&[("ann", "challenge bushi level:5 side:black time:1m"), ("ann", "drop 1s")]).await;
    world.wait(DAY);
    assert!(!world.has_due_alarms().await);
    let [late] = world.after_tasks().await.try_into().unwrap();
    assert!(late.message.delivery.placement != Placement::ReplaceLatestBoard);
    assert!(late.message.actions().any(|action| action.role == Role::Move));
    world.wait(MINUTE);
    assert!(world.has_due_alarms().await);
}

#[tokio::test]
async fn the_computer_declares_an_impasse_and_another_network_leaves_its_move_alone() {
    let world = World::new().await;
    world.say("ann", "challenge level:1 side:white sfen:RB1K1GGSS/RB5SS/9/9/9/9/9/9/4k4 b 2G4P 1").await;
    runner::finish_all(&*world.service, Network::Console).await.unwrap();
    assert_eq!(world.hosted_game(1).await.game.outcome(), None);
    world.after_tasks().await;
    assert_eq!(world.hosted_game(1).await.game.outcome(), Some(Outcome::Win(Side::Black, Reason::Impasse)));
}
