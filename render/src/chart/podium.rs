//! The first three places, on their steps.

use super::Name;
use crate::art::sheet::{Shape, Sheet};
use crate::art::{Finish, Tile};
use crate::guide::page::{COLUMN, COLUMN_PITCH, MARGIN, TOP};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{BRONZE, GOLD, IVORY};
use crate::raster::text::TextStyle;

/// The most lines of names on one step. If more players share it, the last line gives the number left out.
const MAX_NAMES: usize = 4;
const LINE: i32 = 48;
const CROWN: i32 = 90;
const TALLEST: i32 = 250;

/// One place, and all who share it.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Step {
    /// 1, 2 or 3.
    pub place: usize,
    /// The players who share this place.
    pub names: Vec<Name>,
    /// A few words on its front, such as their score.
    pub caption: String,
}

pub(super) fn height(steps: &[Step]) -> i32 {
    let most_names = steps.iter().map(|step| step.names.len()).max().unwrap_or(0).clamp(1, MAX_NAMES);
    CROWN + LINE * most_names as i32 + TALLEST + 20
}

fn crown(canvas: &mut Canvas, centre: (i32, i32)) {
    let mut sheet = Sheet::new(100, 70);
    let points = [(-44.0, -16.0), (0.0, -26.0), (44.0, -16.0)];
    let outline = [(-36.0, 22.0), points[0], (-19.0, 2.0), points[1], (19.0, 2.0), points[2], (36.0, 22.0)];
    sheet.fill(&Shape::lines(&outline), GOLD);
    sheet.bar(-36.0, 24.0, 36.0, 32.0, BRONZE);
    for point in points {
        sheet.fill(&Shape::circle(point, 7.0), IVORY);
    }
    canvas.stamp(&sheet.into_sprite(), centre);
}

pub(super) fn draw(canvas: &mut Canvas, steps: &[Step]) {
    let floor = TOP + height(steps);
    let all: Vec<&Name> = steps.iter().flat_map(|step| &step.names).collect();
    for (place, column, finish) in [(1, 1, Finish::Gold), (2, 0, Finish::Ivory), (3, 2, Finish::Red)] {
        let tall = TALLEST - 56 * (place as i32 - 1);
        let block = Area::new(MARGIN + column * COLUMN_PITCH, floor - tall, COLUMN, tall);
        let x = block.centre().0;
        let Some(step) = steps.iter().find(|step| step.place == place) else {
            Tile::plaque(canvas, block, Finish::Black);
            continue;
        };
        Tile::plaque(canvas, block, finish);
        TextStyle::new(80, finish.lettering()).centre_at(canvas, &place.to_string(), (x, block.y + 46));
        let (lettering, caption) = TextStyle::new(32, finish.lettering()).fit(&step.caption, COLUMN - 16);
        lettering.centre_at(canvas, &caption, (x, block.y + 106));

        let largest = TextStyle::new(42, IVORY);
        let mut names: Vec<(TextStyle, String)> =
            step.names.iter().map(|name| name.fit(largest, COLUMN, &all)).collect();
        if names.len() > MAX_NAMES {
            let more = names.split_off(MAX_NAMES - 1).len();
            names.push((largest, format!("+{more}")));
        }
        let mut y = block.y + LINE / 2 - 6;
        for (lettering, name) in names.iter().rev() {
            y -= LINE;
            lettering.centre_at(canvas, name, (x, y));
        }
        if place == 1 {
            crown(canvas, (x, y - 62));
        }
    }
}
