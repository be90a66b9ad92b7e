//! A ladder, with a player on each rung.

use super::{MAX_ROWS, Name};
use crate::art::{Finish, Tile};
use crate::guide::page::{INNER_WIDTH, MARGIN, TOP};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{BRONZE, KAYA};
use crate::raster::text::{SMALL, TextStyle};

const PITCH: i32 = 64;
const INSET: i32 = 20;
const NAME_WIDTH: i32 = 360;

/// One player's place.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rung {
    /// Counted from 1 at the top.
    pub place: usize,
    /// The player's name.
    pub name: Name,
    /// A short note at the right end of the rung.
    pub note: String,
    /// Whether this is the reader's own rung, which is drawn in gold.
    pub is_own: bool,
    /// Whether the reader may challenge this player. Such a rung is drawn in blue.
    pub is_in_reach: bool,
}

pub(super) fn height(rungs: &[Rung]) -> i32 {
    PITCH * rungs.len().min(MAX_ROWS) as i32 + 32
}

pub(super) fn draw(canvas: &mut Canvas, rungs: &[Rung]) {
    for x in [MARGIN + 2 * INSET, MARGIN + INNER_WIDTH - 2 * INSET - 26] {
        canvas.fill(Area::new(x, TOP, 26, height(rungs)), BRONZE);
        canvas.fill(Area::new(x, TOP, 20, height(rungs)), KAYA[1]);
    }
    let names: Vec<&Name> = rungs.iter().map(|rung| &rung.name).collect();
    for (at, rung) in (0..MAX_ROWS as i32).zip(rungs) {
        let area = Area::new(MARGIN + INSET, TOP + 24 + at * PITCH, INNER_WIDTH - 2 * INSET, PITCH - 16);
        let finish = match (rung.is_own, rung.is_in_reach) {
            (true, _) => Finish::Gold,
            (false, true) => Finish::Indigo,
            (false, false) => Finish::Black,
        };
        let y = area.centre().1;
        let lettering = TextStyle::new(32, finish.lettering());
        Tile::plaque(canvas, area, finish);
        lettering.end_at(canvas, &rung.place.to_string(), (area.x + 66, y));
        let (fitted, name) = rung.name.fit(lettering, NAME_WIDTH, &names);
        fitted.start_at(canvas, &name, (area.x + 86, y));
        let small = TextStyle::new(SMALL, finish.lettering());
        small.end_at(canvas, &small.cut(&rung.note, area.width - NAME_WIDTH - 120), (area.right() - 18, y));
    }
}
