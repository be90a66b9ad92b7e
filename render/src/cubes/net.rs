//! The unfolded cube, and single faces.

use saisho_rules::cube::{Direction, Weapon};

use super::cube_view::{Face, Net};
use super::tags;
use crate::Language;
use crate::art::{Figure, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::INK;
use crate::raster::text::{SMALL, TextStyle};

/// On a smaller face, the number is pushed into the corner.
const ROOMY_FACE: i32 = 136;

fn face_tile(figure: Figure, size: i32, weapon: Weapon, look: Direction) -> Tile {
    match figure {
        Figure::Emperor => Tile::Face { size, weapon, look },
        Figure::Samurai => Tile::SamuraiFace { size, weapon, look },
    }
}

pub(super) fn unnumbered_face(canvas: &mut Canvas, figure: Figure, face: Face, size: i32, centre: (i32, i32)) {
    face_tile(figure, size, face.weapon, face.look).put(canvas, centre);
}

/// One face, with its number upright in a corner that no mark uses.
pub(super) fn face(canvas: &mut Canvas, figure: Figure, face: Face, size: i32, (x, y): (i32, i32)) {
    unnumbered_face(canvas, figure, face, size, (x, y));
    let type_size = (size / 4).max(SMALL);
    let inset = if size < ROOMY_FACE { 12 + (size - 96).max(0) / 2 } else { size / 6 };
    let corner = (x - size / 2 + inset - 2, y - size / 2 + inset + 1);
    TextStyle::new(type_size, INK).centre_at(canvas, &face.number.to_string(), corner);
}

/// Draws the six faces in a box four faces wide and three high, from its top left corner. Returns the top face's area.
pub(super) fn plain(canvas: &mut Canvas, figure: Figure, net: &Net, size: i32, (left, top): (i32, i32)) -> Area {
    let centre = |(column, row): (i32, i32)| (left + column * size + size / 2, top + row * size + size / 2);
    for cell in Net::CELLS {
        Tile::Shadow { width: size, height: size }.put(canvas, centre(cell));
    }
    for (cell, shown) in net.cells() {
        face(canvas, figure, shown, size, centre(cell));
    }
    Area::around(centre(Net::CELLS[0]), size, size)
}

/// As [`plain`], but frames and labels the top face, and shades the other five.
pub(super) fn with_top_highlighted(
    canvas: &mut Canvas,
    figure: Figure,
    net: &Net,
    size: i32,
    corner: (i32, i32),
    language: Language,
) {
    let top = plain(canvas, figure, net, size, corner);
    for (column, row) in &Net::CELLS[1..] {
        Tile::Shade { size }.put(canvas, (corner.0 + column * size + size / 2, corner.1 + row * size + size / 2));
    }
    Tile::Frame { size }.put(canvas, top.centre());
    tags::top(canvas, (top.x, top.y), language);
}
