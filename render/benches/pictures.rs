//! Times a game to PNG bytes, and checks the bytes against the snapshots. Times replays too.

use std::time::Instant;

use saisho_render::View;
use saisho_rules::{Game, GameKind};

#[path = "../tests/pictures/long_games.rs"]
mod long_games;
#[allow(unused, reason = "the tests use the rest")]
#[path = "../tests/pictures/shogi.rs"]
mod shogi;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/pictures/support.rs"]
mod support;

fn main() {
    // It does its work only once in a process, so it cannot be sampled.
    let start = Instant::now();
    saisho_render::warm_up();
    println!("warm_up: {:.0?}", start.elapsed());
    divan::main();
}

#[divan::bench(args = ["drop", "drop-eighteen", "mid-game-black", "both-in-check", "checkmate", "fog-mid-game", "bushi-drop-white", "bushi-mid-game", "bushi-fog-mid-game"])]
fn png(bencher: divan::Bencher, name: &str) {
    let (_, game, view): (_, _, View) = support::cases().into_iter().find(|case| case.0 == name).unwrap();
    time_picture(bencher, name, &game, &view);
}

#[divan::bench(args = ["shogi-start", "shogi-check", "shogi-void-through-international"])]
fn png_shogi(bencher: divan::Bencher, name: &str) {
    let (_, game, view) = shogi::cases().into_iter().find(|case| case.0 == name).unwrap();
    time_picture(bencher, name, &game, &view);
}

fn time_picture(bencher: divan::Bencher, name: &str, game: &Game, view: &View) {
    let draw = || saisho_render::png(game, view).unwrap();
    assert!(support::matches_snapshot(name, &draw()), "{name} differs from its snapshot");
    bencher.bench(draw);
}

#[divan::bench(consts = [100, 1000], args = GameKind::ALL, sample_count = 5)]
fn gif<const MOVES: usize>(bencher: divan::Bencher, kind: &GameKind) {
    let game = long_games::long_game(*kind, MOVES);
    let draw = || saisho_render::gif(&game, &View::default()).unwrap();
    let limit = if MOVES <= 100 { 4_000_000 } else { 8_000_000 };
    assert!(draw().len() < limit);
    bencher.bench(draw);
}
