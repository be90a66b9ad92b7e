//! Solves Bushi Shogi backward from its checkmates. Earlier repetitions are ignored.

use saisho_rules::Side;
use saisho_rules::bushi::Position;
use saisho_rules::cube::{Cube, CubeMove, Orientation};

use crate::Verdict;

fn slot(position: Position) -> Option<usize> {
    let [black, white] = Side::BOTH.map(|side| position.orientation(side));
    Some((black?.index() * 24 + white?.index()) * 2 + position.turn().index())
}

/// The verdict on a move, given the opponent's best after it.
fn before(reply: Verdict) -> Verdict {
    match reply {
        Verdict::WinIn(moves) => Verdict::LossIn(moves + 1),
        Verdict::LossIn(moves) => Verdict::WinIn(moves + 1),
        other => other,
    }
}

/// The mover's best verdict in every position after the drops.
fn solve_all(cube: &Cube) -> Vec<Verdict> {
    let mut replies: Vec<Vec<usize>> = vec![Vec::new(); 24 * 24 * 2];
    for (black, white) in Orientation::all().flat_map(|black| Orientation::all().map(move |white| (black, white))) {
        for position in Side::BOTH.map(|turn| Position::new(black, white, turn)) {
            if let Some(at) = slot(position) {
                replies[at] = position.successors(cube).filter_map(|(_, next)| slot(next)).collect();
            }
        }
    }
    // Round N finds the mates in N. What no round settles is a draw.
    let mut best = vec![Verdict::Draw; replies.len()];
    loop {
        let best_of =
            |replies: &Vec<usize>| replies.iter().map(|&next| before(best[next])).max().unwrap_or(Verdict::LossIn(0));
        let deeper: Vec<Verdict> = replies.iter().map(best_of).collect();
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
            .map(|(_, next)| before(best_in(next, cube, solved)))
            .max()
            .unwrap_or(Verdict::LossIn(0)),
    }
}

/// The verdict on each legal move.
pub(crate) fn verdicts(cube: &Cube, position: Position) -> Vec<(CubeMove, Verdict)> {
    let solved = solve_all(cube);
    position.successors(cube).map(|(cube_move, next)| (cube_move, before(best_in(next, cube, &solved)))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classic_cube_has_the_known_totals() {
        let solved = solve_all(&Cube::CLASSIC);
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
