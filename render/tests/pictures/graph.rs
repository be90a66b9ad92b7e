//! Rating graphs.

use saisho_render::rating_graph;
use saisho_rules::GameKind;

use crate::support::{self, MAX_BYTES};

#[test]
fn graphs_match_their_snapshots() {
    let season = [1500, 1662, 1540, 1611, 1655, 1590, 1548, 1602, 1640, 1671, 1645, 1683, 1712];
    for (name, kind, ratings) in
        [("ratings", GameKind::Bushi, &season[..]), ("ratings-first", GameKind::Saisho, &[1500, 1338])]
    {
        assert!(support::matches_snapshot(name, &rating_graph(kind, ratings).unwrap()), "{name}");
    }
}

#[test]
fn any_history_draws_small() {
    let jagged: Vec<i16> = (0..5000).map(|game: i32| (900 + game * game * 37 % 1200) as i16).collect();
    for ratings in [&[][..], &[1500], &[1500, 1500], &[i16::MIN, i16::MAX], &jagged] {
        assert!(rating_graph(GameKind::Void, ratings).unwrap().len() < MAX_BYTES);
    }
}
