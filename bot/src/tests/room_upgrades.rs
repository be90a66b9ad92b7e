//! A room that replaces another after people have played in both.

use sqlx::Connection;

use super::*;

const NEW: &str = "new/hall";

impl World {
    /// Plays a rated game of shogi that `winner` wins. `id` must be the next free game id.
    async fn win_at(&self, room: &str, id: i64, winner: &str, loser: &str) {
        let (first, second) = (id % 9 + 1, id / 9 % 9 + 1);
        for (who, text) in [
            (winner, format!("challenge {loser} shogi side:black")),
            (loser, format!("accept {id}")),
            (winner, format!("move {first}g{first}f id:{id}")),
            (loser, format!("move {second}c{second}d id:{id}")),
            (loser, format!("resign {id}")),
        ] {
            let answer = self.say_at(room, who, &text).await;
            assert!(!answer.is_refusal, "{text}: {}", answer.text.plain());
        }
    }

    async fn upgrade(&self, members: &[String]) {
        self.service.move_community(&place(HALL), &place(NEW), members).await.unwrap();
        runner::finish_lane(&*self.service, Network::Discord, Lane::Records).await.unwrap();
    }
}

#[tokio::test]
async fn the_merged_records_are_those_of_one_room_that_had_all_the_games() {
    let games = [("ann", "bob"), ("bob", "cat"), ("cat", "ann"), ("ann", "bob"), ("dan", "ann"), ("ann", "cat")];
    // Which of the games are played in the new room: fewer than in the old one, and then more.
    for in_new_room in [&[3, 5][..], &[2, 3, 5, 6]] {
        let (merged, whole) = (World::new().await, World::new().await);
        for (id, (winner, loser)) in (1..).zip(games) {
            for (world, room) in [(&merged, if in_new_room.contains(&id) { NEW } else { HALL }), (&whole, NEW)] {
                world.win_at(room, id, winner, loser).await;
                world.wait(2 * DAY);
            }
        }
        merged.upgrade(&[]).await;
        // An upgrade may be reported twice.
        merged.upgrade(&[]).await;
        for world in [&merged, &whole] {
            world.win_at(NEW, 7, "bob", "dan").await;
        }
        assert_says(&merged.say_at(NEW, "eve", "leaderboard shogi").await, "#1 ann · 3 wins");
        for text in [
            "leaderboard shogi",
            "leaderboard shogi period:week",
            "leaderboard shogi by:rating",
            "profile ann",
            "profile dan",
            "export id:1",
            "export id:3",
        ] {
            let (found, expected) = (merged.say_at(NEW, "eve", text).await, whole.say_at(NEW, "eve", text).await);
            assert!(!expected.is_refusal, "{text}");
            assert_eq!(found.text.plain(), expected.text.plain(), "{text}");
        }
    }
}

#[tokio::test]
async fn bans_ladders_tournaments_and_settings_of_both_rooms_hold() {
    for busier in [HALL, NEW] {
        let world = World::new().await;
        world.win_at(busier, 1, "ann", "bob").await;
        for (room, climbers, banned, forgotten, setting) in [
            (HALL, ["ann", "bob"], "eve", "fay", "game:void time:1d"),
            (NEW, ["cat", "eve"], "gus", "hal", "game:bushi"),
        ] {
            world.say_at(room, ADMIN, &format!("admin {setting}")).await;
            for who in climbers {
                world.say_at(room, who, "ladder join shogi").await;
            }
            for who in [banned, forgotten] {
                assert!(!world.say_at(room, ADMIN, &format!("admin ban:{who}")).await.is_refusal);
            }
            world.say_at(room, forgotten, "forget-me confirm:yes").await;
            assert!(!world.say_at(room, ADMIN, &format!("tournament create name:{banned}cup")).await.is_refusal);
        }
        world.upgrade(&["fay".into(), "hal".into()]).await;

        for who in ["eve", "fay", "gus", "hal"] {
            assert_refused(&world.say_at(NEW, who, "challenge").await, "banned");
        }
        let challenge = world.say_at(NEW, "ann", "challenge").await;
        assert_says(&challenge, "Bushi Shogi");
        assert_says(&challenge, "1 day");
        let list = world.say_at(NEW, "ann", "tournament list").await;
        assert_says(&list, "evecup");
        assert_says(&list, "guscup");
        let ladder = world.say_at(NEW, "ann", "ladder show shogi").await;
        let expected = if busier == HALL { ["ann", "bob", "cat"] } else { ["cat", "ann", "bob"] };
        for (place, player) in (1..).zip(expected) {
            assert_says(&ladder, &format!("#{place} {player}"));
        }
        assert_omits(&ladder, "#4");
    }
}

#[tokio::test]
async fn a_task_that_waits_in_the_absorbed_room_is_still_done() {
    let world = World::new().await;
    world.win_at(HALL, 1, "ann", "bob").await;
    world.win_at(NEW, 2, "cat", "dan").await;
    let hosted = world.hosted_game(2).await;
    let mut tx = world.write().await;
    let cat = hosted.player(Side::Black).unwrap().id;
    let task = crate::features::moderation::striking::ModerationTask::Annul { player: cat, up_to: hosted.id };
    crate::tasks::add(&mut tx, &hosted.seats[0].place, &task).await.unwrap();
    tx.commit().await.unwrap();
    world.upgrade(&[]).await;
    assert!(world.hosted_game(2).await.is_annulled() && !world.hosted_game(1).await.is_annulled());
}

/// A table that the merge does not know would lose its rows with the absorbed room, or keep stale ones.
#[tokio::test]
async fn the_merge_knows_every_table_that_names_a_place_or_a_community() {
    let world = World::new().await;
    let url = format!("sqlite://{}/test.db", world.folder.path().display());
    let tables = sqlx::query_scalar(
        "SELECT DISTINCT tables.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
         WHERE tables.type = 'table' AND columns.name IN ('place_id', 'community_id') ORDER BY 1",
    );
    let tables: Vec<String> =
        tables.fetch_all(&mut sqlx::SqliteConnection::connect(&url).await.unwrap()).await.unwrap();
    assert_eq!(
        tables.join(" "),
        "bans daily_days daily_players day_scores exercises games leaders members news outbox places prompts rated_games \
         ratings results rungs scores season_points seats studies tasks tournaments",
        "each needs an answer to `Hook::RoomsMerged`"
    );
}

#[tokio::test]
async fn namesakes_from_the_two_rooms_are_told_apart() {
    let world = World::new().await;
    world.win_at(HALL, 1, "ann", "bob").await;
    world.win_at(NEW, 2, "cat", "dan").await;
    world.say_as(HALL, ("one", "sam"), "ladder join").await;
    world.say_as(NEW, ("other", "sam"), "ladder join").await;
    world.upgrade(&[]).await;
    assert_says(&world.say_at(NEW, "eve", "ladder").await, "sam (2)");
}
