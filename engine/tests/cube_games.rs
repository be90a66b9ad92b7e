//! The solvers, against the known answers and against plain search.

use std::collections::HashSet;

use rand::prelude::*;
use saisho_engine::{SHUFFLED_CUBES, Verdict, fair_cube, shuffled_cube, solve};
use saisho_rules::cube::Cube;
use saisho_rules::{Game, GameKind, Outcome, Reason, Setup, Side};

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
fn the_shuffled_cubes_have_the_known_totals() {
    let cubes: HashSet<_> = (0..SHUFFLED_CUBES).map(shuffled_cube).collect();
    assert_eq!(cubes.len(), 30_720);
    let totals = |length| {
        let mut totals = [0; 5];
        for &cube in &cubes {
            totals[match best(&start(cube, length)) {
                Verdict::WinIn(_) => 0,
                Verdict::WinBy(_) => 1,
                Verdict::LossIn(_) => 2,
                Verdict::LossBy(_) => 3,
                Verdict::Draw => 4,
            }] += 1;
        }
        totals
    };
    assert_eq!(totals(100), [25_567, 3_627, 535, 479, 512]);
    assert_eq!(totals(50)[4], 482);
    assert_eq!(totals(20)[4], 530);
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

/// The verdict for `side`, by trying every line to the end of the game.
fn search(game: &Game, side: Side, depth: u16) -> Verdict {
    let lead = game.checks().map(|[black, white]| black.abs_diff(white)).unwrap();
    match game.outcome() {
        Some(Outcome::Win(winner, Reason::Checks)) if winner == side => Verdict::WinBy(lead),
        Some(Outcome::Win(_, Reason::Checks)) => Verdict::LossBy(lead),
        Some(Outcome::Win(winner, _)) if winner == side => Verdict::WinIn(depth),
        Some(Outcome::Win(..)) => Verdict::LossIn(depth),
        Some(_) => Verdict::Draw,
        None => {
            let lines = game.legal_moves().into_iter().map(|chosen| {
                let mut next = game.clone();
                next.play(chosen).unwrap();
                search(&next, side, depth + 1)
            });
            if game.turn() == side { lines.max() } else { lines.min() }.unwrap()
        }
    }
}

#[test]
fn the_table_agrees_with_plain_search_in_short_games() {
    let mut rng = StdRng::seed_from_u64(3);
    for _ in 0..60 {
        let mut game = start(shuffled_cube(rng.random()), rng.random_range(1..=9));
        while game.outcome().is_none() {
            assert_eq!(best(&game), search(&game, game.turn(), 0), "{:?} {:?}", game.setup(), game.moves());
            game.play(*game.legal_moves().choose(&mut rng).unwrap()).unwrap();
        }
    }
}
