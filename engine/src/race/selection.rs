//! Selects the race's openings: those that are drawn under perfect play and give both players many decisions.

use saisho_rules::Side;
use saisho_rules::cube::{Cube, Direction, Face, Weapon};
use saisho_rules::race;
use saisho_rules::saisho::Saisho;

use super::Opening;
use super::simulation::{Tally, simulate};
use crate::{Verdict, saisho};

/// How many cubes the openings are chosen from.
const CANDIDATE_CUBES: u32 = 2 * 8_u32.pow(5);

const SEED: u64 = 2019;
/// The number of races to simulate for each opening at each depth.
const GAMES: u32 = 40;

/// The candidate cube with this number. Face 1 is `Tn` or `Fn`, and each other face is `L` or `R` with any look. So
/// only one face can mate: with more, most turns would be forced.
fn candidate_cube(number: u32) -> Cube {
    Cube::new(std::array::from_fn(|face| match face {
        0 => Face { weapon: [Weapon::Three, Weapon::Front][(number >> 15 & 1) as usize], look: Direction::North },
        _ => {
            let bits = (number >> (3 * (face - 1))) as usize;
            Face { weapon: [Weapon::Left, Weapon::Right][bits >> 2 & 1], look: Direction::ALL[bits & 3] }
        }
    }))
}

/// The drops of a cube after which a race is a draw under perfect play, stands at 0–0, and gives White a decision.
fn even_openings(cube: Cube) -> impl Iterator<Item = Opening> {
    let verdicts = Saisho::new(cube, race::LENGTH).map(|game| saisho::verdicts(&game)).unwrap_or_default();
    let starts_level = |start: Saisho| {
        !Side::BOTH.into_iter().any(|side| start.in_check(side)) && race::forced_move(&start, false).is_none()
    };
    let even = verdicts.into_iter().filter(|(_, verdict)| *verdict == Verdict::Draw);
    even.map(move |(drop, _)| Opening { cube, drop }).filter(move |opening| opening.start().is_some_and(starts_level))
}

/// Whether races between equal players, at depths 0 to 2, give both many decisions, mostly end in a win on checks, and
/// favour neither side heavily. It uses only integers, so that every machine selects the same openings.
fn is_lively(opening: &Opening) -> bool {
    let mut all = Tally::default();
    for depth in 0..=2 {
        let tally = simulate(&[*opening], [depth; 2], GAMES, SEED);
        if 100 * tally.one_sided > 10 * GAMES {
            return false;
        }
        all += tally;
    }
    // Each player must average 17 decisions over three games, one at each depth.
    all.decisions.iter().all(|decisions| *decisions >= 17 * GAMES)
        && 100 * all.check_wins >= 63 * all.games
        && 100 * all.wins[0].abs_diff(all.wins[1]) <= 60 * all.games
}

/// Whether a depth-1 player still gets to make decisions against a depth-4 player. On some cubes the stronger player
/// finds a loop that leaves the other only forced moves.
fn has_no_runaway(opening: &Opening) -> bool {
    [[1, 4], [4, 1]].into_iter().all(|depths| simulate(&[*opening], depths, 10, SEED).one_sided <= 1)
}

/// Selects the openings from all the candidate cubes, which takes about a minute.
pub fn select_openings() -> Vec<Opening> {
    select_from(0..CANDIDATE_CUBES)
}

/// The openings that pass selection on the cubes with these numbers.
fn select_from(cubes: impl Iterator<Item = u32>) -> Vec<Opening> {
    cubes.map(candidate_cube).flat_map(even_openings).filter(is_lively).filter(has_no_runaway).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::race::openings;

    /// All the cubes take a minute, so this tries a sample. It finds a change to the selection, and any opening on those
    /// cubes that was added or dropped by hand.
    #[test]
    fn the_kept_openings_are_those_that_the_program_selects() {
        let sample = || (0..CANDIDATE_CUBES).step_by(11);
        let cubes: HashSet<_> = sample().map(|number| candidate_cube(number).to_string()).collect();
        let kept =
            Vec::from_iter(openings().iter().copied().filter(|opening| cubes.contains(&opening.cube.to_string())));
        assert!(kept.len() > 50);
        assert_eq!(kept, select_from(sample()));
    }
}
