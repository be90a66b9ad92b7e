//! Mating puzzles, made from a seed, and the judging of answers to them.

mod cubes;
mod mate;
mod sketch;
mod tsume;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use saisho_rules::{Game, GameKind, Move, State};

use crate::exact::after;

/// How long a puzzle's mate is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// One of the solver's own moves in shogi, and two in a cube game.
    Easy,
    /// Two in shogi, and three in a cube game.
    Medium,
    /// Three in shogi, and four to six in a cube game.
    Hard,
}

/// A position in which exactly one move forces mate within the given number of moves. Leaving the opponent no move
/// counts as mate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The setup and any moves that lead to the position. The solver is to move.
    pub game: Game,
    /// How many of the solver's own moves the mate takes.
    pub moves_to_mate: u16,
    /// The moves of both players, against the longest defence.
    pub solution: Vec<Move>,
}

/// The result of one move in a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// It wins the game, or in shogi leaves only drops that delay the mate.
    Solved,
    /// It still forces mate in time.
    Right {
        /// The longest defence.
        reply: Move,
    },
    /// It does not force mate in time, or is illegal.
    Wrong {
        /// A reply that refutes it, if the game goes on.
        escape: Option<Move>,
    },
}

/// Makes a puzzle. Equal arguments give an equal puzzle, on any machine.
///
/// Returns `None` if a fixed number of tries finds no puzzle, which is extremely rare.
pub fn puzzle(kind: GameKind, grade: Grade, seed: u64) -> Option<Puzzle> {
    // Unlike `StdRng`, this generator is guaranteed to give the same numbers in every version.
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(grade as u64);
    match kind {
        GameKind::Saisho | GameKind::Bushi => cubes::compose(kind, grade, &mut rng),
        GameKind::Void | GameKind::Shogi => tsume::compose(kind, grade, &mut rng),
    }
}

/// Judges a move by a solver who must mate within `moves_left` moves of their own, this one included.
///
/// Any move that still mates in time is right. In shogi, no mate longer than a hard puzzle's is looked for, and a drop
/// is no defence if taking it mates just the same.
pub fn judge(game: &Game, attempt: Move, moves_left: u16) -> Judgement {
    let Some(next) = after(game, attempt) else { return Judgement::Wrong { escape: None } };
    if let Some(outcome) = next.outcome() {
        let in_time = moves_left > 0 && outcome.winner() == Some(game.turn());
        return if in_time { Judgement::Solved } else { Judgement::Wrong { escape: None } };
    }
    let is_in_time = moves_left > 0;
    let moves_left = moves_left.saturating_sub(1);
    let defence = match next.state() {
        State::Shogi(state) if is_in_time && tsume::is_mate(state.position()) => return Judgement::Solved,
        State::Shogi(state) => tsume::best_defence(state.position(), moves_left),
        State::Saisho(_) | State::Bushi(_) => cubes::best_defence(&next),
    };
    match defence {
        Some(Defence { reply, mated_in: Some(moves) }) if moves <= moves_left => Judgement::Right { reply },
        _ => Judgement::Wrong { escape: defence.map(|defence| defence.reply) },
    }
}

/// The reply that holds out longest.
#[derive(Clone, Copy)]
struct Defence {
    reply: Move,
    /// How many more moves the solver needs to mate after this reply, if a mate was found.
    mated_in: Option<u16>,
}
