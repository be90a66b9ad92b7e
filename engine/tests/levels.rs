//! The computer's levels in the cube games.

use std::time::Duration;

use rand::prelude::*;
use saisho_engine::{Level, Verdict, choose, fair_cube, solve};
use saisho_rules::{Game, GameKind, Move, Outcome, Setup, Side};

fn level_move(game: &Game, level: u8, seed: u64) -> Move {
    choose(game, Level::new(level).unwrap(), seed, Duration::ZERO).unwrap()
}

fn fair_setups(kind: GameKind, count: usize) -> Vec<Setup> {
    let mut rng = StdRng::seed_from_u64(1);
    let mut setup = Setup::new(kind);
    setup.length = kind.counts_checks().then_some(20);
    let mut deal = || {
        setup.cube = Some(fair_cube(&setup, || rng.random()).unwrap());
        setup.clone()
    };
    (0..count).map(|_| deal()).collect()
}

/// Wins, draws and losses of `player` against a level, with one game as each side of each setup.
fn play_match(setups: &[Setup], player: impl Fn(&Game, u64) -> Move, level: u8) -> [usize; 3] {
    let mut tally = [0; 3];
    for (seed, (setup, side)) in (0..).zip(setups.iter().flat_map(|setup| Side::BOTH.map(|side| (setup, side)))) {
        let mut game = Game::new(setup).unwrap();
        while game.outcome().is_none() {
            let chosen = if game.turn() == side { player(&game, seed) } else { level_move(&game, level, !seed) };
            game.play(chosen).unwrap();
        }
        tally[game.outcome().unwrap().winner().map_or(1, |winner| if winner == side { 0 } else { 2 })] += 1;
    }
    tally
}

fn climb_the_ladder(pairs: usize) {
    let arenas = [
        ("Saisho, classic", vec![Setup::new(GameKind::Saisho); pairs]),
        ("Saisho, shuffled", fair_setups(GameKind::Saisho, pairs)),
        ("Bushi, classic", vec![Setup::new(GameKind::Bushi); pairs]),
        ("Bushi, shuffled", fair_setups(GameKind::Bushi, pairs)),
    ];
    let ladders = arenas.map(|(name, setups)| {
        let tallies =
            [2, 3, 4, 5].map(|level| play_match(&setups, |game, seed| level_move(game, level, seed), level - 1));
        println!("{name}: {tallies:?}");
        tallies
    });
    assert!(ladders.as_flattened().iter().all(|[wins, _, losses]| wins > losses));
}

#[test]
fn each_level_beats_the_one_below() {
    climb_the_ladder(15);
}

#[test]
#[ignore = "measures the ladder in docs/solvers.md"]
fn each_level_beats_the_one_below_in_a_long_match() {
    climb_the_ladder(100);
}

#[test]
fn the_best_level_gives_nothing_away_and_hurries() {
    let checked = |game: &Game, seed| {
        let chosen = level_move(game, 5, seed);
        let verdicts = solve(game).unwrap();
        let best = verdicts.iter().map(|&(_, verdict)| verdict).max().unwrap();
        let played = verdicts.iter().find(|&&(found, _)| found == chosen).unwrap().1;
        assert_eq!(played.cmp(&Verdict::Draw), best.cmp(&Verdict::Draw));
        assert!(best <= Verdict::Draw || played == best);
        chosen
    };
    for kind in [GameKind::Saisho, GameKind::Bushi] {
        assert_eq!(play_match(&fair_setups(kind, 8), checked, 2)[2], 0);
    }
}

#[test]
fn traps_win_more_games_than_perfect_play_alone() {
    let plain = |game: &Game, seed: u64| {
        let mut verdicts = solve(game).unwrap();
        verdicts.shuffle(&mut StdRng::seed_from_u64(seed << 16 | game.moves().len() as u64));
        verdicts.into_iter().max_by_key(|&(_, verdict)| verdict).unwrap().0
    };
    let setups = [fair_setups(GameKind::Saisho, 15), fair_setups(GameKind::Bushi, 4)].concat();
    let (with, without) =
        (play_match(&setups, |game, seed| level_move(game, 5, seed), 3), play_match(&setups, plain, 3));
    println!("with traps {with:?}, without {without:?}");
    assert!(with[0] > without[0]);
}

#[test]
fn level_one_takes_a_mate_but_walks_into_one() {
    let start = Game::new(&Setup::new(GameKind::Saisho)).unwrap();
    let verdicts = solve(&start).unwrap();
    let walks_in =
        |level| (0..20).any(|seed| verdicts.contains(&(level_move(&start, level, seed), Verdict::LossIn(2))));
    assert!(walks_in(1) && !walks_in(3));
    let game = Game::replay(start.setup(), ["*3w"]).unwrap();
    assert!((0..20).all(|seed| solve(&game).unwrap().contains(&(level_move(&game, 1, seed), Verdict::WinIn(1)))));
}

#[test]
fn only_levels_one_to_five_exist() {
    let numbers: Vec<u8> = (0..=u8::MAX).filter_map(Level::new).map(Level::number).collect();
    assert_eq!((numbers, Level::new(5)), (vec![1, 2, 3, 4, 5], Some(Level::BEST)));
}

#[test]
fn every_game_gets_a_legal_move_until_it_is_over() {
    for &kind in GameKind::ALL {
        let mut game = Game::new(&Setup::new(kind)).unwrap();
        assert!(game.legal_moves().contains(&level_move(&game, 1, 0)));
        game.conclude(Outcome::Aborted);
        assert_eq!(choose(&game, Level::BEST, 0, Duration::ZERO), None);
    }
}
