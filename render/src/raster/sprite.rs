//! A finished tile or glyph: runs of palette entries to copy, and a soft fringe to blend.

use super::palette::{self, Rgb};
use super::tint::Tint;

/// Opacity is rounded to this many steps. More are hard to see and costly to compress.
const OPACITY_STEPS: u32 = 6;
/// Translucent pixels are merged into a run only from this length. Shorter runs are faster pixel by pixel, because of
/// branch misprediction.
const MIN_TRANSLUCENT_RUN: usize = 8;

/// A horizontal run of pixels.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub x: i16,
    pub y: i16,
    pub length: u16,
}

impl Span {
    fn leads_to(self, x: i16, y: i16) -> bool {
        self.y == y && i32::from(self.x) + i32::from(self.length) == i32::from(x)
    }
}

/// Pixels, placed relative to the sprite's origin.
#[derive(Default)]
pub(crate) struct Sprite {
    runs: Vec<Span>,
    /// The palette entries of all the runs, concatenated.
    entries: Vec<u8>,
    /// Translucent pixels, such as anti-aliased edges and shadows, each with its index in `tints`.
    translucent: Vec<(Span, u32)>,
    tints: Vec<Tint>,
}

impl Sprite {
    /// Adds a pixel. Pixels that come in reading order make the longest runs.
    pub(crate) fn push(&mut self, x: i16, y: i16, colour: Rgb, opacity: u8) {
        match (u32::from(opacity) * OPACITY_STEPS + 127) / 255 {
            0 => {}
            OPACITY_STEPS => {
                self.entries.push(palette::nearest(colour));
                match self.runs.last_mut() {
                    Some(run) if run.leads_to(x, y) => run.length += 1,
                    _ => self.runs.push(Span { x, y, length: 1 }),
                }
            }
            step => self.push_translucent(x, y, colour, (step * 255 / OPACITY_STEPS) as u8),
        }
    }

    fn push_translucent(&mut self, x: i16, y: i16, colour: Rgb, opacity: u8) {
        let is_wanted = |tint: &Tint| (tint.colour, tint.opacity) == (colour, opacity);
        let last = self.translucent.last().map(|&(_, tint)| tint as usize).filter(|&tint| is_wanted(&self.tints[tint]));
        let tint = last.or_else(|| self.tints.iter().position(is_wanted)).unwrap_or_else(|| {
            self.tints.push(Tint::new(colour, opacity));
            self.tints.len() - 1
        }) as u32;

        // Merge this pixel with the ones before it, if they have the same tint and the run is long enough.
        let mut joined = Span { x, y, length: 1 };
        let mut kept = self.translucent.len();
        for &(span, other) in self.translucent.iter().rev() {
            if other != tint || !span.leads_to(joined.x, y) {
                break;
            }
            (joined, kept) = (Span { length: span.length + joined.length, ..span }, kept - 1);
        }
        if usize::from(joined.length) >= MIN_TRANSLUCENT_RUN {
            self.translucent.truncate(kept);
            self.translucent.push((joined, tint));
        } else {
            self.translucent.push((Span { x, y, length: 1 }, tint));
        }
    }

    /// The opaque pixels.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Span, &[u8])> {
        let mut rest = self.entries.as_slice();
        self.runs.iter().map_while(move |&run| Some((run, rest.split_off(..usize::from(run.length))?)))
    }

    /// The translucent pixels.
    pub(crate) fn translucent(&self) -> impl Iterator<Item = (Span, &Tint)> {
        self.translucent.iter().map(|&(span, tint)| (span, &self.tints[tint as usize]))
    }

    /// Maps each opaque pixel through `entries`, and drops the translucent pixels.
    pub(crate) fn recoloured(mut self, entries: &[u8; 256]) -> Self {
        self.entries.iter_mut().for_each(|entry| *entry = entries[usize::from(*entry)]);
        Self { runs: self.runs, entries: self.entries, ..Self::default() }
    }

    /// The heap memory that the sprite holds, in bytes.
    pub(crate) fn bytes(&self) -> usize {
        fn held<T>(items: &Vec<T>) -> usize {
            items.capacity() * size_of::<T>()
        }
        held(&self.runs) + held(&self.entries) + held(&self.translucent) + held(&self.tints)
    }
}
