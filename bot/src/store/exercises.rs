//! Open exercises, daily puzzles, and how players did at them.

use saisho_rules::{Game, GameKind};
use serde::{Deserialize, Serialize};

use super::{Result, Tx};
use crate::chat::Action;
use crate::domain::{CommunityId, Exercise, ExerciseId, PlaceId, PlayerId, Puzzle, Record, Task, Timestamp};

/// An exercise as it is stored, in JSON. A new field needs a default.
#[derive(Serialize, Deserialize)]
struct Stored {
    task: Task,
    position: Record,
    revision: u32,
    /// The choices last shown, which a number picks from where there are no buttons.
    choices: Vec<Action>,
}

fn to_json(exercise: &Exercise, choices: Vec<Action>) -> Result<String> {
    let Exercise { task, game, revision, .. } = exercise;
    Ok(serde_json::to_string(&Stored { task: task.clone(), position: Record::of(game), revision: *revision, choices })?)
}

impl Tx {
    pub async fn exercise(&mut self, player: PlayerId, place: PlaceId) -> Result<Option<Exercise>> {
        let row: Option<(i64, String, i64)> =
            sqlx::query_as("SELECT id, state, touched_at FROM exercises WHERE player_id = ? AND place_id = ?")
                .bind(player.0)
                .bind(place.0)
                .fetch_optional(self.connection())
                .await?;
        let Some((id, json, used_at)) = row else { return Ok(None) };
        let Stored { task, position, revision, .. } = serde_json::from_str(&json)?;
        let game = self.replay_once(position)?;
        Ok(Some(Exercise { id: ExerciseId(id), task, game, revision, used_at: Timestamp(used_at) }))
    }

    /// The choices that were last shown in an exercise.
    pub async fn exercise_choices(&mut self, id: ExerciseId) -> Result<Vec<Action>> {
        let stored = sqlx::query_scalar("SELECT state FROM exercises WHERE id = ?").bind(id.0);
        let json: String = stored.fetch_one(self.connection()).await?;
        Ok(serde_json::from_str::<Stored>(&json)?.choices)
    }

    /// Opens an exercise, in place of any that the player had open there.
    pub async fn open_exercise(
        &mut self,
        player: PlayerId,
        place: PlaceId,
        (task, game): (Task, Game),
        now: Timestamp,
    ) -> Result<Exercise> {
        let exercise = Exercise { id: ExerciseId::default(), task, game, revision: 0, used_at: now };
        let inserted =
            sqlx::query("REPLACE INTO exercises (player_id, place_id, state, touched_at) VALUES (?, ?, ?, ?)")
                .bind(player.0)
                .bind(place.0)
                .bind(to_json(&exercise, Vec::new())?)
                .bind(now.0)
                .execute(self.connection())
                .await?;
        Ok(Exercise { id: ExerciseId(inserted.last_insert_rowid()), ..exercise })
    }

    pub async fn save_exercise(&mut self, exercise: &Exercise, choices: Vec<Action>) -> Result<()> {
        sqlx::query("UPDATE exercises SET state = ?, touched_at = ? WHERE id = ?")
            .bind(to_json(exercise, choices)?)
            .bind(exercise.used_at.0)
            .bind(exercise.id.0)
            .execute(self.connection())
            .await?;
        Ok(())
    }

    pub async fn set_exercise_thread(&mut self, id: ExerciseId, thread: &str) -> Result<()> {
        let update = sqlx::query("UPDATE exercises SET thread = ? WHERE id = ?").bind(thread).bind(id.0);
        Ok(update.execute(self.connection()).await.map(drop)?)
    }

    pub async fn exercise_thread(&mut self, id: ExerciseId) -> Result<Option<String>> {
        Ok(sqlx::query_scalar("SELECT thread FROM exercises WHERE id = ?")
            .bind(id.0)
            .fetch_one(self.connection())
            .await?)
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
        sqlx::query("INSERT OR IGNORE INTO daily_puzzles (day, kind, puzzle) VALUES (?, ?, ?)")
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

    /// The names of a community's members who solved a day's puzzle at the first try, unless they are banned.
    pub async fn solvers(&mut self, community: CommunityId, day: i64, kind: GameKind) -> Result<Vec<String>> {
        let names = sqlx::query_scalar(
            "SELECT name FROM puzzle_results CROSS JOIN members USING (player_id)
            WHERE day = ? AND kind = ? AND solved AND community_id = ? AND NOT EXISTS
                (SELECT 1 FROM bans WHERE (bans.community_id, bans.player_id) = (members.community_id, members.player_id))
            ORDER BY name",
        );
        Ok(names.bind(day).bind(kind.name()).bind(community.0).fetch_all(self.connection()).await?)
    }

    /// The days on which the player solved a daily puzzle at the first try, latest first.
    pub async fn days_solved(&mut self, player: PlayerId) -> Result<Vec<i64>> {
        let days = sqlx::query_scalar(
            "SELECT DISTINCT day FROM puzzle_results WHERE player_id = ? AND solved ORDER BY day DESC",
        );
        Ok(days.bind(player.0).fetch_all(self.connection()).await?)
    }
}
