//! When a game began, and how long each of its moves took.

use super::{Result, Tx};
use crate::domain::{GameId, Timestamp};

/// Reads the column `turn_times`. Moves that came with another, as planned ones do, took no time.
fn seconds_for_each_move(turn_times: &str) -> Vec<u64> {
    let entries = turn_times.split_whitespace().filter_map(|entry| {
        let (moves, seconds) = entry.split_once(':')?;
        Some((moves.parse().ok()?, seconds.parse().ok()?))
    });
    let mut times = Vec::new();
    for (moves, seconds) in entries {
        times.push(seconds);
        // After a takeback there are fewer moves than before.
        times.resize(moves, 0);
    }
    times
}

impl Tx {
    /// A game's start, and the seconds spent on each move if they are known.
    pub async fn turn_times(&mut self, game: GameId) -> Result<(Timestamp, Vec<u64>)> {
        let query = sqlx::query_as("SELECT coalesce(started_at, created_at), turn_times FROM games WHERE id = ?");
        let (started, times): (i64, Option<String>) = query.bind(game.0).fetch_one(self.connection()).await?;
        Ok((Timestamp(started), seconds_for_each_move(&times.unwrap_or_default())))
    }
}
