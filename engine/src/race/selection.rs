//! Chooses the openings: those that are even, and among them the liveliest.

use saisho_rules::race;
use saisho_rules::saisho::Saisho;

use super::{Opening, simulate};
use crate::{SHUFFLED_CUBES, Verdict, saisho, shuffled_cube};

const KEPT: usize = 256;
const SEED: u64 = 2019;
/// For each opening, at each sight.
const GAMES: u32 = 80;

/// Every drop of every shuffled cube after which a race is a draw under perfect play.
pub fn even_openings() -> Vec<Opening> {
    let of_cube = |cube| {
        let verdicts = Saisho::new(cube, race::LENGTH).map(|game| saisho::verdicts(&game)).unwrap_or_default();
        verdicts
            .into_iter()
            .filter(|(_, verdict)| *verdict == Verdict::Draw)
            .map(move |(drop, _)| Opening { cube, drop })
    };
    (0..SHUFFLED_CUBES).map(shuffled_cube).flat_map(of_cube).collect()
}

/// Higher for an opening whose races reach the count with a winner, favour neither side and offer choices.
fn liveliness(opening: Opening) -> i64 {
    let at_sight = |sight| {
        let tally = simulate(&[opening], [sight; 2], GAMES, SEED);
        let [black, white] = tally.wins.map(i64::from);
        // Whole numbers, so that every machine ranks them alike.
        20 * i64::from(tally.check_wins) - 8 * (black - white).abs() - 60 * i64::from(tally.over_early)
            + i64::from(tally.choices.min(9 * GAMES))
    };
    (0..=2).map(at_sight).sum()
}

/// The liveliest even openings, in the order of their codes. White's first move in each is a real choice.
pub fn select_openings() -> Vec<Opening> {
    let mut openings = even_openings();
    openings.retain(|opening| opening.game(false).is_some_and(|game| game.legal_moves().len() > 1));
    openings.sort_by_cached_key(|&opening| -liveliness(opening));
    openings.truncate(KEPT);
    openings.sort_by_cached_key(ToString::to_string);
    openings
}
