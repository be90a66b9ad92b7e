//! The samurai's helmet that marks a player's end of the Bushi board.

use saisho_rules::Side;

use super::sheet::{Point, Shape, Sheet};
use crate::raster::palette::{BRONZE, GOLD, INK, IVORY, LACQUER, LACQUER_SHEEN};

/// A helmet in the player's colour, between the two kanji of their name.
pub(super) fn helmet(side: Side) -> Sheet {
    let (name, metal, lacing) = match side {
        Side::Black => ("先手", LACQUER, LACQUER_SHEEN),
        Side::White => ("後手", IVORY, BRONZE),
    };
    let mut sheet = Sheet::new(240, 80);
    for (kanji, x) in name.chars().zip([-86.0, 86.0]) {
        sheet.brush(&kanji.to_string(), 34.0, (x, 4.0), INK);
    }
    let outlined = |sheet: &mut Sheet, shape: &Shape, colour| {
        sheet.fill(shape, colour);
        sheet.stroke(shape, INK, 2.0);
    };
    for flip in [-1.0, 1.0] {
        let mirrored = |(x, y): Point| (x * flip, y);
        let neck_guard = [(24.0, 4.0), (34.0, 4.0), (50.0, 32.0), (22.0, 32.0), (18.0, 10.0)];
        outlined(&mut sheet, &Shape::lines(&neck_guard.map(mirrored)), metal);
        for plate in [[(22.0, 16.0), (38.0, 16.0)], [(23.0, 24.0), (43.0, 24.0)]] {
            sheet.stroke(&Shape::lines(&plate.map(mirrored)), lacing, 2.0);
        }
    }
    let bowl = Shape::curves((-28.0, 8.0), &[[(-29.0, -29.0), (29.0, -29.0), (28.0, 8.0)]]);
    outlined(&mut sheet, &bowl, metal);
    outlined(&mut sheet, &Shape::rounded((0.0, 9.0), 66.0, 8.0, 4.0), metal);
    for flip in [-1.0, 1.0] {
        let horn = [[(22.0, 2.0), (34.0, -14.0), (36.0, -35.0)], [(24.0, -18.0), (16.0, -8.0), (0.0, -6.0)]];
        let horn = horn.map(|curve| curve.map(|(x, y)| (x * flip, y)));
        outlined(&mut sheet, &Shape::curves((0.0, 4.0), &horn), GOLD);
    }
    outlined(&mut sheet, &Shape::circle((0.0, -2.0), 7.0), GOLD);
    sheet
}
