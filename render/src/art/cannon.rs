//! The cannon that marks a player's edge of the board.

use saisho_rules::Side;

use super::sheet::{Shape, Sheet};
use crate::raster::palette::{BLACK, BOXWOOD, BRONZE, GOLD, INK, IVORY, LACQUER, LACQUER_SHEEN, Rgb, WALNUT};

/// A field gun in the player's colour, with two kanji of its name on either side.
pub(super) fn cannon(side: Side) -> Sheet {
    let (name, metal, shine) = match side {
        Side::Black => ("先手鉄砲", LACQUER, LACQUER_SHEEN),
        Side::White => ("後手鉄砲", IVORY, BOXWOOD[0]),
    };
    let mut sheet = Sheet::new(240, 96);
    let places = [(-96.0, -18.0), (-96.0, 18.0), (96.0, -18.0), (96.0, 18.0)];
    for (kanji, place) in name.chars().zip(places) {
        sheet.brush(&kanji.to_string(), 34.0, place, INK);
    }
    sheet.fill_translucent(&Shape::rounded((-16.0, 37.0), 100.0, 6.0, 3.0), BLACK, 64);
    let trail = Shape::lines(&[
        (2.0, -2.0),
        (-14.0, -2.0),
        (-54.0, 28.0),
        (-65.0, 29.0),
        (-65.0, 36.0),
        (-50.0, 36.0),
        (2.0, 12.0),
    ]);
    sheet.fill(&trail, WALNUT[1]);
    sheet.stroke(&trail, INK, 1.5);
    sheet.placed((-2.0, -9.0), -14.0, 1.0, |sheet| barrel(sheet, metal, shine));
    sheet.placed((-2.0, 14.0), 0.0, 1.0, wheel);
    sheet
}

fn barrel(sheet: &mut Sheet, metal: Rgb, shine: Rgb) {
    let tube = Shape::curves(
        (62.0, -8.0),
        &[
            [(30.0, -9.0), (0.0, -12.0), (-32.0, -13.0)],
            [(-50.0, -13.0), (-50.0, 13.0), (-32.0, 13.0)],
            [(0.0, 12.0), (30.0, 9.0), (62.0, 8.0)],
        ],
    );
    for part in [Shape::circle((-49.0, 0.0), 5.0), tube, Shape::rounded((63.0, 0.0), 9.0, 23.0, 4.0)] {
        sheet.fill(&part, metal);
        sheet.stroke(&part, INK, 2.0);
    }
    sheet.stroke(&Shape::lines(&[(-35.0, -6.5), (54.0, -3.5)]), shine, 3.0);
    for (x, reach) in [(-27.0, 14.0), (24.0, 11.5), (50.0, 10.0)] {
        sheet.bar(x - 3.0, -reach - 1.0, x + 3.0, reach + 1.0, INK);
        sheet.bar(x - 2.0, -reach, x + 2.0, reach, GOLD);
    }
}

fn wheel(sheet: &mut Sheet) {
    for (colour, width) in [(INK, 4.5), (BRONZE, 2.0)] {
        for degrees in [15.0, 60.0, 105.0, 150.0] {
            sheet.placed((0.0, 0.0), degrees, 1.0, |sheet| {
                sheet.stroke(&Shape::lines(&[(-19.0, 0.0), (19.0, 0.0)]), colour, width);
            });
        }
    }
    let rim = Shape::circle((0.0, 0.0), 20.0);
    sheet.stroke(&rim, INK, 7.0);
    sheet.stroke(&rim, BRONZE, 3.0);
    sheet.fill(&Shape::circle((0.0, 0.0), 6.0), INK);
    sheet.fill(&Shape::circle((0.0, 0.0), 3.5), GOLD);
}
