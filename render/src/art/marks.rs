//! The look arrow, the weapons, and the icons of the moves.

use saisho_rules::cube::Direction;

use super::sheet::{Shape, Sheet};
use crate::raster::palette::{BOXWOOD, DEEP_RED, EMBER, INK, IVORY, RED, Rgb};

/// An icon about 36 pixels across.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Icon {
    /// A thin arrow, as on the move's button. The look arrow is solid instead.
    Roll(Direction),
    Rotate,
    Drop,
    /// The look arrow on a small square of wood.
    Look,
    /// The flame on a small square of wood.
    Flame,
    /// The sword on a small square of wood.
    Sword,
}

pub(super) fn degrees(direction: Direction) -> f32 {
    f32::from(direction as u8) * 90.0
}

/// Paints an upward arrow from the y coordinate `tail` to `tip`. `head` is half the width of its head.
pub(super) fn look(sheet: &mut Sheet, tail: f32, tip: f32, head: f32) {
    let barb = tip + head * 1.3;
    let shaft = head * 0.34;
    let outline = [
        (0.0, tip),
        (head, barb),
        (shaft, barb - 2.0),
        (shaft, tail),
        (-shaft, tail),
        (-shaft, barb - 2.0),
        (-head, barb),
    ];
    sheet.fill(&Shape::lines(&outline), INK);
}

/// A flame that rises 46 units from the origin.
pub(super) fn flame(sheet: &mut Sheet) {
    let outline = Shape::curves(
        (0.0, 0.0),
        &[
            [(-11.0, 0.0), (-19.0, -6.0), (-19.0, -15.0)],
            [(-19.0, -21.0), (-15.0, -24.0), (-17.0, -32.0)],
            [(-12.0, -30.0), (-10.0, -27.0), (-9.0, -24.0)],
            [(-11.0, -35.0), (-1.0, -37.0), (0.0, -46.0)],
            [(7.0, -40.0), (10.0, -34.0), (8.0, -26.0)],
            [(12.0, -27.0), (14.0, -31.0), (15.0, -35.0)],
            [(18.0, -29.0), (19.0, -22.0), (19.0, -15.0)],
            [(19.0, -6.0), (11.0, 0.0), (0.0, 0.0)],
        ],
    );
    sheet.fill(&outline, RED);
    let heart = [[(-17.0, -3.5), (-15.0, -19.0), (0.0, -31.0)], [(13.0, -20.0), (18.0, -3.5), (0.0, -3.5)]];
    sheet.fill(&Shape::curves((0.0, -3.5), &heart), EMBER);
}

/// A sword whose point is 57 units above its pommel, at the origin. The curved blade and the
/// crossguard set it apart from the arrow even in grey.
pub(super) fn sword(sheet: &mut Sheet) {
    let blade = Shape::curves(
        (-6.5, -17.0),
        &[
            [(-7.5, -28.0), (-7.5, -36.0), (-6.0, -44.0)],
            [(-5.0, -50.0), (-1.0, -54.0), (5.5, -57.0)],
            [(5.5, -42.0), (5.0, -30.0), (6.5, -17.0)],
        ],
    );
    sheet.fill(&blade, RED);
    sheet.stroke(&Shape::lines(&[(-1.0, -20.0), (-1.0, -44.0)]), IVORY, 2.4);
    sheet.fill(&Shape::rounded((0.0, -8.0), 9.0, 16.0, 3.0), DEEP_RED);
    sheet.fill(&Shape::rounded((0.0, -16.5), 28.0, 7.0, 3.5), DEEP_RED);
}

pub(super) fn icon(icon: Icon, colour: Rgb) -> Sheet {
    let mut sheet = Sheet::new(36, 36);
    match icon {
        Icon::Roll(way) => sheet.placed((0.0, 0.0), degrees(way), 1.0, |sheet| {
            sheet.stroke(&Shape::lines(&[(-11.0, -3.0), (0.0, -14.0), (11.0, -3.0)]), colour, 5.0);
            sheet.stroke(&Shape::lines(&[(0.0, -13.0), (0.0, 14.0)]), colour, 5.0);
        }),
        Icon::Rotate => {
            let three_quarters = [
                [(10.0, 7.5), (5.5, 12.0), (0.0, 12.0)],
                [(-5.5, 12.0), (-10.0, 7.5), (-10.0, 2.0)],
                [(-10.0, -3.5), (-5.5, -8.0), (0.0, -8.0)],
            ];
            sheet.stroke(&Shape::curves((10.0, 3.0), &three_quarters), colour, 4.0);
            sheet.fill(&Shape::lines(&[(-1.0, -15.5), (10.0, -8.0), (-1.0, -0.5)]), colour);
        }
        Icon::Drop => {
            sheet.stroke(&Shape::rounded((0.0, 0.0), 25.0, 25.0, 2.0), colour, 3.0);
            sheet.fill(&Shape::rounded((0.0, 0.0), 12.0, 12.0, 2.0), colour);
        }
        Icon::Look | Icon::Flame | Icon::Sword => {
            sheet.fill(&Shape::rounded((0.0, 0.0), 36.0, 36.0, 5.0), BOXWOOD[1]);
            match icon {
                Icon::Look => look(&mut sheet, 14.0, -15.0, 11.0),
                Icon::Sword => sheet.placed((0.0, 16.5), 0.0, 0.58, sword),
                _ => sheet.placed((0.0, 15.0), 0.0, 0.67, flame),
            }
        }
    }
    sheet
}
