//! Bushi's picture. The board is on the left, each player's cube or the choice of drops is beside it, and the cards are
//! below.

use std::sync::LazyLock;

use saisho_rules::Side;

use super::cube_view::CubeView;
use super::plaques::{self, LegendEntry};
use super::saisho_frame::CUBE;
use super::scene::{Player, Scene};
use super::solid::Placement;
use super::tags::{self, CAPTION};
use super::{card_row, drops, net, saisho};
use crate::art::{Finish, Icon, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::INK;
use crate::raster::text::{SMALL, TextStyle};
use crate::words::{self, Message};

const WIDTH: i32 = 856;
const HEIGHT: i32 = 908;
const FAR_PLATE: Area = Area::new(14, 90, 264, 54);
const BOARD: Area = Area::new(14, 154, 264, 612);
const NEAR_PLATE: Area = Area::new(14, 776, 264, 54);
const SQUARE: i32 = 216;
const HELMET_OFFSET: i32 = 260;
const LAST_MOVE: Area = Area::new(294, 90, 548, 54);
/// Everything between the last move and the legend.
const PANEL: Area = Area::new(296, 154, 544, 676);
const LEGEND: Area = Area::new(14, 842, 828, 52);
const LEGEND_ENTRIES: [LegendEntry; 3] = [
    (&[Icon::Look], Message::LegendLook),
    (&[Icon::Sword], Message::LegendSword),
    (&[Icon::Look, Icon::Sword], Message::LegendDuel),
];
const NET_FACE: i32 = 100;
/// The height of one cube's part of the panel.
const BAY: i32 = 3 * NET_FACE;
const BAY_GAP: i32 = 26;
const SOLID: i32 = 184;
/// The size of a 3D cube that fits under the drops.
const SMALL_SOLID: i32 = 156;

/// The table, the board and the helmets, from each seat.
static BACKDROPS: LazyLock<[Canvas; 2]> = LazyLock::new(|| {
    let mut table = Canvas::new(WIDTH, HEIGHT);
    table.stamp(&Tile::StraightTable { width: WIDTH, height: HEIGHT }.paint(), (WIDTH / 2, HEIGHT / 2));
    let board = Tile::TwoSquareBoard { width: BOARD.width, height: BOARD.height, square: SQUARE };
    table.stamp(&board.paint(), BOARD.centre());
    Side::BOTH.map(|seat| {
        let mut canvas = table.clone();
        let (x, y) = BOARD.centre();
        Tile::Helmet(seat).put(&mut canvas, (x, y + HELMET_OFFSET));
        Tile::Helmet(seat.opponent()).put(&mut canvas, (x, y - HELMET_OFFSET));
        canvas
    })
});

pub(super) fn picture(scene: &Scene) -> Canvas {
    let mut canvas = BACKDROPS[scene.near.side.index()].clone();
    plaques::legend_row(&mut canvas, LEGEND, LEGEND_ENTRIES, 84, scene.language);
    plaques::header(&mut canvas, scene);
    plaques::plate(&mut canvas, FAR_PLATE, &scene.far, scene);
    plaques::plate(&mut canvas, NEAR_PLATE, &scene.near, scene);
    draw_cubes_on_board(&mut canvas, scene);
    match &scene.last_move {
        Some((icon, text)) => plaques::strip(&mut canvas, LAST_MOVE, *icon, text),
        None => plaques::strip(&mut canvas, LAST_MOVE, Icon::Drop, &Message::DropOrder.text(scene.language)),
    }
    if scene.has_drops() {
        draw_drop_choices(&mut canvas, scene);
        return canvas;
    }
    let top = PANEL.y + (PANEL.height - 2 * BAY - BAY_GAP) / 2;
    one_cube(&mut canvas, scene, &scene.far, top);
    one_cube(&mut canvas, scene, &scene.near, top + BAY + BAY_GAP);
    with_cards(canvas, scene)
}

fn with_cards(picture: Canvas, scene: &Scene) -> Canvas {
    if scene.cards.is_empty() {
        return picture;
    }
    let row = Area::new(LEGEND.x, LEGEND.bottom() + 12, LEGEND.width, card_row::height(&scene.cards));
    let mut canvas = saisho::wood(row.bottom() + 14);
    canvas.copy_from(&picture, Area::new(0, 0, WIDTH, row.y - 4));
    card_row::draw(&mut canvas, scene, row);
    canvas
}

pub(super) const fn square_centre(is_near: bool) -> (i32, i32) {
    let (x, middle) = BOARD.centre();
    (x, if is_near { middle + SQUARE / 2 } else { middle - SQUARE / 2 })
}

fn draw_cubes_on_board(canvas: &mut Canvas, scene: &Scene) {
    for (player, (x, y)) in [(&scene.far, square_centre(false)), (&scene.near, square_centre(true))] {
        if player.is_in_danger() {
            Tile::Alarm { square: SQUARE }.put(canvas, (x, y));
        }
        if let Some(top) = player.cube.top() {
            // The top face sits up and to the left, so that the whole solid is centred on the square.
            let centre = (x - 7, y - 14);
            Tile::OwnedBlock { size: CUBE, owner: player.side }.put(canvas, centre);
            net::face(canvas, scene.figure, top, CUBE, centre);
        }
    }
}

/// Draws the legal drops. Under them is Black's cube if it has been dropped, and otherwise the net that both cubes
/// share.
fn draw_drop_choices(canvas: &mut Canvas, scene: &Scene) {
    drops::choices(canvas, scene, PANEL);
    let first = if scene.near.side == Side::Black { &scene.near } else { &scene.far };
    let corner = (PANEL.x, PANEL.bottom() - 3 * drops::NET_FACE - 6);
    match &first.cube {
        CubeView::Undropped(Some(net)) => {
            let top = net::plain(canvas, scene.figure, net, drops::NET_FACE, corner);
            CAPTION.start_at(canvas, &Message::WholeCube.text(scene.language), (top.right() + 14, corner.1 + 32));
        }
        CubeView::Undropped(None) => {
            tags::note_from(canvas, &Message::FogDropHint.text(scene.language), (PANEL.x + 4, corner.1 + 32))
        }
        CubeView::Net(net) => {
            let top = net::plain(canvas, scene.figure, net, drops::NET_FACE, corner);
            Tile::Frame { size: top.width }.put(canvas, top.centre());
            name_owner(canvas, first.side, (top.right() + 194, corner.1 + 16), scene);
        }
        CubeView::Solid(solid) => {
            let placement = Placement { centre: (PANEL.x + 150, PANEL.bottom() - 132), size: SMALL_SOLID };
            placement.draw(canvas, scene.figure, solid);
            name_owner(canvas, first.side, (PANEL.right() - 90, corner.1 + 40), scene);
        }
    }
    tags::note(canvas, &Message::DropHint.text(scene.language), (PANEL.right() - 2, PANEL.bottom() - 52));
}

fn one_cube(canvas: &mut Canvas, scene: &Scene, owner: &Player, y: i32) {
    let corner = (PANEL.x + 38, y);
    match &owner.cube {
        CubeView::Undropped(None) => {}
        CubeView::Undropped(Some(net)) => {
            net::plain(canvas, scene.figure, net, NET_FACE, corner);
        }
        CubeView::Net(net) => {
            net::with_top_highlighted(canvas, scene.figure, net, NET_FACE, corner, scene.language);
            CAPTION.end_at(canvas, &Message::Underside.text(scene.language), (PANEL.right() + 2, y + BAY / 2));
        }
        CubeView::Solid(solid) => {
            let placement = Placement { centre: (PANEL.x + 228, y + BAY / 2 + 2), size: SOLID };
            placement.draw(canvas, scene.figure, solid);
            placement.mark_top(canvas, scene.language);
        }
    }
    name_owner(canvas, owner.side, (PANEL.right(), y + 4), scene);
}

/// Draws a cube's label in its owner's colour, placed by its top right corner.
fn name_owner(canvas: &mut Canvas, owner: Side, (right, top): (i32, i32), scene: &Scene) {
    let finish = if owner == Side::Black { Finish::Black } else { Finish::Ivory };
    let label = |name: &str| Message::OwnCube.with(scene.language, &[("side", name)]);
    let fits = |label: &String| TextStyle::new(SMALL, INK).width(label) <= 170;
    let name =
        Some(label(scene.names.of(owner))).filter(fits).unwrap_or_else(|| label(&words::side(scene.language, owner)));
    plaques::pill(canvas, Area::new(right - 178, top, 180, 38), finish, &name);
}
