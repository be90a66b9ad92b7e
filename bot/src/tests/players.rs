//! What two players agree on: draws, takebacks, rematches and invitations, and their own settings.

use super::*;

use crate::play::turn::MOST_MOVES;

#[tokio::test]
async fn a_draw_needs_consent_survives_a_restart_and_lapses_on_the_next_move() {
    let mut world = World::new().await;
    let challenge = world.say("ann", "challenge bob side:black").await;
    world.press("bob", &challenge, "Accept").await;
    let lapsed = world.say("ann", "draw").await;
    assert_eq!(pinged(&lapsed), ["bob"]);
    assert_refused(&world.say("ann", "accept").await, "your own offer");
    assert_refused(&world.press("cat", &lapsed, "Accept").await, "is between");
    assert_refused(&world.press("bob", &challenge, "Accept").await, "already started");
    world.say("ann", "drop 6e").await;
    assert_refused(&world.press("bob", &lapsed, "Accept").await, "no longer open");

    let declined = world.say("ann", "draw").await;
    assert_refused(&world.press("bob", &lapsed, "Accept").await, "no longer open");
    assert_says(&world.say("bob", "decline").await, "declined the draw");
    world.say("ann", "takeback").await;
    assert_refused(&world.press("bob", &declined, "Accept").await, "no longer open");
    assert_says(&world.say("ann", "decline").await, "no longer asks");

    let offer = world.say("bob", "draw").await;
    world.restart().await;
    assert_says(&world.say("ann", "games").await, "waiting for your answer");
    assert_says(&world.press("ann", &offer, "Accept").await, "A draw by agreement");
}

#[tokio::test]
async fn a_takeback_goes_to_before_the_askers_last_move_and_old_buttons_stay_dead() {
    let world = World::new().await;
    let old = world.play("", "6e").await;
    assert_refused(&world.say("bob", "takeback").await, "no move to take back");
    for (moves, asker, other, kept) in [("left right", "ann", "bob", 2), ("right", "bob", "ann", 1)] {
        for notation in moves.split(' ') {
            let mover = if world.hosted_game(1).await.game.turn() == Side::Black { "ann" } else { "bob" };
            world.say(mover, &format!("move {notation}")).await;
        }
        world.say(asker, "takeback").await;
        assert_eq!(pinged(&world.say(other, "accept").await), [asker]);
        assert_eq!(world.hosted_game(1).await.game.moves().len(), kept);
    }
    assert_refused(&world.press("bob", &old, "Roll left").await, "earlier position");
}

#[tokio::test]
async fn a_rematch_swaps_sides_keeps_the_terms_and_happens_once() {
    let world = World::playing("bushi fog time:2h rated:no", "").await;
    let end = world.say("ann", "resign").await;
    let (one, other) = tokio::join!(world.press("ann", &end, "Rematch"), world.press("ann", &end, "Rematch"));
    assert_ne!(one.is_private(), other.is_private());
    let terms = "bob plays Black, and ann plays White. Classic cube in fog (only three faces show), one each. 2 hours a move, unrated.";
    assert_says(&world.say("bob", "rematch").await, terms);
    assert_refused(&world.press("bob", &end, "Rematch").await, "followed by game 2");
}

#[tokio::test]
async fn settings_stop_pings_refuse_challenges_and_play_the_only_move() {
    let world = World::new().await;
    world.say("bob", "settings challenges:off").await;
    assert_refused(&world.say("ann", "challenge bob").await, "bob is not taking challenges");
    world.say("bob", "settings challenges:on pings:off").await;
    assert!(pinged(&world.play("", "2e").await).is_empty());
    assert_says(&world.say("bob", "roll front").await, "you must roll left");
    world.say("ann", "resign").await;

    world.say("ann", "settings automove:on").await;
    let passing = world.play("", "2e front").await;
    assert_says(&passing, "ann has only one move");
    assert!(pinged(&passing).is_empty() && passing.controls.is_empty());
    assert_says(&world.notices().await[0].message, "ann (Black) rolled to your right");
}

