//! Work on large records, and what it costs a move. The stand-in adds no delay here, which would hide that.

use std::time::{Duration, Instant};

use saisho_stand_in::{Argument, User};
use tokio::time::sleep;

use crate::common::*;

/// The moves of some tables, played one after another.
struct Moves {
    tables: Vec<Table>,
    played: usize,
}

impl Moves {
    async fn next(&mut self, server: &Server) -> Duration {
        let interaction = self.tables[self.played / 99].typed_move(server, self.played % 99);
        self.played += 1;
        server.discord.send(&interaction);
        let answer = server.discord.answer_to(&interaction).await;
        assert!(!answer.is_private(), "{}", answer.text());
        answer.took
    }

    /// Plays a move every 20 ms or so, until the query `is_done` says that the work has finished.
    async fn beside(&mut self, server: &Server, what: &str, is_done: &str) {
        let began = Instant::now();
        let mut times = Vec::new();
        while times.len() % 25 != 0 || times.is_empty() || server.bot.sql(is_done).await == 0 {
            times.push(self.next(server).await);
            sleep(Duration::from_millis(15)).await;
        }
        println!("  {what}, done within {:.1?}; {} moves beside it: {}", began.elapsed(), times.len(), spread(times));
    }
}

pub async fn large_server() {
    let (mut server, _) = filled(100_000, 20_000, 60).await;
    let mut moves = Moves { tables: seat(&server, 20_000..20_150, |_| 301).await, played: 0 };

    let (boss, keen) = (admin(), User::new(5001, "keen"));
    let steps = [
        ("annulling one of 100,000 rated games", &boss, "admin", Some(("annul", Argument::from(1)))),
        ("annulling a player's 2000 games", &boss, "admin", Some(("annul-player", (&keen).into()))),
        ("restoring them", &boss, "admin", Some(("restore-player", (&keen).into()))),
        ("forgetting that player", &keen, "forget-me", None),
    ];
    for (what, who, command, option) in steps {
        let question = server.discord.slash(who, &HALL, command, option.as_slice()).await;
        if let Some(confirm) = question.message().button_labels().first() {
            server.discord.send(&server.discord.prepare_press(who, question.message(), confirm));
        }
        moves.beside(&server, what, "SELECT count(*) = 0 FROM tasks WHERE lane = 'records'").await;
    }
    assert_eq!(server.bot.sql("SELECT count(*) FROM games WHERE annulled").await, 1);
    assert_eq!(server.bot.sql("SELECT count(*) FROM results WHERE player_id = 2").await, 0);

    // As if the erasing had been begun and the bot killed, so that it goes on at the next start.
    server.discord.remove_from_guild(300);
    server.bot.kill().await;
    server.bot.sql("UPDATE communities SET removed_at = 0 WHERE id = 1").await;
    server.bot.start();
    server.discord.wait_until_ready().await;
    moves.beside(&server, "erasing the server", "SELECT count(*) = 1 FROM communities").await;
}

pub async fn log_per_move() {
    let server = Server::start().await;
    let mut moves = Moves { tables: seat(&server, 0..4, |_| 300).await, played: 0 };
    // An open read keeps the log from being started afresh, so it only grows.
    let file = server.bot.folder.path().join("saisho.db");
    let mut reader = server.bot.connect().await;
    sqlx::raw_sql("BEGIN; SELECT count(*) FROM games").execute(&mut reader).await.unwrap();
    let size = || file.with_extension("db-wal").metadata().unwrap().len();
    for (how, pause) in [("one after another", Duration::ZERO), ("each alone", Duration::from_millis(40))] {
        let before = size();
        for _ in 0..198 {
            moves.next(&server).await;
            sleep(pause).await;
        }
        println!("  moves {how}: {:.1} kB of write-ahead log each", (size() - before) as f64 / 198e3);
    }
}
