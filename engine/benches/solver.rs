//! How long it takes to solve one cube.

use saisho_engine::{Verdict, solve};
use saisho_rules::{Game, GameKind, Setup};

fn main() {
    divan::main();
}

#[divan::bench]
fn classic_cube_at_length_100(bencher: divan::Bencher) {
    let game = Game::new(&Setup::new(GameKind::Saisho)).expect("the classic setup is valid");
    bencher.bench(|| {
        let best = solve(divan::black_box(&game)).into_iter().flatten().map(|(_, verdict)| verdict).max();
        assert_eq!(best, Some(Verdict::WinIn(11)));
    });
}
