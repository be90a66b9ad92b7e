use std::sync::Arc;

use rand::prelude::*;
use saisho_rules::GameKind;
use sqlx::{AssertSqlSafe, Executor as _, SqlSafeStr as _};
use tempfile::TempDir;

use super::*;
use crate::chat::{MessageKind, Placement, Visibility};
use crate::domain::{CommunityId, Network, PlayerId, PostId};
use crate::features::leaderboard::scores::{self, Score};
use crate::outbox;
use crate::tests::sources;

async fn open(folder: &TempDir) -> Arc<Store> {
    Arc::new(
        Store::open(&Database::at(&format!("sqlite://{}/test.db", folder.path().display())).unwrap()).await.unwrap(),
    )
}

impl Store {
    /// Keeps the file from growing, as a full disk does.
    pub async fn set_full(&self, is_full: bool) {
        let mut tx = self.write().await.unwrap();
        let limit = if is_full { "PRAGMA max_page_count = 1" } else { "PRAGMA max_page_count = 1000000" };
        sqlx::query(limit).execute(tx.conn()).await.unwrap();
        tx.commit().await.unwrap();
    }
}

async fn stored(store: &Store, key: &str) -> bool {
    store.read().await.unwrap().bookmark::<String>(Network::Console, key).await.unwrap().is_some()
}

async fn write(store: &Store, key: &str, bytes: usize) -> Result<Tx> {
    let mut tx = store.write().await?;
    tx.set_bookmark(Network::Console, key, &"x".repeat(bytes)).await.map(|()| tx)
}

#[tokio::test]
async fn transactions_that_share_a_commit_are_each_kept_or_undone_alone() {
    let folder = TempDir::new().unwrap();
    let store = open(&folder).await;
    let mut writers = tokio::task::JoinSet::new();
    for number in 0..30_u64 {
        let store = Arc::clone(&store);
        writers.spawn(async move {
            let Ok(tx) = write(&store, &number.to_string(), 1).await else { return (number, false) };
            if number % 3 == 1 {
                return (number, false);
            }
            tx.commit_within(Duration::from_millis(number % 2)).await.unwrap();
            assert!(stored(&store, &number.to_string()).await, "it returned before others could read it");
            (number, true)
        });
    }
    let results = writers.join_all().await;
    assert!(results.iter().any(|(_, committed)| *committed));
    for (number, committed) in results {
        assert_eq!(stored(&store, &number.to_string()).await, committed, "{number}");
    }
}

#[tokio::test]
async fn a_dropped_transaction_frees_the_database_for_another_process() {
    let folder = TempDir::new().unwrap();
    let (one, other) = (open(&folder).await, open(&folder).await);
    let held = write(&one, "dropped", 1).await.unwrap();
    assert!(matches!(other.write().await, Err(StoreError::Busy)));
    drop(held);
    write(&other, "kept", 1).await.unwrap().commit().await.unwrap();
    assert!(stored(&one, "kept").await && !stored(&one, "dropped").await);
}

#[tokio::test]
async fn a_full_disk_is_named_and_no_transaction_is_told_that_it_was_kept_when_it_was_not() {
    let folder = TempDir::new().unwrap();
    let store = open(&folder).await;
    store.set_full(true).await;
    let small = write(&store, "small", 1).await.unwrap().commit_within(Duration::from_millis(200));
    let (small, large) = tokio::join!(small, async { write(&store, "large", 100_000).await.map(drop) });
    assert!(matches!(large, Err(StoreError::Full)));
    assert_eq!(stored(&store, "small").await, small.is_ok());

    store.set_full(false).await;
    write(&store, "large", 100_000).await.unwrap().commit().await.unwrap();
    assert!(stored(&store, "large").await && store.check().await.is_ok());
}

