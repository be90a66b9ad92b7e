//! The embedded fonts: a slab serif for Latin, and a brush for Japanese.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, Outline, OutlinedGlyph};

const FILES: [&[u8]; 2] = [include_bytes!("../../fonts/ZillaSlab.ttf"), include_bytes!("../../fonts/YujiSyuku.ttf")];

static FONTS: LazyLock<Vec<FontRef<'static>>> =
    LazyLock::new(|| FILES.into_iter().filter_map(|file| FontRef::try_from_slice(file).ok()).collect());

/// A character in the first font that has it.
pub struct Glyph {
    font: &'static FontRef<'static>,
    id: GlyphId,
}

impl Glyph {
    pub fn find(character: char) -> Option<Self> {
        FONTS.iter().map(|font| Self { font, id: font.glyph_id(character) }).find(|glyph| glyph.id.0 != 0)
    }

    /// Pixels to a font unit, at `size` pixels to the em.
    pub fn scale(&self, size: f32) -> f32 {
        size / self.font.units_per_em().unwrap_or(1000.0)
    }

    pub fn advance(&self, size: f32) -> f32 {
        self.font.h_advance_unscaled(self.id) * self.scale(size)
    }

    /// Its curves, in font units with y upward.
    pub fn outline(&self) -> Option<Outline> {
        self.font.outline(self.id)
    }

    /// Its shape in pixels, ready to rasterise.
    pub fn sized(&self, size: f32) -> Option<OutlinedGlyph> {
        self.font.outline_glyph(self.id.with_scale(self.scale(size) * self.font.height_unscaled()))
    }
}
