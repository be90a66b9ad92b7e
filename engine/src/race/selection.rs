//! Chooses the openings: those that are even, and among them the liveliest.

use saisho_rules::saisho::Saisho;
use saisho_rules::{Game, Side, race};

use super::{Opening, simulate};
use crate::exact::after;
use crate::{SHUFFLED_CUBES, Verdict, saisho, shuffled_cube};

const KEPT: usize = 224;
const SEED: u64 = 2019;
/// For each opening, at each sight.
const GAMES: u32 = 80;
/// However White plays, Black has had a choice once this many moves are played.
const FIRST_CHOICE_BY: usize = 10;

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

/// Higher for an opening whose races reach the count with a winner, favour neither side and keep offering choices.
fn liveliness(opening: Opening) -> i64 {
    let at_sight = |sight| {
        let tally = simulate(&[opening], [sight; 2], GAMES, SEED);
        let [black, white] = tally.wins.map(i64::from);
        // Whole numbers, so that every machine ranks them alike.
        20 * i64::from(tally.check_wins)
            - 10 * (black - white).abs()
            - 60 * i64::from(tally.over_early)
            - 5 * i64::from(tally.long_runs)
            + i64::from(tally.choices.min(9 * GAMES))
    };
    (0..=2).map(at_sight).sum()
}

/// Whether every race that goes on from here soon gives Black a choice. One that never did would not count.
fn black_gets_a_choice(game: &Game) -> bool {
    let moves = game.legal_moves();
    if game.turn() == Side::Black && moves.len() > 1 {
        return true;
    }
    let is_in_time = game.moves().len() < FIRST_CHOICE_BY;
    moves.into_iter().all(|chosen| is_in_time && after(game, chosen).is_some_and(|next| black_gets_a_choice(&next)))
}

/// It starts with a real choice for White, and Black soon has one too.
fn starts_well(opening: &Opening) -> bool {
    let starts_well = |game: Game| game.legal_moves().len() > 1 && black_gets_a_choice(&game);
    opening.game(false).is_some_and(starts_well)
}

/// The liveliest of the even openings that start well, in the order of their codes.
pub fn select_openings() -> Vec<Opening> {
    let mut openings = even_openings();
    openings.retain(starts_well);
    openings.sort_by_cached_key(|&opening| -liveliness(opening));
    openings.truncate(KEPT);
    openings.sort_by_cached_key(ToString::to_string);
    openings
}
