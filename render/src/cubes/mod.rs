//! Saisho and Bushi Shogi, as pictures and as text.

mod bushi;
mod card;
mod card_row;
mod compact;
mod comparison;
mod cube_view;
mod diagram;
mod drops;
mod guide_checks;
mod guide_moves;
mod history;
mod motion;
mod net;
mod plaques;
mod saisho;
mod saisho_frame;
mod scene;
mod solid;
mod summary;
mod tags;
mod tumble;

use saisho_rules::cube::{Direction, Weapon};
use saisho_rules::{Game, GameKind, Setup};

pub(crate) use self::compact::diagram as compact_diagram;
pub(crate) use self::diagram::diagram;
pub(crate) use self::guide_checks::{bushi as bushi_checks_guide, saisho as saisho_checks_guide};
pub(crate) use self::guide_moves::picture as moves_guide;
pub(crate) use self::motion::{Motion, StillNets};
pub(crate) use self::scene::Scene;
use crate::View;
use crate::art::{Figure, Tile};
use crate::raster::canvas::Canvas;

pub(crate) fn picture(scene: &Scene) -> Canvas {
    match scene.figure {
        Figure::Emperor => saisho::picture(scene),
        Figure::Samurai => bushi::picture(scene),
    }
}

/// One picture of a replay, which has a board for the cube to roll on.
pub(crate) fn frame(scene: &Scene) -> Canvas {
    match scene.figure {
        Figure::Emperor => saisho_frame::picture(scene),
        Figure::Samurai => bushi::picture(scene),
    }
}

/// Paints Saisho's faces and both boards. Bushi's other faces, and solids, are painted when first shown.
pub(crate) fn warm_up() {
    for weapon in [Weapon::Front, Weapon::Left, Weapon::Right, Weapon::Three] {
        for look in Direction::ALL {
            for size in [saisho::NET_FACE, drops::CHOICE, history::FACE] {
                Tile::Face { size, weapon, look }.sprite();
            }
        }
    }
    // Drawing a short game with a check and a checkmate caches nearly every other tile and glyph.
    let moves = ["*2w", "front", "left"];
    for played in 0..=moves.len() {
        draw_and_discard(GameKind::Saisho, &moves[..played], &View::default());
    }
    draw_and_discard(GameKind::Bushi, &["*3n", "*5e"], &View::default());
    draw_and_discard(GameKind::Saisho, &moves[..2], &View { race: true, recent_moves: 2, ..View::default() });
}

fn draw_and_discard(kind: GameKind, moves: &[&str], view: &View) {
    if let Some(scene) = Game::replay(&Setup::new(kind), moves).ok().and_then(|game| Scene::new(&game, view)) {
        picture(&scene);
    }
}
