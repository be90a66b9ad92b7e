//! Solves Saisho Shogi backward from its last move.
//!
//! The best play for the final lead does not depend on the lead so far, so a value is needed only
//! for each position and number of moves left.

use saisho_rules::cube::{Cube, CubeMove};
use saisho_rules::saisho::{Position, Saisho};

use crate::Verdict;

/// A position's value for the mover: the net checks still to be gained, or `MATE` minus the number of moves to a mate.
type Value = i16;
const MATE: Value = 10_000;
/// Greater than any lead in the longest game, and less than the value of the slowest mate.
const MATE_THRESHOLD: Value = MATE / 2;

/// The number of positions: the empty board, plus each orientation with each player to move and each last roll or none.
const POSITIONS: usize = 1 + 24 * 2 * 4;

fn slot(position: Position) -> usize {
    let last_roll = position.last_roll().map_or(3, |roll| roll as usize);
    position
        .orientation()
        .map_or(0, |orientation| 1 + (orientation.index() * 2 + position.turn().index()) * 4 + last_roll)
}

/// A legal move, reduced to what its value needs.
#[derive(Clone, Copy)]
struct Edge {
    to: usize,
    mates: bool,
    checks_gained: Value,
}

impl Edge {
    fn to(cube: &Cube, next: Position) -> Self {
        let checked = |side| Value::from(next.in_check(cube, side));
        Self {
            to: slot(next),
            mates: next.is_checkmate(cube),
            checks_gained: checked(next.turn()) - checked(next.turn().opponent()),
        }
    }

    fn value(self, replies: &[Value; POSITIONS]) -> Value {
        let value = if self.mates { MATE } else { -replies[self.to] };
        if value.abs() > MATE_THRESHOLD { value - value.signum() } else { value + self.checks_gained }
    }
}

/// The positions that can arise from `start`, each with its moves, listed by player to move.
fn explore(cube: &Cube, start: Position) -> [Vec<(usize, Vec<Edge>)>; 2] {
    let mut graph = [Vec::new(), Vec::new()];
    let mut seen = [false; POSITIONS];
    let mut pending = vec![start];
    while let Some(position) = pending.pop() {
        if !std::mem::replace(&mut seen[slot(position)], true) {
            let first_new = pending.len();
            pending.extend(position.successors(cube).map(|(_, next)| next));
            let edges = pending[first_new..].iter().map(|&next| Edge::to(cube, next)).collect();
            graph[position.turn().index()].push((slot(position), edges));
        }
    }
    graph
}

fn verdict(value: Value, lead_so_far: Value) -> Verdict {
    let moves_to_mate = (MATE - value.abs()).unsigned_abs();
    match value + lead_so_far {
        _ if value > MATE_THRESHOLD => Verdict::WinIn(moves_to_mate),
        _ if value < -MATE_THRESHOLD => Verdict::LossIn(moves_to_mate),
        0 => Verdict::Draw,
        lead @ 1.. => Verdict::WinBy(lead.unsigned_abs()),
        deficit => Verdict::LossBy(deficit.unsigned_abs()),
    }
}

/// The verdict on each legal move.
pub(crate) fn verdicts(game: &Saisho) -> Vec<(CubeMove, Verdict)> {
    if game.outcome().is_some() {
        return Vec::new();
    }
    let cube = game.cube();
    let position = game.position();
    let mover = position.turn();
    let graph = explore(cube, position);

    // Each player's positions have their own slots, so one table can hold the values for this move and for the next.
    // The values start at zero: after the last move the count of checks decides, even if a player has no move.
    let mut values = [0; POSITIONS];
    for moves_ahead in (1..game.length() - game.moves_played()).rev() {
        let side = if moves_ahead % 2 == 0 { mover } else { mover.opponent() };
        for (slot, edges) in &graph[side.index()] {
            values[*slot] = edges.iter().map(|edge| edge.value(&values)).max().unwrap_or(-MATE);
        }
    }

    let lead = game.checks_given(mover).cast_signed() - game.checks_given(mover.opponent()).cast_signed();
    position
        .successors(cube)
        .map(|(cube_move, next)| (cube_move, verdict(Edge::to(cube, next).value(&values), lead)))
        .collect()
}
