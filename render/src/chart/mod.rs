//! Pictures of tournaments, ladders, leaderboards and profiles. The caller supplies all the text, and so chooses its language.
//!
//! ```
//! use saisho_render::chart::{Chart, Content, Name, Rung};
//!
//! let rung = |place: usize, name: &str| Rung { name: Name::new(name, "?"), place, ..Rung::default() };
//! let content = Content::Ladder(vec![rung(1, "ann"), rung(2, "bob")]);
//! let chart = Chart { title: Name::new("Ladder", ""), corner: "Shogi".into(), footnote: String::new(), content };
//! assert!(chart.png()?.starts_with(b"\x89PNG"));
//! # Ok::<(), saisho_render::RenderError>(())
//! ```

mod bracket;
mod crosstable;
mod ladder;
mod name;
mod podium;
mod profile;
mod ranking;

pub use bracket::{Bracket, Slot, Tie};
pub use crosstable::{Cell, Crosstable, Mark, Row};
pub use ladder::Rung;
pub use name::Name;
pub use podium::Step;
pub use profile::{Profile, Record};
pub use ranking::{Entry, Movement, Square};

use crate::RenderError;
use crate::guide::page::{self, BODY_TEXT, HEADER, INNER_WIDTH};
use crate::raster::palette::{GOLD, IVORY};
use crate::raster::text::TextStyle;

/// One picture, 856 pixels wide, that can be read at 400.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Chart {
    /// The title, at the top left.
    pub title: Name,
    /// A few words at the top right.
    pub corner: String,
    /// A last line, unless it is empty.
    pub footnote: String,
    /// What it shows.
    pub content: Content,
}

/// The kinds of chart.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Content {
    /// A row of results for each player.
    Crosstable(Crosstable),
    /// Up to four rounds of a knockout.
    Bracket(Bracket),
    /// The first three places.
    Podium(Vec<Step>),
    /// A ladder's rungs, from the top down.
    Ladder(Vec<Rung>),
    /// A leaderboard's rows, from the top down.
    Ranking(Vec<Entry>),
    /// One player's record.
    Profile(Profile),
}

/// Rows beyond these are left off.
const MAX_ROWS: usize = 32;

impl Chart {
    /// Draws it as an opaque PNG.
    pub fn png(&self) -> Result<Vec<u8>, RenderError> {
        let bottom = page::TOP
            + match &self.content {
                Content::Crosstable(table) => table.height(),
                Content::Bracket(bracket) => bracket.height(),
                Content::Podium(steps) => podium::height(steps),
                Content::Ladder(rungs) => ladder::height(rungs),
                Content::Ranking(entries) => ranking::height(entries),
                Content::Profile(profile) => profile.height(),
            };
        let foot = (!self.footnote.is_empty()).then(|| page::foot(bottom));
        let corner = TextStyle::new(28, GOLD).cut(&self.corner, INNER_WIDTH / 2);
        let mut canvas = page::new("", &corner, foot.map_or(bottom, |foot| foot.bottom()));
        let room = INNER_WIDTH - 60 - TextStyle::new(28, GOLD).width(&corner);
        let (lettering, title) = self.title.fit(TextStyle::new(38, IVORY), room, &[]);
        lettering.start_at(&mut canvas, &title, (HEADER.x + 18, HEADER.centre().1));
        match &self.content {
            Content::Crosstable(table) => table.draw(&mut canvas),
            Content::Bracket(bracket) => bracket.draw(&mut canvas),
            Content::Podium(steps) => podium::draw(&mut canvas, steps),
            Content::Ladder(rungs) => ladder::draw(&mut canvas, rungs),
            Content::Ranking(entries) => ranking::draw(&mut canvas, entries),
            Content::Profile(profile) => profile.draw(&mut canvas),
        }
        if let Some(foot) = foot {
            page::footnote(&mut canvas, foot, &BODY_TEXT.cut(&self.footnote, INNER_WIDTH - 20));
        }
        canvas.to_png().map_err(|error| RenderError::Encode(error.into()))
    }
}
