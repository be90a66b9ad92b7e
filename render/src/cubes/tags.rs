//! The tag that names the top face, and the notes beside a cube.

use crate::Language;
use crate::art::{Finish, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{BOXWOOD, INK};
use crate::raster::text::{SMALL, TextStyle};
use crate::words::Message;

pub(super) const CAPTION: TextStyle = TextStyle::new(SMALL, BOXWOOD[0]);

const HEIGHT: i32 = 40;
/// The gap between a face's corner and the tag that points at it.
const CORNER_GAP: i32 = 14;
const LINE: i32 = 30;

/// Draws the "top" tag above and to the left of a point.
pub(super) fn top(canvas: &mut Canvas, (x, y): (i32, i32), language: Language) {
    let area = Area::new(x - CORNER_GAP - 84, y - CORNER_GAP - HEIGHT, 84, HEIGHT);
    Tile::plaque(canvas, area, Finish::Gold);
    Tile::Pointer { eighths: 3, finish: Finish::Gold }.put(canvas, (area.right() - 9, area.bottom() - 9));
    TextStyle::new(28, INK).centre_at(canvas, &Message::Top.text(language), area.centre());
}

/// Draws right-aligned lines. The first ends at the given point.
pub(super) fn note(canvas: &mut Canvas, text: &str, (right, y): (i32, i32)) {
    for (row, line) in (0..).zip(text.lines()) {
        CAPTION.end_at(canvas, line, (right, y + row * LINE));
    }
}

/// Draws left-aligned lines. The first starts at the given point.
pub(super) fn note_from(canvas: &mut Canvas, text: &str, (left, y): (i32, i32)) {
    for (row, line) in (0..).zip(text.lines()) {
        CAPTION.start_at(canvas, line, (left, y + row * LINE));
    }
}
