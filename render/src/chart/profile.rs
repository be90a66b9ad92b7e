//! A player's card: a few large figures, their record in each game, and a graph of one rating.

use crate::art::sheet::{Shape, Sheet};
use crate::art::{Finish, Tile};
use crate::graph;
use crate::guide::page::{INNER_WIDTH, MARGIN, TOP};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{GOLD, GREEN, INK, IVORY, LACQUER_SHEEN, RED, SILVER};
use crate::raster::text::{SMALL, TextStyle};

const SPACE: i32 = 10;
const HIGHLIGHT_HEIGHT: i32 = 124;
const MAX_HIGHLIGHTS: usize = 3;
const RECORD_HEIGHT: i32 = 132;
const MAX_RECORDS: usize = 8;
const GRAPH_HEIGHT: i32 = 330;
const BAR_WIDTH: i32 = 470;
const LEVELS: u8 = 5;
const LEVEL_PITCH: i32 = 52;

/// What a player's card shows.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Profile {
    /// Up to three large figures, each with its caption.
    pub highlights: Vec<(String, String)>,
    /// One for each game that they have played.
    pub records: Vec<Record>,
    /// The title of the graph.
    pub graph_title: String,
    /// A rating at its start and after each rated game. If it is empty, there is no graph.
    pub ratings: Vec<i16>,
}

/// A player's record in one game.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Record {
    /// The game's name.
    pub game: String,
    /// Their rating, or nothing.
    pub rating: String,
    /// The games that they have won, drawn and lost, which are drawn as a bar.
    pub results: [u32; 3],
    /// The same in words.
    pub tally: String,
    /// The highest of the computer's five levels that they have beaten, or 0.
    pub level: u8,
    /// The caption of the levels.
    pub level_caption: String,
}

impl Profile {
    pub(super) fn height(&self) -> i32 {
        let highlights = if self.highlights.is_empty() { 0 } else { HIGHLIGHT_HEIGHT + SPACE };
        let graph = if self.ratings.is_empty() { 0 } else { GRAPH_HEIGHT + SPACE };
        highlights + self.records.len().min(MAX_RECORDS) as i32 * (RECORD_HEIGHT + SPACE) + graph - SPACE
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let count = self.highlights.len().min(MAX_HIGHLIGHTS) as i32;
        for (at, (figure, caption)) in (0..count).zip(&self.highlights) {
            let pitch = (INNER_WIDTH + SPACE) / count;
            let area = Area::new(MARGIN + at * pitch, TOP, pitch - SPACE, HIGHLIGHT_HEIGHT);
            Tile::plaque(canvas, area, Finish::Gold);
            for (text, size, y) in [(figure, 64, 44), (caption, 30, 96)] {
                let (lettering, text) = TextStyle::new(size, INK).fit(text, area.width - 16);
                lettering.centre_at(canvas, &text, (area.centre().0, area.y + y));
            }
        }
        let mut top = TOP + count.min(1) * (HIGHLIGHT_HEIGHT + SPACE);
        for record in self.records.iter().take(MAX_RECORDS) {
            record.draw(canvas, Area::new(MARGIN, top, INNER_WIDTH, RECORD_HEIGHT));
            top += RECORD_HEIGHT + SPACE;
        }
        if !self.ratings.is_empty() {
            Tile::plaque(canvas, Area::new(MARGIN, top, INNER_WIDTH, GRAPH_HEIGHT), Finish::Black);
            TextStyle::new(30, GOLD).fit_at(canvas, &self.graph_title, INNER_WIDTH - 40, (MARGIN + 20, top + 32));
            graph::plot_ratings(canvas, Area::new(112, top + 78, 696, GRAPH_HEIGHT - 110), &self.ratings);
        }
    }
}

impl Record {
    fn draw(&self, canvas: &mut Canvas, area: Area) {
        let left = area.x + 20;
        Tile::plaque(canvas, area, Finish::Black);
        TextStyle::new(36, IVORY).fit_at(canvas, &self.game, BAR_WIDTH - 130, (left, area.y + 32));
        TextStyle::new(36, GOLD).end_at(canvas, &self.rating, (left + BAR_WIDTH, area.y + 32));
        self.draw_results(canvas, Area::new(left, area.y + 62, BAR_WIDTH, 14));
        TextStyle::new(30, IVORY).fit_at(canvas, &self.tally, BAR_WIDTH, (left, area.y + 103));

        let middle = area.right() - 160;
        let (lettering, caption) = TextStyle::new(SMALL, GOLD).fit(&self.level_caption, 290);
        lettering.centre_at(canvas, &caption, (middle, area.y + 34));
        for level in 1..=LEVELS {
            let centre = (middle + (i32::from(level) - 3) * LEVEL_PITCH, area.y + 86);
            let mut sheet = Sheet::new(52, 52);
            let disc = Shape::circle((0.0, 0.0), 22.0);
            let is_beaten = level <= self.level;
            if is_beaten {
                sheet.fill(&disc, GOLD)
            } else {
                sheet.stroke(&disc, LACQUER_SHEEN, 3.0)
            }
            canvas.stamp(&sheet.into_sprite(), centre);
            TextStyle::new(30, if is_beaten { INK } else { SILVER }).centre_at(canvas, &level.to_string(), centre);
        }
    }

    fn draw_results(&self, canvas: &mut Canvas, bar: Area) {
        canvas.fill(bar, LACQUER_SHEEN);
        let all: u64 = self.results.iter().map(|&games| u64::from(games)).sum();
        let x_after = |games: u64| bar.x + (games * bar.width as u64 / all.max(1)) as i32;
        let mut so_far = 0;
        for (games, colour) in self.results.into_iter().zip([GREEN, SILVER, RED]) {
            let left = x_after(so_far);
            so_far += u64::from(games);
            canvas.fill(Area::new(left, bar.y, x_after(so_far) - left, bar.height), colour);
        }
    }
}
