//! What a command may cost: a read takes no lock and leaves no trace, and a move replays its game once.

use super::*;
use crate::domain::record::REPLAYS;

const READS: [&str; 12] = [
    "help",
    "rules void",
    "games",
    "leaderboard",
    "profile ann",
    "replay id:1",
    "export id:1",
    "cube shuffled",
    "view id:2",
    "pick 7g id:2",
    "settings",
    "no such command",
];

#[tokio::test]
async fn reads_are_answered_while_another_process_holds_the_write_lock() {
    let world = World::playing("", "2w front left").await;
    world.play("shogi", "").await;
    let other_process = World::open(&world.folder, &world.time, 1).await;
    let _lock = other_process.store.write().await.unwrap();
    for command in READS {
        assert_eq!(world.say("ann", command).await.is_refusal, command == "no such command", "{command}");
    }
    assert_refused(&world.say("ann", "move 7g7f").await, "busy");
}

#[tokio::test]
async fn a_command_that_has_used_up_its_time_waits_no_longer_and_changes_nothing() {
    let world = World::playing("shogi", "").await;
    let request = world.request(HALL, "ann", "move 7g7f");
    let other_process = World::open(&world.folder, &world.time, 1).await;
    for holder in [&world.service, &other_process] {
        let lock = holder.store.write().await.unwrap();
        // Well within the usual wait for the database.
        let release = async {
            tokio::time::sleep(Duration::from_millis(300)).await;
            drop(lock);
        };
        let (reply, ()) = tokio::join!(world.service.handle_by(&request, Some(tokio::time::Instant::now())), release);
        assert_says(&reply.unwrap().message, "busy");
    }
    assert!(!world.answer(&request).await.is_refusal);
}

#[tokio::test]
async fn a_stranger_who_only_reads_is_not_recorded() {
    let world = World::playing("", "2w front left").await;
    for command in READS {
        world.say_at("club/attic", "stranger", command).await;
    }
    assert_says(&world.say_at("club/attic", "stranger", "leaderboard by:wins").await, "#1 ann");
    let mut tx = world.read().await;
    let hall = tx.find_place(&place(HALL)).await.unwrap().unwrap();
    assert!(tx.find_place(&place("club/attic")).await.unwrap().is_none());
    assert!(tx.find_player(&hall, "stranger").await.unwrap().is_none());
}

#[tokio::test]
async fn a_read_from_a_backlog_is_answered_once() {
    let world = World::new().await;
    let request = world.request(HALL, "stranger", "help");
    for _ in 0..2 {
        world.service.handle_through_outbox(&request).await.unwrap();
    }
    assert_eq!(world.notices().await.len(), 1);
}

#[tokio::test]
async fn a_move_and_its_picture_replay_the_game_once() {
    for (game, opening, next) in [("saisho", "6e left", "roll right"), ("shogi", "7g7f 3c3d", "move 8h2b+")] {
        let world = World::playing(game, opening).await;
        // Like a reaction, for which the bot first checks that a game is waiting.
        let request = Request { only_if_expected: true, ..world.request(HALL, "ann", next) };
        REPLAYS.set(0);
        assert!(world.answer(&request).await.picture.as_ref().unwrap().diagrams().is_some());
        assert_eq!(REPLAYS.get(), 1, "{game}");
    }
}
