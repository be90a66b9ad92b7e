//! The faces and body of a cube.

use saisho_rules::cube::{Direction, Weapon};

use super::marks;
use super::sheet::{Shape, Sheet};
use super::wood::Wood;
use crate::raster::palette::{self, BOXWOOD, BRONZE, GOLD, INK, IVORY, KAYA, WALNUT};
use crate::words::Message;

/// The size of face that the measures below are for.
const DESIGN_SIZE: f32 = 136.0;
/// Below this size, the kanji in a flame would be a blot.
const WRITTEN_FLAME_SIZE: i32 = 120;

/// The emperor stands at one edge and looks across the face; each flame points over its own edge.
pub fn face(size: i32, weapon: Weapon, look: Direction) -> Sheet {
    let mut sheet = Sheet::new(size, size);
    let seed = 100 + 8 * (weapon as u32 * 4 + look as u32);
    Wood { colours: BOXWOOD, ring: 10.0, wander: 5.0, seed }.cover(&mut sheet, size, size);
    let side = size as f32;
    sheet.bevel(side, side, (size / 34) as f32, IVORY, BRONZE);
    sheet.stroke(&Shape::rounded((0.0, 0.0), side - 1.0, side - 1.0, 0.0), WALNUT[1], 1.0);

    let flame = if size >= WRITTEN_FLAME_SIZE { marks::written_flame } else { marks::plain_flame };
    sheet.placed((0.0, 0.0), marks::degrees(look), side / DESIGN_SIZE, |sheet| {
        sheet.brush(&Message::EmperorKanji.text(), 30.0, (0.0, 47.0), INK);
        if weapon.points(look, look) {
            marks::look(sheet, 28.0, -19.0, 18.0);
        } else {
            marks::look(sheet, 28.0, -56.0, 21.0);
        }
        for edge in Direction::ALL.into_iter().filter(|&edge| weapon.points(Direction::North, edge)) {
            sheet.placed((0.0, 0.0), marks::degrees(edge), 1.0, |sheet| sheet.placed((0.0, -21.0), 0.0, 0.96, flame));
        }
    });
    sheet
}

/// Seen from a little in front and to the right, so that two sides show.
pub fn block(size: i32) -> Sheet {
    const SIDE: f32 = 9.0;
    const FRONT: f32 = 18.0;
    let mut sheet = Sheet::new(size + 48, size + 48);
    let (edge, size) = (size as f32 / 2.0, size as f32);
    sheet.shadow((SIDE + 2.0, FRONT), size, size + 2.0, 8);
    let far_corner = (edge + SIDE, edge + FRONT);
    let front = Shape::lines(&[(-edge, edge), (edge, edge), far_corner, (SIDE - edge, edge + FRONT), (-edge, edge)]);
    let side = Shape::lines(&[(edge, -edge), (edge + SIDE, FRONT - edge), far_corner, (edge, edge)]);
    for (shape, shade) in [(front, 3), (side, 6)] {
        sheet.fill(&shape, palette::mix(KAYA[0], WALNUT[1], shade, 13));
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