/// Half of the results are stored as the second schema had them, by day, and then migrated.
#[tokio::test]
async fn scores_equal_a_recount_for_any_period_in_whatever_order_the_days_come() {
    let mut random = StdRng::seed_from_u64(5);
    let results: Vec<(i64, i64, [i64; 6])> = (0..80)
        .map(|_| {
            (random.random_range(1..=4), random.random_range(1..=25), [(); 6].map(|()| random.random_range(-1..9)))
        })
        .collect();
    let (older, newer) = results.split_at(40);
    let score = |[games, wins, draws, mates, check_wins, checks]: [i64; 6]| Score {
        games,
        wins,
        draws,
        mates,
        check_wins,
        checks,
    };

    let folder = TempDir::new().unwrap();
    let mut old =
        SqliteConnection::connect(&format!("sqlite://{}/test.db?mode=rwc", folder.path().display())).await.unwrap();
    MIGRATOR.run_to(2, &mut old).await.unwrap();
    let mut fill = "BEGIN; INSERT INTO communities (network, external_id) VALUES ('console', 'club');
        INSERT INTO players (network) VALUES ('console'), ('console'), ('console'), ('console');"
        .to_owned();
    for (player, day, [a, b, c, d, e, f]) in older {
        for day in [0, *day] {
            fill.push_str(&format!(
                "INSERT INTO scores VALUES (1, 'saisho', {day}, {player}, {a}, {b}, {c}, {d}, {e}, {f})
                 ON CONFLICT DO UPDATE SET games = games + {a}, wins = wins + {b}, draws = draws + {c},
                   mates = mates + {d}, check_wins = check_wins + {e}, checks = checks + {f};"
            ));
        }
    }
    sqlx::raw_sql(sqlx::AssertSqlSafe(format!("{fill} COMMIT"))).execute(&mut old).await.unwrap();
    old.close().await.unwrap();

    let store = open(&folder).await;
    let mut tx = store.write().await.unwrap();
    for &(player, day, counts) in newer {
        scores::add(&mut tx, CommunityId(1), GameKind::Saisho, PlayerId(player), day, score(counts)).await.unwrap();
    }
    for first_day in (1..=26).map(Some).chain([None]) {
        let recount = (1..=4).filter_map(|player| {
            let theirs = results.iter().filter(|(who, day, _)| *who == player && Some(*day) >= first_day);
            let total = theirs.map(|(.., counts)| *counts).reduce(|a, b| std::array::from_fn(|at| a[at] + b[at]))?;
            Some((PlayerId(player), score(total)))
        });
        let found = crate::tests::totals(&mut tx, CommunityId(1), GameKind::Saisho, first_day).await;
        assert_eq!(found, recount.collect::<Vec<_>>(), "from day {first_day:?}");
    }
    let check_wins =
        |player| results.iter().filter(|(who, ..)| *who == player).map(|(.., counts)| counts[4]).sum::<i64>();
    let points = sqlx::query_as("SELECT player_id, points FROM season_points WHERE season = '1970-01' ORDER BY 1");
    let points: Vec<(i64, i64)> = points.fetch_all(tx.conn()).await.unwrap();
    assert_eq!(points, Vec::from_iter((1..=4).map(|player| (player, check_wins(player)))));
}

#[tokio::test]
async fn only_the_writer_folds_the_log_in_and_it_keeps_it_short() {
    let folder = TempDir::new().unwrap();
    let (store, log) = (open(&folder).await, folder.path().join("test.db-wal"));
    for mut tx in [store.write().await.unwrap(), store.read().await.unwrap()] {
        let pages: i64 = sqlx::query_scalar("PRAGMA wal_autocheckpoint").fetch_one(tx.conn()).await.unwrap();
        assert_eq!(pages, 0);
    }
    for number in 0..40 {
        write(&store, &number.to_string(), 200_000).await.unwrap().commit().await.unwrap();
        assert!(log.metadata().unwrap().len() < writer::LONGEST_LOG + 500_000);
    }
    store.close().await;
    assert!(!log.exists());
}

#[tokio::test]
async fn namesakes_that_an_earlier_schema_stored_get_numbers() {
    let folder = TempDir::new().unwrap();
    let url = format!("sqlite://{}/test.db?mode=rwc", folder.path().display());
    let mut old = SqliteConnection::connect(&url).await.unwrap();
    MIGRATOR.run_to(9, &mut old).await.unwrap();
    let fill = "INSERT INTO communities (network, external_id) VALUES ('console', 'club'), ('console', 'abroad');
        INSERT INTO players (network) VALUES ('console'), ('console'), ('console');
        INSERT INTO members VALUES (1, 1, 'sam'), (1, 2, 'ann'), (1, 3, 'sam'), (2, 3, 'sam')";
    sqlx::raw_sql(fill).execute(&mut old).await.unwrap();
    old.close().await.unwrap();

    let mut tx = open(&folder).await.read().await.unwrap();
    for (community, player, name) in [(1, 1, "sam"), (1, 2, "ann"), (1, 3, "sam (2)"), (2, 3, "sam")] {
        assert_eq!(tx.member(CommunityId(community), PlayerId(player)).await.unwrap().user.name, name);
    }
}

#[tokio::test]
async fn forgetting_also_clears_copies_in_the_unused_parts_of_pages() {
    let folder = TempDir::new().unwrap();
    let store = open(&folder).await;
    let files_hold_copy = || {
        let bytes = ["test.db", "test.db-wal"].map(|name| std::fs::read(folder.path().join(name)).unwrap()).concat();
        String::from_utf8_lossy(&bytes).contains("wilhelmina")
    };
    // This leaves a copy for certain, as moving a row between pages does now and then.
    let leave_copy = "PRAGMA secure_delete = OFF;
        INSERT INTO players (network, external_id) VALUES ('console', 'wilhelmina'), ('console', 'ann');
        DELETE FROM players WHERE id = 1; PRAGMA secure_delete = ON";
    let mut tx = store.write().await.unwrap();
    sqlx::raw_sql(leave_copy).execute(tx.conn()).await.unwrap();
    tx.commit().await.unwrap();
    store.writer.scrub().await;
    assert!(files_hold_copy());

    let mut tx = store.write().await.unwrap();
    tx.has_erased_identity = true;
    tx.commit().await.unwrap();
    assert!(!files_hold_copy());
}

