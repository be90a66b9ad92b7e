//! The embedded fonts: a slab serif for Latin, a bold gothic for Japanese words, and a brush for the pieces.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, Outline, OutlinedGlyph};

static SLAB: &[u8] = include_bytes!("../../fonts/ZillaSlab.ttf");
static GOTHIC: &[u8] = include_bytes!("../../fonts/ZenKakuGothicNew.ttf");
static BRUSH: &[u8] = include_bytes!("../../fonts/YujiSyuku.ttf");

static FOR_WORDS: LazyLock<Vec<FontRef<'static>>> = LazyLock::new(|| load([SLAB, GOTHIC]));
static FOR_PIECES: LazyLock<Vec<FontRef<'static>>> = LazyLock::new(|| load([SLAB, BRUSH]));

fn load(files: [&'static [u8]; 2]) -> Vec<FontRef<'static>> {
    files.into_iter().filter_map(|file| FontRef::try_from_slice(file).ok()).collect()
}

/// A character in the first font that has it.
pub(crate) struct Glyph {
    font: &'static FontRef<'static>,
    id: GlyphId,
}

impl Glyph {
    /// The glyph for ordinary text.
    pub(crate) fn find(character: char) -> Option<Self> {
        Self::first_in(&FOR_WORDS, character)
    }

    /// The glyph for a piece, where kanji are in the brush font.
    pub(crate) fn brushed(character: char) -> Option<Self> {
        Self::first_in(&FOR_PIECES, character)
    }

    fn first_in(fonts: &'static [FontRef<'static>], character: char) -> Option<Self> {
        fonts.iter().map(|font| Self { font, id: font.glyph_id(character) }).find(|glyph| glyph.id.0 != 0)
    }

    /// Pixels per font unit, at a font size of `size` pixels.
    pub(crate) fn scale(&self, size: f32) -> f32 {
        size / self.font.units_per_em().unwrap_or(1000.0)
    }

    pub(crate) fn advance(&self, size: f32) -> f32 {
        self.font.h_advance_unscaled(self.id) * self.scale(size)
    }

    /// Its curves, in font units with y upward.
    pub(crate) fn outline(&self) -> Option<Outline> {
        self.font.outline(self.id)
    }

    /// Its shape in pixels, ready to rasterise.
    pub(crate) fn sized(&self, size: f32) -> Option<OutlinedGlyph> {
        self.font.outline_glyph(self.id.with_scale(self.scale(size) * self.font.height_unscaled()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_brush_covers_every_piece() {
        let pieces = "天皇炎先後手鉄砲武士刀王玉飛角金銀桂馬香歩龍と全圭杏白騎象0123456789";
        assert_eq!(pieces.chars().filter(|&character| Glyph::brushed(character).is_none()).collect::<String>(), "");
    }
}
