//! Prints the figures of the check race. With `select`, prints the openings afresh, for `src/race/openings.txt`.

use saisho_engine::race::{even_openings, openings, select_openings, simulate};

const GAMES: u32 = 100;
/// Not the seed that chose the openings, so that the figures are not flattered by it.
const SEED: u64 = 1;

fn main() {
    if std::env::args().nth(1).as_deref() == Some("select") {
        return select_openings().iter().for_each(|opening| println!("{opening}"));
    }
    println!("{} openings, of {} that are even", openings().len(), even_openings().len());
    for sight in 0..=2 {
        let tally = simulate(openings(), [sight; 2], GAMES, SEED);
        println!(
            "sight {sight}: check wins {:.1}%, over by move 6 {:.1}%, Black's edge {:+.1} points, {:.1} choices, \
             {:.3} long forced runs",
            100.0 * tally.per_game(tally.check_wins),
            100.0 * tally.per_game(tally.over_early),
            100.0 * tally.black_edge(),
            tally.per_game(tally.choices),
            tally.per_game(tally.long_runs),
        );
    }
    let [as_black, as_white] = [[5, 1], [1, 5]].map(|sights| simulate(openings(), sights, GAMES, SEED));
    let [won, lost] = [0, 1].map(|side| 50.0 * as_black.per_game(as_black.wins[side] + as_white.wins[1 - side]));
    println!("sight 5 against sight 1, with each side equally often: won {won:.1}%, lost {lost:.1}%");
}
