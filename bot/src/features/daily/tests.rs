//! The daily race, from its first board to a community's table.

use saisho_engine::race::daily;

use super::queries;
use crate::tests::*;

impl World {
    async fn daily_of(&self, who: &str) -> Game {
        let mut tx = self.read().await;
        let here = tx.find_place(&place(HALL)).await.unwrap().unwrap();
        let player = tx.find_player(&here, who).await.unwrap().unwrap();
        let today = self.service.now().day();
        let first = queries::find(&mut tx, player.id, today).await.unwrap();
        first.or(queries::find(&mut tx, player.id, today - 1).await.unwrap()).unwrap().game
    }

    /// Finishes the first try that `who` has open, with each move from `choose`.
    async fn race_on(&self, who: &str, choose: fn(&Game) -> Move) -> Answer {
        loop {
            let answer = self.say(who, &format!("move {}", choose(&self.daily_of(who).await))).await;
            assert!(answer.is_private() && !answer.is_refusal, "{}", answer.text.plain());
            if answer.subject().is_none() {
                return answer;
            }
        }
    }

    pub async fn race_daily(&self, who: &str, choose: fn(&Game) -> Move) -> Answer {
        self.say(who, "daily").await;
        self.race_on(who, choose).await
    }

    fn best_lead(&self) -> i32 {
        daily::best_lead(&daily::opening(self.service.now().day()).game(false).unwrap()).unwrap()
    }
}

pub fn best(game: &Game) -> Move {
    daily::best_move(game).unwrap()
}

/// The move after which the least can be had, without being checkmated.
fn poor(game: &Game) -> Move {
    let best_after = |chosen: &Move| {
        let mut next = game.clone();
        daily::play(&mut next, *chosen).unwrap();
        daily::best_lead(&next).unwrap_or(i32::MAX)
    };
    game.legal_moves().into_iter().min_by_key(best_after).unwrap()
}

#[tokio::test]
async fn three_players_finish_share_and_see_one_table() {
    let world = World::new().await;
    let lead = world.best_lead();
    assert_refused(&world.say("ann", "daily share").await, "Finish today's race");
    let end = world.race_daily("bob", poor).await;
    assert_says(&end, &format!("The best is +{lead}."));
    assert_says(&end, "🟥");
    world.race_daily("cat", best).await;
    let end = world.race_daily("ann", best).await;
    assert_says(&end, &format!("Daily race · 15 January\nLead +{lead}, the best possible! 🏆\n🟩🟩"));
    assert_says(&end, "Day 1 of a streak");

    let shared = world.press("ann", &end, "Share").await;
    assert!(!shared.is_private() && shared.picture.is_none() && pinged(&shared).is_empty());
    assert_says(&shared, &format!("ann · Lead +{lead}"));
    assert_refused(&world.press("ann", &end, "Share").await, "already shared");
    assert_private(&world.press("dan", &shared, "Play today's race").await, "Only this try counts");

    let table = world.press("bob", &shared, "Today's table").await;
    let rows = Vec::from_iter(table.text.plain().lines().skip(1).map(|line| line[..6].to_owned()));
    assert_eq!(rows, ["#1 ann", "#1 cat", "#3 bob"]);
    assert!(table.file(&Owner::default()).await.is_some());
    assert_says(&world.say_at("rivals/hall", "ann", "leaderboard by:daily").await, "Nobody here");
    world.say(ADMIN, "admin ban:cat").await;
    assert_omits(&world.say("bob", "leaderboard daily").await, "cat");
    assert_refused(&world.say("cat", "daily share").await, "banned");
}

#[tokio::test]
async fn a_first_try_outlives_a_restart_a_lesson_and_another_channel_and_is_never_played_twice() {
    let mut world = World::new().await;
    let first = world.say("ann", "daily").await;
    let chosen = first.actions().find(|action| action.role == Role::Move && !action.is_trap).unwrap();
    let second = world.act("ann", chosen).await;
    let played = world.daily_of("ann").await;
    assert_says(&world.act("ann", chosen).await, "nothing was played");
    assert!(world.say("ann", "takeback").await.is_refusal);
    world.say("ann", "learn").await;
    world.restart().await;
    assert_eq!(world.say("ann", "daily").await.picture, second.picture);
    assert_eq!(world.daily_of("ann").await.moves(), played.moves());

    // The hall's board is now behind the try.
    world.say_at("rivals/hall", "ann", "daily").await;
    world.say_at("rivals/hall", "ann", &format!("move {}", best(&played))).await;
    let played = world.daily_of("ann").await;
    assert_says(&world.say("ann", &format!("move {}", best(&played))).await, "nothing was played");
    let result = world.race_on("ann", poor).await;
    assert_refused(&world.say_at("rivals/hall", "ann", "rotate").await, "That race is over");

    let table = world.say("ann", "leaderboard by:daily").await.text.plain();
    let mut practice = world.press("ann", &result, "Practise").await;
    while labelled(&practice, "Play the best move").is_some() {
        practice = world.press("ann", &practice, "Play the best move").await;
    }
    assert_says(&practice, &format!("Practice\nLead +{}, the best possible", world.best_lead()));
    assert_eq!(world.say("ann", "leaderboard by:daily").await.text.plain(), table);
}

