//! Text that somebody has typed, which the fonts may not cover.

use crate::names::without_emoji;
use crate::raster::font::Glyph;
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
        let is_drawable = !name.is_empty() && name.chars().all(|character| Glyph::find(character).is_some());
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
        assert_eq!(
            drawn(["Nguyễn", "李明华", "李明辉", "Jose\u{301}"]),
            ["Player 1", "Player 2", "Player 3", "Player 4"]
        );
        assert_eq!(
            drawn(["José", "さくら", "Борис 2", "🌸", ""]),
            ["José", "さくら", "Player 3", "Player 4", "Player 5"]
        );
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
