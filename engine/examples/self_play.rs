//! Plays the engine against itself, and prints the games for `tune`.
//!
//! `self_play <first seed> <games> <nodes a move>` prints a line for each game: the variant, Black's points, and then
//! each move, with `:` and the mover's score in centipawns unless the move was made at random.

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use rand::prelude::*;
use saisho_engine::shogi::{Limits, Score, Searcher, choose};
use saisho_rules::Side;
use saisho_rules::shogi::{START_SFEN, Shogi, Variant};

const MOST_PLIES: usize = 300;
/// A game ends early at this score, which is as good as a mate.
const WON: i32 = 4_000;

fn main() -> Result<(), Box<dyn Error>> {
    let numbers = std::env::args().skip(1).map(|text| text.parse()).collect::<Result<Vec<u64>, _>>()?;
    let &[first_seed, games, nodes] = numbers.as_slice() else {
        return Err("usage: self_play <first seed> <games> <nodes a move>".into());
    };
    for seed in first_seed..first_seed + games {
        writeln!(io::stdout(), "{}", play(seed, Limits::nodes(nodes))?)?;
    }
    Ok(())
}

fn play(seed: u64, limits: Limits) -> Result<String, Box<dyn Error>> {
    let rng = &mut StdRng::seed_from_u64(seed);
    let (variant, name) = if seed.is_multiple_of(5) { (Variant::Void, "void") } else { (Variant::Standard, "shogi") };
    let mut game = Shogi::new(variant, START_SFEN)?;
    let mut searcher = Searcher::new(1);
    let mut record = Vec::new();
    let mut winner = None;
    let opening_plies = rng.random_range(6..20);
    while game.outcome().is_none() && record.len() < MOST_PLIES && winner.is_none() {
        let turn = game.position().turn();
        let (chosen, note) = if record.len() >= opening_plies {
            let analysis = searcher.analyse(&game, limits);
            let score = match analysis.score {
                Score::Centipawns(centipawns) => centipawns.clamp(-WON, WON),
                Score::MateIn(_) => WON,
                Score::MatedIn(_) => -WON,
            };
            winner = (score.abs() == WON).then_some(if score > 0 { turn } else { turn.opponent() });
            (analysis.best, format!(":{score}"))
        } else if record.len() < 8 && rng.random_bool(0.6) {
            (game.legal_moves().choose(rng).copied(), String::new())
        } else {
            (choose(&game, 2, rng.random(), Duration::MAX), String::new())
        };
        let chosen = chosen.ok_or("a running game has a move")?;
        game.play(chosen)?;
        record.push(format!("{chosen}{note}"));
    }
    let points = match winner.or(game.outcome().and_then(|outcome| outcome.winner())) {
        Some(Side::Black) => 1.0,
        Some(Side::White) => 0.0,
        None => 0.5,
    };
    Ok(format!("{name} {points} {}", record.join(" ")))
}
