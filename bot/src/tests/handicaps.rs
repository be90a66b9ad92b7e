//! Handicap games.

use super::*;

#[tokio::test]
async fn a_handicap_is_unrated_and_stays_with_its_giver_in_a_rematch() {
    let world = World::new().await;
    assert_says(&world.say("ann", "challenge bob handicap:二枚落ち").await, "White gives 2 pieces (二枚落ち)");
    assert_says(&world.say("bob", "accept").await, "@ann, your move as White");
    world.say_each(&[("ann", "move 6a7b"), ("bob", "move 7g7f"), ("bob", "resign"), ("bob", "rematch")]).await;
    world.say("ann", "accept").await;
    for hosted in [world.hosted_game(1).await, world.hosted_game(2).await] {
        assert!(!hosted.is_rated() && hosted.player(Side::White).unwrap().user.id == "ann");
        assert!(hosted.game.setup().sfen.as_ref().unwrap().starts_with("lnsgkgsnl/9/ppppppppp/"));
    }
}

#[tokio::test]
async fn the_computer_gives_the_handicap_unless_a_side_is_asked_for() {
    let world = World::new().await;
    world.say("ann", "play handicap:rook level:1").await;
    assert_posted(&world.after_tasks().await, "your move as Black");
    assert_says(&world.say("bob", "play handicap:rook level:1 side:white").await, "your move as White");
}

#[tokio::test]
async fn a_handicap_that_does_not_fit_is_explained() {
    let world = World::new().await;
    for (options, cause) in [
        ("saisho handicap:rook", "has no handicap option"),
        ("handicap:rook sfen:startpos", "either handicap or sfen"),
        ("handicap:queen", "10-piece"),
        ("level:6", "needs a shogi engine"),
        ("sfen:https://lishogi.org/abcd1234", "never open links"),
    ] {
        assert_refused(&world.say("ann", &format!("challenge {options}")).await, cause);
    }
}

#[tokio::test]
async fn every_handicap_is_announced_by_its_own_name_in_both_languages() {
    let world = World::new().await;
    for language in ["english", "japanese"] {
        world.say(ADMIN, &format!("admin language:{language}")).await;
        for handicap in saisho_rules::shogi::Handicap::ALL {
            let card = world.say(language, &format!("challenge handicap:{}", handicap.name())).await;
            assert_says(&card, handicap.japanese_name());
        }
    }
}
