//! Joining, challenging and climbing the ladder.

use crate::tests::*;

impl World {
    async fn with_ladder(players: &str) -> Self {
        let world = Self::new().await;
        world.say(ADMIN, "admin game:shogi time:10m").await;
        for player in players.split(' ') {
            world.say(player, "ladder join").await;
        }
        world
    }

    async fn ladder(&self) -> String {
        let text = self.say(ADMIN, "ladder").await.text.plain();
        let rungs = text.lines().filter(|line| line.starts_with('#'));
        rungs.map(|line| line.split(' ').nth(1).unwrap()).collect::<Vec<_>>().join(" ")
    }
}

#[tokio::test]
async fn a_challenger_who_wins_moves_to_just_above_the_loser_and_otherwise_nothing_moves() {
    let world = World::with_ladder("ann bob cat dan eve").await;
    let board = world.press("dan", &world.say("dan", "ladder").await, "Challenge bob").await;
    assert_says(&board, "3 days a move");
    assert!(pinged(&board).contains(&"bob"));
    assert_says(&world.finish(1, Some("bob")).await, "dan climbs to #2");
    assert_eq!(world.ladder().await, "ann dan bob cat eve");
    for (id, opponent, loser) in [(2, "ann", Some("eve")), (3, "dan", None)] {
        world.say("eve", &format!("ladder challenge {opponent}")).await;
        assert_omits(&world.finish(id, loser).await, "climbs");
    }
    assert_eq!(world.ladder().await, "ann dan bob cat eve");

    // Beating a player whom the winner has already overtaken changes nothing.
    world.say_each(&[("cat", "ladder challenge bob"), ("cat", "ladder challenge ann")]).await;
    world.finish(5, Some("ann")).await;
    assert_omits(&world.finish(4, Some("bob")).await, "climbs");
    assert_eq!(world.ladder().await, "cat ann dan bob eve");
}

#[tokio::test]
async fn challenges_go_upward_three_out_and_three_in_and_a_week_apart() {
    let world = World::with_ladder("ann bob cat dan eve").await;
    let challenge = async |who, whom| world.say(who, &format!("ladder challenge {whom}")).await;
    assert_refused(&challenge("bob", "cat").await, "only a player above you");
    assert_refused(&challenge("fay", "cat").await, "You are not on");
    assert_refused(&challenge("bob", "fay").await, "fay is not on");
    for (who, whom) in [("eve", "ann"), ("eve", "bob"), ("eve", "cat"), ("dan", "ann"), ("cat", "ann")] {
        assert!(!challenge(who, whom).await.is_refusal);
    }
    assert_refused(&challenge("eve", "ann").await, "already playing");
    assert_refused(&challenge("eve", "dan").await, "3 challenges of your own");
    assert_refused(&challenge("bob", "ann").await, "facing 3 challengers");
    assert_eq!(labels(&world.say("dan", "ladder").await), ["Challenge cat", "Challenge bob"]);

    world.say_each(&[("eve", "resign 1"), ("eve", "ladder leave"), ("eve", "ladder join")]).await;
    assert_refused(&challenge("eve", "ann").await, "in the last week");
    world.wait(7 * DAY);
    assert!(!challenge("eve", "ann").await.is_refusal);
}

#[tokio::test]
async fn nobody_is_challenged_in_a_channel_that_they_may_be_unable_to_read() {
    let world = World::with_ladder("ann mod1 mod2 mod3").await;
    let ladder = world.say_at(STAFF, "mod3", "ladder").await;
    let press = async |label| world.say_at(STAFF, "mod3", &labelled(&ladder.message, label).unwrap().command).await;
    assert_refused(&world.say_at(STAFF, "mod3", "ladder challenge ann").await, "ann cannot read this channel");
    // A button tells nothing of the defender's roles.
    assert_refused(&press("Challenge ann").await, "with /ladder challenge");
    assert_refused(&press("Challenge mod2").await, "with /ladder challenge");
    assert!(!world.say_at(STAFF, "mod2", "ladder challenge mod1").await.is_refusal);
    assert!(!press("Challenge mod2").await.is_refusal, "mod2 has now played here");
    assert!(!world.say("mod3", "ladder challenge ann").await.is_refusal);
    assert_refused(&world.say_at(STAFF, "mod2", "ladder challenge ann").await, "ann cannot read this channel");
}

#[tokio::test]
async fn a_loss_on_time_a_ban_and_being_forgotten_each_take_a_player_off() {
    let world = World::with_ladder("ann bob cat dan").await;
    world.say_each(&[("cat", "ladder challenge ann"), ("cat", "move 7g7f")]).await;
    assert_posted(&world.after(3 * DAY).await, "ann is off the ladder");
    assert_eq!(world.ladder().await, "cat bob dan");
    world.say(ADMIN, "admin ban bob").await;
    assert_refused(&world.say("bob", "ladder join").await, "banned");
    world.say("cat", "forget-me confirm:yes").await;
    assert_eq!(world.ladder().await, "dan");
    assert_says(&world.say("dan", "ladder bushi").await, "nobody is on it");
}

#[tokio::test]
async fn a_defender_who_is_banned_or_leaves_still_loses_their_place_to_the_winner() {
    let world = World::with_ladder("ann bob cat dan eve").await;
    world.say_each(&[("dan", "ladder challenge bob"), (ADMIN, "admin ban:bob")]).await;
    assert_eq!(world.ladder().await, "ann dan cat eve");

    world.say_each(&[("eve", "ladder challenge ann"), ("ann", "ladder leave"), ("ann", "ladder join")]).await;
    assert_says(&world.finish(2, Some("ann")).await, "eve climbs to #1");
    assert_eq!(world.ladder().await, "eve dan cat ann");
}
