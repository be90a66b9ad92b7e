//! Levels of the computer, and a profile in a direct message.

use saisho_engine::{Level, choose_in_race};

use crate::tests::*;

impl World {
    /// Plays game `id` against the computer to its end, as well as can be. Returns the last board.
    async fn race_computer(&self, id: i64) -> Message {
        let mut last = None;
        loop {
            last = self.after_tasks().await.pop().map(|post| post.message).or(last);
            let Some(chosen) = choose_in_race(&self.hosted_game(id).await.game, Level::BEST, 1) else {
                return last.unwrap();
            };
            last = Some(self.say("ann", &format!("move {chosen} id:{id}")).await.message);
        }
    }

    /// Plays level 1 until ann wins, with this help at the start of each game. Returns the game's id and its last board.
    async fn beat_level_1(&self, first_id: i64, help: Option<&str>) -> (i64, Message) {
        for id in first_id..first_id + 20 {
            self.say("ann", "play level:1 side:white").await;
            if help == Some("takeback") {
                let chosen = choose_in_race(&self.hosted_game(id).await.game, Level::BEST, 1).unwrap();
                self.say("ann", &format!("move {chosen}")).await;
            }
            if let Some(help) = help {
                assert!(!self.say("ann", help).await.is_refusal);
            }
            let board = self.race_computer(id).await;
            if self.hosted_game(id).await.game.outcome().unwrap().winner() == Some(Side::White) {
                return (id, board);
            }
        }
        panic!("level 1 was never beaten");
    }
}

#[tokio::test]
async fn a_win_without_help_is_recorded_and_offers_the_next_level_and_a_loss_the_one_below() {
    let world = World::new().await;
    let (id, _) = world.beat_level_1(1, Some("hint")).await;
    let (id, _) = world.beat_level_1(id + 1, Some("takeback")).await;
    assert_omits(&world.say("ann", "profile").await, "beat the computer");
    let (id, board) = world.beat_level_1(id + 1, None).await;
    assert_says(&world.say("bob", "profile ann").await, "no games against people yet · beat the computer at level 1");
    assert_says(&world.say_at("rivals/hall", "ann", "profile").await, "beat the computer at level 1");
    assert_refused(&world.say_at("rivals/hall", "bob", "profile ann").await, "no finished games");
    assert_eq!(board.controls.len(), 1);

    world.press("ann", &board, "Next: level 2").await;
    world.after_tasks().await;
    let next = world.hosted_game(id + 1).await;
    assert!(next.is_race() && next.level() == Level::new(2));
    world.say("ann", &format!("move {}", choose_in_race(&next.game, Level::BEST, 1).unwrap())).await;
    world.after_tasks().await;
    assert_eq!(labels(&world.say("ann", "resign").await)[..2], ["Easier: level 1", "Rematch"]);
}

#[tokio::test]
async fn in_a_direct_message_a_player_sees_all_their_games_and_nobody_elses() {
    let world = World::new().await;
    world.beat("ann", "bob", "bushi").await;
    let profile = world.in_direct("ann", "profile").await;
    assert_says(&profile, "Bushi Shogi: 1 won, 0 lost, 0 drawn · rating 1662?");
    assert_says(&profile, "Won Bushi Shogi against bob (game 1)");
    assert_says(&world.in_direct("ann", "review").await, "Review of game 1");
    world.assert_all_refused("rivals/hall", "ann", &["profile", "review"], "inished").await;
    assert_refused(&world.in_direct("cat", "profile ann").await, "no finished games");
    assert!(world.in_direct("cat", "review").await.is_refusal);
}
