//! Puzzles, the daily streak, and telling a puzzle's move from a game's.

use saisho_engine::{Judgement, judge};

use crate::features::exercise::{self, Assignment, Attempt, Exercise};
use crate::tests::*;

impl World {
    pub async fn exercise(&self, who: &str) -> Option<Exercise> {
        let mut tx = self.read().await;
        let here = tx.find_place(&place(HALL)).await.unwrap()?;
        let player = tx.find_player(&here, who).await.unwrap()?;
        exercise::find(&mut tx, &player, &here, false).await.unwrap()
    }

    async fn attempt(&self, who: &str) -> Attempt {
        let Assignment::Puzzle(attempt) = self.exercise(who).await.unwrap().task else { panic!("a lesson") };
        attempt
    }

    /// Types the best move until the puzzle is over, and returns the last answer.
    async fn solve(&self, who: &str) -> Message {
        let mut answer = Message::default();
        while let Some(exercise) = self.exercise(who).await {
            let moves_left = self.attempt(who).await.moves_left;
            let is_right = |chosen: &_| !matches!(judge(&exercise.game, *chosen, moves_left), Judgement::Wrong { .. });
            let right = exercise.game.legal_moves().into_iter().find(is_right).unwrap();
            answer = self.say(who, &format!("move {right}")).await.message;
            assert!(answer.is_private());
        }
        answer
    }

    async fn answer_wrongly(&self, who: &str) -> Answer {
        let puzzle = self.attempt(who).await.puzzle;
        let legal = puzzle.start.replay().unwrap().legal_moves();
        let wrong = legal.into_iter().find(|chosen| chosen.to_string() != puzzle.solution[0]);
        self.say(who, &format!("move {}", wrong.unwrap())).await
    }
}

#[tokio::test]
async fn every_game_has_puzzles_that_are_solved_in_private() {
    let world = World::new().await;
    for kind in GameKind::ALL {
        let puzzle = world.say("ann", &format!("puzzle {kind} medium")).await;
        assert_private(&puzzle, "of your moves");
        assert_private(&world.answer_wrongly("ann").await, "Try again");
        assert_says(&world.solve("ann").await, "Solved");
    }
    assert!(world.notices().await.is_empty());
}

#[tokio::test]
async fn everyone_gets_the_same_daily_puzzle_and_only_first_tries_make_a_streak() {
    let mut world = World::new().await;
    let today = world.say("ann", "puzzle").await.message.picture;
    assert_eq!(World::new().await.say_at("other/hall", "bob", "puzzle").await.message.picture, today);
    world.restart().await;
    assert_says(&world.solve("ann").await, "That starts a streak.");

    world.wait(DAY);
    assert_ne!(world.say("ann", "puzzle").await.message.picture, today);
    assert_says(&world.solve("ann").await, "That makes 2 days in a row.");

    world.wait(DAY);
    let third = world.say("ann", "puzzle").await;
    assert_says(&world.press("ann", &third, "Show the answer").await, "The answer:");
    world.say("ann", "puzzle").await;
    assert_says(&world.solve("ann").await, "Solved! Only a first try adds to a streak");

    world.wait(DAY);
    world.say("ann", "puzzle").await;
    assert_says(&world.solve("ann").await, "That starts a streak.");
}

#[tokio::test]
async fn a_daily_puzzle_left_open_overnight_is_no_longer_called_todays() {
    let world = World::new().await;
    let puzzle = world.say("ann", "puzzle").await;
    assert_says(&puzzle, "Today's puzzle");
    world.wait(DAY);
    assert_says(&world.press("ann", &puzzle, "Show the answer").await, "Puzzle · Saisho Shogi");
}

#[tokio::test]
async fn a_move_for_a_puzzle_never_lands_in_a_game_or_in_another_puzzle() {
    let world = World::playing("", "6e").await;
    let old = world.say("bob", "puzzle easy").await;
    let new = world.say("bob", "puzzle hard").await;
    assert_refused(&world.act("bob", &old.numbered_choices()[0]).await, "no longer open");
    assert_refused(&world.act("cat", &new.numbered_choices()[0]).await, "no longer open");
    world.answer_wrongly("bob").await;
    assert_refused(&world.say("bob", "roll left").await, "or for a game?");
    assert_eq!(world.hosted_game(1).await.game.moves().len(), 1);

    assert_refused(&world.say("bob", "hint").await, "has no hints");

    world.wait(HOUR);
    let question = world.say("bob", "roll left").await;
    world.press("bob", &question, "Game 1, against ann").await;
    world.say("ann", "roll right").await;
    assert_says(&world.say("bob", "roll right").await, "Game 1");
    world.act("bob", &new.numbered_choices()[0]).await;
    assert_private(&world.act("bob", &new.numbered_choices()[0]).await, "earlier position");
    world.say("bob", "forget-me confirm:yes").await;
    assert!(world.exercise("bob").await.is_none());
}

#[tokio::test]
async fn a_move_that_only_a_game_can_read_goes_there_without_a_question() {
    let world = World::playing("shogi", "").await;
    world.say("ann", "puzzle bushi").await;
    assert_says(&world.say("ann", "move 7g7f").await, "Game 1");
}
