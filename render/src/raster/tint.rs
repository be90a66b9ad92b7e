//! A translucent colour, with a cache of its blend over each palette entry.

use std::sync::atomic::{AtomicU8, Ordering};

use super::palette::{self, ENTRIES, Rgb, UNUSED};

pub(crate) struct Tint {
    pub colour: Rgb,
    pub opacity: u8,
    /// Filled in lazily, since most tints are only ever drawn over a few entries.
    blends: [AtomicU8; ENTRIES],
}

impl Tint {
    pub(crate) const fn new(colour: Rgb, opacity: u8) -> Self {
        Self { colour, opacity, blends: [const { AtomicU8::new(UNUSED) }; ENTRIES] }
    }

    /// The palette entry for this tint drawn over the entry `under`.
    #[inline]
    pub(crate) fn over(&self, under: u8) -> u8 {
        match self.blends.get(usize::from(under)).map(|slot| slot.load(Ordering::Relaxed)) {
            None | Some(UNUSED) => self.compute_blend(under),
            Some(known) => known,
        }
    }

    #[cold]
    fn compute_blend(&self, under: u8) -> u8 {
        let blend = palette::blend(under, self.colour, self.opacity);
        if let Some(slot) = self.blends.get(usize::from(under)) {
            slot.store(blend, Ordering::Relaxed);
        }
        blend
    }
}