#[tokio::test]
async fn an_invitation_is_used_once_and_each_player_stays_in_their_own_community() {
    let world = World::new().await;
    let invitation = world.say("ann", "invite bushi side:black").await;
    let join = join_command(&invitation);
    assert!(invitation.is_private() && join != join_command(&world.say("dan", "invite").await));
    assert_refused(&world.say("cat", "accept").await, "No challenge");
    assert_refused(&world.say("cat", "accept id:1").await, "whoever has its code");
    assert!(!world.say("cat", "board id:1").await.text.plain().contains(&join[5..]));
    assert_refused(&world.say_at("rivals/hall", "ann", &join).await, "your own challenge");

    let theirs = world.say_at("rivals/hall", "bob", &join.to_lowercase().replace('-', " ")).await;
    assert_says(&theirs, "unrated and off the leaderboards");
    assert!(pinged(&theirs).is_empty() && theirs.subject().is_none());
    assert_refused(&world.say_at("others/hall", "cat", &join).await, "No invitation");
    assert_eq!(pinged(&world.notices().await[0].message), ["ann"]);
    world.say("ann", "drop 1s").await;
    let [post] = world.notices().await.try_into().unwrap();
    assert_eq!((post.place.address, pinged(&post.message)), (place("rivals/hall"), vec!["bob"]));
    world.say_at("rivals/hall", "bob", "resign").await;
    for at in [HALL, "rivals/hall"] {
        assert_says(&world.say_at(at, "cat", "leaderboard bushi").await, "Nobody");
    }
    world.say("ann", "rematch").await;
    world.say_at("rivals/hall", "bob", "accept").await;
    assert_eq!(world.hosted_game(3).await.seat(Side::Black).place.address, place("rivals/hall"));
}

#[tokio::test]
async fn a_game_is_drawn_at_the_move_limit() {
    let world = World::playing("shogi", "").await;
    let mut hosted = world.hosted_game(1).await;
    let mut rng = StdRng::seed_from_u64(8);
    let goes_on = |next: Game| next.outcome().is_none() && !next.in_check();
    let mut next_move = |game: &Game| {
        let mut legal = game.legal_moves();
        legal.shuffle(&mut rng);
        legal.into_iter().find(|&chosen| after_move(game, chosen).is_some_and(goes_on)).unwrap()
    };
    for _ in 1..MOST_MOVES {
        hosted.game.play(next_move(&hosted.game)).unwrap();
    }
    let mut tx = world.write().await;
    tx.save_progress(&hosted).await.unwrap();
    tx.commit().await.unwrap();
    assert_says(&world.say("bob", &format!("move {}", next_move(&hosted.game))).await, "the most moves allowed");
    let hosted = world.hosted_game(1).await;
    assert_eq!((hosted.phase(), hosted.game.outcome()), (Phase::Over, Some(Outcome::Draw(Reason::MoveLimit))));
}

#[tokio::test]
async fn a_button_that_asked_which_game_answers_only_what_was_asked_then() {
    let world = World::new().await;
    for id in [1, 2] {
        world.play("", "6e").await;
        world.say("ann", &format!("takeback id:{id}")).await;
    }
    let question = world.say("bob", "accept").await;
    world.say("ann", "draw id:1").await;
    assert_refused(&world.press("bob", &question, "Game 1, against ann").await, "no longer open");
    assert_says(&world.press("bob", &question, "Game 2, against ann").await, "taken back");
}

#[tokio::test]
async fn a_rematch_stays_where_the_game_was_and_a_declined_one_does_not_hide_its_board() {
    let world = World::playing("", "2e rotate").await;
    world.say_at("club/attic", "ann", "rematch id:1").await;
    assert_eq!(world.hosted_game(2).await.places().map(|seat| seat.address.clone()).collect::<Vec<_>>(), [place(HALL)]);
    world.say("bob", "decline").await;
    assert_says(&world.say("cat", "board").await, "Checkmate");
}
