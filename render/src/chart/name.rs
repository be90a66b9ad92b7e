//! Text that somebody has typed, which the fonts may not cover.

use crate::names::without_emoji;
use crate::raster::shaping::Line;
use crate::raster::text::TextStyle;

/// A name, with a fallback to draw if the name cannot be used.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Name {
    given: String,
    fallback: String,
}

impl Name {
    /// `fallback` is drawn if the fonts lack any letter of `given`, or if that could be taken for another name in the
    /// chart. So give each player a fallback of their own, such as "Player 4".
    pub fn new(given: impl Into<String>, fallback: impl Into<String>) -> Self {
        Self { given: given.into(), fallback: fallback.into() }
    }

    fn undecorated(&self) -> String {
        without_emoji(&self.given)
    }

    /// The style and the text that fit in `width` pixels. `all` are the chart's names, which may include this one.
    pub(super) fn fit(&self, lettering: TextStyle, width: i32, all: &[&Self]) -> (TextStyle, String) {
        let name = self.undecorated();
        let (fitted, drawn) = lettering.fit(&name, width);
        let is_drawable = !name.is_empty() && Line::of(&name).is_whole;
        let is_mistakable = |other: &&Self| {
            // A name that is drawn unchanged wins a clash, unless the other player has exactly the same name.
            let has_first_claim = drawn == self.given && other.given != self.given;
            *other != self
                && (other.fallback == drawn
                    || !has_first_claim && TextStyle::could_stand_for(&drawn, &other.undecorated()))
        };
        if is_drawable && !all.iter().any(is_mistakable) {
            (fitted, drawn)
        } else {
            lettering.fit(&self.fallback, width)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::palette::INK;

    fn drawn<const N: usize>(given: [&str; N]) -> Vec<String> {
        let names: Vec<Name> = (1..).zip(given).map(|(at, name)| Name::new(name, format!("Player {at}"))).collect();
        let all: Vec<&Name> = names.iter().collect();
        names.iter().map(|name| name.fit(TextStyle::new(30, INK), 170, &all).1).collect()
    }

    #[test]
    fn a_name_with_a_letter_that_the_fonts_lack_gives_way_whole() {
        let drawable = ["Nguyễn", "Борис", "Ψυχή", "김민준", "李明辉", "陳怡君", "髙﨑さん", "Ọ̀ṣun", "ｻｸﾗ"];
        assert_eq!(drawn(drawable), drawable);
        assert_eq!(drawn(["Jose\u{301}", "José"]), ["Player 1", "José"]);
        let lacking = [
            "สมชาย",
            "ann محمد",
            "🌸",
            "",
            "a\u{202e}b",
            "a\u{200b}",
            "\u{5d0}\u{1c}a",
            "z\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}",
        ];
        assert!(drawn(lacking).iter().all(|name| name.starts_with("Player")), "{:?}", drawn(lacking));
    }

    #[test]
    fn a_name_loses_its_emoji_or_its_end_only_if_it_stays_unlike_every_other() {
        assert_eq!(drawn(["ann 🌸", "bob 🌸", "bob"]), ["ann", "Player 2", "bob"]);
        assert_eq!(drawn(["sam", "sam", "sam (2)", "Player 1"]), ["Player 1", "Player 2", "sam (2)", "Player 4"]);
        let long = drawn(["Maximiliana von Arx", "Maximiliana von Berg", "Bartholomew the Great"]);
        assert_eq!(long[..2], ["Player 1", "Player 2"]);
        assert!(long[2].starts_with("Barthol") && long[2].ends_with('…'));
    }
}
