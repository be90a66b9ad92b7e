//! Shuffled cubes: face 1 stays `Tn`, and F, F, L, R, R are dealt to the others with any looks.

use saisho_rules::cube::{Cube, Direction, Face, Weapon};
use saisho_rules::{Game, Setup};

use crate::{Verdict, solve};

/// How many shuffled cubes there are: 30 deals of the weapons, times 4⁵ looks.
#[doc(hidden)]
pub const SHUFFLED_CUBES: u32 = 30 * 1024;

/// The shuffled cube with this number, taken modulo [`SHUFFLED_CUBES`].
#[doc(hidden)]
pub fn shuffled_cube(number: u32) -> Cube {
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
