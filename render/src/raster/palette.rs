//! The palette that all pictures share, and the lookup from any colour to its nearest entry.

use std::sync::atomic::{AtomicU8, Ordering};

pub(crate) type Rgb = [u8; 3];

pub(crate) const BLACK: Rgb = [0, 0, 0];
pub(crate) const INK: Rgb = [24, 17, 15];
pub(crate) const LACQUER: Rgb = INK;
pub(crate) const LACQUER_SHEEN: Rgb = [104, 96, 92];
pub(crate) const RED: Rgb = [190, 34, 22];
pub(crate) const DEEP_RED: Rgb = [132, 20, 16];
pub(crate) const EMBER: Rgb = [250, 168, 56];
pub(crate) const GOLD: Rgb = [238, 192, 92];
pub(crate) const BRONZE: Rgb = [138, 98, 44];
pub(crate) const IVORY: Rgb = [254, 246, 228];
pub(crate) const INDIGO: Rgb = [36, 76, 122];
pub(crate) const SILVER: Rgb = [177, 170, 157];
pub(crate) const GREEN: Rgb = [84, 190, 84];
/// Woods, each as its darkest grain and its lightest.
pub(crate) const WALNUT: [Rgb; 2] = [[50, 31, 21], [78, 51, 34]];
pub(crate) const KAYA: [Rgb; 2] = [[200, 146, 74], [228, 180, 106]];
pub(crate) const BOXWOOD: [Rgb; 2] = [[234, 204, 148], [250, 228, 180]];
/// The shades in one wood's grain. Each one more makes every file larger.
pub(crate) const GRAIN_SHADES: usize = 5;

/// Gradients between colours that border each other, each with its number of entries. Anti-aliased edges are most of a
/// file's size, and fewer entries make them compress better.
const RAMPS: &[(Rgb, Rgb, usize)] = &[
    (WALNUT[0], WALNUT[1], GRAIN_SHADES),
    (KAYA[0], KAYA[1], GRAIN_SHADES),
    (BOXWOOD[0], BOXWOOD[1], GRAIN_SHADES),
    (BLACK, WALNUT[0], 4),
    (WALNUT[1], KAYA[0], 6),
    (KAYA[1], BOXWOOD[0], 3),
    (INK, BOXWOOD[1], 5),
    (LACQUER, IVORY, 4),
    (LACQUER, LACQUER_SHEEN, 3),
    (BRONZE, GOLD, 2),
    (RED, BOXWOOD[1], 4),
    (RED, EMBER, 3),
    (DEEP_RED, IVORY, 4),
    (INDIGO, IVORY, 4),
    (INDIGO, LACQUER, 3),
    (GREEN, LACQUER, 2),
];

/// Entry 0 is never drawn, which leaves it free to mean "unchanged" in an animation.
pub(crate) const UNUSED: u8 = 0;

/// The number of entries in use. The rest of the palette is padding.
pub(crate) const ENTRIES: usize = {
    let mut ramp = 0;
    let mut entries = 1;
    while ramp < RAMPS.len() {
        entries += RAMPS[ramp].2;
        ramp += 1;
    }
    entries
};

/// The palette, padded with black. Too many entries fail to compile.
pub(crate) static COLOURS: [Rgb; 256] = {
    let mut colours = [BLACK; 256];
    let mut ramp = 0;
    let mut next = 1;
    while ramp < RAMPS.len() {
        let (from, to, steps) = RAMPS[ramp];
        let mut step = 0;
        while step < steps {
            colours[next] = mix(from, to, step, steps - 1);
            next += 1;
            step += 1;
        }
        ramp += 1;
    }
    colours
};

/// The nearest entry for each colour at six bits a channel, filled in as colours are met.
static NEAREST: [AtomicU8; 1 << 18] = [const { AtomicU8::new(UNUSED) }; 1 << 18];

/// The colour that lies `part / whole` of the way from `from` to `to`.
pub(crate) const fn mix(from: Rgb, to: Rgb, part: usize, whole: usize) -> Rgb {
    const fn channel(from: u8, to: u8, part: usize, whole: usize) -> u8 {
        ((from as usize * (whole - part) + to as usize * part + whole / 2) / whole) as u8
    }
    [channel(from[0], to[0], part, whole), channel(from[1], to[1], part, whole), channel(from[2], to[2], part, whole)]
}

#[inline]
pub(crate) fn nearest(colour: Rgb) -> u8 {
    let slot = &NEAREST[colour.iter().fold(0, |key, channel| key << 6 | usize::from(channel >> 2))];
    match slot.load(Ordering::Relaxed) {
        UNUSED => {
            // Search from the middle of the cache cell, so that the result does not depend on which colour is looked up
            // first.
            let found = search(colour.map(|channel| channel & !3 | 2));
            slot.store(found, Ordering::Relaxed);
            found
        }
        known => known,
    }
}

#[cold]
fn search(colour: Rgb) -> u8 {
    let distance = |&index: &u8| {
        let entry = COLOURS[usize::from(index)];
        let [red, green, blue] = [0, 1, 2].map(|channel| i32::from(entry[channel]) - i32::from(colour[channel]));
        3 * red * red + 4 * green * green + 2 * blue * blue
    };
    (1..=u8::MAX).min_by_key(distance).unwrap_or(1)
}

/// The entry for `colour` laid over the entry `under`.
#[inline]
pub(crate) fn blend(under: u8, colour: Rgb, opacity: u8) -> u8 {
    nearest(mix(COLOURS[usize::from(under)], colour, usize::from(opacity), 255))
}
