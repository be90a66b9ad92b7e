//! Shuffled cubes: face 1 stays `Tn`, and F, F, L, R, R are dealt to the others with any looks.

use saisho_rules::cube::{Cube, Direction, Face, Weapon};
use saisho_rules::{Game, Setup};

use crate::{Verdict, solve};

/// How many shuffled cubes there are: 30 deals of the weapons, times 4⁵ looks.
const SHUFFLED_CUBES: u32 = 30 * 1024;

/// The shuffled cube with this number, taken modulo [`SHUFFLED_CUBES`].
pub(crate) fn shuffled_cube(number: u32) -> Cube {
    const PAIRS_OF_FOUR: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
    let number = (number % SHUFFLED_CUBES) as usize;
    let (deal, looks) = (number / 1024, number % 1024);

    let mut weapons = vec![Weapon::Right; 4];
    for place in PAIRS_OF_FOUR[deal % 6] {
        weapons[place] = Weapon::Front;
    }
    weapons.insert(deal / 6, Weapon::Left);

    let mut faces = *Cube::CLASSIC.faces();
    for (place, weapon) in weapons.into_iter().enumerate() {
        faces[place + 1] = Face { weapon, look: Direction::ALL[looks >> (2 * place) & 3] };
    }
    Cube::new(faces)
}

/// Deals shuffled cubes until one is fair: a draw under perfect play in the game that `setup` describes.
///
/// `random` supplies the random numbers. In Saisho about one cube in 60 is fair. Returns `None` if no cube is.
pub fn fair_cube(setup: &Setup, mut random: impl FnMut() -> u32) -> Option<Cube> {
    let mut trial = setup.clone();
    let is_fair = |cube: &Cube| {
        trial.cube = Some(*cube);
        let verdicts = Game::new(&trial).ok().and_then(|game| solve(&game)).unwrap_or_default();
        verdicts.into_iter().map(|(_, verdict)| verdict).max() == Some(Verdict::Draw)
    };
    // Drawing without replacement gives each fair cube the same chance, and always ends.
    let mut undealt: Vec<u32> = (0..SHUFFLED_CUBES).collect();
    let deal = || {
        let place = (random() as usize).checked_rem(undealt.len())?;
        Some(shuffled_cube(undealt.swap_remove(place)))
    };
    std::iter::from_fn(deal).find(is_fair)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::prelude::*;
    use saisho_rules::{GameKind, Outcome, Reason, Side};

    use super::*;

    fn start(cube: Cube, length: u16) -> Game {
        let mut setup = Setup::new(GameKind::Saisho);
        (setup.cube, setup.length) = (Some(cube), Some(length));
        Game::new(&setup).unwrap()
    }

    fn best(game: &Game) -> Verdict {
        solve(game).unwrap().into_iter().map(|(_, verdict)| verdict).max().unwrap()
    }

    #[test]
    fn the_shuffled_cubes_have_the_known_totals() {
        let cubes: HashSet<_> = (0..SHUFFLED_CUBES).map(shuffled_cube).collect();
        assert_eq!(cubes.len(), 30_720);
        let totals = |length| {
            let mut totals = [0; 5];
            for &cube in &cubes {
                totals[match best(&start(cube, length)) {
                    Verdict::WinIn(_) => 0,
                    Verdict::WinBy(_) => 1,
                    Verdict::LossIn(_) => 2,
                    Verdict::LossBy(_) => 3,
                    Verdict::Draw => 4,
                }] += 1;
            }
            totals
        };
        assert_eq!(totals(100), [25_567, 3_627, 535, 479, 512]);
        assert_eq!(totals(50)[4], 482);
        assert_eq!(totals(20)[4], 530);
    }

    /// The verdict for `side`, by trying every line to the end of the game.
    fn search(game: &Game, side: Side, depth: u16) -> Verdict {
        let lead = game.checks().map(|[black, white]| black.abs_diff(white)).unwrap();
        match game.outcome() {
            Some(Outcome::Win(winner, Reason::Checks)) if winner == side => Verdict::WinBy(lead),
            Some(Outcome::Win(_, Reason::Checks)) => Verdict::LossBy(lead),
            Some(Outcome::Win(winner, _)) if winner == side => Verdict::WinIn(depth),
            Some(Outcome::Win(..)) => Verdict::LossIn(depth),
            Some(_) => Verdict::Draw,
            None => {
                let lines = game.legal_moves().into_iter().map(|chosen| {
                    let mut next = game.clone();
                    next.play(chosen).unwrap();
                    search(&next, side, depth + 1)
                });
                if game.turn() == side { lines.max() } else { lines.min() }.unwrap()
            }
        }
    }

    #[test]
    fn the_table_agrees_with_plain_search_in_short_games() {
        let mut rng = StdRng::seed_from_u64(3);
        for _ in 0..60 {
            let mut game = start(shuffled_cube(rng.random()), rng.random_range(1..=9));
            while game.outcome().is_none() {
                assert_eq!(best(&game), search(&game, game.turn(), 0), "{:?} {:?}", game.setup(), game.moves());
                game.play(*game.legal_moves().choose(&mut rng).unwrap()).unwrap();
            }
        }
    }
}
