//! The faces and body of a cube.

use saisho_rules::Side;
use saisho_rules::cube::{Direction, Weapon};

use super::marks;
use super::sheet::{Shape, Sheet};
use super::wood::Wood;
use crate::raster::palette::{
    self, BOXWOOD, BRONZE, DEEP_RED, GOLD, INK, IVORY, KAYA, LACQUER, LACQUER_SHEEN, Rgb, WALNUT,
};

/// The face size that this file's coordinates are given for. Other sizes are scaled from it.
pub(super) const DESIGN_SIZE: f32 = 136.0;
/// Faces smaller than this leave out the kanji on their weapons, which would be illegible and crowd the number.
const LARGE: i32 = 120;

/// Who is drawn on a cube.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Figure {
    /// Saisho's figure, whose weapons are flames.
    Emperor,
    /// Bushi's figure, whose weapons are swords.
    Samurai,
}

pub(super) fn face(figure: Figure, size: i32, weapon: Weapon, look: Direction) -> Sheet {
    let mut sheet = Sheet::new(size, size);
    let seed = 100 + 8 * (weapon as u32 * 4 + look as u32);
    Wood { colours: BOXWOOD, ring: 11.0, wander: 2.5, seed }.cover(&mut sheet, size, size);
    let side = size as f32;
    sheet.bevel(side, side, (size / 34) as f32, IVORY, BRONZE);
    sheet.stroke(&Shape::rounded((0.0, 0.0), side - 1.0, side - 1.0, 0.0), WALNUT[1], 1.0);
    figure.paint(&mut sheet, size, weapon, look, size >= LARGE);
    sheet
}

impl Figure {
    /// Paints the figure's name at one edge, its look arrow across the face, and each weapon pointing at its edge. Only
    /// a `detailed` face labels its weapons with kanji.
    pub(crate) fn paint(self, sheet: &mut Sheet, size: i32, weapon: Weapon, look: Direction, detailed: bool) {
        let scale = size as f32 / DESIGN_SIZE;
        // The arrow stops short of a weapon that lies in its way.
        let (name, short_arrow) = match self {
            Self::Emperor => ("天皇", (28.0, -19.0, 18.0)),
            Self::Samurai => ("武士", (32.0, -6.0, 16.0)),
        };
        sheet.placed((0.0, 0.0), marks::degrees(look), scale, |sheet| {
            sheet.brush(name, if detailed { 28.0 } else { 24.0 }, (0.0, 48.0), INK);
            let (tail, tip, head) = if weapon.points(look, look) { short_arrow } else { (28.0, -56.0, 21.0) };
            marks::look(sheet, tail, tip, head);
        });
        for edge in Direction::ALL.into_iter().filter(|&edge| weapon.points(look, edge)) {
            sheet.placed((0.0, 0.0), marks::degrees(edge), scale, |sheet| {
                let (name, place) = match self {
                    Self::Emperor => {
                        sheet.placed((0.0, -22.0), 0.0, 0.9, marks::flame);
                        ("炎", (0.0, -35.0))
                    }
                    Self::Samurai => {
                        sheet.placed((0.0, -11.0), 0.0, 0.92, marks::sword);
                        ("刀", (19.0, -50.0))
                    }
                };
                if detailed {
                    sheet.placed(place, -marks::degrees(edge), 1.0, |sheet| {
                        sheet.brush(name, 18.0, (0.0, 0.0), DEEP_RED);
                    });
                }
            });
        }
    }
}

pub(super) fn block(size: i32) -> Sheet {
    body(size, block_sides(None))
}

/// A cube's body in its owner's colour.
pub(super) fn owned_block(size: i32, owner: Side) -> Sheet {
    body(size, block_sides(Some(owner)))
}

/// The colours of a block's near side and of its right side.
pub(crate) fn block_sides(owner: Option<Side>) -> [Rgb; 2] {
    match owner {
        None => [1, 3].map(|shade| palette::mix(KAYA[0], WALNUT[1], shade, 5)),
        Some(Side::Black) => [palette::mix(LACQUER, LACQUER_SHEEN, 1, 2), LACQUER],
        Some(Side::White) => [IVORY, palette::mix(LACQUER, IVORY, 2, 3)],
    }
}

/// A cube's body and shadow, seen from slightly in front and to the right so that two sides show.
fn body(size: i32, [front_colour, side_colour]: [Rgb; 2]) -> Sheet {
    const SIDE: f32 = 13.0;
    const FRONT: f32 = 28.0;
    let mut sheet = Sheet::new(size + 56, size + 56);
    let edge = size as f32 / 2.0;
    let size = size as f32;
    sheet.shadow((SIDE + 2.0, FRONT), size, size + 2.0, 8);
    sheet.hollow(size, size);
    let far_corner = (edge + SIDE, edge + FRONT);
    let front = Shape::lines(&[(-edge, edge), (edge, edge), far_corner, (SIDE - edge, edge + FRONT), (-edge, edge)]);
    let side = Shape::lines(&[(edge, -edge), (edge + SIDE, FRONT - edge), far_corner, (edge, edge)]);
    for (shape, colour) in [(front, front_colour), (side, side_colour)] {
        sheet.fill(&shape, colour);
        sheet.stroke(&shape, WALNUT[1], 1.2);
    }
    sheet
}

pub(super) fn shade(size: i32) -> Sheet {
    let mut sheet = Sheet::new(size, size);
    sheet.fill_translucent(&Shape::rounded((0.0, 0.0), size as f32, size as f32, 0.0), WALNUT[1], 85);
    sheet
}

pub(super) fn frame(size: i32) -> Sheet {
    let mut sheet = Sheet::new(size, size);
    let outline = Shape::rounded((0.0, 0.0), size as f32 + 1.0, size as f32 + 1.0, 3.0);
    sheet.stroke(&outline, INK, 9.0);
    sheet.stroke(&outline, GOLD, 5.0);
    sheet
}
