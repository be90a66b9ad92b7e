//! Diagrams of the rules.

use saisho_render::{Language, PieceSet, RenderError, Topic, View, rules_diagram};
use saisho_rules::GameKind;

use crate::support::{self, MAX_BYTES};

const TOPICS: [Topic; 4] = [Topic::Moves, Topic::Checks, Topic::Pieces, Topic::Promotions];

#[test]
fn every_diagram_is_small_and_matches_its_snapshot() {
    let mut changed = Vec::new();
    for (language, pieces, suffix) in
        [(Language::English, PieceSet::International, "en"), (Language::Japanese, PieceSet::Kanji, "ja")]
    {
        let mut view = View::default();
        (view.language, view.pieces) = (language, pieces);
        for &kind in GameKind::ALL.iter() {
            for &topic in Topic::of(kind) {
                let name = format!("rules-{}-{}-{suffix}", kind.name(), topic.name());
                let picture = rules_diagram(kind, topic, &view).unwrap();
                if !support::matches_snapshot(&name, &picture) || picture.len() >= MAX_BYTES {
                    changed.push((name, picture.len()));
                }
            }
        }
    }
    assert!(changed.is_empty(), "{changed:?} differ or are too large");
}

#[test]
fn a_topic_that_a_game_lacks_is_an_error() {
    for &kind in GameKind::ALL.iter() {
        assert_eq!(Topic::of(kind).len(), 2);
        for topic in TOPICS.into_iter().filter(|topic| !Topic::of(kind).contains(topic)) {
            assert!(matches!(rules_diagram(kind, topic, &View::default()), Err(RenderError::UnsupportedTopic(..))));
        }
    }
}

#[test]
fn a_topic_is_read_back_from_its_name() {
    assert_eq!(TOPICS.map(|topic| Topic::from_name(topic.name())), TOPICS.map(Some));
    assert_eq!(Topic::from_name("openings"), None);
}

#[test]
fn the_fullest_diagram_of_pieces_follows_the_set_and_stays_small() {
    for language in [Language::English, Language::Japanese] {
        let [kanji, international] = [PieceSet::Kanji, PieceSet::International].map(|pieces| {
            let mut view = View::default();
            (view.language, view.pieces) = (language, pieces);
            rules_diagram(GameKind::Void, Topic::Promotions, &view).unwrap()
        });
        assert_ne!(kanji, international);
        assert!(kanji.len().max(international.len()) < MAX_BYTES);
    }
}
