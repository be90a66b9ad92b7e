//! What each player is called in a picture.

use saisho_rules::Side;

use crate::raster::font::Glyph;
use crate::raster::palette::INK;
use crate::raster::text::{SMALL, Type};
use crate::{View, words};

/// A longer name is cut, so that a sentence about its player still fits.
const WIDEST: i32 = 190;

/// Black's name and White's, each of which the fonts can draw.
#[derive(Clone)]
pub struct Names([String; 2]);

impl Names {
    /// A name that cannot be drawn, or that would not tell the players apart, gives way to its side's.
    pub fn new(view: &View) -> Self {
        let sides = Side::BOTH.map(|side| words::side(view.language, side));
        let drawable = view.names.each_ref().map(|name| {
            let name = name.as_deref().map(str::trim).filter(|name| !name.is_empty())?;
            name.chars()
                .all(|character| Glyph::find(character).is_some())
                .then(|| Type::new(SMALL, INK).cut(name, WIDEST))
        });
        Self(Side::BOTH.map(|side| {
            let (own, other) = (side.index(), side.opponent().index());
            let is_distinct = |name: &String| drawable[other].as_ref() != Some(name) && *name != sides[other];
            drawable[own].clone().filter(is_distinct).unwrap_or_else(|| sides[own].clone())
        }))
    }

    pub fn of(&self, side: Side) -> &str {
        &self.0[side.index()]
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
            (["ann 🌸", "Борис"], ["Black", "White"]),
            (["a\nb", ""], ["Black", "White"]),
            (["sam", "sam"], ["Black", "White"]),
            (["White", "bob"], ["Black", "bob"]),
            (["WWWWWWWWWWWWWWWWWWWW", "bob"], ["WWWWWW…", "bob"]),
        ] {
            let view = View { names: given.map(|name| Some(name.to_owned())), ..View::default() };
            assert_eq!(Names::new(&view).0, shown);
        }
    }
}
