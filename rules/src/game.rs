//! One interface over every game.

use std::fmt;

use crate::bushi::Bushi;
use crate::cube::{Cube, CubeMove};
use crate::input::compact_lowercase;
use crate::saisho::{self, Saisho};
use crate::shogi::{START_SFEN, Shogi, ShogiMove, Variant};
use crate::{GameKind, MoveError, Outcome, Reason, ReplayError, Setup, SetupError, Side};

/// A move of any game. It prints in the notation that games are stored in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A move of a cube game.
    Cube(CubeMove),
    /// A move of standard or Void Shogi.
    Shogi(ShogiMove),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cube(cube_move) => cube_move.fmt(f),
            Self::Shogi(shogi_move) => shogi_move.fmt(f),
        }
    }
}

/// The state of one particular kind of game, for code that draws or describes it.
#[derive(Clone, Debug)]
pub enum State {
    /// Saisho Shogi.
    Saisho(Saisho),
    /// Bushi Shogi.
    Bushi(Bushi),
    /// Standard or Void Shogi.
    Shogi(Box<Shogi>),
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
        if let Some(setting) = setup.inapplicable_setting() {
            return Err(SetupError::ForeignSetting(setup.kind, setting));
        }
        let mut setup = setup.clone();
        let state = match setup.kind {
            GameKind::Saisho => {
                let cube = *setup.cube.get_or_insert(Cube::CLASSIC);
                let length = *setup.length.get_or_insert(saisho::CLASSIC_LENGTH);
                State::Saisho(Saisho::new(cube, length)?)
            }
            GameKind::Bushi => State::Bushi(Bushi::new(*setup.cube.get_or_insert(Cube::CLASSIC))),
            GameKind::Void => start_shogi(Variant::Void, &mut setup)?,
            GameKind::Shogi => start_shogi(Variant::Standard, &mut setup)?,
        };
        Ok(Self { setup, state, moves: Vec::new(), conclusion: None })
    }

    /// Starts a game and plays `moves`, each as [`Game::enter`] takes it.
    pub fn replay(setup: &Setup, moves: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, ReplayError> {
        let mut game = Self::new(setup)?;
        for (number, text) in (1..).zip(moves) {
            let text = text.as_ref();
            game.enter(text).map_err(|error| ReplayError::Move { number, text: text.to_owned(), error })?;
        }
        Ok(game)
    }

    /// The settings, with the defaults of a cube game filled in and any SFEN normalised.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Which game this is.
    pub fn kind(&self) -> GameKind {
        self.setup.kind
    }

    /// The state that is specific to this kind of game.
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
            State::Bushi(bushi) => bushi.position().turn(),
            State::Shogi(shogi) => shogi.position().turn(),
        }
    }

    /// Whether the player to move is in check.
    pub fn in_check(&self) -> bool {
        match &self.state {
            State::Saisho(saisho) => saisho.in_check(self.turn()),
            State::Bushi(bushi) => bushi.in_check(self.turn()),
            State::Shogi(shogi) => shogi.position().in_check(),
        }
    }

    /// Whether the cubes' hidden faces must be kept from the players: in fog, until the game ends.
    pub fn is_fogged(&self) -> bool {
        self.setup.fog && self.outcome().is_none()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.conclusion.or_else(|| match &self.state {
            State::Saisho(saisho) => saisho.outcome(),
            State::Bushi(bushi) => bushi.outcome(),
            State::Shogi(shogi) => shogi.outcome(),
        })
    }

    /// The checks given by Black and by White, in a game that counts them.
    pub fn checks(&self) -> Option<[u16; 2]> {
        match &self.state {
            State::Saisho(saisho) => Some(Side::BOTH.map(|side| saisho.checks_given(side))),
            State::Bushi(_) | State::Shogi(_) => None,
        }
    }

    /// The position in notation: `3w` for Saisho, `3e/1n` for Bushi, or an SFEN. An undropped cube is `-`.
    pub fn position(&self) -> String {
        match &self.state {
            State::Saisho(saisho) => saisho.position().to_string(),
            State::Bushi(bushi) => bushi.position().to_string(),
            State::Shogi(shogi) => shogi.sfen(),
        }
    }

    /// Every legal move. A finished game has none.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.conclusion.is_some() {
            return Vec::new();
        }
        match &self.state {
            State::Saisho(saisho) => saisho.legal_moves().into_iter().map(Move::Cube).collect(),
            State::Bushi(bushi) => bushi.legal_moves().into_iter().map(Move::Cube).collect(),
            State::Shogi(shogi) => shogi.legal_moves().into_iter().map(Move::Shogi).collect(),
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
            State::Bushi(bushi) => {
                let found: CubeMove = text.parse()?;
                bushi.position().after(bushi.cube(), found)?;
                Ok(Move::Cube(found))
            }
            State::Shogi(shogi) => shogi.read_move(text).map(Move::Shogi),
        }
    }

    /// Plays the move that `text` names. In shogi, `declare` or USI's `win` claims an impasse instead.
    pub fn enter(&mut self, text: &str) -> Result<(), MoveError> {
        match (self.read_move(text), &self.state) {
            (Err(MoveError::Unreadable), State::Shogi(shogi))
                if matches!(compact_lowercase(text).as_str(), "declare" | "win") =>
            {
                let claim = shogi.position().impasse();
                claim
                    .wins()
                    .then(|| self.conclude(Outcome::Win(self.turn(), Reason::Impasse)))
                    .ok_or(MoveError::ShortClaim(claim))
            }
            (found, State::Saisho(_) | State::Bushi(_) | State::Shogi(_)) => self.play(found?),
        }
    }

    /// Plays a move, or says which rule it breaks and changes nothing.
    pub fn play(&mut self, chosen: Move) -> Result<(), MoveError> {
        if self.conclusion.is_some() {
            return Err(MoveError::GameOver);
        }
        match (&mut self.state, chosen) {
            (State::Saisho(saisho), Move::Cube(cube_move)) => saisho.play(cube_move)?,
            (State::Bushi(bushi), Move::Cube(cube_move)) => bushi.play(cube_move)?,
            (State::Shogi(shogi), Move::Shogi(shogi_move)) => shogi.play(shogi_move)?,
            (State::Saisho(_) | State::Bushi(_), Move::Shogi(_)) | (State::Shogi(_), Move::Cube(_)) => {
                return Err(MoveError::Unreadable);
            }
        }
        self.moves.push(chosen);
        Ok(())
    }

    /// Ends the game for a reason other than its moves, such as resignation. A finished game keeps its outcome.
    pub fn conclude(&mut self, outcome: Outcome) {
        if self.outcome().is_none() {
            self.conclusion = Some(outcome);
        }
    }

    /// Counts the sequences of `depth` legal moves from here. Shogi ignores repetition, as published counts do.
    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let after = |chosen: Move| {
            let mut next = self.clone();
            next.play(chosen).map_or(0, |()| next.perft(depth - 1))
        };
        match &self.state {
            State::Shogi(shogi) if self.outcome().is_none() => shogi.position().perft(depth),
            State::Saisho(_) | State::Bushi(_) | State::Shogi(_) => self.legal_moves().into_iter().map(after).sum(),
        }
    }
}

/// Starts a game of shogi, and normalises any SFEN in `setup`.
fn start_shogi(variant: Variant, setup: &mut Setup) -> Result<State, SetupError> {
    let start = if setup.problem { Shogi::problem } else { Shogi::new };
    let shogi = start(variant, setup.sfen.as_deref().unwrap_or(START_SFEN))?;
    if let Some(sfen) = &mut setup.sfen {
        *sfen = shogi.sfen();
    }
    Ok(State::Shogi(Box::new(shogi)))
}
