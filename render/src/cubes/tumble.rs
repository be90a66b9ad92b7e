//! Draws a cube at any angle, in the same projection as the still pictures.
//!
//! Space has x to the right, y down the picture and z up from the board, in half edges from the cube's middle.

use saisho_rules::cube::Direction;

use super::saisho_frame::CUBE;
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{self, BLACK, BOXWOOD, GRAIN_SHADES, Rgb, WALNUT};

type Vector = [f32; 3];
type Point = (f32, f32);

/// Each face's axes: its right, its down and its outward normal.
const FACES: [[Vector; 3]; 6] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [0.0, 0.0, -1.0]],
    [[1.0, 0.0, 0.0], [0.0, 0.0, -1.0], [0.0, 1.0, 0.0]],
    [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, -1.0, 0.0]],
    [[0.0, 0.0, -1.0], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0]],
    [[0.0, 0.0, 1.0], [0.0, 1.0, 0.0], [-1.0, 0.0, 0.0]],
];
/// The screen offset of half an edge toward the board.
const DEPTH: Point = (6.5, 14.0);
/// The width of the line around a face, in pixels.
const OUTLINE: f32 = 1.3;

#[derive(Clone, Copy)]
pub(super) enum Turn {
    /// Clockwise, seen from above.
    Spin,
    /// A roll, in which the top face moves in this direction.
    Tip(Direction),
}

impl Turn {
    fn apply(self, angle: f32, [x, y, z]: Vector) -> Vector {
        let backward = matches!(self, Self::Tip(Direction::North | Direction::West));
        let (sin, cos) = if backward { -angle } else { angle }.sin_cos();
        match self {
            Self::Spin => [x * cos - y * sin, x * sin + y * cos, z],
            Self::Tip(Direction::East | Direction::West) => [x * cos + z * sin, y, z * cos - x * sin],
            Self::Tip(Direction::North | Direction::South) => [x, y * cos + z * sin, z * cos - y * sin],
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub turn: Turn,
    /// In radians.
    pub angle: f32,
    /// From 0 on the board to 1 at the start of a drop.
    pub height: f32,
}

pub(super) struct Body {
    /// The middle of its square.
    pub square: (i32, i32),
    /// The colours of a blank side that faces the viewer, and of one that faces right.
    pub sides: [Rgb; 2],
}

impl Body {
    /// Each of `tops` is a face's picture, and the angle at which it lies upright on top. Other faces are blank.
    pub(super) fn draw(&self, canvas: &mut Canvas, pose: Pose, tops: &[(&Canvas, f32)]) {
        let (x, y) = (self.square.0 as f32, self.square.1 as f32);
        let turned = FACES.map(|axes| axes.map(|axis| pose.turn.apply(pose.angle, axis)));
        let shadow: [u8; palette::ENTRIES] = std::array::from_fn(|under| palette::blend(under as u8, BLACK, 90));
        for axes in turned {
            let middle = (x + 4.0 + 10.0 * pose.height, y + 6.0 + 12.0 * pose.height);
            fill(canvas, middle, 1.0, axes, |_, under| shadow[usize::from(under)]);
        }
        let middle = (x, y - 26.0 * pose.height);
        let scale = 1.0 + 0.22 * pose.height;
        for blank in turned {
            let [east, south, up] = blank[2];
            let pictured = tops.iter().find_map(|&(picture, upright)| {
                let axes = FACES[0].map(|axis| pose.turn.apply(pose.angle - upright, axis));
                (axes[2][0] * east + axes[2][1] * south + axes[2][2] * up > 0.9).then_some((picture, axes))
            });
            let side = palette::mix(self.sides[0], self.sides[1], (east * east * 2.0).round() as usize, 2);
            // A face fades to the blank side's colour as it turns away. The fade starts over halfway, since the palette
            // would show the lighter steps as grey.
            let fade = match up {
                0.45.. if pictured.is_some() => 0,
                0.2.. if pictured.is_some() => 150,
                _ if pictured.is_some() => 210,
                _ => u8::MAX,
            };
            let shaded: [u8; palette::ENTRIES] = std::array::from_fn(|entry| palette::blend(smooth(entry), side, fade));
            let outline = palette::nearest(WALNUT[1]);
            let texel = |along: f32| ((along + 1.0) * CUBE as f32 / 2.0) as i32;
            fill(canvas, middle, scale, pictured.map_or(blank, |(_, axes)| axes), |inside, _| {
                inside.map_or(outline, |(right, down)| {
                    shaded[usize::from(pictured.map_or(0, |(picture, _)| picture.entry((texel(right), texel(down)))))]
                })
            });
        }
    }
}

/// Maps every shade of wood grain to one palette entry. Grain cannot be seen in motion, and takes much of a frame's
/// size.
fn smooth(entry: usize) -> u8 {
    let shade = |step| palette::mix(BOXWOOD[0], BOXWOOD[1], step, GRAIN_SHADES - 1);
    let is_grain = (0..GRAIN_SHADES).any(|step| shade(step) == palette::COLOURS[entry]);
    if is_grain { palette::nearest(shade(GRAIN_SHADES - 2)) } else { entry as u8 }
}

/// The values of x between which `slope * x + offset` is from -1 to 1.
fn within_one(slope: f32, offset: f32) -> (f32, f32) {
    // Treat a zero slope as a tiny one, which avoids a special case.
    let slope = if slope.abs() < 1e-7 { 1e-7 } else { slope };
    let (first, second) = ((-1.0 - offset) / slope, (1.0 - offset) / slope);
    (first.min(second), first.max(second))
}

/// Repaints a face if it is visible. `entry` gets the point on the face, or `None` on its outline, and the old palette
/// entry.
fn fill(canvas: &mut Canvas, middle: Point, scale: f32, axes: [Vector; 3], entry: impl Fn(Option<Point>, u8) -> u8) {
    let half = CUBE as f32 / 2.0;
    let [a, b, out] = axes.map(|[x, y, z]| ((x * half - z * DEPTH.0) * scale, (y * half - z * DEPTH.1) * scale));
    let area = a.0 * b.1 - a.1 * b.0;
    if area < 1.0 {
        return;
    }
    let centre = (middle.0 + out.0, middle.1 + out.1);
    let reach = (a.1.abs() + b.1.abs()) as i32 + 2;
    let inner = (1.0 - OUTLINE * b.0.hypot(b.1) / area, 1.0 - OUTLINE * a.0.hypot(a.1) / area);
    let [a, b] = [a, b].map(|(x, y)| (x / area, y / area));
    for row in centre.1 as i32 - reach..=centre.1 as i32 + reach {
        let y = row as f32 + 0.5 - centre.1;
        let (across, along) = (within_one(b.1, -y * b.0), within_one(-a.1, y * a.0));
        let [left, right] = [across.0.max(along.0), across.1.min(along.1)].map(|x| (centre.0 + x).round());
        if left < right {
            canvas.repaint(Area::new(left as i32, row, (right - left) as i32, 1), |(column, _), under| {
                let x = column as f32 + 0.5 - centre.0;
                let (right, down) = (x * b.1 - y * b.0, y * a.0 - x * a.1);
                entry((right.abs() < inner.0 && down.abs() < inner.1).then_some((right, down)), under)
            });
        }
    }
}
