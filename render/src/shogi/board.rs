//! The layout of a shogi picture, and its wooden backdrop.

use std::sync::LazyLock;

use saisho_rules::Side;
use saisho_rules::shogi::Square;

use super::scene;
use super::sheet::{Shape, Sheet};
use super::wood::Wood;
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{BRONZE, INK, IVORY, KAYA, WALNUT};
use crate::raster::text::TextStyle;

pub(super) const SQUARE_WIDTH: i32 = 86;
pub(super) const SQUARE_HEIGHT: i32 = 84;

/// The hands go above and below the board, because a phone has little width.
const WIDTH: i32 = 856;
const HEIGHT: i32 = NEAR.plate.bottom() + 10;
pub(super) const HEADER: Area = Area::new(12, 10, 832, 52);
pub(super) const FAR: Place = Place::at(HEADER.bottom() + 6);
const BOARD: Area = Area::new(12, FAR.plate.bottom() + 8, 832, 9 * SQUARE_HEIGHT + 48);
const GRID: Area = Area::new(BOARD.x + 18, BOARD.y + 34, 9 * SQUARE_WIDTH, 9 * SQUARE_HEIGHT);
pub(super) const NEAR: Place = Place::at(BOARD.bottom() + 8);

/// A player's end of the table.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub plate: Area,
    /// Where the pieces in hand lie.
    pub stand: Area,
}

impl Place {
    const fn at(y: i32) -> Self {
        Self { plate: Area::new(12, y, 264, 74), stand: Area::new(284, y, 560, 74) }
    }
}

/// The table, the stands, the board and its coordinates, from each seat.
static BACKDROPS: LazyLock<[Canvas; 2]> = LazyLock::new(|| backdrops(false));
static JAPANESE_BACKDROPS: LazyLock<[Canvas; 2]> = LazyLock::new(|| backdrops(true));

fn backdrops(japanese_ranks: bool) -> [Canvas; 2] {
    let mut sheet = Sheet::new(WIDTH, HEIGHT);
    Wood { colours: WALNUT, ring: 17.0, wander: 0.0, seed: 11 }.cover(&mut sheet, WIDTH, HEIGHT);
    let mut table = Canvas::new(WIDTH, HEIGHT);
    table.stamp(&sheet.into_sprite(), (WIDTH / 2, HEIGHT / 2));
    table.stamp(&board().into_sprite(), BOARD.centre());
    let stand = stand().into_sprite();
    for place in [FAR, NEAR] {
        table.stamp(&stand, place.stand.centre());
    }
    Side::BOTH.map(|seat| with_coordinates(table.clone(), seat, japanese_ranks))
}

pub(super) fn backdrop(seat: Side, japanese_ranks: bool) -> Canvas {
    let backdrops = if japanese_ranks { &JAPANESE_BACKDROPS } else { &BACKDROPS };
    backdrops[seat.index()].clone()
}

pub(super) fn centre(square: Square, seat: Side) -> (i32, i32) {
    let (column, row) = scene::place(square, seat);
    (
        GRID.x + i32::from(column) * SQUARE_WIDTH + SQUARE_WIDTH / 2,
        GRID.y + i32::from(row) * SQUARE_HEIGHT + SQUARE_HEIGHT / 2,
    )
}

fn board() -> Sheet {
    let mut sheet = Sheet::new(BOARD.width, BOARD.height);
    // Perfectly straight grain compresses to almost nothing, which leaves more of the size limit for the pieces.
    Wood { colours: KAYA, ring: 11.0, wander: 0.0, seed: 23 }.cover(&mut sheet, BOARD.width, BOARD.height);
    sheet.bevel(BOARD.width as f32, BOARD.height as f32, 3.0, IVORY, WALNUT[1]);
    let corner = ((GRID.x - BOARD.centre().0) as f32, (GRID.y - BOARD.centre().1) as f32);
    let crossing = |column: i32, row: i32| ((column * SQUARE_WIDTH) as f32, (row * SQUARE_HEIGHT) as f32);
    let (width, height) = crossing(9, 9);
    sheet.placed(corner, 0.0, 1.0, |sheet| {
        for line in 0..=9 {
            let (x, y) = crossing(line, line);
            let half = if line % 9 == 0 { 2.0 } else { 1.0 };
            sheet.bar(x - half, -half, x + half, height + half, WALNUT[0]);
            sheet.bar(-half, y - half, width + half, y + half, WALNUT[0]);
        }
        for (column, row) in [(3, 3), (6, 3), (3, 6), (6, 6)] {
            sheet.fill(&Shape::circle(crossing(column, row), 6.0), WALNUT[0]);
        }
    });
    sheet
}

fn stand() -> Sheet {
    let mut sheet = Sheet::new(NEAR.stand.width, NEAR.stand.height);
    let (width, height) = (NEAR.stand.width as f32, NEAR.stand.height as f32);
    sheet.bar(-width / 2.0, -height / 2.0, width / 2.0, height / 2.0, KAYA[0]);
    sheet.bevel(width, height, 2.0, IVORY, BRONZE);
    sheet
}

fn with_coordinates(mut canvas: Canvas, seat: Side, japanese_ranks: bool) -> Canvas {
    let figures = TextStyle::new(30, INK);
    for square in (1..=9).filter_map(|line| Square::new(line, line)) {
        let (x, y) = centre(square, seat);
        let (file, rank) = scene::coordinates(square, japanese_ranks);
        figures.centre_at(&mut canvas, &file.to_string(), (x, GRID.y - 17));
        figures.centre_at(&mut canvas, &rank.to_string(), (GRID.right() + 20, y - 2));
    }
    canvas
}
