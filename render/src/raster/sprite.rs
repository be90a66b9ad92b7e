//! A finished tile or glyph: runs of palette entries to copy, and a soft fringe to blend.

use super::palette::{self, Rgb};

/// Opacity is rounded to this many steps. More are hard to see and costly to compress.
const OPACITY_STEPS: u32 = 6;

/// Opaque pixels side by side.
pub struct Run {
    pub x: i16,
    pub y: i16,
    pub entries: Vec<u8>,
}

/// A pixel of an anti-aliased edge or a shadow.
pub struct Fringe {
    pub x: i16,
    pub y: i16,
    pub colour: Rgb,
    pub opacity: u8,
}

/// Pixels, placed relative to the sprite's origin.
#[derive(Default)]
pub struct Sprite {
    pub runs: Vec<Run>,
    pub fringe: Vec<Fringe>,
}

impl Sprite {
    /// Adds a pixel. Pixels that come in reading order make the longest runs.
    pub fn push(&mut self, x: i16, y: i16, colour: Rgb, opacity: u8) {
        match (u32::from(opacity) * OPACITY_STEPS + 127) / 255 {
            0 => {}
            OPACITY_STEPS => match self.runs.last_mut() {
                Some(run) if run.y == y && run.x + run.entries.len() as i16 == x => {
                    run.entries.push(palette::nearest(colour));
                }
                _ => self.runs.push(Run { x, y, entries: vec![palette::nearest(colour)] }),
            },
            step => self.fringe.push(Fringe { x, y, colour, opacity: (step * 255 / OPACITY_STEPS) as u8 }),
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let runs: usize = self.runs.iter().map(|run| size_of::<Run>() + run.entries.capacity()).sum();
        runs + self.fringe.capacity() * size_of::<Fringe>()
    }
}
