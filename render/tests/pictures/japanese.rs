//! Pictures and diagrams in Japanese.

use saisho_render::{Language, View, diagram, evaluation_graph, png, rating_graph};
use saisho_rules::{Game, GameKind};

use crate::support::{self, MAX_BOARD_BYTES};

/// One of each layout.
const SNAPSHOTS: [&str; 12] = [
    "drop",
    "mid-game-black",
    "mid-game-waiting",
    "check-win",
    "fog-mid-game",
    "bushi-drop-white",
    "bushi-mid-game",
    "bushi-check",
    "bushi-fog-drop-black",
    "bushi-fog-mid-game",
    "shogi-check",
    "shogi-void-in-place",
];

fn cases() -> Vec<(String, Game, View)> {
    let cubes = support::cases().into_iter().map(|(name, game, view)| (name.to_owned(), game, view));
    let mut cases: Vec<_> = cubes.chain(crate::shogi::cases()).collect();
    for (_, _, view) in &mut cases {
        view.language = Language::Japanese;
    }
    cases
}

#[test]
fn each_layout_matches_its_snapshot() {
    let chosen = cases().into_iter().filter(|(name, ..)| SNAPSHOTS.contains(&name.as_str()));
    let chosen: Vec<_> = chosen.map(|(name, game, view)| (format!("ja-{name}"), game, view)).collect();
    assert_eq!(chosen.len(), SNAPSHOTS.len());
    support::assert_snapshots(&chosen, "ja-diagrams");
}

#[test]
fn every_picture_is_small() {
    for (name, game, view) in cases() {
        let bytes = png(&game, &view).unwrap().len();
        assert!(bytes < MAX_BOARD_BYTES, "{name}: {bytes}");
    }
}

#[test]
fn no_diagram_has_an_english_word_or_more_than_eighty_columns() {
    for (name, game, view) in cases() {
        for line in diagram(&game, &view).unwrap().lines() {
            let mut words = line.split(|character: char| !character.is_ascii_alphabetic());
            assert!(words.all(|word| word.len() < 2), "{name}: {line}");
            let columns: usize = line.chars().map(|character| if character < '\u{3000}' { 1 } else { 2 }).sum();
            assert!(columns <= 80, "{name}: {line}");
        }
    }
}

#[test]
fn graphs_match_their_snapshots() {
    let ratings = rating_graph(GameKind::Void, &[1500, 1662, 1540, 1611], Language::Japanese).unwrap();
    assert!(support::matches_snapshot("ja-ratings", &ratings));
    let evaluations = evaluation_graph(&[0, 80, 400, -300, -900], &[3], Language::Japanese).unwrap();
    assert!(support::matches_snapshot("ja-evaluations", &evaluations));
}
