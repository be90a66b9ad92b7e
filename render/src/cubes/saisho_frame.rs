//! One picture of a replay of Saisho: the cube on its board, and beside it the last move and the net.

use std::sync::LazyLock;

use saisho_rules::Side;

use super::cube_view::{CubeView, Face};
use super::scene::Scene;
use super::solid::Placement;
use super::{net, plaques, saisho};
use crate::art::{Finish, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;

const HEIGHT: i32 = 668;
const FAR_PLATE: Area = Area::new(14, 90, 264, 54);
const BOARD: Area = Area::new(14, 154, 264, 436);
const NEAR_PLATE: Area = Area::new(14, 600, 264, 54);
const SQUARE: i32 = 208;
pub(super) const CUBE: i32 = 156;
const CANNON_OFFSET: i32 = 163;

const LAST_MOVE: Area = Area::new(294, 90, 548, 54);
const NET_FACE: i32 = 136;
const NET: Area = Area::new(296, 196, 4 * NET_FACE, 3 * NET_FACE);

/// The table, the board and the cannons, from each seat.
static BACKDROPS: LazyLock<[Canvas; 2]> = LazyLock::new(|| {
    let mut table = saisho::wood(HEIGHT);
    table.stamp(&Tile::Board { width: BOARD.width, height: BOARD.height, square: SQUARE }.paint(), BOARD.centre());
    Side::BOTH.map(|seat| {
        let mut canvas = table.clone();
        let (x, y) = BOARD.centre();
        Tile::Cannon(seat).put(&mut canvas, (x, y + CANNON_OFFSET));
        Tile::Cannon(seat.opponent()).put(&mut canvas, (x, y - CANNON_OFFSET));
        canvas
    })
});

pub(super) fn picture(scene: &Scene) -> Canvas {
    let mut canvas = BACKDROPS[scene.near.side.index()].clone();
    saisho::scoreboard(&mut canvas, scene, plaques::HEADER);
    plaques::plate(&mut canvas, FAR_PLATE, &scene.far, scene);
    plaques::plate(&mut canvas, NEAR_PLATE, &scene.near, scene);
    if let Some(top) = scene.near.cube.top() {
        draw_cube_on_board(&mut canvas, scene, top);
    }
    match &scene.last_move {
        Some(_) if scene.mover.is_none() => plaques::result(&mut canvas, LAST_MOVE, &scene.headline),
        Some((icon, text)) => plaques::strip(&mut canvas, LAST_MOVE, *icon, text),
        None => {}
    }
    match &scene.near.cube {
        CubeView::Net(net) => {
            net::with_top_highlighted(&mut canvas, scene.figure, net, NET_FACE, (NET.x, NET.y), scene.language)
        }
        CubeView::Undropped(Some(net)) => {
            net::plain(&mut canvas, scene.figure, net, NET_FACE, (NET.x, NET.y));
        }
        CubeView::Solid(solid) => Placement { centre: NET.centre(), size: 248 }.draw(&mut canvas, scene.figure, solid),
        CubeView::Undropped(None) => {}
    }
    canvas
}

pub(super) const fn square_centre() -> (i32, i32) {
    BOARD.centre()
}

fn draw_cube_on_board(canvas: &mut Canvas, scene: &Scene, top: Face) {
    let (x, y) = square_centre();
    for (player, edge) in [(&scene.far, y - SQUARE / 2), (&scene.near, y + SQUARE / 2)] {
        if player.in_check {
            Tile::plaque(canvas, Area::around((x, edge), SQUARE + 12, 12), Finish::Red);
        }
    }
    // The top face sits up and to the left, so that the whole solid is centred on the square.
    let centre = (x - 7, y - 14);
    Tile::Block { size: CUBE }.put(canvas, centre);
    net::face(canvas, scene.figure, top, CUBE, centre);
}
