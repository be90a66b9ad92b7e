//! The embedded fonts, and the outlines of their glyphs.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, Outline, OutlinedGlyph};
use strum::VariantArray;

#[derive(Clone, Copy, PartialEq, Eq, Hash, VariantArray)]
pub(crate) enum Typeface {
    /// For English, and for most Latin names.
    Slab,
    /// For the rest of Latin, and for Greek and Cyrillic.
    Sans,
    Japanese,
    /// Only the characters that the Japanese font lacks.
    Chinese,
    Korean,
    /// For the pieces.
    Brush,
}

impl Typeface {
    /// In the order in which they are tried.
    pub(crate) const FOR_WORDS: [Self; 5] = [Self::Slab, Self::Sans, Self::Japanese, Self::Chinese, Self::Korean];

    pub(crate) fn file(self) -> &'static [u8] {
        // A static, so that each font is in the binary once even if this function is inlined.
        static FILES: [&[u8]; Typeface::VARIANTS.len()] = [
            include_bytes!("../../fonts/ZillaSlab.ttf"),
            include_bytes!("../../fonts/NotoSans.ttf"),
            include_bytes!("../../fonts/ZenKakuGothicNew.ttf"),
            include_bytes!("../../fonts/NotoSansSC.ttf"),
            include_bytes!("../../fonts/NotoSansKR.ttf"),
            include_bytes!("../../fonts/YujiSyuku.ttf"),
        ];
        FILES[self as usize]
    }

    /// The name that its file gives it.
    pub(crate) fn family(self) -> &'static str {
        match self {
            Self::Slab => "Zilla Slab",
            Self::Sans => "Noto Sans",
            Self::Japanese => "Zen Kaku Gothic New",
            Self::Chinese => "Noto Sans SC",
            Self::Korean => "Noto Sans KR",
            Self::Brush => "Yuji Syuku",
        }
    }

    fn font(self) -> &'static FontRef<'static> {
        static FONTS: LazyLock<Vec<FontRef<'static>>> = LazyLock::new(|| {
            let parse = |typeface: &Typeface| FontRef::try_from_slice(typeface.file()).expect("the fonts are built in");
            Typeface::VARIANTS.iter().map(parse).collect()
        });
        &FONTS[self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Glyph {
    pub typeface: Typeface,
    id: GlyphId,
}

impl Glyph {
    /// `None` for glyph 0, which a font gives for a character that it lacks.
    pub(crate) fn new(typeface: Typeface, id: u16) -> Option<Self> {
        (id != 0).then_some(Self { typeface, id: GlyphId(id) })
    }

    /// The glyph for a character on a piece.
    pub(crate) fn brushed(character: char) -> Option<Self> {
        let typeface = if character.is_ascii() { Typeface::Slab } else { Typeface::Brush };
        Self::new(typeface, typeface.font().glyph_id(character).0)
    }

    /// Pixels per font unit, at a font size of `size` pixels.
    pub(crate) fn scale(&self, size: f32) -> f32 {
        size / self.typeface.font().units_per_em().unwrap_or(1000.0)
    }

    pub(crate) fn advance(&self, size: f32) -> f32 {
        self.typeface.font().h_advance_unscaled(self.id) * self.scale(size)
    }

    /// Its curves, in font units with y upward.
    pub(crate) fn outline(&self) -> Option<Outline> {
        self.typeface.font().outline(self.id)
    }

    /// Its shape in pixels, ready to rasterise.
    pub(crate) fn sized(&self, size: f32) -> Option<OutlinedGlyph> {
        self.typeface
            .font()
            .outline_glyph(self.id.with_scale(self.scale(size) * self.typeface.font().height_unscaled()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slab_has_the_signs_that_scores_are_written_with() {
        assert!("+−–-·?%#:/()".chars().all(|sign| Typeface::Slab.font().glyph_id(sign).0 != 0));
    }

    #[test]
    fn the_brush_covers_every_piece() {
        let pieces = "天皇炎先後手鉄砲武士刀王玉飛角金銀桂馬香歩龍と全圭杏白騎象0123456789";
        assert_eq!(pieces.chars().filter(|&character| Glyph::brushed(character).is_none()).collect::<String>(), "");
    }
}