#[tokio::test]
async fn the_engine_keeps_off_the_days_cube_until_the_asker_has_finished() {
    let world = World::new().await;
    let cube = daily::opening(world.service.now().day()).cube;
    let unfolded = cube.unfoldings().last().unwrap();
    let against_computer = format!("challenge level:5 length:20 cube:{unfolded}");
    world.play(&format!("cube:{cube} length:20"), "").await;
    world.assert_all_refused(HALL, "ann", &["hint", &against_computer], "cube of the daily race").await;
    world.say("ann", &format!("move {}", world.hosted_game(1).await.game.legal_moves()[0])).await;
    world.say("ann", "resign").await;
    world.say("ann", "analyse id:1").await;
    world.assert_all_refused(HALL, "ann", &["study best", "review id:1"], "cube of the daily race").await;

    world.say("ann", "daily").await;
    world.assert_all_refused(HALL, "ann", &["hint", "solution"], "cube of the daily race").await;
    // Half an hour past midnight.
    world.wait(16 * HOUR + 30 * MINUTE);
    world.say_each(&[("ann", "learn"), ("ann", "daily")]).await;
    assert_refused(&world.say("ann", &against_computer).await, "cube of the daily race");
    assert_says(&world.race_on("ann", best).await, "counts for yesterday");
    assert!(!world.say("ann", &against_computer).await.is_refusal);
}

#[tokio::test]
async fn streaks_count_days_in_a_row_and_the_daily_post_names_yesterdays_winners() {
    let world = World::new().await;
    world.race_daily("ann", poor).await;
    assert!(world.after(DAY).await.is_empty());
    world.say(ADMIN, "admin puzzle:7").await;
    world.race_daily("bob", best).await;
    assert_says(&world.race_daily("ann", poor).await, "2 days in a row");
    let lead = world.best_lead();
    let [post] = &world.after(DAY).await[..] else { panic!() };
    assert_says(&post.message, &format!("Yesterday's winner: bob, with +{lead}\nRaced here 2 days in a row"));
    assert_eq!(labels(&post.message), ["Play today's race"]);

    world.say("cat", "daily").await;
    world.wait(18 * HOUR);
    assert_refused(&world.say("cat", "rotate").await, "That race is over");
    world.wait(DAY);
    assert_says(&world.race_daily("ann", best).await, "Day 1 of a streak");
    assert_omits(&world.say("ann", "leaderboard by:daily").await, "in a row");
}

#[tokio::test]
async fn being_checkmated_ranks_below_any_lead() {
    let world = World::new().await;
    let opening = || daily::opening(world.service.now().day()).game(false).unwrap();
    while saisho_rules::race::traps(&opening()).is_empty() {
        world.wait(DAY);
    }
    let end = world.race_daily("ann", |game| saisho_rules::race::traps(game)[0]).await;
    assert_says(&end, &format!("Checkmated. The best lead is +{}.\n🟥\n", world.best_lead()));
    world.race_daily("bob", poor).await;
    assert_says(&world.say("ann", "leaderboard by:daily").await, "#2 ann · mated");
}

#[tokio::test]
async fn forgetting_a_player_erases_their_tries_and_keeps_the_communitys_streak() {
    let world = World::new().await;
    world.race_daily("wilhelmina", best).await;
    world.wait(DAY);
    world.race_daily("wilhelmina", best).await;
    world.say_unconfirmed("wilhelmina", "daily share").await;
    world.say("wilhelmina", "forget-me confirm:yes").await;
    assert!(!world.file_contents().contains("wilhelmina"));
    let tries: i64 =
        sqlx::query_scalar("SELECT count(*) FROM daily_tries").fetch_one(world.read().await.conn()).await.unwrap();
    assert_eq!(tries, 0);
    assert_says(&world.say("ann", "leaderboard by:daily").await, "Nobody here has finished it yet.\nRaced here 2 days");

    // Erasing gives no second first try.
    assert_says(&world.say("wilhelmina", "daily").await, "Practice");
    world.wait(DAY);
    retention::tidy_up(&world.service, Network::Discord).await.unwrap();
    let hashes = sqlx::query_scalar::<_, i64>("SELECT count(*) FROM daily_forgotten");
    assert_eq!(hashes.fetch_one(world.read().await.conn()).await.unwrap(), 0);
    assert_says(&world.say("wilhelmina", "daily").await, "Only this try counts");
}
