//! Each limit accepts the largest record allowed, and refuses a larger one without reading the rest.

use rand::prelude::*;
use saisho_rules::record::{MOST_BYTES, RecordFault};
use saisho_rules::shogi::{Shogi, Variant};

use crate::{read, refusal};

#[test]
fn size() {
    let padded = |length: usize| format!("7g7f{}", " ".repeat(length - 4));
    assert_eq!(read(&padded(MOST_BYTES)).nodes.len(), 2);
    assert_eq!(refusal(&padded(MOST_BYTES + 1)), (1, RecordFault::TooLarge(MOST_BYTES)));
}

#[test]
fn moves_in_one_line() {
    const KINGS: &str = "4k4/9/9/9/9/9/9/9/4K4 b - 1";
    let rng = &mut StdRng::seed_from_u64(1);
    let mut game = Shogi::new(Variant::Standard, KINGS).unwrap();
    let mut text = format!("{KINGS} moves");
    while game.move_number() <= 4_000 {
        let chosen = *game.legal_moves().choose(rng).unwrap();
        let mut next = game.clone();
        next.play(chosen).unwrap();
        if next.outcome().is_none() {
            (game, text) = (next, format!("{text} {chosen}"));
        }
    }
    assert_eq!(read(&text).game.moves().len(), 4_000);
    assert_eq!(refusal(&format!("{text} unread")), (1, RecordFault::TooLong(4_000)));
}

#[test]
fn moves_in_all() {
    let text = format!("手合割：平手\n1 7g7f\n{}", "変化：1手\n1 2g2f\n".repeat(99_999));
    assert_eq!(refusal(&format!("{text}変化：1手\n1 2g2f\nunread")), (200_002, RecordFault::TooManyMoves(100_000)));
}

#[test]
fn variations_within_each_other() {
    let nested = |depth: usize| {
        let entry = r#"{"move":{"to":{"x":7,"y":6},"piece":"FU"}"#;
        format!(r#"{{"moves":[{}{entry}}}{}]}}"#, format!(r#"{entry},"forks":[["#).repeat(depth), "]]}".repeat(depth))
    };
    assert_eq!(read(&nested(200)).nodes.len(), 202);
    assert_eq!(refusal(&nested(201)), (1, RecordFault::TooDeep(200)));
    assert_eq!(refusal(&nested(5_000)), (1, RecordFault::TooDeep(200)));
}

#[test]
fn only_brackets_outside_strings_count_as_depth() {
    let brackets = "[".repeat(1_000);
    assert_eq!(refusal(&format!("{{\n\"moves\":{brackets}")), (2, RecordFault::TooDeep(200)));
    let record = read(&format!(r#"{{"moves":[{{"comments":["\"{brackets}"]}}]}}"#));
    assert_eq!(record.nodes[0].comment, format!("\"{brackets}"));
}
