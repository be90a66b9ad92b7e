//! An SFEN, under both sets of shogi rules.
#![no_main]

use saisho_rules::shogi::{Shogi, Variant};

fn reads_back(game: &Shogi) {
    let sfen = game.sfen();
    let again = Shogi::new(game.position().variant(), &sfen).unwrap_or_else(|error| panic!("{sfen}: {error}"));
    assert_eq!((again.position(), again.move_number()), (game.position(), game.move_number()), "{sfen}");
}

libfuzzer_sys::fuzz_target!(|typed: &str| {
    for variant in [Variant::Standard, Variant::Void] {
        match Shogi::new(variant, typed) {
            Ok(game) => {
                reads_back(&game);
                // A position that is let in must be safe to play on from.
                let moves = game.legal_moves();
                for &chosen in moves.iter().step_by(moves.len() / 8 + 1) {
                    let mut next = game.clone();
                    next.play(chosen).unwrap();
                    reads_back(&next);
                }
            }
            Err(error) => drop(error.to_string()),
        }
    }
});
