//! Reviews a game of shogi in two passes: a quick search of every position, then a deeper one around each suspected
//! mistake.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use saisho_rules::{Game, Move, Side, State};

use super::{Mistake, Review};
use crate::Prospect;
use crate::prospect::TABLE_MEGABYTES;
use crate::shogi::{Analysis, Limits, Score, Searcher};

const FIRST_PASS_NODES: u64 = 60_000;
const SECOND_PASS_NODES: u64 = 5 * FIRST_PASS_NODES;
/// The least loss, in centipawns, that makes a mistake. Less is within the search's own noise.
const MARGIN: i32 = 300;
/// Evaluations are clamped to this, and a mate counts as this much.
const CLAMP: i32 = 3000;
/// At most one move in this many is searched again. Each takes two searches, so each gets at least twice the time of a
/// first-pass search.
const MOVES_PER_SUSPECT: usize = 4;
/// A short game reaches the node limits before the time limit, so this many suspects are always allowed.
const MIN_SUSPECTS: usize = 8;

/// Reviews with our own search. `positions` has one entry more than `moves`.
pub(super) fn review(positions: &[Game], moves: &[Move], time: Duration) -> Review {
    let mut searcher = Searcher::new(TABLE_MEGABYTES);
    let analyse = |position: &Game, limits| match position.state() {
        State::Shogi(state) => Ok(searcher.analyse(state, limits)),
        _ => Err(()),
    };
    review_by(positions, moves, time, analyse).unwrap_or_default()
}

/// Reviews with any engine, and gives up at its first error.
pub(super) fn review_by<E>(
    positions: &[Game],
    moves: &[Move],
    time: Duration,
    mut analyse: impl FnMut(&Game, Limits) -> Result<Analysis, E>,
) -> Result<Review, E> {
    let started = Instant::now();
    let mut look = |at: usize, nodes, deadline: Duration, looks_left: usize| {
        let share = deadline.saturating_sub(started.elapsed()) / u32::try_from(looks_left).unwrap_or(u32::MAX);
        analyse(&positions[at], Limits::nodes(nodes).and_time(share))
    };

    // Search from the end, so that the transposition table already holds what each move led to.
    let first_pass = (0..positions.len()).rev().map(|at| look(at, FIRST_PASS_NODES, time / 2, at + 1));
    let mut analyses = first_pass.collect::<Result<Vec<Analysis>, E>>()?;
    analyses.reverse();

    let turns = moves.iter().zip(analyses.windows(2)).enumerate();
    let mut suspects: Vec<_> = turns
        .filter_map(|(index, (&played, pair))| mistake(index, played, &pair[0], &pair[1]))
        .map(|suspect| suspect.index)
        .collect();
    suspects.sort_by_key(|&index| Reverse(loss(&analyses[index], &analyses[index + 1])));
    suspects.truncate((moves.len() / MOVES_PER_SUSPECT).max(MIN_SUSPECTS));
    suspects.sort_unstable();

    // Consecutive suspects share a position. Searching it once keeps both their scores consistent with the graph.
    let mut doubtful: Vec<usize> = suspects.iter().flat_map(|&index| [index, index + 1]).collect();
    doubtful.dedup();
    for (looks_after, &at) in doubtful.iter().enumerate().rev() {
        analyses[at] = look(at, SECOND_PASS_NODES, time, looks_after + 1)?;
    }

    let confirm = |index: usize| mistake(index, moves[index], &analyses[index], &analyses[index + 1]);
    let for_black = |(position, analysis): (&Game, &Analysis)| {
        let advantage = centipawns(analysis.score) as i16;
        if position.turn() == Side::Black { advantage } else { -advantage }
    };
    Ok(Review {
        mistakes: suspects.into_iter().filter_map(confirm).collect(),
        evaluations: positions.iter().zip(&analyses).map(for_black).collect(),
    })
}

/// The move as a mistake, if the analyses of the positions before and after it show one.
fn mistake(index: usize, played: Move, earlier: &Analysis, later: &Analysis) -> Option<Mistake> {
    let better = earlier.best.map(Move::Shogi).filter(|&best| best != played)?;
    let (before, after) = (Prospect::Estimate(earlier.score), Prospect::Estimate(for_last_mover(later.score)));
    let matters = after.standing() < before.standing() && loss(earlier, later) >= MARGIN;
    matters.then_some(Mistake { index, better, before, after })
}

/// The centipawns that the mover lost between two consecutive positions, whose scores are for opposite sides.
fn loss(earlier: &Analysis, later: &Analysis) -> i32 {
    centipawns(earlier.score) + centipawns(later.score)
}

fn for_last_mover(score: Score) -> Score {
    match score {
        Score::Centipawns(advantage) => Score::Centipawns(-advantage),
        Score::MateIn(moves) => Score::MatedIn(moves + 1),
        Score::MatedIn(moves) => Score::MateIn(moves + 1),
    }
}

fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(advantage) => advantage.clamp(-CLAMP, CLAMP),
        Score::MateIn(_) => CLAMP,
        Score::MatedIn(_) => -CLAMP,
    }
}
