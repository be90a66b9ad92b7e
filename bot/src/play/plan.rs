//! Conditional moves: if they play this, I play that.

use saisho_rules::{Game, Move, Side};
use serde::{Deserialize, Serialize};
use sqlx::query;
use sqlx::types::Json;

use crate::db::{self, Tx};
use crate::domain::{GameId, Line, record};

pub const MOST_PLANNED_LINES: usize = 30;
pub const LONGEST_PLANNED_LINE: usize = 30;

/// One player's lines. It is stored as JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    /// How many moves the game had when the lines were last changed. They go on from there.
    from: usize,
    pub lines: Vec<Line>,
    /// The line that the player is still entering with buttons. It is never played.
    pub draft: Line,
}

#[derive(Debug, PartialEq)]
pub enum PlanFault {
    /// The line has no reply, or ends with a move of the opponent's.
    NeedsReply,
    TooLong,
    TooMany,
    /// After the same moves, another line has another reply.
    Conflict {
        line: usize,
        at: usize,
    },
}

impl Plan {
    /// The remaining moves of each line that the game has followed so far.
    fn still_open<'a>(&'a self, game: &Game) -> impl Iterator<Item = &'a [String]> + use<'a> {
        let played: Line = game.moves().iter().skip(self.from).map(ToString::to_string).collect();
        self.lines.iter().filter_map(move |line| line.strip_prefix(&played[..])).filter(|rest| !rest.is_empty())
    }

    /// Drops the moves that have been played since the plan was saved, and the lines that the game has left.
    pub fn advanced_to(self, game: &Game) -> Self {
        let from = game.moves().len();
        let lines = self.still_open(game).map(<[String]>::to_vec).collect();
        Self { from, lines, draft: if from == self.from { self.draft } else { Line::new() } }
    }

    /// The planned reply to the move that was just made. A line's first move is never played automatically.
    pub fn reply(&self, game: &Game) -> Option<Move> {
        game.read_move(self.still_open(game).next().filter(|_| game.moves().len() > self.from)?.first()?).ok()
    }

    /// Adds a legal line that starts at the position of `game`. The plan must have been advanced to that position.
    pub fn add(&mut self, line: Line, game: &Game, owner: Side) -> Result<(), PlanFault> {
        let is_reply = |at: usize| at > 0 && at.is_multiple_of(2) == (game.turn() == owner);
        if line.len() > LONGEST_PLANNED_LINE {
            return Err(PlanFault::TooLong);
        } else if !is_reply(line.len().saturating_sub(1)) {
            return Err(PlanFault::NeedsReply);
        }
        for (number, other) in self.lines.iter().enumerate() {
            if let Some(at) = line.iter().zip(other).position(|(new, old)| new != old).filter(|at| is_reply(*at)) {
                return Err(PlanFault::Conflict { line: number, at });
            }
        }
        if !self.lines.iter().any(|other| other.starts_with(&line)) {
            self.lines.retain(|other| !line.starts_with(other));
            if self.lines.len() >= MOST_PLANNED_LINES {
                return Err(PlanFault::TooMany);
            }
            self.lines.push(line);
        }
        Ok(())
    }
}

/// Black's plan and White's. One that has not been made has no lines.
pub async fn load(tx: &mut Tx, game: GameId) -> db::Result<[Plan; 2]> {
    let mut plans: [Plan; 2] = Default::default();
    for row in query!("SELECT side, plan FROM plans WHERE game_id = ?", game).fetch_all(tx.conn()).await? {
        plans[record::read("side", &row.side, Side::from_name)?.index()] = serde_json::from_str(&row.plan)?;
    }
    Ok(plans)
}

pub async fn save(tx: &mut Tx, game: GameId, side: Side, plan: &Plan) -> db::Result<()> {
    tx.execute(query!("REPLACE INTO plans VALUES (?, ?, ?)", game, side.name(), Json(plan))).await
}

pub async fn clear(tx: &mut Tx, game: GameId) -> db::Result<()> {
    tx.execute(query!("DELETE FROM plans WHERE game_id = ?", game)).await
}
