//! A game, a challenge or a tournament is seen by its players and by those who can read its channel.

use super::*;
use crate::command::FocusedOption;

const LOUNGE: &str = "club/lounge";

/// In the staff channel: game 1 is finished, 2 is running, 3 is an open challenge, and a tournament is open.
async fn with_staff_games() -> World {
    let world = World::new().await;
    world.say_at(LOUNGE, ADMIN, "admin news:true").await;
    for id in [1, 2] {
        world.say_at(STAFF, "mod1", "challenge mod2 bushi side:black").await;
        for (who, text) in [("mod2", "accept"), ("mod1", "drop 1s"), ("mod2", "drop 1n")] {
            assert!(!world.say_at(STAFF, who, &format!("{text} id:{id}")).await.is_refusal);
        }
    }
    world.say_at(STAFF, "mod2", "resign id:1").await;
    world.say_at(STAFF, "mod1", "challenge").await;
    world.say_at(STAFF, "mod1", "tournament create name:Secret").await;
    world
}

#[tokio::test]
async fn an_outsider_is_answered_as_if_the_staff_channel_had_no_games() {
    let world = with_staff_games().await;
    for who in ["eve", ADMIN] {
        for word in ["board", "view", "replay", "export", "analyse", "review", "cube", "accept", "resign", "rematch"] {
            for id in 1..=3 {
                assert_refused(&world.say(who, &format!("{word} id:{id}")).await, &format!("There is no game {id}"));
            }
        }
        for word in ["join", "standings", "export", "start", "cancel"] {
            assert_refused(&world.say(who, &format!("tournament {word} id:1")).await, "There is no tournament 1");
            assert_omits(&world.say(who, &format!("tournament {word}")).await, "Secret");
        }
        assert_says(&world.say(who, "lobby").await, "no open challenges · no games to watch");
        assert_says(&world.say(who, "games mod1").await, "no game running");
        assert_omits(&world.say(who, "tournament list").await, "Secret");
    }
    assert_refused(&world.say(ADMIN, "admin annul:1").await, "There is no game 1");
    let typing = world.request(HALL, ADMIN, "admin");
    assert!(world.service.suggest(&typing, FocusedOption::GameToModerate { annulled: false }, "mod").await.is_empty());
    assert_eq!(texts(&world.after(MINUTE).await), "");
    assert_says(&world.say("eve", "leaderboard bushi").await, "mod1");
}

#[tokio::test]
async fn whoever_may_see_a_game_sees_it_from_any_channel_but_shows_it_to_nobody_else() {
    let world = with_staff_games().await;
    assert_eq!(labels(&world.say("mod3", "lobby").await), ["Take game 3", "Watch game 2"]);
    for who in ["mod1", "mod3"] {
        for text in ["board id:2", "replay id:1", "review id:1", "tournament standings", "analyse id:1"] {
            let answer = world.say(who, text).await;
            assert!(answer.is_private() && !answer.is_refusal, "{who}: {text}: {}", answer.text.plain());
        }
        assert_refused(&world.say(who, "study post").await, "Not everybody here may see game 1");
        assert_omits(&world.say(who, "profile mod1").await, "ame 1");
    }
    assert_says(&world.say_at(STAFF, "mod3", "profile mod1").await, "ame 1");
    assert_private(&world.say("mod3", "accept id:3").await, "Game 3");
    assert_private(&world.say_at("other/hall", "mod1", "resign id:2").await, "Game 2");
    assert!(world.after(MINUTE).await.iter().all(|post| post.place.address.channel == "staff"));
}

#[tokio::test]
async fn what_is_seen_follows_the_present_rights_and_is_hidden_while_they_are_unknown() {
    let world = with_staff_games().await;
    world.say("mod3", "analyse id:1").await;
    let demoted = |request: &mut Request| request.author.roles.clear();
    assert_refused(&world.say_with(HALL, "mod3", "study next", demoted).await, "There is no game 1");
    assert_private(&world.say_with(HALL, "mod1", "board id:2", demoted).await, "Game 2");

    world.beat("ann", "bob", "bushi").await;
    world.service.set_readers(Network::Discord, "club".into(), None);
    assert_refused(&world.say_at(LOUNGE, "eve", "board id:4").await, "There is no game 4");
    assert_eq!(texts(&world.after(MINUTE).await), "");
    world.service.set_readers(Network::Discord, "club".into(), Some(Arc::new(OneStaffChannel)));
    assert_private(&world.say_at(LOUNGE, "eve", "board id:4").await, "Game 4");
    let news = texts(&world.after(MINUTE).await);
    assert!(news.contains("ann beat bob") && !news.contains("mod"), "{news}");
}
