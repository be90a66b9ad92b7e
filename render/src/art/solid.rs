//! A cube seen from above its near right corner, one face to a tile.

use saisho_rules::cube::{Direction, Weapon};

use super::face::{DESIGN_SIZE, Figure};
use super::sheet::{Point, Shape, Sheet};
use crate::raster::palette::{BLACK, BOXWOOD, INK, KAYA, WALNUT};

/// The screen offset of one unit along each of the cube's axes. The view is more from the front than from the side, so
/// that "away from me" on the top face still looks like up.
const RIGHTWARD: Point = (0.85, 0.31);
const NEARWARD: Point = (-0.53, 0.51);
const DOWNWARD: Point = (0.0, 0.8);

/// One of the three faces that show.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Facet {
    Top,
    Near,
    Right,
}

impl Facet {
    /// The screen offsets of the face's right, its down and its outward normal.
    fn axes(self) -> [Point; 3] {
        let reversed = |(x, y): Point| (-x, -y);
        match self {
            Self::Top => [RIGHTWARD, NEARWARD, reversed(DOWNWARD)],
            Self::Near => [RIGHTWARD, DOWNWARD, NEARWARD],
            Self::Right => [reversed(NEARWARD), DOWNWARD, RIGHTWARD],
        }
    }

    /// Projects a point of the face, given in half edges from the face's centre, to pixels from the cube's centre.
    pub(crate) fn point(self, size: i32, (right, down): Point) -> (i32, i32) {
        let (x, y) = self.project(size, (right, down));
        (x.round() as i32, y.round() as i32)
    }

    fn project(self, size: i32, (right, down): Point) -> Point {
        let [a, b, out] = self.axes();
        let half = size as f32 / 2.0;
        ((a.0 * right + b.0 * down + out.0) * half, (a.1 * right + b.1 * down + out.1) * half)
    }

    /// The face's outline, centred on the origin.
    fn outline(self, size: i32) -> Shape {
        let (middle_x, middle_y) = self.point(size, (0.0, 0.0));
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
        Shape::lines(&corners.map(|corner| {
            let (x, y) = self.project(size, corner);
            (x - middle_x as f32, y - middle_y as f32)
        }))
    }

    /// The width and height of a box that holds it.
    fn bounds(self, size: i32) -> (i32, i32) {
        let [a, b, _] = self.axes();
        let span = |first: f32, second: f32| ((first.abs() + second.abs()) * size as f32) as i32 / 2 * 2 + 4;
        (span(a.0, b.0), span(a.1, b.1))
    }
}

pub(super) fn facet(facet: Facet, figure: Figure, size: i32, weapon: Weapon, look: Direction) -> Sheet {
    let (width, height) = facet.bounds(size);
    let mut sheet = Sheet::new(width, height);
    // Use flat colours: wood grain on slanted faces compresses badly, and would exceed the file size limit.
    let shade = match facet {
        Facet::Top => BOXWOOD[1],
        Facet::Near => BOXWOOD[0],
        Facet::Right => KAYA[1],
    };
    let outline = facet.outline(size);
    sheet.fill(&outline, shade);
    sheet.stroke(&outline, WALNUT[1], 2.5);
    let [across, down, _] = facet.axes();
    sheet.slanted((0.0, 0.0), across, down, |sheet| figure.paint(sheet, size, weapon, look, false));
    sheet
}

/// A face's number, in the corner that no mark uses. Its origin is the middle of the face.
pub(super) fn numeral(facet: Facet, size: i32, number: u8) -> Sheet {
    let (width, height) = facet.bounds(size);
    let mut sheet = Sheet::new(width, height);
    let [across, down, _] = facet.axes();
    sheet.slanted((0.0, 0.0), across, down, |sheet| {
        sheet.placed((0.0, 0.0), 0.0, size as f32 / DESIGN_SIZE, |sheet| {
            sheet.brush(&number.to_string(), 37.0, (-39.0, -48.0), INK);
        });
    });
    sheet
}

/// The cube's shadow. Its origin is the middle of the cube.
pub(super) fn shadow(size: i32) -> Sheet {
    let mut sheet = Sheet::new(size * 2, size * 2);
    let edge = size as f32;
    sheet.slanted((0.0, DOWNWARD.1 * edge / 2.0), RIGHTWARD, NEARWARD, |sheet| {
        sheet.fill_translucent(&Shape::rounded((8.0, 2.0), edge + 16.0, edge + 16.0, 14.0), BLACK, 110);
    });
    sheet
}
