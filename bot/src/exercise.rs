//! A position that one player works on alone. It is stored as JSON: a new field needs a default.

use serde::{Deserialize, Serialize};

use crate::chat::Action;
use crate::clock::Timestamp;
use crate::model::ExerciseId;
use crate::record::Record;

#[derive(Clone, Debug)]
pub struct Exercise {
    pub id: ExerciseId,
    pub touched_at: Timestamp,
    pub state: State,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub task: Task,
    pub position: Record,
    /// Rises with every change of position. A button plays only at the revision that it names.
    pub revision: u32,
    /// The choices last shown, which a number picks from where there are no buttons.
    pub choices: Vec<Action>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Puzzle(Attempt),
    /// A step of the lesson on the position's game, counted from 0. Once it is done, the position is that after the move.
    Lesson {
        step: usize,
        is_done: bool,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Puzzle {
    pub start: Record,
    /// The solver's own moves.
    pub moves_to_mate: u16,
    /// The main line, with both sides' moves.
    pub solution: Vec<String>,
}

/// A player's go at a puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attempt {
    pub puzzle: Puzzle,
    pub grade: String,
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
