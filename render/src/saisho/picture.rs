//! The whole picture: the headline on top, the board on the left, and the net or the drops beside it.

use std::sync::LazyLock;

use saisho_rules::cube::{Direction, Weapon};
use saisho_rules::{Game, GameKind, Setup, Side};

use super::scene::{Badge, Player, Scene};
use super::{drops, net};
use crate::View;
use crate::art::{Finish, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{GOLD, IVORY};
use crate::raster::text::{SMALL, Type};
use crate::words::{self, Message};

const WIDTH: i32 = 856;
const HEIGHT: i32 = 740;
const HEADER: Area = Area::new(14, 14, 828, 64);
const FAR_PLATE: Area = Area::new(14, 90, 264, 90);
const BOARD: Area = Area::new(14, 190, 264, 436);
const NEAR_PLATE: Area = Area::new(14, 636, 264, 90);
const SQUARE: i32 = 208;
const CUBE: i32 = 156;
const CANNON_OFFSET: i32 = 163;
/// Everything to the right of the board.
const PANEL: Area = Area::new(296, 90, 544, 636);
const LAST_MOVE: Area = Area::new(PANEL.x - 2, PANEL.y, PANEL.width + 4, 52);
const LEGEND: Area = Area::new(PANEL.x - 2, PANEL.bottom() - 52, PANEL.width + 4, 52);

/// The table, the board and the cannons, from each seat.
static BACKDROPS: LazyLock<[Canvas; 2]> = LazyLock::new(|| {
    let mut table = Canvas::new(WIDTH, HEIGHT);
    table.stamp(&Tile::Table { width: WIDTH, height: HEIGHT }.paint(), (WIDTH / 2, HEIGHT / 2));
    table.stamp(&Tile::Board { width: BOARD.width, height: BOARD.height, square: SQUARE }.paint(), BOARD.centre());
    Side::BOTH.map(|seat| {
        let (mut canvas, (x, y)) = (table.clone(), BOARD.centre());
        Tile::Cannon(seat).put(&mut canvas, (x, y + CANNON_OFFSET));
        Tile::Cannon(seat.opponent()).put(&mut canvas, (x, y - CANNON_OFFSET));
        canvas
    })
});

pub fn picture(scene: &Scene) -> Canvas {
    let mut canvas = BACKDROPS[scene.near.side.index()].clone();
    header(&mut canvas, scene);
    plate(&mut canvas, FAR_PLATE, &scene.far);
    plate(&mut canvas, NEAR_PLATE, &scene.near);
    if scene.dropped {
        cube(&mut canvas, scene);
    }
    if scene.drops.is_empty() {
        last_move(&mut canvas, scene);
        net::annotated(&mut canvas, scene, PANEL);
        legend(&mut canvas);
    } else {
        drops::choices(&mut canvas, scene, PANEL);
    }
    canvas
}

pub fn warm_up() {
    for weapon in [Weapon::Front, Weapon::Left, Weapon::Right, Weapon::Three] {
        for look in Direction::ALL {
            for size in [CUBE, net::FACE, drops::CHOICE, drops::NET_FACE] {
                Tile::Face { size, weapon, look }.sprite();
            }
        }
    }
    // A short game with a check and a checkmate meets nearly every other tile and glyph.
    let moves = ["*2w", "front", "left"];
    for played in 0..=moves.len() {
        let game = Game::replay(&Setup::new(GameKind::Saisho), &moves[..played]).ok();
        if let Some(scene) = game.and_then(|game| crate::scene(&game, &View::default()).ok()) {
            picture(&scene);
        }
    }
}

fn header(canvas: &mut Canvas, scene: &Scene) {
    let mover_in_check =
        [&scene.near, &scene.far].iter().any(|player| player.in_check && scene.mover == Some(player.side));
    let finish = match scene.mover {
        None => Finish::Gold,
        Some(_) if mover_in_check => Finish::Red,
        Some(_) => Finish::Black,
    };
    Tile::plaque(canvas, HEADER, finish);
    let (_, y) = HEADER.centre();
    let small = Type::new(28, finish.lettering());
    small.end_at(canvas, &scene.move_number, (HEADER.right() - 18, y));
    let room = HEADER.width - small.width(&scene.move_number) - 64;
    Type::new(42, finish.lettering()).fitted(&scene.headline, room).start_at(
        canvas,
        &scene.headline,
        (HEADER.x + 18, y),
    );
}

fn plate(canvas: &mut Canvas, area: Area, player: &Player) {
    let (finish, badge_finish) = match player.badge {
        Some(Badge::InCheck | Badge::Mated) => (Finish::Red, Finish::Ivory),
        Some(Badge::ToMove | Badge::Winner) => (Finish::Rimmed, Finish::Gold),
        None => (Finish::Black, Finish::Black),
    };
    Tile::plaque(canvas, area, finish);
    let (left, upper, lower) = (area.x + 13, area.y + 27, area.y + 66);
    Type::new(32, IVORY).start_at(canvas, &words::side(player.side), (left, upper));
    if let Some(badge) = player.badge {
        let pill = Area::new(area.right() - 150, upper - 17, 142, 34);
        Tile::plaque(canvas, pill, badge_finish);
        Type::new(SMALL, badge_finish.lettering()).centre_at(canvas, &badge.text(), pill.centre());
    }
    Type::new(SMALL, IVORY).start_at(canvas, &Message::ChecksGiven.text(), (left, lower));
    Type::new(36, GOLD).end_at(canvas, &player.checks_given.to_string(), (area.right() - 14, lower));
}

fn cube(canvas: &mut Canvas, scene: &Scene) {
    let (x, y) = BOARD.centre();
    for (player, edge) in [(&scene.far, y - SQUARE / 2), (&scene.near, y + SQUARE / 2)] {
        if player.in_check {
            Tile::plaque(canvas, Area::around((x, edge), SQUARE + 12, 12), Finish::Red);
        }
    }
    // The top face sits up and to the left, so that the whole solid is centred on the square.
    let top = (x - 7, y - 14);
    Tile::Block { size: CUBE }.put(canvas, top);
    net::face(canvas, scene.net.top(), CUBE, top);
}

fn last_move(canvas: &mut Canvas, scene: &Scene) {
    let Some((icon, text)) = &scene.last_move else { return };
    let (_, y) = LAST_MOVE.centre();
    Tile::plaque(canvas, LAST_MOVE, Finish::Black);
    Tile::Icon(*icon, GOLD).put(canvas, (LAST_MOVE.x + 30, y));
    Type::new(30, IVORY).fitted(text, LAST_MOVE.width - 72).start_at(canvas, text, (LAST_MOVE.x + 58, y));
}

fn legend(canvas: &mut Canvas) {
    Tile::plaque(canvas, LEGEND, Finish::Black);
    let (mut x, y) = (LEGEND.x + 18, LEGEND.centre().1);
    for entry in net::LEGEND {
        x = net::legend_entry(canvas, entry, (x, y)) + 44;
    }
}
