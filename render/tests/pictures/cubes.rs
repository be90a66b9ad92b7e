//! The cube games.

use rand::prelude::*;
use saisho_render::View;
use saisho_rules::cube::{Cube, Direction, Face, Weapon};
use saisho_rules::{Game, GameKind, Outcome, Reason, Setup, Side};

use crate::support::{self, MAX_BOARD_BYTES};

#[test]
fn pictures_and_diagrams_match_their_snapshots() {
    support::assert_snapshots(&support::cases(), "diagrams");
}

#[test]
fn a_picture_does_not_depend_on_what_was_drawn_before() {
    let draw_all = || support::cases().iter().map(|(_, game, view)| saisho_render::png(game, view).unwrap()).collect();
    let first: Vec<Vec<u8>> = draw_all();
    saisho_render::warm_up();
    assert!(first == draw_all());
}

fn random_game(rng: &mut StdRng) -> Option<Game> {
    let weapons = [Weapon::Front, Weapon::Left, Weapon::Right, Weapon::Three];
    let mut setup = Setup::new(*[GameKind::Saisho, GameKind::Bushi].choose(rng).unwrap());
    setup.fog = rng.random_ratio(1, 3);
    let face = |_| Face { weapon: *weapons.choose(rng).unwrap(), look: *Direction::ALL.choose(rng).unwrap() };
    setup.cube = Some(Cube::new(std::array::from_fn(face)));
    setup.length = [1, 2, 20, 100, 1000].choose(rng).copied().filter(|_| setup.kind.counts_checks());
    let mut game = Game::new(&setup).ok()?;
    for _ in 0..*[0, 1, 2, 3, 30].choose(rng).unwrap() {
        let Some(&chosen) = game.legal_moves().choose(rng) else { break };
        game.play(chosen).unwrap();
    }
    if rng.random_ratio(1, 5) {
        let side = *Side::BOTH.choose(rng).unwrap();
        let reason = *Reason::ALL.choose(rng).unwrap();
        game.conclude(*[Outcome::Win(side, reason), Outcome::Draw(reason), Outcome::Aborted].choose(rng).unwrap());
    }
    Some(game)
}

#[test]
fn every_game_draws_small() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..500 {
        let Some(game) = random_game(&mut rng) else { continue };
        let mut view = View::default();
        view.seat = Side::BOTH.choose(&mut rng).copied();
        let picture = saisho_render::png(&game, &view).unwrap();
        assert!(picture.len() < MAX_BOARD_BYTES, "{} bytes for {game:?}", picture.len());
        support::decode(&picture);
        let diagram = saisho_render::diagram(&game, &view).unwrap();
        assert!(!diagram.contains('{'), "a message lacks an argument:\n{diagram}");
        assert!(diagram.lines().all(|line| line.chars().count() <= 80), "too wide:\n{diagram}");
    }
}

#[test]
fn the_busiest_cubes_draw_small() {
    let mut rng = StdRng::seed_from_u64(3);
    for _ in 0..200 {
        let mut setup = Setup::new(*[GameKind::Saisho, GameKind::Bushi].choose(&mut rng).unwrap());
        let face = |_| Face { weapon: Weapon::Three, look: *Direction::ALL.choose(&mut rng).unwrap() };
        let mut faces: [Face; 6] = std::array::from_fn(face);
        // Three flames on every face would leave Saisho no legal drop.
        faces[0].weapon = Weapon::Left;
        (setup.cube, setup.fog) = (Some(Cube::new(faces)), rng.random());
        let mut game = Game::new(&setup).unwrap();
        for _ in 0..rng.random_range(0..5) {
            let Some(&chosen) = game.legal_moves().choose(&mut rng) else { break };
            game.play(chosen).unwrap();
        }
        let mut view = View::default();
        view.seat = Side::BOTH.choose(&mut rng).copied();
        let bytes = saisho_render::png(&game, &view).unwrap().len();
        assert!(bytes < MAX_BOARD_BYTES, "{bytes} bytes for {game:?}");
    }
}
