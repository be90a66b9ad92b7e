//! Long tasks that run in several transactions.

use futures_util::future::join;

use super::*;
use crate::domain::CommunityId;
use crate::features::leaderboard::ratings::{self, replay_ratings};
use crate::features::leaderboard::scores::{self, Score};

impl World {
    /// Runs a command that must succeed, and leaves the tasks that it queues undone.
    async fn say_without_tasks(&self, who: &str, text: &str) {
        assert!(!self.say_unconfirmed(who, text).await.is_refusal);
    }

    async fn assert_ratings_follow_from_the_games(&self, games: usize) {
        let mut tx = self.read().await;
        let mut right = Default::default();
        let rated = ratings::games(&mut tx, CommunityId(1), GameKind::Shogi, None).await.unwrap();
        let after_each = replay_ratings(&mut right, &rated);
        assert_eq!(Vec::from_iter(rated.iter().map(|game| game.ratings_after)), after_each);
        assert_eq!(right, ratings::all(&mut tx, CommunityId(1), GameKind::Shogi).await.unwrap());
        assert_eq!(rated.len(), games);
    }

    /// Plays a rated game of shogi. Each `number` gives different moves, so that no game is a repeat.
    async fn rated_win(&self, winner: &str, loser: &str, number: usize) {
        self.say_without_tasks(winner, &format!("challenge {loser} shogi side:black")).await;
        self.say_without_tasks(loser, "accept").await;
        let (first, second) = (number % 9 + 1, number / 9 + 1);
        self.say_without_tasks(winner, &format!("move {first}g{first}f")).await;
        self.say_without_tasks(loser, &format!("move {second}c{second}d")).await;
        self.say_without_tasks(loser, "resign").await;
    }
}

#[tokio::test]
async fn an_annulment_outlives_a_restart_and_games_that_end_meanwhile_are_rated_rightly() {
    let mut world = World::new().await;
    let pairs = [("ann", "bob"), ("bob", "cat"), ("cat", "dan"), ("dan", "ann")];
    for (number, (winner, loser)) in pairs.into_iter().cycle().take(24).enumerate() {
        world.rated_win(winner, loser, number).await;
    }
    world.say_without_tasks(ADMIN, "admin annul-player:ann confirm:true").await;
    world.restart().await;
    let meanwhile = async {
        for number in 24..28 {
            world.rated_win("dan", "bob", number).await;
        }
    };
    join(runner::finish_lane(&*world.service, Network::Discord, Lane::Records), meanwhile).await.0.unwrap();
    world.assert_ratings_follow_from_the_games(22).await;

    world.say(ADMIN, "admin restore-player:ann").await;
    world.assert_ratings_follow_from_the_games(28).await;
}

#[tokio::test]
async fn a_community_that_brings_the_bot_back_half_way_through_its_erasing_starts_afresh() {
    let world = World::new().await;
    world.rated_win("ann", "bob", 0).await;
    world.service.set_present(Network::Discord, "club", false).await.unwrap();
    world.wait(31 * DAY);
    let mut tx = world.write().await;
    tx.execute(sqlx::query!("UPDATE communities SET external_id = 'erased:1', removed_at = 0")).await.unwrap();
    tx.commit().await.unwrap();

    world.rated_win("cat", "ann", 1).await;
    retention::tidy_up(&world.service, Network::Discord).await.unwrap();
    assert_says(&world.say("ann", "leaderboard shogi").await, "#1 cat");
    let mut tx = world.read().await;
    let hall = tx.find_place(&place(HALL)).await.unwrap().unwrap();
    assert!(tx.hosted_game(GameId(1)).await.unwrap().is_none());
    assert!(tx.find_player(&hall, "bob").await.unwrap().is_none());
    let present = sqlx::query_scalar!("SELECT external_id FROM communities").fetch_all(tx.conn()).await.unwrap();
    assert_eq!(present, ["club"]);
}

#[tokio::test]
async fn a_leaderboard_in_memory_reads_as_a_fresh_one_does_after_wins_annulments_and_forgetting() {
    let world = World::new().await;
    world.rated_win("ann", "bob", 0).await;
    let mut tx = world.write().await;
    let hall = tx.find_place(&place(HALL)).await.unwrap().unwrap();
    let today = world.service.now().day();
    for number in 0..600 {
        let player = tx.find_or_add_player(&hall, &User::person(format!("p{number}"), "filler")).await.unwrap();
        let score = Score { games: 9, wins: 1, ..Score::default() };
        scores::add(&mut tx, hall.community, GameKind::Shogi, player.id, today, score).await.unwrap();
    }
    tx.commit().await.unwrap();
    let top_is = async |expected: &str| {
        let fresh = World::open(&world.folder, &world.time, 100).await;
        for period in ["all", "week"] {
            let request = world.request(HALL, "p599", &format!("leaderboard shogi period:{period}"));
            let kept = world.answer(&request).await;
            assert_says(&kept, expected);
            assert_eq!(kept.message, fresh.handle(&request).await.unwrap().message);
        }
    };
    top_is("#1 ann · 1 win").await;
    for number in 1..=2 {
        world.rated_win("bob", "ann", number).await;
    }
    top_is("#1 bob · 2 wins").await;
    world.say(ADMIN, "admin annul:2 confirm:true").await;
    top_is("#1 bob · 1 win").await;
    world.say("ann", "forget-me confirm:true").await;
    top_is("#1 bob · 1 win").await;
}
