//! The faces and body of a cube.

use saisho_rules::cube::{Direction, Weapon};

use super::marks;
use super::sheet::{Shape, Sheet};
use super::wood::Wood;
use crate::raster::palette::{self, BOXWOOD, BRONZE, DEEP_RED, GOLD, INK, IVORY, KAYA, WALNUT};
use crate::words::Message;

/// The size of face that the measures below are for.
const DESIGN_SIZE: f32 = 136.0;
/// Below this size, the kanji in a flame would be a blot, and the number needs more of the face.
const LARGE: i32 = 120;

/// The emperor stands at one edge and looks across the face; each flame points over its own edge.
pub fn face(size: i32, weapon: Weapon, look: Direction) -> Sheet {
    let mut sheet = Sheet::new(size, size);
    let seed = 100 + 8 * (weapon as u32 * 4 + look as u32);
    Wood { colours: BOXWOOD, ring: 11.0, wander: 2.5, seed }.cover(&mut sheet, size, size);
    let side = size as f32;
    sheet.bevel(side, side, (size / 34) as f32, IVORY, BRONZE);
    sheet.stroke(&Shape::rounded((0.0, 0.0), side - 1.0, side - 1.0, 0.0), WALNUT[1], 1.0);

    sheet.placed((0.0, 0.0), marks::degrees(look), side / DESIGN_SIZE, |sheet| {
        sheet.brush(&Message::EmperorKanji.text(), if size >= LARGE { 28.0 } else { 24.0 }, (0.0, 48.0), INK);
        if weapon.points(look, look) {
            marks::look(sheet, 28.0, -19.0, 18.0);
        } else {
            marks::look(sheet, 28.0, -56.0, 21.0);
        }
    });
    for edge in Direction::ALL.into_iter().filter(|&edge| weapon.points(look, edge)) {
        sheet.placed((0.0, 0.0), marks::degrees(edge), side / DESIGN_SIZE, |sheet| {
            sheet.placed((0.0, -22.0), 0.0, 0.9, marks::flame);
            if size >= LARGE {
                sheet.placed((0.0, -35.0), -marks::degrees(edge), 1.0, upright_flame_kanji);
            }
        });
    }
    sheet
}

fn upright_flame_kanji(sheet: &mut Sheet) {
    sheet.brush(&Message::FlameKanji.text(), 18.0, (0.0, 0.0), DEEP_RED);
}

/// Seen from a little in front and to the right, so that two sides show.
pub fn block(size: i32) -> Sheet {
    const SIDE: f32 = 13.0;
    const FRONT: f32 = 28.0;
    let mut sheet = Sheet::new(size + 56, size + 56);
    let (edge, size) = (size as f32 / 2.0, size as f32);
    sheet.shadow((SIDE + 2.0, FRONT), size, size + 2.0, 8);
    sheet.hollow(size, size);
    let far_corner = (edge + SIDE, edge + FRONT);
    let front = Shape::lines(&[(-edge, edge), (edge, edge), far_corner, (SIDE - edge, edge + FRONT), (-edge, edge)]);
    let side = Shape::lines(&[(edge, -edge), (edge + SIDE, FRONT - edge), far_corner, (edge, edge)]);
    for (shape, shade) in [(front, 1), (side, 3)] {
        sheet.fill(&shape, palette::mix(KAYA[0], WALNUT[1], shade, 5));
        sheet.stroke(&shape, WALNUT[1], 1.2);
    }
    sheet
}

pub fn frame(size: i32) -> Sheet {
    let mut sheet = Sheet::new(size, size);
    let outline = Shape::rounded((0.0, 0.0), size as f32 + 1.0, size as f32 + 1.0, 3.0);
    sheet.stroke(&outline, INK, 9.0);
    sheet.stroke(&outline, GOLD, 5.0);
    sheet
}
