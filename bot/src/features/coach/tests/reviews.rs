//! Hints and reviews.

use crate::tests::*;

#[tokio::test]
async fn a_hint_is_private_playable_and_told_to_the_opponent_once() {
    let world = World::playing("", "3w").await;
    assert_refused(&world.say("ann", "hint").await, "not your turn");
    let hint = world.say("bob", "hint").await;
    assert_private(&hint, "Roll front (with best play: checkmate at once)");
    world.say("bob", "hint").await;
    let [told] = world.notices().await.try_into().unwrap();
    assert_eq!((told.message.text.plain().as_str(), told.message.is_private()), ("bob took a hint in game 1.", false));
    assert_says(&world.press("bob", &hint, "Play it").await, "Checkmate! bob wins");
}

#[tokio::test]
async fn a_rated_game_has_no_hints() {
    let world = World::playing("shogi", "7g7f").await;
    assert_refused(&world.say("bob", "hint").await, "is rated");
    assert!(world.notices().await.is_empty());
}

#[tokio::test]
async fn a_cube_review_names_each_move_that_changed_the_result() {
    let world = World::new().await;
    assert_refused(&world.say("ann", "review").await, "No game has been finished");
    world.play("fog:yes", "3w").await;
    assert_refused(&world.say("ann", "review id:1").await, "still being played");
    world.say("bob", "roll front").await;
    let review = world.say("cat", "review").await;
    assert_says(&review, "changed hands once");
    let mistake = "Move 1, ann: Drop 3w (mated on the next move). Better was Drop 6e (a forced mate in 6 moves).";
    assert_says(&review, mistake);
    let page = world.press("cat", &review, "See move 1").await;
    assert!(page.is_private() && page.picture.as_ref().unwrap().file(&Owner::default()).await.is_some());
    assert_refused(&world.say_at("other/hall", "cat", "review id:1").await, "no game 1 here");
}

#[tokio::test]
async fn a_shogi_review_is_posted_once_with_its_graph_even_after_a_restart() {
    let mut world = World::new().await;
    // Black leaves the bishop to be taken for nothing.
    world.play("shogi", "7g7f 3c3d 8h5e 2b5e").await;
    world.say("ann", "resign").await;
    for _ in 0..2 {
        assert_private(&world.say("ann", "review").await, "will be posted here");
    }
    world.restart().await;
    let [posted] = world.after_tasks().await.try_into().unwrap();
    assert_says(&posted.message, "Move 3, ann: Bishop 8h to 5e");
    assert!(posted.message.picture.as_ref().unwrap().file(&Owner::default()).await.is_some());
    assert_eq!(world.say("bob", "review").await.message, posted.message, "it is kept");
}
