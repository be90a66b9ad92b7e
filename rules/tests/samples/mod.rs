//! Seeded games with every setting and every ending, for checking records.

use rand::prelude::*;
use saisho_rules::shogi::Handicap;
use saisho_rules::{Game, GameKind, Outcome, Reason, Setup, Side};

/// Positions and moves that reach the endings which random play seldom does.
const RARE_ENDINGS: [(&str, &str, usize); 7] = [
    ("8k/9/8P/9/9/9/9/9/K8 b G10p 1", "G*1b", 1),
    ("8k/6G2/9/7G1/9/9/9/9/K8 b 18P 1", "2d2c", 1),
    ("8k/9/9/9/9/9/9/9/K8 b - 1", "9i8i 1a2a 8i9i 2a1a", 3),
    ("8k/9/9/9/9/9/9/9/K6R1 b - 1", "2i1i 1a2a 1i2i 2a1a", 3),
    ("8k/9/9/9/9/9/9/9/K7R w - 1", "1a2a 1i2i 2a1a 2i1i", 3),
    ("RB2K2BR/PPPPPP3/9/9/9/9/9/9/4k4 b 2G 1", "declare", 1),
    ("4K4/9/9/9/9/9/9/pppppp3/rb2k2br b 2g 1", "5a4a declare", 1),
];
const OFF_THE_BOARD: [Option<Outcome>; 9] = [
    None,
    Some(Outcome::Aborted),
    Some(Outcome::Win(Side::Black, Reason::Resignation)),
    Some(Outcome::Win(Side::White, Reason::Resignation)),
    Some(Outcome::Win(Side::Black, Reason::Forfeit)),
    Some(Outcome::Win(Side::Black, Reason::Time)),
    Some(Outcome::Win(Side::White, Reason::Time)),
    Some(Outcome::Draw(Reason::Agreement)),
    Some(Outcome::Draw(Reason::MoveLimit)),
];

/// `count` random games of at most `longest` moves and, in shogi, one for each rare ending.
pub fn games(kind: GameKind, count: usize, longest: usize) -> Vec<Game> {
    let rng = &mut StdRng::seed_from_u64(7);
    let random = OFF_THE_BOARD.into_iter().cycle().take(count).map(|ending| {
        let mut game = start(kind, rng);
        play(&mut game, rng.random_range(0..=longest), rng);
        if let Some(outcome) = ending {
            game.conclude(outcome);
        }
        game
    });
    let rare = RARE_ENDINGS.into_iter().filter(|_| kind == GameKind::Shogi).map(|(sfen, moves, times)| {
        let mut setup = Setup::new(kind);
        setup.sfen = Some(sfen.to_owned());
        Game::replay(&setup, vec![moves; times].join(" ").split(' ')).unwrap()
    });
    random.chain(rare).collect()
}

/// A short game at each handicap, which the player to move resigns.
#[allow(dead_code, reason = "not every user of the samples needs them")]
pub fn handicaps() -> [Game; 9] {
    let rng = &mut StdRng::seed_from_u64(7);
    Handicap::ALL.map(|handicap| {
        let mut setup = Setup::new(GameKind::Shogi);
        setup.sfen = Some(handicap.sfen());
        let mut game = Game::new(&setup).unwrap();
        play(&mut game, rng.random_range(10..30), rng);
        game.conclude(Outcome::Win(game.turn().opponent(), Reason::Resignation));
        game
    })
}

fn start(kind: GameKind, rng: &mut StdRng) -> Game {
    let mut setup = Setup::new(kind);
    if kind.has_cubes() {
        setup.fog = rng.random();
        setup.cube = rng.random_bool(0.5).then(|| "Fn-Fs-Lw-Te-Re-Rs".parse().unwrap());
        setup.length = kind.counts_checks().then(|| rng.random_range(1..=30));
    } else if rng.random() {
        let mut earlier = Game::new(&setup).unwrap();
        play(&mut earlier, rng.random_range(0..200), rng);
        setup.sfen = Some(earlier.position());
    }
    Game::new(&setup).unwrap()
}

fn play(game: &mut Game, length: usize, rng: &mut StdRng) {
    for _ in 0..length {
        let Some(&chosen) = game.legal_moves().choose(rng) else { return };
        game.play(chosen).unwrap();
    }
}
