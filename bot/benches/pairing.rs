//! Times the pairing of each round of a Swiss of 128 players, over 20 tournaments of 20 rounds with random results.

use std::time::Instant;

use rand::prelude::*;
use saisho::benchmarking::{Format, Next, Scoresheet, Verdict, next};

fn main() {
    let mut chance = StdRng::seed_from_u64(1);
    let mut times = Vec::new();
    for _ in 0..20 {
        let mut sheet =
            Scoresheet { format: Format::Swiss, rounds: 20, is_out: vec![false; 128], pairings: Vec::new() };
        while sheet.round() < sheet.rounds {
            let began = Instant::now();
            let Next::Pair(round) = next(&sheet) else { panic!("round {} was not paired", sheet.round() + 1) };
            times.push(began.elapsed());
            assert_eq!(round.len(), 64);
            for mut pairing in round {
                pairing.verdict = [Verdict::Black, Verdict::White, Verdict::Draw].choose(&mut chance).copied();
                sheet.pairings.push(pairing);
            }
        }
    }
    times.sort();
    println!("{} rounds: median {:.1?}, slowest {:.1?}", times.len(), times[times.len() / 2], times[times.len() - 1]);
}
