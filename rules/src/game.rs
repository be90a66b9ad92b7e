//! One interface over every game.

use std::fmt;

use crate::cube::{Cube, CubeMove};
use crate::saisho::{self, Saisho};
use crate::{GameKind, MoveError, Outcome, ReplayError, Setup, SetupError, Side};

/// A move of any game. It prints in the notation that games are stored in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// A move of a cube game.
    Cube(CubeMove),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cube(cube_move) => cube_move.fmt(f),
        }
    }
}

/// What is on the table, for code that draws or describes one kind of game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum State {
    /// Saisho Shogi.
    Saisho(Saisho),
}

/// A game of any kind, with its history.
#[derive(Clone, Debug)]
pub struct Game {
    setup: Setup,
    state: State,
    moves: Vec<Move>,
    conclusion: Option<Outcome>,
}

impl Game {
    /// Starts a game.
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        let mut setup = setup.clone();
        let state = match setup.kind {
            GameKind::Saisho => {
                let cube = *setup.cube.get_or_insert(Cube::CLASSIC);
                let length = *setup.length.get_or_insert(saisho::CLASSIC_LENGTH);
                State::Saisho(Saisho::new(cube, length)?)
            }
        };
        Ok(Self { setup, state, moves: Vec::new(), conclusion: None })
    }

    /// Starts a game and plays `moves`, each as [`Game::read_move`] reads it.
    pub fn replay(setup: &Setup, moves: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, ReplayError> {
        let mut game = Self::new(setup)?;
        for (number, text) in (1..).zip(moves) {
            let text = text.as_ref();
            game.read_move(text).and_then(|found| game.play(found)).map_err(|error| ReplayError::Move {
                number,
                text: text.to_owned(),
                error,
            })?;
        }
        Ok(game)
    }

    /// The settings, with every default filled in.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Which game this is.
    pub fn kind(&self) -> GameKind {
        self.setup.kind
    }

    /// What is on the table.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The player to move; in a finished game, the one who would have moved next.
    pub fn turn(&self) -> Side {
        match &self.state {
            State::Saisho(saisho) => saisho.position().turn(),
        }
    }

    /// Whether the player to move is in check.
    pub fn in_check(&self) -> bool {
        match &self.state {
            State::Saisho(saisho) => saisho.in_check(self.turn()),
        }
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.conclusion.or_else(|| match &self.state {
            State::Saisho(saisho) => saisho.outcome(),
        })
    }

    /// The checks given by Black and by White, in a game that counts them.
    pub fn checks(&self) -> Option<[u16; 2]> {
        match &self.state {
            State::Saisho(saisho) => Some(Side::BOTH.map(|side| saisho.checks_given(side))),
        }
    }

    /// The position in notation: an orientation such as `3w`, or `-` before the drop.
    pub fn position(&self) -> String {
        match &self.state {
            State::Saisho(saisho) => saisho.position().to_string(),
        }
    }

    /// Every legal move. A finished game has none.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.conclusion.is_some() {
            return Vec::new();
        }
        match &self.state {
            State::Saisho(saisho) => saisho.legal_moves().into_iter().map(Move::Cube).collect(),
        }
    }

    /// Finds the legal move that `text` names, as people write it.
    pub fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        if self.outcome().is_some() {
            return Err(MoveError::GameOver);
        }
        match &self.state {
            State::Saisho(saisho) => {
                let found: CubeMove = text.parse()?;
                saisho.position().after(saisho.cube(), found)?;
                Ok(Move::Cube(found))
            }
        }
    }

    /// Plays a move, or says which rule it breaks and changes nothing.
    pub fn play(&mut self, chosen: Move) -> Result<(), MoveError> {
        if self.conclusion.is_some() {
            return Err(MoveError::GameOver);
        }
        match (&mut self.state, chosen) {
            (State::Saisho(saisho), Move::Cube(cube_move)) => saisho.play(cube_move)?,
        }
        self.moves.push(chosen);
        Ok(())
    }

    /// Ends the game off the board, as by resignation. A finished game keeps its outcome.
    pub fn conclude(&mut self, outcome: Outcome) {
        if self.outcome().is_none() {
            self.conclusion = Some(outcome);
        }
    }

    /// Counts the sequences of `depth` legal moves from here.
    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let after = |chosen: Move| {
            let mut next = self.clone();
            next.play(chosen).map_or(0, |()| next.perft(depth - 1))
        };
        self.legal_moves().into_iter().map(after).sum()
    }
}
