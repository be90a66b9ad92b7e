//! Random sequences of everything that changes a deadline, checked against a simple model of the clocks.

use super::*;
use crate::domain::{LONGEST_LIMIT, TimeLimit};

const PLAYERS: [&str; 2] = ["ann", "bob"];

struct Model {
    limit: TimeLimit,
    left: [Duration; 2],
    away_until: [Timestamp; 2],
    is_blocked: bool,
    moves: usize,
    most_moves: usize,
}

impl Model {
    fn mover(&self) -> usize {
        self.moves % 2
    }

    fn begin_turn(&mut self) {
        if !self.limit.has_bank() {
            self.left[self.mover()] = self.limit.each_move;
        }
    }
}

/// Whether the command is accepted. Its reply is not confirmed, since that would unblock the channel.
async fn succeeds(world: &World, player: usize, text: &str) -> bool {
    !world.say_unconfirmed(PLAYERS[player], text).await.is_refusal
}

async fn take_a_step(world: &World, model: &mut Model, random: &mut StdRng) {
    let mover = model.mover();
    let now = world.service.now();
    match random.random_range(0..9) {
        0 => {
            // Each pawn in turn goes one square forward.
            let (file, ranks) = (model.moves / 2 + 1, [["g", "f"], ["c", "d"]][mover]);
            if model.moves < 18 && succeeds(world, mover, &format!("move {file}{}{file}{}", ranks[0], ranks[1])).await {
                model.moves += 1;
                if model.moves > model.most_moves {
                    model.most_moves = model.moves;
                    model.left[mover] =
                        (model.left[mover] + model.limit.increment).min(LONGEST_LIMIT.max(model.left[mover]));
                }
                model.begin_turn();
            }
        }
        1 if model.moves > 2 => {
            assert!(succeeds(world, 1 - mover, "takeback").await && succeeds(world, mover, "accept").await);
            model.moves -= 1;
            model.begin_turn();
        }
        2 => {
            let is_within_limit = model.left[mover] + model.limit.gift() <= 2 * LONGEST_LIMIT;
            assert_eq!(succeeds(world, 1 - mover, "moretime").await, is_within_limit);
            model.left[mover] += if is_within_limit { model.limit.gift() } else { Duration::ZERO };
        }
        3 | 4 => {
            let player = random.random_range(0..2);
            let days = random.random_range(0..4);
            if succeeds(world, player, &format!("vacation days:{days}")).await {
                model.away_until[player] = now + days * DAY;
            }
        }
        5 => {
            let place = world.hosted_game(1).await.seats[0].place.id;
            let mut tx = world.write().await;
            model.is_blocked = !model.is_blocked;
            if model.is_blocked { tx.block(place, now).await } else { tx.unblock(place, now).await }.unwrap();
            tx.commit().await.unwrap();
        }
        6 => {
            world.wait(random.random_range(1..100) * HOUR);
            clock_keeper::note_reachable(&world.service, Network::Discord, Some(Duration::ZERO)).await.unwrap();
        }
        _ => {
            for _ in 0..random.random_range(1..100) {
                let is_running = !model.is_blocked && world.service.now() >= model.away_until[mover];
                if is_running && model.left[mover] <= 2 * HOUR {
                    break;
                }
                model.left[mover] -= if is_running { HOUR } else { Duration::ZERO };
                world.wait(HOUR);
            }
            clock_keeper::note_reachable(&world.service, Network::Discord, None).await.unwrap();
        }
    }
}

#[tokio::test]
async fn the_deadline_is_always_what_a_clock_that_is_counted_down_gives() {
    for (seed, time) in (0..6).zip(["3d", "3d+1d", "14d+14d"].into_iter().cycle()) {
        let world = World::new().await;
        let mut random = StdRng::seed_from_u64(seed);
        let limit = TimeLimit::read(time).unwrap();
        world.play(&format!("shogi time:{time}"), "").await;
        clock_keeper::note_reachable(&world.service, Network::Discord, None).await.unwrap();
        let left = [limit.bank + limit.each_move; 2];
        let mut model =
            Model { limit, left, away_until: [Timestamp(0); 2], is_blocked: false, moves: 0, most_moves: 0 };
        for step in 0..120 {
            take_a_step(&world, &mut model, &mut random).await;
            if !model.is_blocked {
                let deadline = model.away_until[model.mover()].max(world.service.now()) + model.left[model.mover()];
                assert_eq!(world.hosted_game(1).await.alarms().deadline, Some(deadline), "seed {seed}, step {step}");
            }
        }
    }
}

#[tokio::test]
async fn no_clock_that_is_accepted_makes_a_game_or_a_tournament_unreadable() {
    let world = World::playing("shogi time:14d+14d", "7g7f 3c3d").await;
    for _ in 0..5 {
        assert_says(&world.say("bob", "moretime").await, "14 days");
        world.wait(14 * DAY);
    }
    assert_says(&world.say("ann", "games").await, "against bob");
    assert_refused(&world.say("ann", "tournament create time:0/30 byoyomi:20s").await, "byoyomi");
    assert_eq!(TimeLimit::read_stored("30s/20s").unwrap().bank, Duration::from_secs(30));
}

#[tokio::test]
async fn a_restored_game_has_a_fresh_clock() {
    let world = World::playing("shogi time:3d+0", "7g7f 3c3d").await;
    world.wait(2 * DAY);
    world.say_each(&[("ann", "move 2g2f"), ("bob", "move 8c8d")]).await;
    world.annul_and_confirm("admin annul:1").await;
    world.say(ADMIN, "admin restore:1").await;
    world.assert_flag_falls_in(3 * DAY, 1).await;
}
