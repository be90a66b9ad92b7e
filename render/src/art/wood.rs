//! A procedural texture of straight-grained wood, as on good shogi sets.
//!
//! The grain runs down the picture and drifts slowly, so each row nearly repeats the one above and compresses well. It
//! uses only basic arithmetic, so it is identical on every machine.

use super::sheet::Sheet;
use crate::raster::palette::{self, GRAIN_SHADES, Rgb};

/// How many samples of the grain's cross-section are taken for each pixel.
const DETAIL: f32 = 4.0;

pub(crate) struct Wood {
    /// The darkest grain and the lightest.
    pub colours: [Rgb; 2],
    /// The usual distance between growth rings, in pixels.
    pub ring: f32,
    /// How far a ring strays to the side, in pixels.
    pub wander: f32,
    /// Which part of the log this piece is cut from.
    pub seed: u32,
}

impl Wood {
    /// Fills a centred box with this wood.
    pub(crate) fn cover(&self, sheet: &mut Sheet, width: i32, height: i32) {
        let samples = ((width as f32 + self.wander + 1.0) * DETAIL) as usize;
        let section: Vec<Rgb> = (0..samples).map(|sample| self.shade(sample as f32 / DETAIL)).collect();
        let sway = |seed: u32, length: i32, period: f32| -> Vec<f32> {
            (0..length).map(|along| noise(self.seed + seed, along as f32 / period)).collect()
        };
        // Two slow curves down the piece, mixed differently across it, keep the rings from being parallel.
        let first = sway(3, height, 230.0);
        let second = sway(4, height, 150.0);
        let share = sway(5, width, 70.0);
        sheet.texture(width, height, |x, y| {
            let first = first[y as usize];
            let second = second[y as usize];
            let share = share[x as usize];
            section[((x as f32 + self.wander * (first + (second - first) * share)) * DETAIL) as usize]
        });
    }

    fn shade(&self, across: f32) -> Rgb {
        let years = across / self.ring + 2.2 * noise(self.seed, across / self.ring / 3.0);
        // Wood darkens through each year's growth, and starts the next one pale.
        let season = years.fract();
        let late_wood = season * season * season * (0.35 + 0.65 * hash(self.seed + 1, years as u32));
        let lightness = 0.55 + 0.5 * noise(self.seed + 2, across / self.ring / 4.0) - 0.8 * late_wood;
        let shade = ((lightness * GRAIN_SHADES as f32) as usize).min(GRAIN_SHADES - 1);
        palette::mix(self.colours[0], self.colours[1], shade, GRAIN_SHADES - 1)
    }
}

/// A repeatable number from 0 to 1.
fn hash(seed: u32, point: u32) -> f32 {
    let mut bits = seed.wrapping_mul(0x9E37_79B1) ^ point.wrapping_add(1).wrapping_mul(0x85EB_CA77);
    for _ in 0..2 {
        bits = (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D);
    }
    (bits >> 16) as f32 / 65536.0
}

/// Value noise: a smooth curve through the hashes of the integers.
fn noise(seed: u32, at: f32) -> f32 {
    let from = hash(seed, at as u32);
    let to = hash(seed, at as u32 + 1);
    let part = at.fract();
    from + (to - from) * part * part * (3.0 - 2.0 * part)
}
