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
pub struct Names {
    shown: [String; 2],
    /// What the sides are called, which stands in for a name.
    sides: [String; 2],
}

impl Names {
    /// A name that cannot be drawn, or that would not tell the players apart, gives way to its side's.
    pub fn new(view: &View) -> Self {
        let sides = Side::BOTH.map(|side| words::side(view.language, side));
        let given = view.names.each_ref().map(|name| name.as_deref().unwrap_or_default().trim());
        let shown = Side::BOTH.map(|side| {
            let (own, other) = (side.index(), side.opponent().index());
            let is_drawable = !given[own].is_empty() && given[own].chars().all(|it| Glyph::find(it).is_some());
            let name = Type::new(SMALL, INK).cut(given[own], WIDEST);
            let is_distinct = !Type::could_stand_for(&name, given[other]) && name != sides[other];
            if is_drawable && is_distinct { name } else { sides[own].clone() }
        });
        Self { shown, sides }
    }

    pub fn of(&self, side: Side) -> &str {
        &self.shown[side.index()]
    }

    /// What to draw for a player in `width` pixels, and how large. It is their side, if what fits of their name could
    /// be the other player's.
    pub fn fit(&self, side: Side, lettering: Type, width: i32) -> (Type, String) {
        let (fitted, name) = lettering.fit(self.of(side), width);
        match Type::could_stand_for(&name, self.of(side.opponent())) {
            true => lettering.fit(&self.sides[side.index()], width),
            false => (fitted, name),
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
            (["ann 🌸", "Борис"], ["Black", "White"]),
            (["a\nb", ""], ["Black", "White"]),
            (["sam", "sam"], ["Black", "White"]),
            (["White", "bob"], ["Black", "bob"]),
            (["WWWWWWWWWWWWWWWWWWWW", "bob"], ["WWWWWW…", "bob"]),
            (["Nguyễn", "李明华"], ["Black", "White"]),
            (["sam", "sam (2)"], ["sam", "sam (2)"]),
            (["WWWWWWW", "WWWWWWW (2)"], ["WWWWWWW", "White"]),
        ] {
            let view = View { names: given.map(|name| Some(name.to_owned())), ..View::default() };
            assert_eq!(Names::new(&view).shown, shown);
        }
    }

    #[test]
    fn names_that_a_narrow_place_would_cut_alike_give_way_to_their_sides() {
        let fit = |given: [&str; 2]| {
            let names = Names::new(&View { names: given.map(|name| Some(name.to_owned())), ..View::default() });
            Side::BOTH.map(|side| names.fit(side, Type::new(SMALL, INK), 100).1)
        };
        assert_eq!(fit(["Alexander", "Alexandra"]), ["Black", "White"]);
        assert!(fit(["Alexander", "bob"])[0].starts_with("Alex"));
    }
}
