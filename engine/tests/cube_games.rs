//! The solvers against the known answers, and the dealing of fair cubes.

use std::collections::HashSet;

use rand::prelude::*;
use saisho_engine::{Verdict, fair_cube, solve};
use saisho_rules::cube::Cube;
use saisho_rules::{Game, GameKind, Setup};

fn start(cube: Cube, length: u16) -> Game {
    let mut setup = Setup::new(GameKind::Saisho);
    (setup.cube, setup.length) = (Some(cube), Some(length));
    Game::new(&setup).unwrap()
}

fn best(game: &Game) -> Verdict {
    solve(game).unwrap().into_iter().map(|(_, verdict)| verdict).max().unwrap()
}

#[test]
fn every_case_has_its_verdicts() {
    let rows = |kind, table: &'static str| table.lines().skip(1).map(move |row| (kind, row));
    let rows: Vec<_> = rows(GameKind::Saisho, include_str!("../../rules/tests/cases/saisho.tsv"))
        .chain(rows(GameKind::Bushi, include_str!("../../rules/tests/cases/bushi.tsv")))
        .collect();
    assert_eq!(rows.len(), 19 + 14);
    for (kind, row) in rows {
        let row: Vec<_> = row.split('\t').collect();
        let mut setup = Setup::new(kind);
        setup.cube = row[1].parse().ok();
        let game = Game::replay(&setup, row[2].split_whitespace()).unwrap();
        let found: Vec<_> = solve(&game).unwrap().iter().map(|(found, verdict)| format!("{found}={verdict}")).collect();
        assert_eq!(found.join(", "), row[6].trim_matches('-'), "{}", row[0]);
    }
}

#[test]
fn dealt_cubes_are_fair_and_varied() {
    let mut rng = StdRng::seed_from_u64(2);
    for length in [20, 50, 100] {
        let dealt: HashSet<_> =
            (0..20).map(|_| fair_cube(start(Cube::CLASSIC, length).setup(), || rng.random()).unwrap()).collect();
        assert!(dealt.len() > 15);
        assert!(dealt.into_iter().all(|cube| best(&start(cube, length)) == Verdict::Draw));
    }
    assert!(fair_cube(&Setup::new(GameKind::Saisho), || 0).is_some(), "even the poorest source of chance finds one");
    assert_eq!(fair_cube(&Setup::new(GameKind::Shogi), || rng.random()), None);
    let mut bushi = Setup::new(GameKind::Bushi);
    bushi.cube = fair_cube(&bushi, || rng.random());
    assert!(bushi.cube.is_some() && best(&Game::new(&bushi).unwrap()) == Verdict::Draw);
}
