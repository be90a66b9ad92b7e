//! Solves Bushi Shogi backward from its checkmates.
//!
//! The fastest win never repeats a position. So the game's history matters only through the positions that have already
//! occurred three times: moving to one of those is a draw.

use saisho_rules::bushi::{Bushi, Position};
use saisho_rules::cube::{Cube, CubeMove, Orientation};
use saisho_rules::{Move, Side};

use crate::Verdict;

/// How often a position may come up without ending the game.
const SAFE_VISITS: usize = 3;

fn slot(position: Position) -> Option<usize> {
    let [black, white] = Side::BOTH.map(|side| position.orientation(side));
    Some((black?.index() * 24 + white?.index()) * 2 + position.turn().index())
}

/// The verdict on a move, given the verdict on the opponent's best reply to it.
fn verdict_from_reply(reply: Verdict) -> Verdict {
    match reply {
        Verdict::WinIn(moves) => Verdict::LossIn(moves + 1),
        Verdict::LossIn(moves) => Verdict::WinIn(moves + 1),
        other => other,
    }
}

/// The mover's best verdict in every position after both drops. Moving to a position in `drawing` is a draw by
/// repetition.
fn solve_all(cube: &Cube, drawing: &[usize]) -> Vec<Verdict> {
    let mut replies: Vec<Vec<usize>> = vec![Vec::new(); 24 * 24 * 2];
    for (black, white) in Orientation::all().flat_map(|black| Orientation::all().map(move |white| (black, white))) {
        for position in Side::BOTH.map(|turn| Position::new(black, white, turn)) {
            if let Some(at) = slot(position) {
                replies[at] = position.successors(cube).filter_map(|(_, next)| slot(next)).collect();
            }
        }
    }
    // Pass N finds the mates in N moves. A position that no pass decides is a draw.
    let mut best = vec![Verdict::Draw; replies.len()];
    loop {
        let best_of = |replies: &Vec<usize>| {
            replies.iter().map(|&next| verdict_from_reply(best[next])).max().unwrap_or(Verdict::LossIn(0))
        };
        let mut deeper: Vec<Verdict> = replies.iter().map(best_of).collect();
        drawing.iter().for_each(|&at| deeper[at] = Verdict::Draw);
        if deeper == best {
            return best;
        }
        best = deeper;
    }
}

fn best_in(position: Position, cube: &Cube, solved: &[Verdict]) -> Verdict {
    match slot(position) {
        Some(at) => solved[at],
        None => position
            .successors(cube)
            .map(|(_, next)| verdict_from_reply(best_in(next, cube, solved)))
            .max()
            .unwrap_or(Verdict::LossIn(0)),
    }
}

/// The positions that have occurred so often in `moves` that one more occurrence is a draw.
fn drawing_positions(cube: &Cube, moves: &[Move]) -> Vec<usize> {
    let mut game = Bushi::new(*cube);
    let mut visited = Vec::new();
    for &played in moves {
        if matches!(played, Move::Cube(played) if game.play(played).is_ok()) {
            visited.extend(slot(game.position()));
        }
    }
    visited.sort_unstable();
    visited.chunk_by(usize::eq).filter(|visits| visits.len() >= SAFE_VISITS).map(|visits| visits[0]).collect()
}

/// Every position of one game, solved.
pub(crate) struct Table {
    cube: Cube,
    solved: Vec<Verdict>,
}

impl Table {
    /// Solves the game in which `moves` have been played.
    pub(crate) fn new(cube: &Cube, moves: &[Move]) -> Self {
        Self { cube: *cube, solved: solve_all(cube, &drawing_positions(cube, moves)) }
    }

    /// The verdict on each legal move.
    pub(crate) fn verdicts(&self, position: Position) -> Vec<(CubeMove, Verdict)> {
        let verdict = |next| verdict_from_reply(best_in(next, &self.cube, &self.solved));
        position.successors(&self.cube).map(|(cube_move, next)| (cube_move, verdict(next))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classic_cube_has_the_known_totals() {
        let solved = solve_all(&Cube::CLASSIC, &[]);
        for turn in [0, 1] {
            let count = |test: fn(&&Verdict) -> bool| solved.iter().skip(turn).step_by(2).filter(test).count();
            assert_eq!(count(|verdict| matches!(verdict, Verdict::WinIn(_))), 130);
            assert_eq!(count(|verdict| matches!(verdict, Verdict::LossIn(_))), 52);
            assert_eq!(count(|verdict| matches!(verdict, Verdict::LossIn(0))), 9);
            assert_eq!(count(|verdict| matches!(verdict, Verdict::Draw)), 394);
        }
        assert_eq!(solved.iter().filter(|verdict| **verdict > Verdict::Draw).min(), Some(&Verdict::WinIn(15)));
    }
}
