//! What `/forget-me` leaves in the database's files, while they are still open.

use crate::tests::*;

impl World {
    pub fn file_contents(&self) -> String {
        let read = |name| std::fs::read(self.folder.path().join(name)).unwrap();
        String::from_utf8_lossy(&[read("test.db"), read("test.db-wal")].concat()).into_owned()
    }
}

/// There are enough players for SQLite to move their rows from page to page.
#[tokio::test]
async fn nothing_of_a_forgotten_player_is_left_once_they_are_answered() {
    let world = World::new().await;
    let mut rng = StdRng::seed_from_u64(3);
    let mut random_word = |kind| format!("{kind}{:x}z", rng.random::<u64>() >> rng.random_range(0..32));
    let mut players: Vec<[String; 2]> = (0..150).map(|_| ["id", "name"].map(&mut random_word)).collect();
    for [id, name] in &players {
        world.say_as(HALL, (id, name), "settings pings:off").await;
        world.say_as(HALL, (id, name), "ladder join").await;
    }
    players.shuffle(&mut rng);
    for [id, name] in &players[..40] {
        world.say_as(HALL, (id, name), "forget-me confirm:yes").await;
        let files = world.file_contents();
        assert!(!files.contains(id) && !files.contains(name), "{id} or {name} is left");
    }
    assert!(world.file_contents().contains(&players[149][1]));
}

#[tokio::test]
async fn a_waiting_message_that_has_only_the_start_of_a_long_name_is_erased_too() {
    let world = World::new().await;
    let her = ("w", "Wilhelmina von Wolkenstein-Rodenegg");
    world.say("ann", "tournament create shogi format:swiss").await;
    for player in [her, ("ann", "ann"), ("bob", "bob"), ("cat", "cat")] {
        world.say_as(HALL, player, "tournament join").await;
    }
    world.say("ann", "tournament start").await;
    world.finish_tasks().await;
    assert!(world.file_contents().contains("Wilhelmina von Wolkenst…"));
    world.say_as(HALL, her, "forget-me confirm:yes").await;
    assert!(!world.file_contents().contains("Wilhelmina"));
}
