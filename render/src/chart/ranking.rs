//! A leaderboard: medals, names, movement and scores.

use super::{MAX_ROWS, Name};
use crate::art::sheet::{Shape, Sheet};
use crate::art::{Finish, Tile};
use crate::guide::page::{INNER_WIDTH, MARGIN, TOP};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{BRONZE, EMBER, GOLD, GREEN, INK, IVORY, KAYA, RED, SILVER};
use crate::raster::text::TextStyle;

const PITCH: i32 = 98;
/// The space that sets the reader's own row apart, when it is from another page.
const GAP: i32 = 30;
const NAME_X: i32 = 104;
const NAME_WIDTH: i32 = 400;
const MOVEMENT_X: i32 = 600;
const SQUARE: i32 = 22;
const MAX_SQUARES: usize = 16;

/// One player's row.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Entry {
    /// Counted from 1. The first three places get medals.
    pub place: usize,
    /// The player's name.
    pub name: Name,
    /// A few words under the name.
    pub note: String,
    /// Drawn under the name, in place of the note.
    pub squares: Vec<Square>,
    /// How their place has changed.
    pub movement: Movement,
    /// The large figure at the right.
    pub score: String,
    /// Whether this is the reader's own row, which is drawn in blue.
    pub is_own: bool,
    /// Whether rows are left out between this one and the one above.
    pub is_apart: bool,
}

/// A change of place.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Movement {
    /// Nothing is drawn.
    #[default]
    None,
    /// Up by this many places.
    Up(usize),
    /// Down by this many places.
    Down(usize),
    /// They had no place before. It holds the word that says so.
    New(String),
}

/// The mark that one decision got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Square {
    /// Green, and solid.
    Green,
    /// Yellow, and half as tall, so that colour is not all that tells them apart.
    Yellow,
    /// Red, and hollow.
    Red,
}

pub(super) fn height(entries: &[Entry]) -> i32 {
    entries.iter().take(MAX_ROWS).map(|entry| PITCH + if entry.is_apart { GAP } else { 0 }).sum::<i32>() - 8
}

fn place(canvas: &mut Canvas, place: usize, (x, y): (i32, i32)) {
    let Some(&(metal, rim)) = [(GOLD, BRONZE), (SILVER, IVORY), (BRONZE, KAYA[0])].get(place.wrapping_sub(1)) else {
        let (lettering, place) = TextStyle::new(38, IVORY).fit(&place.to_string(), 86);
        return lettering.centre_at(canvas, &place, (x, y));
    };
    let mut sheet = Sheet::new(80, 84);
    for side in [-1.0, 1.0] {
        let ribbon = [(side * 26.0, -38.0), (side * 7.0, -38.0), (side * -6.0, -8.0), (side * 13.0, -8.0)];
        sheet.fill(&Shape::lines(&ribbon), RED);
    }
    sheet.fill(&Shape::circle((0.0, 8.0), 28.0), metal);
    sheet.stroke(&Shape::circle((0.0, 8.0), 23.0), rim, 2.0);
    canvas.stamp(&sheet.into_sprite(), (x, y));
    TextStyle::new(36, if metal == BRONZE { IVORY } else { INK }).centre_at(canvas, &place.to_string(), (x, y + 8));
}

fn movement(canvas: &mut Canvas, movement: &Movement, (x, y): (i32, i32)) {
    let (places, tip, colour) = match movement {
        Movement::None => return,
        Movement::New(word) => return TextStyle::new(30, GOLD).centre_at(canvas, word, (x, y)),
        Movement::Up(places) => (places, -11.0, GREEN),
        Movement::Down(places) => (places, 11.0, RED),
    };
    let mut sheet = Sheet::new(32, 28);
    sheet.fill(&Shape::lines(&[(0.0, tip), (14.0, -tip), (-14.0, -tip)]), colour);
    canvas.stamp(&sheet.into_sprite(), (x - 22, y));
    TextStyle::new(32, IVORY).start_at(canvas, &places.to_string(), (x, y));
}

fn squares(canvas: &mut Canvas, squares: &[Square], (left, y): (i32, i32)) {
    for (at, square) in (0..).zip(squares.iter().take(MAX_SQUARES)) {
        let area = Area::new(left + at * (SQUARE + 8), y - SQUARE / 2, SQUARE, SQUARE);
        match square {
            Square::Green => canvas.fill(area, GREEN),
            Square::Yellow => canvas.fill(Area::new(area.x, y, SQUARE, SQUARE / 2), EMBER),
            Square::Red => {
                canvas.fill(area, RED);
                canvas.fill(Area::around(area.centre(), 8, 8), INK);
            }
        }
    }
}

pub(super) fn draw(canvas: &mut Canvas, entries: &[Entry]) {
    let names: Vec<&Name> = entries.iter().map(|entry| &entry.name).collect();
    let mut top = TOP;
    for entry in entries.iter().take(MAX_ROWS) {
        if entry.is_apart {
            for x in [-22, 0, 22] {
                canvas.fill(Area::around((MARGIN + INNER_WIDTH / 2 + x, top + GAP / 2 - 4), 8, 8), GOLD);
            }
            top += GAP;
        }
        let area = Area::new(MARGIN, top, INNER_WIDTH, PITCH - 8);
        let y = area.centre().1;
        Tile::plaque(canvas, area, if entry.is_own { Finish::Indigo } else { Finish::Black });
        place(canvas, entry.place, (area.x + 52, y));
        let (lettering, name) = entry.name.fit(TextStyle::new(36, IVORY), NAME_WIDTH, &names);
        let has_second_line = !entry.note.is_empty() || !entry.squares.is_empty();
        lettering.start_at(canvas, &name, (area.x + NAME_X, if has_second_line { y - 16 } else { y }));
        TextStyle::new(26, GOLD).fit_at(canvas, &entry.note, NAME_WIDTH + 40, (area.x + NAME_X, y + 23));
        squares(canvas, &entry.squares, (area.x + NAME_X, y + 24));
        movement(canvas, &entry.movement, (area.x + MOVEMENT_X, y));
        let (lettering, score) = TextStyle::new(54, GOLD).fit(&entry.score, 150);
        lettering.end_at(canvas, &score, (area.right() - 22, y));
        top += PITCH;
    }
}
