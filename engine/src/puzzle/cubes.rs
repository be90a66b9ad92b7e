//! Puzzles for the cube games: positions met in short random games on shuffled cubes.

use std::ops::RangeInclusive;

use rand::Rng;
use rand::seq::IndexedRandom;
use saisho_rules::{Game, GameKind, Outcome, Reason, Setup};

use super::{Defence, Grade, Puzzle};
use crate::Verdict;
use crate::exact::{Solver, after, best_move};
use crate::prospect::Standing;
use crate::shuffled::shuffled_cube;

const CUBES_TRIED: usize = 500;
const GAMES_PER_CUBE: usize = 12;
/// The most moves that may lead up to a puzzle. It is small, so that the game is far from being decided by the count of
/// checks.
const LONGEST_LEAD_IN: usize = 10;
/// How many legal first moves a puzzle may have. This rules out drops, which are many and mostly absurd.
const CHOICES: RangeInclusive<usize> = 3..=4;

pub(super) fn compose(kind: GameKind, grade: Grade, rng: &mut impl Rng) -> Option<Puzzle> {
    let lengths = match grade {
        Grade::Easy => 2..=2,
        Grade::Medium => 3..=3,
        Grade::Hard => 4..=6,
    };
    (0..CUBES_TRIED).find_map(|_| {
        let mut setup = Setup::new(kind);
        setup.cube = Some(shuffled_cube(rng.random()));
        let start = Game::new(&setup).ok()?;
        let solver = Solver::new(&start)?;
        (0..GAMES_PER_CUBE).find_map(|_| {
            let mut game = start.clone();
            for _ in 0..LONGEST_LEAD_IN {
                game.play(*game.legal_moves().choose(rng)?).ok()?;
                if let Some(found) = as_puzzle(&solver, &game, &lengths) {
                    return Some(found);
                }
            }
            None
        })
    })
}

/// The position as a puzzle, if exactly one move wins, and it mates in a number of moves within `lengths`.
fn as_puzzle(solver: &Solver, game: &Game, lengths: &RangeInclusive<u16>) -> Option<Puzzle> {
    let verdicts = solver.verdicts(game);
    let mut wins = verdicts.iter().filter(|&&(_, verdict)| Standing::from(verdict) == Standing::Winning);
    let (Some(&(_, Verdict::WinIn(moves))), None) = (wins.next(), wins.next()) else { return None };
    let moves_to_mate = moves.div_ceil(2);
    if !lengths.contains(&moves_to_mate) || !CHOICES.contains(&verdicts.len()) {
        return None;
    }

    let mut end = game.clone();
    let mut solution = Vec::new();
    let mut decisions = 0;
    while let Some((best, _)) = best_move(&end) {
        decisions += u16::from(end.turn() == game.turn() && end.legal_moves().len() > 1);
        solution.push(best);
        end = after(&end, best)?;
    }
    // A line of forced moves is long without being hard.
    let is_real = decisions >= moves_to_mate.div_ceil(2);
    let mates = end.outcome() == Some(Outcome::Win(game.turn(), Reason::Checkmate));
    (is_real && mates && solution.len() == usize::from(moves)).then(|| Puzzle {
        game: game.clone(),
        moves_to_mate,
        solution,
    })
}

pub(super) fn best_defence(game: &Game) -> Option<Defence> {
    let (reply, verdict) = best_move(game)?;
    let mated_in = if let Verdict::LossIn(moves) = verdict { Some(moves / 2) } else { None };
    Some(Defence { reply, mated_in })
}
