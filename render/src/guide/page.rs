//! The page layout that rules diagrams and charts share: background, title and text.

use crate::art::{Finish, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{GOLD, IVORY};
use crate::raster::text::{SMALL, TextStyle};

const WIDTH: i32 = 856;
/// The height of the piece of wood that a page's background is stretched from.
const STRIP: i32 = 16;
/// The space between the edge of the page and its content.
pub(crate) const MARGIN: i32 = 14;
pub(crate) const INNER_WIDTH: i32 = WIDTH - 2 * MARGIN;
/// Where the content starts.
pub(crate) const TOP: i32 = 90;
pub(crate) const BODY_TEXT: TextStyle = TextStyle::new(SMALL, IVORY);
/// The line height of running text.
pub(crate) const LINE: i32 = 33;
/// The width of one of three columns.
pub(crate) const COLUMN: i32 = 268;
pub(crate) const COLUMN_PITCH: i32 = 280;
pub(crate) const HEADER: Area = Area::new(MARGIN, MARGIN, INNER_WIDTH, 64);

/// An empty page, whose content ends at `bottom`.
pub(crate) fn new(title: &str, game: &str, bottom: i32) -> Canvas {
    let height = (bottom + MARGIN + 1) / 2 * 2;
    // Painting a whole page of wood would take longer than all that is drawn on it.
    let mut strip = Canvas::new(WIDTH, STRIP);
    Tile::StraightTable { width: WIDTH, height: STRIP }.put(&mut strip, (WIDTH / 2, STRIP / 2));
    let mut canvas = strip.stretched(height);
    Tile::plaque(&mut canvas, HEADER, Finish::Black);
    let y = HEADER.centre().1;
    TextStyle::new(38, IVORY).start_at(&mut canvas, title, (HEADER.x + 18, y));
    TextStyle::new(28, GOLD).end_at(&mut canvas, game, (HEADER.right() - 18, y));
    canvas
}

/// Draws centred lines. The first is centred on the given point.
pub(crate) fn centred(canvas: &mut Canvas, text: &str, (x, y): (i32, i32)) {
    for (row, line) in (0..).zip(text.lines()) {
        BODY_TEXT.centre_at(canvas, line, (x, y + row * LINE));
    }
}

/// Draws left-aligned lines. The first starts at the given point.
pub(crate) fn flush_left(canvas: &mut Canvas, text: &str, (x, y): (i32, i32)) {
    for (row, line) in (0..).zip(text.lines()) {
        BODY_TEXT.start_at(canvas, line, (x, y + row * LINE));
    }
}

/// The area of a footnote under content that ends at `bottom`.
pub(crate) const fn foot(bottom: i32) -> Area {
    Area::new(MARGIN, bottom + 10, INNER_WIDTH, 48)
}

pub(crate) fn footnote(canvas: &mut Canvas, area: Area, text: &str) {
    Tile::plaque(canvas, area, Finish::Black);
    BODY_TEXT.centre_at(canvas, text, area.centre());
}
