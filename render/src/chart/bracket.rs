//! The bracket of a knockout tournament. A "tie" is one pairing of two players.

use super::Name;
use crate::art::{Finish, Tile};
use crate::guide::page::{BODY_TEXT, INNER_WIDTH, MARGIN, TOP};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::GOLD;
use crate::raster::text::TextStyle;

const MAX_ROUNDS: usize = 4;
const HEAD: i32 = 40;
const SLOT_HEIGHT: i32 = 44;
/// The vertical distance between two ties of the first round.
const PITCH: i32 = 2 * SLOT_HEIGHT + 20;
const GAP: i32 = 24;

/// Rounds from left to right, each with half the ties of the one before.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bracket {
    /// Each round's name, and its ties from the top down.
    pub rounds: Vec<(String, Vec<Tie>)>,
}

/// The upper player and the lower one.
pub type Tie = [Slot; 2];

/// One player's slot in a tie.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Slot {
    /// The player's name, which is empty until someone reaches this slot.
    pub name: Name,
    /// Whether the player won this tie.
    pub has_won: bool,
    /// Whether the player is playing this tie now.
    pub is_playing: bool,
}

impl Slot {
    fn draw(&self, canvas: &mut Canvas, area: Area, names: &[&Name]) {
        let finish = match (self.has_won, self.is_playing) {
            (true, _) => Finish::Gold,
            (false, true) => Finish::Indigo,
            (false, false) => Finish::Black,
        };
        Tile::plaque(canvas, area, finish);
        let (lettering, name) = self.name.fit(TextStyle::new(30, finish.lettering()), area.width - 20, names);
        lettering.start_at(canvas, &name, (area.x + 12, area.centre().1));
    }
}

impl Bracket {
    fn columns(&self) -> i32 {
        self.rounds.len().clamp(1, MAX_ROUNDS) as i32
    }

    pub(super) fn height(&self) -> i32 {
        HEAD + (PITCH << (self.columns() - 1))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let columns = self.columns();
        let names: Vec<&Name> =
            self.rounds.iter().flat_map(|(_, ties)| ties).flatten().map(|slot| &slot.name).collect();
        let width = ((INNER_WIDTH + GAP) / columns - GAP) / 2 * 2;
        for (column, (heading, ties)) in (0..columns).zip(&self.rounds) {
            let x = MARGIN + column * (width + GAP);
            let pitch = PITCH << column;
            BODY_TEXT.centre_at(canvas, &BODY_TEXT.cut(heading, width), (x + width / 2, TOP + HEAD / 2 - 2));
            for (at, tie) in (0..1 << (columns - 1 - column)).zip(ties) {
                let y = TOP + HEAD + at * pitch + pitch / 2;
                for (slot, top) in tie.iter().zip([y - SLOT_HEIGHT - 1, y + 1]) {
                    slot.draw(canvas, Area::new(x, top, width, SLOT_HEIGHT), &names);
                }
                if column + 1 < columns {
                    // Draw the connector to the upper or lower slot of the next round's tie.
                    let reach = (pitch - SLOT_HEIGHT) / 2;
                    let elbow = x + width + GAP / 2 - 2;
                    let to = if at % 2 == 0 { y + reach } else { y - reach };
                    canvas.fill(Area::new(x + width, y - 2, GAP / 2, 4), GOLD);
                    canvas.fill(Area::new(elbow, y.min(to) - 2, 4, reach + 4), GOLD);
                    canvas.fill(Area::new(elbow, to - 2, GAP / 2 + 2, 4), GOLD);
                }
            }
        }
    }
}
