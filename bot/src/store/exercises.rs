//! Open exercises, daily puzzles, and how players did at them.

use saisho_rules::GameKind;

use super::{Result, Tx};
use crate::clock::Timestamp;
use crate::exercise::{Exercise, Puzzle, State};
use crate::model::{ExerciseId, PlaceId, PlayerId};

impl Tx {
    pub async fn exercise(&mut self, player: PlayerId, place: PlaceId) -> Result<Option<Exercise>> {
        let row: Option<(i64, String, i64)> =
            sqlx::query_as("SELECT id, state, touched_at FROM exercises WHERE player_id = ? AND place_id = ?")
                .bind(player.0)
                .bind(place.0)
                .fetch_optional(self.connection())
                .await?;
        let Some((id, state, touched_at)) = row else { return Ok(None) };
        Ok(Some(Exercise {
            id: ExerciseId(id),
            state: serde_json::from_str(&state)?,
            touched_at: Timestamp(touched_at),
        }))
    }

    /// Opens an exercise, in place of any that the player had open there.
    pub async fn open_exercise(
        &mut self,
        player: PlayerId,
        place: PlaceId,
        state: State,
        now: Timestamp,
    ) -> Result<Exercise> {
        let inserted =
            sqlx::query("REPLACE INTO exercises (player_id, place_id, state, touched_at) VALUES (?, ?, ?, ?)")
                .bind(player.0)
                .bind(place.0)
                .bind(serde_json::to_string(&state)?)
                .bind(now.0)
                .execute(self.connection())
                .await?;
        Ok(Exercise { id: ExerciseId(inserted.last_insert_rowid()), state, touched_at: now })
    }

    pub async fn save_exercise(&mut self, exercise: &Exercise) -> Result<()> {
        sqlx::query("UPDATE exercises SET state = ?, touched_at = ? WHERE id = ?")
            .bind(serde_json::to_string(&exercise.state)?)
            .bind(exercise.touched_at.0)
            .bind(exercise.id.0)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    pub async fn close_exercise(&mut self, id: ExerciseId) -> Result<()> {
        sqlx::query("DELETE FROM exercises WHERE id = ?").bind(id.0).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn daily_puzzle(&mut self, day: i64, kind: GameKind) -> Result<Option<Puzzle>> {
        let stored: Option<String> = sqlx::query_scalar("SELECT puzzle FROM daily_puzzles WHERE day = ? AND kind = ?")
            .bind(day)
            .bind(kind.name())
            .fetch_optional(self.connection())
            .await?;
        Ok(stored.map(|puzzle| serde_json::from_str(&puzzle)).transpose()?)
    }

    pub async fn save_daily_puzzle(&mut self, day: i64, kind: GameKind, puzzle: &Puzzle) -> Result<()> {
        sqlx::query("INSERT INTO daily_puzzles (day, kind, puzzle) VALUES (?, ?, ?)")
            .bind(day)
            .bind(kind.name())
            .bind(serde_json::to_string(puzzle)?)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    /// Records a try at a daily puzzle. False if it was not the player's first.
    pub async fn record_first_try(&mut self, player: PlayerId, day: i64, kind: GameKind, solved: bool) -> Result<bool> {
        let inserted =
            sqlx::query("INSERT OR IGNORE INTO puzzle_results (player_id, day, kind, solved) VALUES (?, ?, ?, ?)")
                .bind(player.0)
                .bind(day)
                .bind(kind.name())
                .bind(solved)
                .execute(self.connection())
                .await?;
        Ok(inserted.rows_affected() == 1)
    }

    /// The days on which the player solved a daily puzzle at the first try, latest first.
    pub async fn days_solved(&mut self, player: PlayerId) -> Result<Vec<i64>> {
        let days = sqlx::query_scalar(
            "SELECT DISTINCT day FROM puzzle_results WHERE player_id = ? AND solved ORDER BY day DESC",
        );
        Ok(days.bind(player.0).fetch_all(self.connection()).await?)
    }
}