#[tokio::test]
async fn erasing_a_player_reads_only_their_own_rows() {
    let folder = TempDir::new().unwrap();
    let store = open(&folder).await;
    let mut tx = store.write().await.unwrap();
    for explain in [
        "EXPLAIN QUERY PLAN DELETE FROM scores WHERE player_id = 1",
        "EXPLAIN QUERY PLAN DELETE FROM players WHERE id = 1",
    ] {
        let steps: Vec<(i64, i64, i64, String)> = sqlx::query_as(explain).fetch_all(tx.conn()).await.unwrap();
        assert!(steps.len() > 2, "the plan should include the cascades: {steps:?}");
        for (.., step) in steps {
            assert!(step.contains("player_id=?") || step.contains("rowid=?"), "{step}");
        }
    }
}

/// These are the pragmas and the like, and what is asked of a file whose schema may be older.
#[tokio::test]
async fn the_statements_that_the_compiler_does_not_check_are_valid() {
    let folder = TempDir::new().unwrap();
    let store = open(&folder).await;
    let mut tx = store.read().await.unwrap();
    let mut prepared = 0;
    for source in
        sources::without_tests().iter().filter(|source| source.module.first().is_some_and(|layer| layer == "db"))
    {
        let literals = source
            .code
            .split('"')
            .skip(1)
            .step_by(2)
            .filter(|_| !source.code.contains("query!") && !source.code.contains("query_scalar!"));
        let is_sql =
            |text: &&str| ["SELECT", "PRAGMA", "VACUUM", "BEGIN", "ROLLBACK"].iter().any(|verb| text.starts_with(verb));
        for sql in literals.filter(is_sql).filter(|sql| !sql.contains('{')) {
            tx.conn().prepare(AssertSqlSafe(sql).into_sql_str()).await.unwrap_or_else(|error| panic!("{sql}: {error}"));
            prepared += 1;
        }
    }
    assert!(prepared >= 15, "{prepared}");
}

#[tokio::test]
async fn what_waited_under_schema_12_is_carried_over() {
    let folder = TempDir::new().unwrap();
    let url = format!("sqlite://{}/test.db?mode=rwc", folder.path().display());
    let mut old = SqliteConnection::connect(&url).await.unwrap();
    MIGRATOR.run_to(12, &mut old).await.unwrap();
    sqlx::raw_sql(include_str!("../../tests/fixtures/waiting-12.sql")).execute(&mut old).await.unwrap();
    old.close().await.unwrap();
    let store = open(&folder).await;
    let mut tx = store.read().await.unwrap();

    let rows = sqlx::query_scalar(
        "SELECT concat_ws(' | ', lane, kind, key, payload, due_at) FROM tasks
         UNION ALL SELECT concat_ws(' | ', kept_turn_revision, side, hint_revision) FROM games JOIN seats
         UNION ALL SELECT concat_ws(' | ', guest_notice_at, puzzle_day) FROM places
         UNION ALL SELECT external_id FROM requests UNION ALL SELECT 'results ' || count(*) FROM results
         UNION ALL SELECT concat_ws(' | ', replaces, asked_in, named_users) FROM outbox",
    );
    let mut rows: Vec<String> = rows.fetch_all(tx.conn()).await.unwrap();
    rows.sort();
    insta::assert_snapshot!(rows.join("\n"));

    let expected = [
        (MessageKind::Turn, Visibility::Public, Placement::ReplaceLatestBoard),
        (MessageKind::FinalBoard, Visibility::Public, Placement::Replace("m1".into())),
        (MessageKind::Question(crate::domain::Question::Draw), Visibility::Public, Placement::NewThread("Game".into())),
        (
            MessageKind::TournamentCard(crate::domain::TournamentId(4)),
            Visibility::Private,
            Placement::Edit("m2".into()),
        ),
        (MessageKind::Study(crate::domain::StudyId(5)), Visibility::Secret, Placement::New),
    ];
    for (id, expected) in (1..).zip(expected) {
        let message = outbox::find(&mut tx, PostId(id)).await.unwrap().unwrap().post.message;
        assert_eq!(message.delivery.anchor.is_some(), id == 5);
        assert_eq!((message.kind, message.delivery.visibility, message.delivery.placement), expected);
    }
}
