//! A puzzle or a lesson: a position that one player works on alone.
//!
//! [`Assignment`] and its parts are stored as JSON, so a new field needs a default.

use std::time::Duration;

use jiff::civil::Weekday;
use saisho_rules::Game;
use serde::{Deserialize, Serialize};
use sqlx::query;
use sqlx::types::Json;

use crate::chat::{Action, CardStyle};
use crate::command::Subject;
use crate::db;
use crate::db::Tx;
use crate::domain::{DAY, ExerciseId, Grade, PlaceId, Player, PlayerId, Record, Timestamp, millis};
use crate::games::{Lesson, Preview};
use crate::play::Context;
use crate::play::view::controls::Target;
use crate::play::view::picture::Scene;

/// For this long after a player last used an exercise, a move that they type is probably meant for it.
const RECENT_USE: Duration = Duration::from_secs(10 * 60);

#[derive(Clone, Debug)]
pub struct Exercise {
    pub id: ExerciseId,
    pub task: Assignment,
    pub game: Game,
    /// Rises with every change of position. A button plays only at the revision that it names.
    pub revision: u32,
    pub used_at: Timestamp,
    /// The choices last shown. On a network without buttons, the player picks one by its number.
    pub choices: Vec<Action>,
}

impl Exercise {
    pub fn lesson(&self) -> Lesson {
        Lesson { kind: self.game.kind(), is_race: self.task.is_race() }
    }

    pub fn was_just_used(&self, now: Timestamp) -> bool {
        now.since(self.used_at) <= RECENT_USE
    }

    /// How much of each move's effect is previewed. Outside a race, more than the face would give the answer away.
    pub fn preview(&self) -> Preview {
        if self.task.is_race() { Preview::Race } else { Preview::Face }
    }

    /// What its move buttons act on.
    pub fn target(&self) -> Target {
        Target { subject: Subject::Exercise(self.id), revision: self.revision, preview: self.preview() }
    }

    /// Its position, seen from the side to move.
    pub fn scene(&self, reader: &Player) -> Scene<'_> {
        let mut scene = Scene::new(&self.game, self.game.turn(), Some(reader));
        scene.style.is_race = self.task.is_race();
        scene.with_cards(if self.task.is_race() { CardStyle::Full } else { CardStyle::Faces })
    }

    pub fn advance(&mut self, game: Game, task: Assignment) {
        self.game = game;
        self.task = task;
        self.revision += 1;
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Assignment {
    Puzzle(Attempt),
    /// A step of the game's lesson, counted from 0. Once it is done, the position is that after the move.
    Lesson {
        step: usize,
        is_done: bool,
        /// The step belongs to the check race's lesson rather than the classic game's.
        #[serde(default)]
        is_race: bool,
    },
    /// The short game against the computer that ends the check race's lesson.
    Race,
}

impl Assignment {
    pub fn is_race(&self) -> bool {
        matches!(self, Self::Race | Self::Lesson { is_race: true, .. })
    }
}

impl Grade {
    /// The grade of the daily puzzle, which rises from Monday to the weekend.
    pub fn of_day(day: i64) -> Self {
        match Timestamp(day * millis(DAY)).to_utc().weekday() {
            Weekday::Monday | Weekday::Tuesday => Self::Easy,
            Weekday::Wednesday | Weekday::Thursday | Weekday::Friday => Self::Medium,
            Weekday::Saturday | Weekday::Sunday => Self::Hard,
        }
    }
}

impl From<Grade> for saisho_engine::Grade {
    fn from(grade: Grade) -> Self {
        match grade {
            Grade::Easy => Self::Easy,
            Grade::Medium => Self::Medium,
            Grade::Hard => Self::Hard,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Puzzle {
    pub start: Record,
    /// Counts only the solver's moves.
    pub moves_to_mate: u16,
    /// The main line, with both sides' moves.
    pub solution: Vec<String>,
}

/// A player's try at a puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attempt {
    pub puzzle: Puzzle,
    pub grade: Grade,
    /// The day, if this is a daily puzzle.
    pub day: Option<i64>,
    pub moves_left: u16,
}

impl From<saisho_engine::Puzzle> for Puzzle {
    fn from(puzzle: saisho_engine::Puzzle) -> Self {
        Self {
            start: Record::of(&puzzle.game),
            moves_to_mate: puzzle.moves_to_mate,
            solution: puzzle.solution.iter().map(ToString::to_string).collect(),
        }
    }
}

/// An exercise as it is stored, in JSON. A new field needs a default.
#[derive(Serialize, Deserialize)]
struct Stored {
    task: Assignment,
    position: Record,
    revision: u32,
    choices: Vec<Action>,
}

impl From<&Exercise> for Stored {
    fn from(Exercise { task, game, revision, choices, .. }: &Exercise) -> Self {
        Self { task: task.clone(), position: Record::of(game), revision: *revision, choices: choices.clone() }
    }
}

/// The exercise that a player has open in a place.
pub async fn find(tx: &mut Tx, player: PlayerId, place: PlaceId) -> db::Result<Option<Exercise>> {
    let row = query! {
        r#"SELECT id AS "id!", state, touched_at FROM exercises WHERE player_id = ? AND place_id = ?"#,
        player, place
    };
    let Some(row) = row.fetch_optional(tx.conn()).await? else { return Ok(None) };
    let Stored { task, position, revision, choices } = serde_json::from_str(&row.state)?;
    Ok(Some(Exercise { id: row.id, task, game: tx.replay_once(position)?, revision, used_at: row.touched_at, choices }))
}

/// Opens an exercise for the caller, in place of any that they had open here.
pub async fn open(ctx: &mut Context<'_>, task: Assignment, game: Game) -> db::Result<Exercise> {
    let exercise =
        Exercise { id: ExerciseId::default(), task, game, revision: 0, used_at: ctx.now, choices: Vec::new() };
    let replace = query! {
        "REPLACE INTO exercises (player_id, place_id, state, touched_at) VALUES (?, ?, ?, ?)",
        ctx.me.id, ctx.here.id, Json(Stored::from(&exercise)), ctx.now
    };
    Ok(Exercise { id: ExerciseId(replace.execute(ctx.tx.conn()).await?.last_insert_rowid()), ..exercise })
}

pub async fn save(tx: &mut Tx, exercise: &Exercise) -> db::Result<()> {
    let state = Json(Stored::from(exercise));
    let update =
        query!("UPDATE exercises SET state = ?, touched_at = ? WHERE id = ?", state, exercise.used_at, exercise.id);
    tx.execute(update).await
}

pub async fn close(tx: &mut Tx, id: ExerciseId) -> db::Result<()> {
    tx.execute(query!("DELETE FROM exercises WHERE id = ?", id)).await
}
