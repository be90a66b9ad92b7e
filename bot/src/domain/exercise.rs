//! A puzzle or a lesson: a position that one player works on alone.
//!
//! [`Task`] and its parts are stored as JSON, so a new field needs a default.

use std::time::Duration;

use saisho_rules::Game;
use serde::{Deserialize, Serialize};

use super::{ExerciseId, Record, Timestamp, named_enum};

/// For this long after a player's last step in an exercise, a move that they type may well be meant for it.
const RECENT_USE: Duration = Duration::from_secs(10 * 60);

#[derive(Clone, Debug)]
pub struct Exercise {
    pub id: ExerciseId,
    pub task: Task,
    pub game: Game,
    /// Rises with every change of position. A button plays only at the revision that it names.
    pub revision: u32,
    pub used_at: Timestamp,
}

impl Exercise {
    pub fn was_just_used(&self, now: Timestamp) -> bool {
        now.since(self.used_at) <= RECENT_USE
    }

    pub fn advance(&mut self, game: Game, task: Task) {
        (self.game, self.task) = (game, task);
        self.revision += 1;
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Puzzle(Attempt),
    /// A step of the game's lesson, counted from 0. Once it is done, the position is that after the move.
    Lesson {
        step: usize,
        is_done: bool,
        /// It is of the check race's lesson, and not of the game's own.
        #[serde(default)]
        is_race: bool,
    },
    /// The short check race that ends its lesson.
    Race,
}

impl Task {
    pub fn is_race(&self) -> bool {
        matches!(self, Self::Race | Self::Lesson { is_race: true, .. })
    }
}

named_enum! {
    /// How hard a puzzle is.
    pub enum Grade {
        Easy = "easy",
        Medium = "medium",
        Hard = "hard",
    }
}

impl Grade {
    /// The grade of the daily puzzle, which rises from Monday to the weekend.
    pub fn of_day(day: i64) -> Self {
        // Day 0 was a Thursday.
        match (day + 3).rem_euclid(7) {
            0..2 => Self::Easy,
            2..5 => Self::Medium,
            _ => Self::Hard,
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
    /// The solver's own moves.
    pub moves_to_mate: u16,
    /// The main line, with both sides' moves.
    pub solution: Vec<String>,
}

/// A player's try at a puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attempt {
    pub puzzle: Puzzle,
    pub grade: Grade,
    /// The day whose puzzle it is, if it is a daily one.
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
