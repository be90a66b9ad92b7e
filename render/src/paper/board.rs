//! The paper board, with Black's end at the bottom.

use saisho_rules::Side;

use super::CUT;
use crate::art::sheet::{Shape, Sheet};
use crate::art::{self, Figure};
use crate::raster::palette::{BRONZE, INK};

/// How much wider a square is than its cube: 3 mm.
const CLEARANCE: f32 = 24.0;
const BORDER: f32 = 30.0;
/// The room for a player's emblem.
const END: f32 = 150.0;

/// Draws the board centred on the origin, for cubes with edges of this length.
pub(super) fn draw(sheet: &mut Sheet, figure: Figure, edge: f32) {
    let square = edge + CLEARANCE;
    let middles: &[f32] = if figure == Figure::Emperor { &[0.0] } else { &[-0.5, 0.5] };
    let length = square * middles.len() as f32;
    sheet.stroke(&Shape::rounded((0.0, 0.0), square + 2.0 * BORDER, length + 2.0 * END, 0.0), INK, CUT);
    for middle in middles {
        // Use a different colour from the cutting lines.
        sheet.stroke(&Shape::rounded((0.0, middle * square), square, square, 0.0), BRONZE, 7.0);
    }
    for (side, degrees) in [(Side::Black, 0.0), (Side::White, 180.0)] {
        sheet.placed((0.0, 0.0), degrees, 1.0, |sheet| {
            sheet.lay(&art::emblem(figure, side), (0.0, (length + END) / 2.0));
        });
    }
}
