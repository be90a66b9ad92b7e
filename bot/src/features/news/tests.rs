//! News that the bot posts by itself, and the channel that it goes to.

use crate::features::coach::puzzle::stored_daily;
use crate::tests::*;

const NEWS: &str = "club/news";

fn sent_to(channel: &str, posts: Vec<Post>) -> Vec<Post> {
    posts.into_iter().filter(|post| post.place.address.channel == channel).collect()
}

impl World {
    /// A game of shogi that `winner` wins in a thread of the hall.
    async fn win_in_thread(&self, winner: &str, loser: &str, is_private: bool) {
        let challenge = format!("challenge {loser} shogi side:black");
        for (who, text) in
            [(winner, &*challenge), (loser, "accept"), (winner, "move 7g7f"), (loser, "move 3c3d"), (loser, "resign")]
        {
            let mut request = self.request(&format!("club/thread-{winner}"), who, text);
            request.origin.address.parent = Some("hall".into());
            request.origin.is_private_thread = is_private;
            assert!(!self.answer(&request).await.is_refusal);
        }
    }

    async fn win(&self, id: i64, winner: &str, loser: &str) {
        self.say(winner, &format!("challenge {loser} shogi")).await;
        self.say(loser, &format!("accept {id}")).await;
        self.finish(id, Some(loser)).await;
    }
}

#[tokio::test]
async fn with_nothing_set_up_only_a_public_thread_s_result_is_posted_and_in_its_parent() {
    let world = World::new().await;
    world.win(1, "ann", "bob").await;
    world.win_in_thread("cat", "dan", true).await;
    assert!(world.after(40 * DAY).await.is_empty());
    world.win_in_thread("eve", "fay", false).await;
    let posts = sent_to("hall", world.after(MINUTE).await);
    assert_eq!(texts(&posts), "eve beat fay · Shogi · Game 3\n");
    let is_link_to_thread = |span: &Span| matches!(span, Span::Jump { channel, .. } if channel == "thread-eve");
    assert!(posts[0].message.text.0.iter().any(is_link_to_thread));
}

#[tokio::test]
async fn results_that_count_share_a_message_with_any_new_leader_and_ping_nobody() {
    let world = World::new().await;
    assert_refused(&world.say_at(NEWS, "ann", "admin news").await, "Manage Server");
    assert_private(&world.say_at(NEWS, ADMIN, "admin news").await, "News: #news");
    world.win(1, "ann", "bob").await;
    world.win(2, "ann", "cat").await;
    world.win_in_thread("dan", "bob", true).await;
    world.win_in_thread("eve", "bob", false).await;
    world.play("", "").await;
    world.say("ann", "resign").await;
    let posts = world.after(MINUTE).await;
    let expected = "ann beat bob · Shogi · Game 1\nann beat cat · Shogi · Game 2\neve beat bob · Shogi · Game 4\n\
        👑 ann now leads Shogi for January 2027, with 2 wins.\n";
    assert_eq!((texts(&posts), posts.len()), (expected.to_owned(), 1));
    assert!(posts[0].place.address.channel == "news" && !posts[0].message.text.pings());

    world.win(6, "ann", "eve").await;
    assert_eq!(texts(&world.after(MINUTE).await), "ann beat eve · Shogi · Game 6\n");
    assert_eq!(texts(&world.after(17 * DAY).await), "🏆 Shogi champion of January 2027: ann, with 3 wins.\n");
    assert!(world.after(31 * DAY).await.is_empty());
    world.say(ADMIN, "admin news:off").await;
    world.win(7, "bob", "eve").await;
    assert!(world.after(31 * DAY).await.is_empty());
}

#[tokio::test]
async fn a_tournament_s_rounds_and_winner_are_news_until_the_channel_is_deleted() {
    let world = World::new().await;
    world.say_at(NEWS, ADMIN, "admin news puzzle:3").await;
    world.start_cup("knockout", &["ann", "bob", "cat"]).await;
    let posts = [world.play_round().await, world.play_round().await, world.after(MINUTE).await];
    let news = sent_to("news", posts.concat());
    for expected in ["Cup · Final", "ann has won Cup!", " · Shogi · Cup · Game 2"] {
        assert_posted(&news, expected);
    }
    world.service.place_deleted(&place(NEWS)).await.unwrap();
    let settings = world.say(ADMIN, "admin").await;
    assert_says(&settings, "News: off");
    assert_says(&settings, "Daily post: off");
}

#[tokio::test]
async fn the_puzzle_is_posted_once_a_day_at_its_hour_with_yesterday_s_solvers() {
    let world = World::new().await;
    world.say_at(NEWS, ADMIN, "admin news game:bushi").await;
    assert_private(&world.say(ADMIN, "admin puzzle:10").await, "Daily post: #news, next at 2027-01-15 10:00 UTC");
    assert!(world.after(2 * HOUR - MINUTE).await.is_empty());
    let [post] = &sent_to("news", world.after(MINUTE).await)[..] else { panic!() };
    assert!(post.message.picture.is_some() && !post.message.text.plain().contains("Yesterday"));
    world.say(ADMIN, "admin puzzle:10").await;
    assert!(world.after(MINUTE).await.is_empty());

    let today = world.service.now().day();
    let puzzle = stored_daily(&mut world.read().await, today, GameKind::Bushi).await;
    assert_eq!(labels(&post.message), ["Solve it in private", "Play today's race"]);
    assert_private(&world.press("ann", &post.message, "Solve it in private").await, "Today's puzzle");
    for played in puzzle.unwrap().unwrap().solution.iter().step_by(2) {
        world.say("ann", &format!("move {played}")).await;
    }
    world.press("bob", &post.message, "Solve it in private").await;
    world.say("bob", "solution").await;
    assert_posted(&world.after(DAY).await, "solved at the first try by ann.");
    assert_eq!(world.after(5 * DAY).await.len(), 1);
    world.say(ADMIN, "admin puzzle:off").await;
    assert!(world.after(2 * DAY).await.is_empty());
}
