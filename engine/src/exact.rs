//! A common interface to the solvers of both cube games.

use saisho_rules::{Game, Move, State};

use crate::{Verdict, bushi, saisho};

/// The verdict on each legal move, for the player to move. `None` if the game has no exact solver.
///
/// Bushi's verdicts ignore earlier repetitions.
pub fn solve(game: &Game) -> Option<Vec<(Move, Verdict)>> {
    Solver::with_history(game, &[]).map(|solver| solver.verdicts(game))
}

/// The best move in a cube game that is still running. A tie goes to the first in the order of the legal moves.
pub(crate) fn best_move(game: &Game) -> Option<(Move, Verdict)> {
    best_of(&Solver::new(game)?.verdicts(game))
}

/// The move with the best verdict. A tie goes to the first.
pub(crate) fn best_of(verdicts: &[(Move, Verdict)]) -> Option<(Move, Verdict)> {
    verdicts.iter().copied().rev().max_by_key(|&(_, verdict)| verdict)
}

/// The game after a move, if the move is legal.
pub(crate) fn after(game: &Game, chosen: Move) -> Option<Game> {
    let mut next = game.clone();
    next.play(chosen).ok().map(|()| next)
}

/// Solves many continuations of one game, without building Bushi's table for each.
///
/// It takes account only of the repetitions in the game that it was created from.
pub(crate) struct Solver {
    bushi: Option<bushi::Table>,
}

impl Solver {
    /// `None` if the game has no exact solver.
    pub(crate) fn new(game: &Game) -> Option<Self> {
        Self::with_history(game, game.moves())
    }

    fn with_history(game: &Game, history: &[Move]) -> Option<Self> {
        match game.state() {
            State::Saisho(_) => Some(Self { bushi: None }),
            State::Bushi(state) => Some(Self { bushi: Some(bushi::Table::new(state.cube(), history)) }),
            State::Shogi(_) => None,
        }
    }

    /// The verdict on each legal move. A finished game has none.
    pub(crate) fn verdicts(&self, game: &Game) -> Vec<(Move, Verdict)> {
        let verdicts = match (game.state(), &self.bushi) {
            _ if game.outcome().is_some() => Vec::new(),
            (State::Saisho(state), _) => saisho::verdicts(state),
            (State::Bushi(state), Some(table)) => table.verdicts(state.position()),
            (State::Bushi(_), None) | (State::Shogi(_), _) => Vec::new(),
        };
        verdicts.into_iter().map(|(found, verdict)| (Move::Cube(found), verdict)).collect()
    }
}
