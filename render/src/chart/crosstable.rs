//! A table of results.

use super::{MAX_ROWS, Name};
use crate::art::{Finish, Tile};
use crate::guide::page::{INNER_WIDTH, MARGIN, TOP};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{GOLD, IVORY};
use crate::raster::text::{SMALL, TextStyle};

const HEAD: i32 = 40;
const PITCH: i32 = 52;
const NUMBER_WIDTH: i32 = 58;
const TOTAL_WIDTH: i32 = 72;
const NARROWEST_NAME: i32 = 170;

/// The results of some players, each in as many columns as there are headings.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Crosstable {
    /// The headings of the result columns: each is a round, or an opponent's number.
    pub headings: Vec<String>,
    /// The headings of the total columns.
    pub total_headings: Vec<String>,
    /// The players' rows, from the top down.
    pub rows: Vec<Row>,
}

/// One player.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Row {
    /// The player's number, by which other rows' cells refer to them.
    pub number: usize,
    /// The player's name.
    pub name: Name,
    /// Their results.
    pub cells: Vec<Cell>,
    /// Their points, and then any tie-breaks.
    pub totals: Vec<String>,
    /// Whether the player has withdrawn. If so, their name is struck through.
    pub is_out: bool,
}

/// One result.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// Up to four characters. They must tell the result without the colour.
    pub text: String,
    /// Its colour.
    pub mark: Mark,
}

/// How a cell is coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Mark {
    /// No colour.
    #[default]
    Plain,
    /// Gold.
    Won,
    /// Ivory.
    Drawn,
    /// Red.
    Lost,
    /// Blue.
    Playing,
}

impl Mark {
    fn finish(self) -> Option<Finish> {
        match self {
            Self::Plain => None,
            Self::Won => Some(Finish::Gold),
            Self::Drawn => Some(Finish::Ivory),
            Self::Lost => Some(Finish::Red),
            Self::Playing => Some(Finish::Indigo),
        }
    }
}

impl Crosstable {
    pub(super) fn height(&self) -> i32 {
        HEAD + PITCH * self.rows.len().min(MAX_ROWS) as i32
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let columns = self.headings.len().min(MAX_ROWS) as i32;
        let totals = self.total_headings.len().min(2) as i32;
        let totals_start = MARGIN + INNER_WIDTH - 6 - totals * TOTAL_WIDTH;
        let room = totals_start - MARGIN - NUMBER_WIDTH - NARROWEST_NAME;
        let pitch = (room / columns.max(1)).min(74) / 2 * 2;
        let cells_start = totals_start - columns * pitch;
        let cell_x = |column: i32| cells_start + column * pitch + pitch / 2;
        let total_x = |column: i32| totals_start + column * TOTAL_WIDTH + TOTAL_WIDTH / 2;

        let heading = TextStyle::new(SMALL, IVORY);
        for (column, text) in (0..columns).zip(&self.headings) {
            heading.centre_at(canvas, text, (cell_x(column), TOP + HEAD / 2 - 4));
        }
        for (column, text) in (0..totals).zip(&self.total_headings) {
            heading.centre_at(canvas, text, (total_x(column), TOP + HEAD / 2 - 4));
        }
        let names: Vec<&Name> = self.rows.iter().map(|row| &row.name).collect();
        for (at, row) in (0..MAX_ROWS as i32).zip(&self.rows) {
            let area = Area::new(MARGIN, TOP + HEAD + at * PITCH, INNER_WIDTH, PITCH - 4);
            let y = area.centre().1;
            let name_x = MARGIN + NUMBER_WIDTH;
            Tile::plaque(canvas, area, Finish::Black);
            TextStyle::new(SMALL, GOLD).end_at(canvas, &row.number.to_string(), (name_x - 10, y));
            let (lettering, name) = row.name.fit(TextStyle::new(30, IVORY), cells_start - name_x - 4, &names);
            lettering.start_at(canvas, &name, (name_x, y));
            if row.is_out {
                canvas.fill(Area::new(name_x - 2, y, lettering.width(&name) + 4, 2), IVORY);
            }
            for (column, cell) in (0..columns).zip(&row.cells) {
                let finish = cell.mark.finish();
                if let Some(finish) = finish {
                    Tile::plaque(canvas, Area::around((cell_x(column), y), (pitch - 4).max(20), 36), finish);
                }
                let colour = finish.map_or(IVORY, Finish::lettering);
                // A lone +, = or – looks small, so draw it larger.
                let size = if cell.text.chars().all(|sign| "+=–".contains(sign)) { 44 } else { 30 };
                TextStyle::new(size, colour).fitted(&cell.text, pitch - 12).centre_at(
                    canvas,
                    &cell.text,
                    (cell_x(column), y),
                );
            }
            for (column, total) in (0..totals).zip(&row.totals) {
                let lettering = if column == 0 { TextStyle::new(32, GOLD) } else { TextStyle::new(SMALL, IVORY) };
                lettering.centre_at(canvas, total, (total_x(column), y));
            }
        }
    }
}
