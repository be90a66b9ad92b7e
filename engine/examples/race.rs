//! Prints the figures of the check race. With `select`, prints the openings afresh, for `src/race/openings.txt`.
//! With `daily`, prints those of them that suit a daily race, for `src/race/daily.txt`.

use saisho_engine::race::tuning::{select_openings, simulate};
use saisho_engine::race::{daily, openings};

const GAMES: u32 = 100;
/// A different seed from the one that selected the openings, so that the figures are not biased.
const SEED: u64 = 1;

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("select") => select_openings().iter().for_each(|opening| println!("{opening}")),
        Some("daily") => daily::select_openings().iter().for_each(|opening| println!("{opening}")),
        _ => print_figures(),
    }
}

fn print_figures() {
    println!("{} openings", openings().len());
    for depth in 0..=2 {
        let tally = simulate(openings(), [depth; 2], GAMES, SEED);
        println!(
            "depth {depth}: decisions {:.1} and {:.1}, one-sided {:.1}%, check wins {:.1}%, Black's edge {:+.1} points, \
             blind decisions {:.1}%",
            tally.per_game(tally.decisions[0]),
            tally.per_game(tally.decisions[1]),
            100.0 * tally.per_game(tally.one_sided),
            100.0 * tally.per_game(tally.check_wins),
            100.0 * tally.black_edge(),
            100.0 * tally.blind_share(),
        );
    }
    for (deep, shallow) in [(1, 0), (3, 1), (4, 1)] {
        let [as_black, as_white] =
            [[deep, shallow], [shallow, deep]].map(|depths| simulate(openings(), depths, GAMES, SEED));
        let [won, lost] = [0, 1].map(|side| 50.0 * as_black.per_game(as_black.wins[side] + as_white.wins[1 - side]));
        let one_sided = 50.0 * as_black.per_game(as_black.one_sided + as_white.one_sided);
        println!(
            "depth {deep} against depth {shallow}, with each side equally often: won {won:.1}%, lost {lost:.1}%, \
                  one-sided {one_sided:.1}%"
        );
    }
}
