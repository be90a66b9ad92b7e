//! The arguments of USI's `setoption`, `position` and `go`, one command to a line. Nothing is searched.
#![no_main]
#![allow(dead_code, reason = "only part of each included module is called")]

#[path = "../../engine/src/shogi/usi/go.rs"]
mod go;
#[path = "../../engine/src/shogi/usi/setup.rs"]
mod setup;
#[path = "../../engine/src/shogi/limits.rs"]
mod shogi;

use saisho_rules::Side;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut options = setup::Options::default();
    for line in text.lines() {
        match line.split_whitespace().collect::<Vec<_>>().as_slice() {
            ["setoption", words @ ..] => drop(options.set(words)),
            ["position", words @ ..] => {
                let Ok(game) = setup::read_position(options.variant, words) else { continue };
                let again = setup::read_position(options.variant, &["sfen", &game.sfen()]).unwrap();
                assert_eq!((again.position(), again.move_number()), (game.position(), game.move_number()));
            }
            ["go", words @ ..] => drop(Side::BOTH.map(|side| go::Go::read(words, side))),
            _ => {}
        }
    }
});
