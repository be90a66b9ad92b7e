//! The lacquered plaques of both games: the headline, the players, the last move and the legend.

use super::scene::{Badge, Player, Scene};
use crate::Language;
use crate::art::{Finish, Icon, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{GOLD, INK, IVORY};
use crate::raster::text::{SMALL, TextStyle};
use crate::words::Message;

pub(super) const HEADER: Area = Area::new(14, 14, 828, 64);
const FOG_WIDTH: i32 = 78;

/// Some icons, and the message that explains them.
pub(super) type LegendEntry = (&'static [Icon], Message);

pub(super) fn header(canvas: &mut Canvas, scene: &Scene) {
    let finish = match scene.moving() {
        None => Finish::Gold,
        Some(mover) if mover.in_check => Finish::Red,
        Some(_) => Finish::Black,
    };
    Tile::plaque(canvas, HEADER, finish);
    let (left, y) = (HEADER.x + 18, HEADER.centre().1);
    let small = TextStyle::new(28, finish.lettering());
    small.end_at(canvas, &scene.move_number, (HEADER.right() - 18, y));
    let mut right = HEADER.right() - 18 - small.width(&scene.move_number);
    if scene.fogged {
        right -= FOG_WIDTH + 14;
        pill(canvas, Area::new(right, y - 17, FOG_WIDTH, 34), Finish::Ivory, &Message::Fog.text(scene.language));
    }
    TextStyle::new(42, finish.lettering()).fit_at(canvas, &scene.headline, right - left - 28, (left, y));
}

/// A player's name and badge.
pub(super) fn plate(canvas: &mut Canvas, area: Area, player: &Player, scene: &Scene) {
    let language = scene.language;
    let (finish, badge_finish) = match player.badge {
        Some(Badge::InCheck | Badge::Mated) => (Finish::Red, Finish::Ivory),
        Some(Badge::ToMove | Badge::Winner) => (Finish::Rimmed, Finish::Gold),
        Some(Badge::SelfCheck) => (Finish::Black, Finish::Red),
        None => (Finish::Black, Finish::Black),
    };
    Tile::plaque(canvas, area, finish);
    let (lettering, name) = scene.names.fit(player.side, TextStyle::new(32, IVORY), area.width - 26);
    lettering.start_at(canvas, &name, (area.x + 13, area.y + 27));
    if let Some(badge) = player.badge {
        // The badge overlaps the board, which leaves the whole plate for the name.
        let y = if player.side == scene.near.side { area.y - 10 } else { area.bottom() + 10 };
        let text = badge.text(language);
        let width = (TextStyle::new(SMALL, INK).width(&text) + 24) / 2 * 2;
        pill(canvas, Area::around((area.centre().0, y), width, 32), badge_finish, &text);
    }
}

pub(super) fn pill(canvas: &mut Canvas, area: Area, finish: Finish, text: &str) {
    Tile::plaque(canvas, area, finish);
    TextStyle::new(SMALL, finish.lettering()).centre_at(canvas, text, area.centre());
}

/// Draws a plaque with an icon and then a line of text.
pub(super) fn strip(canvas: &mut Canvas, area: Area, icon: Icon, text: &str) {
    let (_, y) = area.centre();
    Tile::plaque(canvas, area, Finish::Black);
    Tile::Icon(icon, GOLD).put(canvas, (area.x + 30, y));
    TextStyle::new(30, IVORY).fit_at(canvas, text, area.width - 72, (area.x + 58, y));
}

/// Draws the banner that says how the game ended.
pub(super) fn result(canvas: &mut Canvas, area: Area, text: &str) {
    Tile::plaque(canvas, area, Finish::Gold);
    let (lettering, text) = TextStyle::new(area.height * 3 / 5 / 2 * 2, INK).fit(text, area.width - 32);
    lettering.centre_at(canvas, &text, area.centre());
}

pub(super) fn legend_row(canvas: &mut Canvas, area: Area, entries: [LegendEntry; 3], gap: i32, language: Language) {
    Tile::plaque(canvas, area, Finish::Black);
    let (mut x, y) = (area.x + 18, area.centre().1);
    for entry in entries {
        x = legend_entry(canvas, entry, (x, y), language) + gap;
    }
}

/// Draws an entry from a point, and returns where it ends.
fn legend_entry(canvas: &mut Canvas, (icons, meaning): LegendEntry, (mut x, y): (i32, i32), language: Language) -> i32 {
    for &icon in icons {
        Tile::Icon(icon, INK).put(canvas, (x + 18, y));
        x += 39;
    }
    let lettering = TextStyle::new(SMALL, IVORY);
    let text = meaning.text(language);
    lettering.start_at(canvas, &text, (x + 6, y));
    x + 6 + lettering.width(&text)
}
