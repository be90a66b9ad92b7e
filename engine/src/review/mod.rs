//! Finds the mistakes in a game: the moves that changed its expected result.

mod shogi;
#[cfg(test)]
mod tests;

use std::time::Duration;

use saisho_rules::{Game, Move, State, race};

use crate::Prospect;
use crate::exact::{Solver, best_move, best_of};
use crate::shogi::{Analysis, Limits};

use crate::Verdict;

/// The findings of a review.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The mistakes of both players, in the order of play.
    pub mistakes: Vec<Mistake>,
    /// In shogi, Black's advantage in centipawns at the start and after each move. It stops at ±3000, which is
    /// also the value of a mate. Empty in the cube games.
    pub evaluations: Vec<i16>,
}

/// A move that turned a winning game into an even or losing one, or an even game into a losing one. In a race, a move
/// that cost checks is also a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The move's index in [`Game::moves`].
    pub index: usize,
    /// The best move.
    pub better: Move,
    /// What the best move leads to for the mover.
    pub before: Prospect,
    /// What the move that was played leads to for the mover.
    pub after: Prospect,
}

/// Reviews a game: exactly in the cube games, and by search in shogi.
///
/// `time` is the search's budget for the whole game. About 10 seconds suits it, and a short game takes less.
pub fn review(game: &Game, time: Duration) -> Review {
    let positions = positions(game);
    match game.state() {
        State::Saisho(_) | State::Bushi(_) => exact_review(&positions, game.moves()),
        State::Shogi(_) => shogi::review(&positions, game.moves(), time),
    }
}

/// Reviews a game of shogi as [`review`] does, with `analyse` in place of our own search.
pub(crate) fn review_by<E>(
    game: &Game,
    time: Duration,
    analyse: impl FnMut(&Game, Limits) -> Result<Analysis, E>,
) -> Result<Review, E> {
    shogi::review_by(&positions(game), game.moves(), time, analyse)
}

fn exact_review(positions: &[Game], moves: &[Move]) -> Review {
    let turns = positions.iter().zip(moves).enumerate();
    let mistakes = turns.filter_map(|(index, (position, &played))| exact_mistake(index, position, played)).collect();
    Review { mistakes, evaluations: Vec::new() }
}

/// Reviews a check race. Its mistakes are also the moves that cost checks, whoever was winning.
///
/// The dealt drop is never a mistake, and neither is a move that only speeds up or delays a mate.
pub fn review_race(game: &Game) -> Review {
    let positions = positions(game);
    let judged = positions.iter().zip(game.moves()).enumerate().skip(1);
    let mut mistakes: Vec<Mistake> = judged.filter_map(|(index, (at, &played))| judge(index, at, played)).collect();
    mistakes.retain(|mistake| match (mistake.before, mistake.after) {
        (Prospect::Exact(Verdict::WinIn(_)), Prospect::Exact(Verdict::WinIn(_)))
        | (Prospect::Exact(Verdict::LossIn(_)), _) => false,
        (before, after) => before != after,
    });
    Review { mistakes, evaluations: Vec::new() }
}

/// The index in [`Game::moves`] of the move that decided a finished cube game: the loser's last move that threw away a
/// better result. In a draw it may be either player's. A race's dealt drop is never chosen.
pub fn turning_point(game: &Game, is_race: bool) -> Option<usize> {
    let positions = positions(game);
    let winner = game.outcome()?.winner();
    let turns = positions.iter().zip(game.moves()).enumerate().skip(usize::from(is_race));
    let mut of_the_loser = turns.filter(|(_, (position, _))| Some(position.turn()) != winner);
    of_the_loser
        .rfind(|&(index, (position, &played))| exact_mistake(index, position, played).is_some())
        .map(|(index, _)| index)
}

/// The line of play that starts with `first` and follows both sides' best moves to the end of a game of Saisho Shogi.
/// In a race it lists only the decisions, since the forced moves follow from those.
pub fn line_after(game: &Game, first: Move, is_race: bool) -> Vec<Move> {
    let mut game = game.clone();
    let line = std::iter::successors(Some(first), |&last| {
        game.play(last).ok()?;
        if is_race {
            race::play_forced_moves(&mut game);
        }
        Some(best_move(&game)?.0)
    });
    line.collect()
}

/// The game as it stood at the start and after each move.
fn positions(game: &Game) -> Vec<Game> {
    let mut moves = game.moves().iter();
    let next = |position: &Game| crate::exact::after(position, *moves.next()?);
    std::iter::successors(Game::new(game.setup()).ok(), next).collect()
}

fn exact_mistake(index: usize, position: &Game, played: Move) -> Option<Mistake> {
    judge(index, position, played).filter(|mistake| mistake.after.standing() < mistake.before.standing())
}

/// Compares a move with the best one. The result is returned even if the two are equally good.
fn judge(index: usize, position: &Game, played: Move) -> Option<Mistake> {
    let verdicts = Solver::new(position)?.verdicts(position);
    let (better, best) = best_of(&verdicts)?;
    let &(_, verdict) = verdicts.iter().find(|&&(found, _)| found == played)?;
    let (before, after) = (Prospect::Exact(best), Prospect::Exact(verdict));
    Some(Mistake { index, better, before, after })
}
