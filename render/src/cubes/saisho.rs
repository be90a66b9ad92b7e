//! Saisho's picture: the headline on top, the board on the left, and the net, the solid or the drops beside it.

use std::sync::LazyLock;

use saisho_rules::Side;

use super::plaques::{self, LegendEntry};
use super::scene::{Badge, Scene};
use super::sight::{Face, Net, Sight, Solid};
use super::solid::Stand;
use super::tags::{self, CAPTION};
use super::{drops, net, race};
use crate::art::{Finish, Icon, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::words::Message;

const WIDTH: i32 = 856;
const HEIGHT: i32 = 740;
const FAR_PLATE: Area = Area::new(14, 90, 264, 90);
const BOARD: Area = Area::new(14, 190, 264, 436);
const NEAR_PLATE: Area = Area::new(14, 636, 264, 90);
const SQUARE: i32 = 208;
pub const CUBE: i32 = 156;
const CANNON_OFFSET: i32 = 163;
/// Everything to the right of the board.
const PANEL: Area = Area::new(296, 90, 544, 636);
const LAST_MOVE: Area = Area::new(PANEL.x - 2, PANEL.y, PANEL.width + 4, 52);
const LEGEND: Area = Area::new(PANEL.x - 2, PANEL.bottom() - 52, PANEL.width + 4, 52);
const LEGEND_ENTRIES: [LegendEntry; 3] = [
    (&[Icon::Look], Message::LegendLook),
    (&[Icon::Flame], Message::LegendFlame),
    (&[Icon::Look, Icon::Flame], Message::LegendBoth),
];
pub const NET_FACE: i32 = 136;
const NET: Area = Area::around(PANEL.centre(), 4 * NET_FACE, 3 * NET_FACE);
const STAND: Stand = Stand { centre: (PANEL.centre().0, PANEL.centre().1 + 6), size: 248 };

static BACKDROPS: LazyLock<[Canvas; 2]> = LazyLock::new(|| backdrops(Tile::Table { width: WIDTH, height: HEIGHT }));
/// A race's picture has more in it, and the straight grain wins back the kilobytes.
static RACE_BACKDROPS: LazyLock<[Canvas; 2]> =
    LazyLock::new(|| backdrops(Tile::StraightTable { width: WIDTH, height: HEIGHT }));

/// The table, the board and the cannons, from each seat.
fn backdrops(wood: Tile) -> [Canvas; 2] {
    let mut table = Canvas::new(WIDTH, HEIGHT);
    table.stamp(&wood.paint(), (WIDTH / 2, HEIGHT / 2));
    table.stamp(&Tile::Board { width: BOARD.width, height: BOARD.height, square: SQUARE }.paint(), BOARD.centre());
    Side::BOTH.map(|seat| {
        let (mut canvas, (x, y)) = (table.clone(), BOARD.centre());
        Tile::Cannon(seat).put(&mut canvas, (x, y + CANNON_OFFSET));
        Tile::Cannon(seat.opponent()).put(&mut canvas, (x, y - CANNON_OFFSET));
        canvas
    })
}

pub fn picture(scene: &Scene) -> Canvas {
    let backdrops = if scene.moves_left.is_some() { &RACE_BACKDROPS } else { &BACKDROPS };
    let mut canvas = backdrops[scene.near.side.index()].clone();
    match &scene.moves_left {
        Some(moves_left) => race::scoreboard(&mut canvas, scene, moves_left),
        None => plaques::header(&mut canvas, scene),
    }
    plaques::plate(&mut canvas, FAR_PLATE, &scene.far, scene);
    plaques::plate(&mut canvas, NEAR_PLATE, &scene.near, scene);
    let cube = &scene.near.cube;
    if let Some(top) = cube.top() {
        on_its_square(&mut canvas, scene, top);
    }
    if !scene.drops.is_empty() {
        before_the_drop(&mut canvas, scene);
        return canvas;
    }
    match &scene.last_move {
        _ if scene.moves_left.is_some() && scene.mover.is_none() => {
            plaques::result(&mut canvas, LAST_MOVE, &scene.headline)
        }
        Some((icon, text)) => plaques::strip(&mut canvas, LAST_MOVE, *icon, text),
        None => {}
    }
    match cube {
        Sight::Net(net) => unfolded(&mut canvas, scene, net),
        Sight::Solid(solid) => in_fog(&mut canvas, scene, solid),
        Sight::Undropped(Some(net)) => {
            net::plain(&mut canvas, scene.figure, net, NET_FACE, (NET.x, NET.y));
            CAPTION.centre_at(&mut canvas, &Message::WholeCube.text(scene.language), (NET.centre().0, NET.y - 30));
        }
        Sight::Undropped(None) => {}
    }
    plaques::legend_row(&mut canvas, LEGEND, LEGEND_ENTRIES, 44, scene.language);
    canvas
}

pub const fn square_centre() -> (i32, i32) {
    BOARD.centre()
}

fn on_its_square(canvas: &mut Canvas, scene: &Scene, top: Face) {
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

fn before_the_drop(canvas: &mut Canvas, scene: &Scene) {
    drops::choices(canvas, scene, PANEL);
    let legend = Area::new(PANEL.right() - 232, PANEL.bottom() - 152, 234, 152);
    if let Sight::Undropped(Some(net)) = &scene.near.cube {
        let top = PANEL.bottom() - 3 * drops::NET_FACE;
        net::plain(canvas, scene.figure, net, drops::NET_FACE, (PANEL.x, top));
        CAPTION.start_at(
            canvas,
            &Message::WholeCube.text(scene.language),
            (PANEL.x + 2 * drops::NET_FACE + 14, top + 32),
        );
    } else {
        tags::note_from(canvas, &Message::FogDropHint.text(scene.language), (PANEL.x + 4, legend.y + 46));
    }
    plaques::legend_column(canvas, legend, LEGEND_ENTRIES, scene.language);
}

fn unfolded(canvas: &mut Canvas, scene: &Scene, net: &Net) {
    let top = net::plain(canvas, scene.figure, net, NET_FACE, (NET.x, NET.y));
    net::mark_top(canvas, top, scene.language);
    CAPTION.centre_at(
        canvas,
        &Message::Underside.text(scene.language),
        (NET.right() - NET_FACE / 2, top.bottom() + 24),
    );
    net::tag_moves(canvas, scene, top);
    if let Some(hint) = self_check_hint(scene).or_else(|| tags::rolls_hint(scene)) {
        tags::note(canvas, &hint, (NET.right() - 2, NET.y));
    }
    if scene.mover.is_some() {
        let hint = if scene.has_traps() { Message::TrapHint } else { Message::CheckHint };
        tags::note(canvas, &hint.text(scene.language), (NET.right() - 2, NET.bottom() - 2));
    }
}

/// Who has scored, if the player who has just moved is in check.
fn self_check_hint(scene: &Scene) -> Option<String> {
    let mover = scene.mover.filter(|mover| scene.player(mover.opponent()).badge == Some(Badge::SelfCheck))?;
    Some(Message::SelfCheckHint.with(scene.language, &[("side", scene.names.of(mover))]))
}

fn in_fog(canvas: &mut Canvas, scene: &Scene, solid: &Solid) {
    STAND.draw(canvas, scene.figure, solid);
    STAND.mark_top(canvas, scene.language);
    STAND.tag_moves(canvas, scene);
    tags::note(canvas, &Message::FogHint.text(scene.language), (PANEL.right() - 2, LEGEND.y - 56));
    if let Some(hint) = self_check_hint(scene).or_else(|| tags::rolls_hint(scene)) {
        tags::note(canvas, &hint, (PANEL.right() - 2, LAST_MOVE.bottom() + 22));
    }
}
