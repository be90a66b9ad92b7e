//! Rating and evaluation graphs.

use saisho_render::Language::English;
use saisho_render::{evaluation_graph, rating_graph};
use saisho_rules::GameKind;

use crate::support::{self, MAX_BYTES};

#[test]
fn graphs_match_their_snapshots() {
    let season = [1500, 1662, 1540, 1611, 1655, 1590, 1548, 1602, 1640, 1671, 1645, 1683, 1712];
    for (name, kind, ratings) in
        [("ratings", GameKind::Bushi, &season[..]), ("ratings-first", GameKind::Saisho, &[1500, 1338])]
    {
        assert!(support::matches_snapshot(name, &rating_graph(kind, ratings, English).unwrap()), "{name}");
    }
}

#[test]
fn any_history_draws_small() {
    let jagged: Vec<i16> = (0..5000).map(|game: i32| (900 + game * game * 37 % 1200) as i16).collect();
    for ratings in [&[][..], &[1500], &[1500, 1500], &[i16::MIN, i16::MAX], &jagged] {
        assert!(rating_graph(GameKind::Void, ratings, English).unwrap().len() < MAX_BYTES);
    }
}

#[test]
fn an_evaluation_graph_matches_its_snapshot() {
    let advantage = |at: i16| match at {
        0..30 => at * 4,
        30..47 => 300 + at * 8,
        47 => -420,
        48 => 150,
        49..70 => -at * 12,
        70..84 => (at - 62) * 90,
        _ => 3000,
    };
    let game: Vec<i16> = (0..88).map(|at| (advantage(at) + at * at % 90 * 7 % 90).min(3000)).collect();
    assert!(support::matches_snapshot(
        "evaluations",
        &evaluation_graph(&game, &[30, 47, 48, 49, 70, 87], English).unwrap()
    ));
}

#[test]
fn any_evaluations_draw_small() {
    let jagged: Vec<i16> = (0..1000).map(|at: i32| (at * at * 37 % 6000 - 3000) as i16).collect();
    let many: Vec<usize> = (0..1000).step_by(25).collect();
    for evaluations in [&[][..], &[0], &[i16::MIN, i16::MAX], &jagged] {
        for marked in [&[][..], &[0, 0, 1, usize::MAX], &many] {
            assert!(evaluation_graph(evaluations, marked, English).unwrap().len() < MAX_BYTES);
        }
    }
}

#[test]
fn only_a_mark_within_the_game_shows() {
    let graph = |marked| evaluation_graph(&[0, 100, -500], marked, English).unwrap();
    assert_ne!(graph(&[2]), graph(&[]));
    assert_eq!(graph(&[3]), graph(&[]));
}
