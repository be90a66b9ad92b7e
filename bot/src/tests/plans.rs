//! Conditional moves.

use super::*;

impl World {
    async fn moves_of(&self, id: i64) -> String {
        Record::of(&self.hosted_game(id).await.game).moves
    }
}

#[tokio::test]
async fn a_reply_is_played_with_the_move_that_it_answers_and_a_line_that_is_left_is_dropped() {
    let mut world = World::playing("shogi time:10+30", "7g7f").await;
    assert_private(&world.say("ann", "plan P-3d P-2f 8c8d 2f2e").await, "1. P-3d → P-2f → P-8d → P-2e");
    world.say("ann", "plan 8c8d, 6g6f").await;
    assert!(world.notices().await.is_empty());
    assert_private(&world.say("bob", "plan").await, "no lines yet");
    world.restart().await;

    let board = world.say("bob", "move 3c3d").await;
    assert_says(&board, "ann had planned for this: P-3d → P-2f");
    assert_says(&board, "⏱ ann 11:00 · bob 10:30");
    assert_eq!((pinged(&board), world.moves_of(1).await.as_str()), (vec![], "7g7f 3c3d 2g2f"));
    let left = world.say("ann", "plan").await.text.plain();
    assert!(left.contains("1. P-8d → P-2e") && !left.contains("2."));
    world.say_each(&[("bob", "move 4c4d"), ("ann", "move 1g1f"), ("bob", "move 8c8d")]).await;
    assert_eq!(world.moves_of(1).await, "7g7f 3c3d 2g2f 4c4d 1g1f 8c8d");
}

#[tokio::test]
async fn two_plans_answer_each_other_to_the_end_of_a_game() {
    let world = World::playing("", "").await;
    world.say("bob", "plan drop 2w roll front").await;
    assert_private(&world.say("ann", "plan 2w front left").await, "Make it yourself");
    assert_eq!(world.moves_of(1).await, "");
    let board = world.say("ann", "drop 2w").await;
    assert_says(&board, "Checkmate! ann wins");
    assert_eq!(pinged(&board), ["bob"]);
    assert_says(&world.say("ann", "leaderboard by:wins").await, "ann · 1 win");
}

#[tokio::test]
async fn a_line_is_checked_as_it_is_made() {
    let world = World::playing("shogi", "7g7f").await;
    world.say("ann", "plan 3c3d 2g2f").await;
    let shuffling = "5a5b 5i5h 5b5a 5h5i ";
    for (moves, cause) in [
        ("3c3d 6g6f", "conflicts with line 1: after P-3d, you already answer P-2f"),
        ("8c8d", "ends with a reply of yours"),
        ("8c8d 2g2e", "Move 2 of that line, for Black, cannot be played"),
        ("2g2f 8c8d", "Move 1 of that line, for White"),
        (&shuffling.repeat(4), "would be over by then"),
    ] {
        assert_refused(&world.say("ann", &format!("plan {moves}")).await, cause);
    }
    let legal = world.hosted_game(1).await.game.legal_moves();
    for first in legal.iter().filter(|first| first.to_string() != "3c3d") {
        assert!(!world.say("ann", &format!("plan {first} 1g1f")).await.is_refusal);
    }
    let longer = world.say("ann", "plan 3c3d 2g2f 8c8d 2f2e").await;
    assert!(!longer.is_refusal, "it takes the place of the line that it extends");
    assert_refused(&world.say("ann", "plan 3c3d 2g2f 9c9d 2f2e").await, "at most 30 lines");
    assert_refused(&world.say("cat", "plan id:1").await, "is between");
    assert_private(&world.say("ann", "plan clear").await, "no lines yet");
    world.play("fog", "2w").await;
    assert_refused(&world.say("ann", "plan id:2").await, "in fog");
}

#[tokio::test]
async fn a_takeback_clears_plans_and_none_is_made_where_others_can_read_it() {
    let world = World::playing("shogi", "7g7f 3c3d 2g2f").await;
    world.say_each(&[("ann", "plan 8c8d 2f2e"), ("ann", "takeback"), ("bob", "accept"), ("ann", "move 2g2f")]).await;
    assert_refused(&world.say_with(HALL, "ann", "plan 8c8d 2f2e", without_private_replies).await, "in a direct chat");
    world.say("bob", "move 8c8d").await;
    assert_eq!(world.moves_of(1).await, "7g7f 3c3d 2g2f 8c8d");
}

#[tokio::test]
async fn a_line_is_tapped_out_on_a_private_board_and_counts_only_once_it_is_saved() {
    let world = World::playing("", "6e").await;
    let start = world.press("ann", &world.say("ann", "view").await, "Plan replies").await;
    assert_private(&start, "What might bob play here?");
    let theirs = world.press("ann", &start, "Roll left").await;
    assert_private(&world.press("ann", &start, "Roll left").await, "New line: Roll left\nWhat do you play here?");
    let mine = world.press("ann", &theirs, "Roll right").await;
    assert!(mine.picture.is_some() && labels(&mine).contains(&"Undo") && !labels(&theirs).contains(&"Save this line"));
    assert_private(&world.press("ann", &mine, "Save this line").await, "1. Roll left → Roll right");
    world.say("bob", "roll left").await;
    assert_eq!(world.moves_of(1).await, "*6e left right");
    assert_refused(&world.press("ann", &mine, "Undo").await, "earlier position");
}

#[tokio::test]
async fn a_line_that_is_tapped_out_in_a_race_takes_the_forced_moves_along_and_is_played() {
    let world = World::new().await;
    let mut with_forced_moves = 0;
    let first_move =
        |message: &Answer| message.actions().find(|action| action.card.is_some() && !action.is_trap).cloned();
    for id in 1..=12 {
        world.start_race("").await;
        let mut board = world.say("ann", "plan").await;
        let mut taps = Vec::new();
        let mut game = world.hosted_game(id).await.game;
        while !labels(&board).contains(&"Save this line") {
            let tap = first_move(&board).unwrap();
            board = world.act("ann", &tap).await;
            let undone = world.press("ann", &board, "Undo").await;
            assert_eq!(first_move(&undone).as_ref(), Some(&tap));
            board = world.act("ann", &tap).await;
            let Ok(Command::PlanStep(step)) = tap.command.command() else { panic!("{tap:?}") };
            taps.push((game.turn(), step.play.unwrap()));
            game.enter(&taps.last().unwrap().1).unwrap();
            saisho_rules::race::play_forced_moves(&mut game);
        }
        world.press("ann", &board, "Save this line").await;
        for (_, typed) in taps.iter().filter(|(side, _)| *side == Side::White) {
            world.say("bob", &format!("move {typed}")).await;
        }
        assert_eq!(world.hosted_game(id).await.game.moves(), game.moves());
        with_forced_moves += usize::from(game.moves().len() > taps.len() + 1);
        world.say("ann", "resign").await;
    }
    assert!(with_forced_moves > 2);
}

#[tokio::test]
async fn a_line_is_split_into_moves_as_a_record_is() {
    for typed in [
        "△３四歩▲２二角成△同　銀▲４五角",
        "△３四歩 ▲２二角 成 △同 銀 ▲４五角打",
        "３四歩、２二角成、同　銀、４五角",
        "3c3d ２二角成(88) 同 銀 B*4e",
    ] {
        let world = World::playing("shogi", "7g7f").await;
        assert_private(&world.say("ann", &format!("plan {typed}")).await, "1. P-3d → Bx2b+ → Sx2b → B*4e");
    }
}
