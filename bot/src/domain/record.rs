//! The stored form of a game, as plain text fields.

use saisho_rules::{Game, GameKind, Move, Outcome, Reason, ReplayError, Setup, Side};
use serde::{Deserialize, Serialize};

#[cfg(test)]
thread_local! {
    /// How many times this thread has replayed a game from its start.
    pub static REPLAYS: std::cell::Cell<u32> = const { std::cell::Cell::new(0) };
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub kind: String,
    pub cube: Option<String>,
    pub length: Option<u16>,
    #[serde(default)]
    pub fog: bool,
    pub sfen: Option<String>,
    /// Whether `sfen` is a mating problem, which may lack a king.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub problem: bool,
    /// The moves in notation, separated by spaces.
    pub moves: String,
    pub outcome: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("its {0} cannot be read: {1:?}")]
    Field(&'static str, String),
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

impl Record {
    pub fn of(game: &Game) -> Self {
        let setup = game.setup();
        Self {
            kind: setup.kind.name().to_owned(),
            cube: setup.cube.map(|cube| cube.to_string()),
            length: setup.length,
            fog: setup.fog,
            sfen: setup.sfen.clone(),
            problem: setup.problem,
            moves: game.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
            outcome: game.outcome().map(write_outcome),
        }
    }

    pub fn replay(&self) -> Result<Game, RecordError> {
        #[cfg(test)]
        REPLAYS.set(REPLAYS.get() + 1);
        let mut setup = Setup::new(read("game", &self.kind, GameKind::from_name)?);
        setup.cube = self.cube.as_ref().map(|code| read("cube", code, |code| code.parse().ok())).transpose()?;
        setup.length = self.length;
        setup.fog = self.fog;
        setup.problem = self.problem;
        setup.sfen.clone_from(&self.sfen);
        let mut game = Game::replay(&setup, self.moves.split_whitespace())?;
        if let Some(outcome) = &self.outcome {
            game.conclude(read("outcome", outcome, read_outcome)?);
        }
        Ok(game)
    }
}

/// The game as it was before its last `moves` moves, if it has that many.
pub fn rewound(game: &Game, moves: usize) -> Option<Game> {
    replayed(game.setup(), &game.moves()[..game.moves().len().checked_sub(moves)?])
}

/// A finished game after its first `moves` moves, with fog turned off.
pub fn revealed_after(game: &Game, moves: usize) -> Option<Game> {
    let mut setup = game.setup().clone();
    setup.fog = false;
    replayed(&setup, game.moves().get(..moves)?)
}

fn replayed(setup: &Setup, moves: &[Move]) -> Option<Game> {
    #[cfg(test)]
    REPLAYS.set(REPLAYS.get() + 1);
    let mut game = Game::new(setup).ok()?;
    moves.iter().try_for_each(|&chosen| game.play(chosen)).ok().map(|()| game)
}

/// Parses a stored field. The error names the field.
pub fn read<T>(field: &'static str, text: &str, parse: impl FnOnce(&str) -> Option<T>) -> Result<T, RecordError> {
    parse(text).ok_or_else(|| RecordError::Field(field, text.to_owned()))
}

fn write_outcome(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(side, reason) => format!("{side} {}", reason.name()),
        Outcome::Draw(reason) => format!("draw {}", reason.name()),
        Outcome::Aborted => "aborted".to_owned(),
    }
}

fn read_outcome(text: &str) -> Option<Outcome> {
    match text.split_once(' ') {
        Some(("draw", reason)) => Some(Outcome::Draw(Reason::from_name(reason)?)),
        Some((winner, reason)) => Some(Outcome::Win(Side::from_name(winner)?, Reason::from_name(reason)?)),
        None => (text == "aborted").then_some(Outcome::Aborted),
    }
}

/// A sequence of moves by both players, in notation.
pub type Line = Vec<String>;
