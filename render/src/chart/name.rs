//! Text that somebody has typed, which the fonts may not cover.

use crate::raster::font::Glyph;

/// A name, and what to write if too little of it can be drawn.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Name {
    given: String,
    fallback: String,
}

impl Name {
    /// Characters that the fonts lack are left out. If those are half of its letters, `fallback` takes its place.
    pub fn new(given: impl Into<String>, fallback: impl Into<String>) -> Self {
        Self { given: given.into(), fallback: fallback.into() }
    }

    pub(super) fn drawable(&self) -> String {
        let kept: String = self.given.chars().filter(|&character| Glyph::find(character).is_some()).collect();
        let letters = |text: &str| text.chars().filter(|character| character.is_alphanumeric()).count();
        if 2 * letters(&kept) > letters(&self.given) { kept.trim().to_owned() } else { self.fallback.clone() }
    }
}

#[test]
fn a_name_loses_its_emoji_and_gives_way_if_its_letters_cannot_be_drawn() {
    let drawn = ["ann 🌸", "さくら", "Борис 2", "🌸"].map(|given| Name::new(given, "Player 4").drawable());
    assert_eq!(drawn, ["ann", "さくら", "Player 4", "Player 4"]);
}
