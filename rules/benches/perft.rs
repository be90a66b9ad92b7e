//! How fast shogi moves are generated.

use saisho_rules::shogi::{Position, START_SFEN, Variant};

fn main() {
    divan::main();
}

const PUBLISHED_COUNT: u64 = 19_861_490;

#[divan::bench(sample_count = 10)]
fn standard_shogi_to_depth_5(bencher: divan::Bencher) {
    let (start, _) = Position::from_sfen(Variant::Standard, START_SFEN).expect("the usual start is valid");
    bencher
        .counter(divan::counter::ItemsCount::new(PUBLISHED_COUNT))
        .bench(|| assert_eq!(divan::black_box(&start).perft(5), PUBLISHED_COUNT));
}
