//! In fog, pictures and diagrams tell nothing of the hidden faces.

use rand::prelude::*;
use saisho_render::View;
use saisho_rules::cube::{Cube, Direction, Face, Orientation, Weapon};
use saisho_rules::{Game, GameKind, Outcome, Setup, Side};

fn random_face(rng: &mut StdRng) -> Face {
    let weapons = [Weapon::Front, Weapon::Left, Weapon::Right, Weapon::Three];
    Face { weapon: *weapons.choose(rng).unwrap(), look: *Direction::ALL.choose(rng).unwrap() }
}

/// `cube` with new faces wherever `seat` can see none on any of the dropped cubes.
fn with_other_hidden_faces(cube: Cube, drops: &[Orientation], seat: Side, rng: &mut StdRng) -> Cube {
    let side = |top, edge: Direction| cube.neighbour(top, edge.seen_from(seat));
    let showing = drops.iter().flat_map(|&top| [top, side(top, Direction::South), side(top, Direction::East)]);
    let showing: Vec<usize> = showing.map(|face| usize::from(face.face()) - 1).collect();
    Cube::new(std::array::from_fn(
        |index| if showing.contains(&index) { cube.faces()[index] } else { random_face(rng) },
    ))
}

fn fog_game(kind: GameKind, cube: Cube, drops: &[Orientation]) -> Option<Game> {
    let mut setup = Setup::new(kind);
    (setup.cube, setup.fog) = (Some(cube), true);
    Game::replay(&setup, drops.iter().map(|drop| format!("*{drop}"))).ok().filter(Game::is_fogged)
}

fn drawn(game: &Game, seat: Side) -> (Vec<u8>, String) {
    let mut view = View::default();
    view.seat = Some(seat);
    (saisho_render::png(game, &view).unwrap(), saisho_render::diagram(game, &view).unwrap())
}

#[test]
fn cubes_that_differ_only_in_hidden_faces_look_the_same_until_the_game_ends() {
    let mut rng = StdRng::seed_from_u64(2);
    for (kind, cubes) in [(GameKind::Saisho, 1), (GameKind::Bushi, 2)] {
        let mut compared = 0;
        while compared < 20 {
            let cube = Cube::new(std::array::from_fn(|_| random_face(&mut rng)));
            let drops: Vec<_> = (0..cubes).filter_map(|_| Orientation::all().choose(&mut rng)).collect();
            let seat = *Side::BOTH.choose(&mut rng).unwrap();
            let other = with_other_hidden_faces(cube, &drops, seat, &mut rng);
            let [Some(mut game), Some(mut twin)] = [cube, other].map(|cube| fog_game(kind, cube, &drops)) else {
                continue;
            };
            if cube == other || game.legal_moves() != twin.legal_moves() {
                continue;
            }
            assert!(drawn(&game, seat) == drawn(&twin, seat), "{kind} tells {cube} from {other} after {drops:?}");

            game.conclude(Outcome::Aborted);
            twin.conclude(Outcome::Aborted);
            let ((picture, diagram), (twin_picture, twin_diagram)) = (drawn(&game, seat), drawn(&twin, seat));
            assert!(picture != twin_picture && diagram != twin_diagram, "the fog did not lift from {cube}");
            compared += 1;
        }
    }
}
