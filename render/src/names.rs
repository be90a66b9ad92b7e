//! What each player is called in a picture.

use icu_properties::props::{EmojiComponent, ExtendedPictographic, GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData};
use saisho_rules::Side;
use unicode_normalization::UnicodeNormalization;

use crate::raster::palette::INK;
use crate::raster::shaping::Line;
use crate::raster::text::{SMALL, TextStyle};
use crate::{View, words};

/// The widest name in pixels. A longer one is cut, so that a sentence about its player still fits.
const WIDEST: i32 = 190;

/// Whether a character is an emoji, a part of one, or another symbol such as ☆, and the fonts cannot draw it.
fn is_decoration(character: char) -> bool {
    let is_symbol = CodePointSetData::new::<ExtendedPictographic>().contains(character)
        || CodePointSetData::new::<EmojiComponent>().contains(character)
        || GeneralCategoryGroup::Symbol.contains(CodePointMapData::<GeneralCategory>::new().get(character));
    is_symbol && !character.is_alphanumeric() && !Line::of(&character.to_string()).is_whole
}

/// Removes emoji and other symbols that the fonts cannot draw, so that the rest of the name can still be used.
pub(crate) fn without_emoji(name: &str) -> String {
    let kept: String = name.nfc().filter(|&character| !is_decoration(character)).collect();
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Black's name and White's, each of which the fonts can draw.
#[derive(Clone)]
pub(crate) struct Names {
    shown: [String; 2],
    /// The names of the sides, which are the fallbacks.
    sides: [String; 2],
}

impl Names {
    /// A name that cannot be drawn, or that would not tell the players apart, is replaced by its side's name.
    pub(crate) fn new(view: &View) -> Self {
        let sides = Side::BOTH.map(|side| words::side(view.language, side));
        let given = view.names.each_ref().map(|name| without_emoji(name.as_deref().unwrap_or_default()));
        let shown = Side::BOTH.map(|side| {
            let (own, other) = (side.index(), side.opponent().index());
            let is_drawable = !given[own].is_empty() && Line::of(&given[own]).is_whole;
            let name = TextStyle::new(SMALL, INK).cut(&given[own], WIDEST);
            let is_distinct = !TextStyle::could_stand_for(&name, &given[other]) && name != sides[other];
            if is_drawable && is_distinct { name } else { sides[own].clone() }
        });
        Self { shown, sides }
    }

    pub(crate) fn of(&self, side: Side) -> &str {
        &self.shown[side.index()]
    }

    /// The style and the text for a player's name in `width` pixels. It falls back to the side's name if the shortened
    /// name could be the other player's.
    pub(crate) fn fit(&self, side: Side, lettering: TextStyle, width: i32) -> (TextStyle, String) {
        let (fitted, name) = lettering.fit(self.of(side), width);
        match TextStyle::could_stand_for(&name, self.of(side.opponent())) {
            true => lettering.fit(&self.sides[side.index()], width),
            false => (fitted, name),
        }
    }

    /// As [`Names::fit`], for a name inside a sentence, where it can be shortened but not drawn smaller.
    pub(crate) fn cut(&self, side: Side, lettering: TextStyle, width: i32) -> String {
        let name = lettering.cut(self.of(side), width);
        match TextStyle::could_stand_for(&name, self.of(side.opponent())) {
            true => self.sides[side.index()].clone(),
            false => name,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_drawn_whole_or_cut_or_else_gives_way_to_its_side() {
        for (given, shown) in [
            (["ann", " bob "], ["ann", "bob"]),
            (["José Łuk", "田中さくら"], ["José Łuk", "田中さくら"]),
            (["ann 🌸", "สมชาย"], ["ann", "White"]),
            (["ann 🌸", "ann"], ["Black", "White"]),
            (["a\nb", ""], ["a b", "White"]),
            (["sam", "sam"], ["Black", "White"]),
            (["White", "bob"], ["Black", "bob"]),
            (["WWWWWWWWWWWWWWWWWWWW", "bob"], ["WWWWWW…", "bob"]),
            (["Nguyễn", "李明华"], ["Nguyễn", "李明华"]),
            (["sam", "sam (2)"], ["sam", "sam (2)"]),
            (["WWWWWWW", "WWWWWWW (2)"], ["WWWWWWW", "White"]),
        ] {
            let view = View { names: given.map(|name| Some(name.to_owned())), ..View::default() };
            assert_eq!(Names::new(&view).shown, shown);
        }
    }

    #[test]
    fn a_name_loses_only_the_symbols_that_cannot_be_drawn() {
        for decorated in ["☆ann☆", "ann ♪ →", "ann 👩🏽\u{200d}💻", "❤\u{fe0f} ann", "ann 🇯🇵", "ann™"]
        {
            assert_eq!(without_emoji(decorated), "ann");
        }
        for kept in ["#1 *ann* $5+2×3", "Ⓐnn", "Борис"] {
            assert_eq!(without_emoji(kept), kept);
        }
    }

    #[test]
    fn names_that_a_narrow_place_would_cut_alike_give_way_to_their_sides() {
        let fit = |given: [&str; 2]| {
            let names = Names::new(&View { names: given.map(|name| Some(name.to_owned())), ..View::default() });
            Side::BOTH.map(|side| names.fit(side, TextStyle::new(SMALL, INK), 100).1)
        };
        assert_eq!(fit(["Alexander", "Alexandra"]), ["Black", "White"]);
        assert!(fit(["Alexander", "bob"])[0].starts_with("Alex"));
    }
}
