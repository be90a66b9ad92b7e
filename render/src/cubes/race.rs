//! What a check race adds to Saisho's picture: the scoreboard, and a row of the latest moves.

use saisho_rules::Side;

use super::plaques::HEADER;
use super::scene::{RecentMove, Scene};
use super::{drops, net};
use crate::art::{Finish, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{BOXWOOD, DEEP_RED, GOLD, INK, IVORY};
use crate::raster::text::{SMALL, Type};
use crate::words::Message;

const IN_A_ROW: usize = 5;
const CELL: (i32, i32) = (164, 212);
const MARGIN: i32 = 14;
const FACE: i32 = drops::CHOICE;

fn score([black, white]: [u16; 2]) -> String {
    format!("{black} – {white}")
}

/// Black is always on the left, so that the score does not flip with the seat.
pub fn scoreboard(canvas: &mut Canvas, scene: &Scene, moves_left: &str) {
    const CLOCK: Area = Area::new(HEADER.right() - 256, HEADER.y, 256, HEADER.height);
    const SCORE: Area = Area::new(HEADER.x, HEADER.y, HEADER.width - CLOCK.width - 8, HEADER.height);
    Tile::plaque(canvas, SCORE, Finish::Ivory);
    let checks = Side::BOTH.map(|side| scene.player(side).checks_given.unwrap_or(0));
    let ((x, y), digits, score) = (SCORE.centre(), Type::new(62, DEEP_RED), score(checks));
    digits.centre_at(canvas, &score, (x, y));
    let gap = digits.width(&score) / 2 + 20;
    let room = SCORE.width / 2 - gap - 10;
    let [(black, left), (white, right)] = Side::BOTH.map(|side| scene.names.fit(side, Type::new(36, INK), room));
    black.end_at(canvas, &left, (x - gap, y));
    white.start_at(canvas, &right, (x + gap, y));

    Tile::plaque(canvas, CLOCK, Finish::Gold);
    Type::new(38, INK).fitted(moves_left, CLOCK.width - 20).centre_at(canvas, moves_left, CLOCK.centre());
}

/// The picture with a cell for each recent move under it.
pub fn with_recent_moves(picture: Canvas, scene: &Scene) -> Canvas {
    if scene.recent.is_empty() {
        return picture;
    }
    let (top, rows) = (picture.area().height, scene.recent.chunks(IN_A_ROW));
    let mut canvas = Canvas::new(picture.area().width, top + rows.len() as i32 * CELL.1 + 8);
    canvas.copy_from(&picture, picture.area());
    for (row, moves) in (0..).zip(rows) {
        let left = MARGIN - 4 + (IN_A_ROW - moves.len()) as i32 * CELL.0 / 2;
        for (column, recent) in (0..).zip(moves) {
            cell(&mut canvas, scene, recent, Area::new(left + column * CELL.0, top + row * CELL.1 + 6, CELL.0, CELL.1));
        }
    }
    canvas
}

fn cell(canvas: &mut Canvas, scene: &Scene, recent: &RecentMove, area: Area) {
    // The face is off centre, to leave room for the icon of the move.
    let x = area.centre().0 + 12;
    let (lettering, name) = scene.names.fit(recent.mover, Type::new(SMALL, IVORY), area.width - 14);
    lettering.centre_at(canvas, &name, (x, area.y + 16));
    let how = if recent.was_chosen { Message::RecentChosen } else { Message::RecentForced };
    Type::new(SMALL, BOXWOOD[0]).centre_at(canvas, &how.text(scene.language), (x, area.y + 43));

    let centre = (x, area.y + 66 + FACE / 2);
    Tile::Icon(recent.icon, GOLD).put(canvas, (centre.0 - FACE / 2 - 20, centre.1));
    net::face(canvas, scene.figure, recent.top, FACE, centre);
    let finish = if recent.has_scored { Finish::Gold } else { Finish::Black };
    let pill = Area::around((centre.0, centre.1 + FACE / 2 + 22), FACE + 8, 34);
    Tile::plaque(canvas, pill, finish);
    Type::new(30, finish.lettering()).centre_at(canvas, &score(recent.checks), pill.centre());
}
