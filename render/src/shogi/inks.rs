//! Reduces a tile to a few colours.
//!
//! The edges of forty pieces are most of a file's size. With a single shade along each edge, independent of the grain
//! beneath, they compress far better and look the same on a phone.

use crate::raster::palette::{self, COLOURS, KAYA, Rgb};
use crate::raster::sprite::Sprite;

/// A translucent pixel with less opacity than this is dropped, and any other becomes opaque.
const FAINT: u8 = 100;

pub(super) fn reduce_colours(sprite: &Sprite, inks: &[Rgb]) -> Sprite {
    let ink_for = COLOURS.map(|colour| nearest(inks, colour));
    let mut pixels = Vec::new();
    for (run, entries) in sprite.runs() {
        pixels.extend((run.x..).zip(entries).map(|(x, &entry)| (run.y, x, ink_for[usize::from(entry)])));
    }
    for (span, tint) in sprite.translucent().filter(|(_, tint)| tint.opacity >= FAINT) {
        let ink = nearest(inks, palette::mix(KAYA[0], tint.colour, tint.opacity.into(), 255));
        pixels.extend((span.x..).take(span.length.into()).map(|x| (span.y, x, ink)));
    }
    pixels.sort_by_key(|&(y, x, _)| (y, x));
    let mut reduced = Sprite::default();
    for (y, x, ink) in pixels {
        reduced.push(x, y, ink, u8::MAX);
    }
    reduced
}

fn nearest(inks: &[Rgb], colour: Rgb) -> Rgb {
    let distance = |ink: &Rgb| ink.iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    inks.iter().copied().min_by_key(distance).unwrap_or(colour)
}
