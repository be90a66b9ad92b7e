//! The marks on squares. Each differs from the others in shape, and not only in colour.

use super::board::{SQUARE_HEIGHT, SQUARE_WIDTH};
use super::scene::Mark;
use super::sheet::{Shape, Sheet};
use crate::raster::palette::{self, BRONZE, DEEP_RED, INDIGO, IVORY, KAYA, RED, Rgb, WALNUT};

/// From the centre of a square to the inside of its lines.
const X: f32 = (SQUARE_WIDTH / 2 - 1) as f32;
const Y: f32 = (SQUARE_HEIGHT / 2 - 1) as f32;
/// The offset from a square's centre at which a badge hides the least of a piece.
pub(super) const CORNER: (i32, i32) = (SQUARE_WIDTH / 2 - 8, 14 - SQUARE_HEIGHT / 2);

const TRAIL: Rgb = palette::mix(WALNUT[1], KAYA[0], 4, 5);
const PALE_INDIGO: Rgb = palette::mix(INDIGO, IVORY, 1, 3);

/// The background of a marked square, which is drawn under any piece.
pub(super) fn ground(mark: Mark) -> Sheet {
    let mut sheet = Sheet::new(SQUARE_WIDTH, SQUARE_HEIGHT);
    let mut flood = |colour| sheet.bar(-X, -Y, X, Y, colour);
    match mark {
        Mark::Left => {
            flood(TRAIL);
            sheet.stroke(&Shape::circle((0.0, 0.0), 22.0), IVORY, 4.0);
        }
        Mark::Arrived => {
            flood(BRONZE);
            frame(&mut sheet, IVORY);
        }
        Mark::Taken => {
            flood(TRAIL);
            for (colour, width) in [(IVORY, 14.0), (DEEP_RED, 8.0)] {
                for x in [-19.0, 19.0] {
                    sheet.stroke(&Shape::lines(&[(x, -19.0), (-x, 19.0)]), colour, width);
                }
            }
        }
        Mark::Check => {
            let burst = burst();
            sheet.fill(&burst, RED);
            sheet.stroke(&burst, DEEP_RED, 2.0);
        }
        Mark::Selected => {
            flood(INDIGO);
            frame(&mut sheet, INDIGO);
        }
        Mark::Target => sheet.fill(&Shape::circle((0.0, 0.0), 13.0), INDIGO),
        Mark::Capture | Mark::CaptureInPlace => flood(PALE_INDIGO),
    }
    sheet
}

/// Four corners that close in on a piece that can be captured.
pub(super) fn capture_corners() -> Sheet {
    let mut sheet = Sheet::new(SQUARE_WIDTH, SQUARE_HEIGHT);
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
        let corner = (x * X, y * Y);
        let wedge = Shape::lines(&[corner, (x * (X - 22.0), y * Y), (x * X, y * (Y - 22.0)), corner]);
        sheet.fill(&wedge, INDIGO);
        sheet.stroke(&wedge, IVORY, 2.0);
    }
    sheet
}

/// A band over the square's lines, where no piece can hide it.
fn frame(sheet: &mut Sheet, colour: Rgb) {
    for sign in [-1.0, 1.0] {
        let (x, y) = (sign * (X + 1.0), sign * (Y + 1.0));
        sheet.bar(x - 3.0, -Y - 4.0, x + 3.0, Y + 4.0, colour);
        sheet.bar(-X - 4.0, y - 3.0, X + 4.0, y + 3.0, colour);
    }
}

/// Spikes that reach past the square on every side.
fn burst() -> Shape {
    let mut points = Vec::new();
    let mut quarter = [
        (0.0, -51.0),
        (11.0, -43.0),
        (27.0, -54.0),
        (31.0, -41.0),
        (51.0, -51.0),
        (41.0, -31.0),
        (54.0, -27.0),
        (44.0, -11.0),
    ];
    for _ in 0..4 {
        points.extend(quarter);
        quarter = quarter.map(|(x, y): (f32, f32)| (-y, x));
    }
    points.push(quarter[0]);
    Shape::lines(&points)
}
