//! The unfolded cube, with a tag on each face that a legal roll would bring to the top.

use saisho_rules::cube::Direction;

use super::scene::{Face, LegalRoll, Net, Scene};
use crate::art::{Finish, Icon, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{BOXWOOD, INK, IVORY};
use crate::raster::text::{SMALL, Type};
use crate::words::{self, Message};

pub const FACE: i32 = 136;
pub const CAPTION: Type = Type::new(SMALL, BOXWOOD[0]);
pub const LEGEND: [(&[Icon], Message); 3] = [
    (&[Icon::Look], Message::LegendLook),
    (&[Icon::Flame], Message::LegendFlame),
    (&[Icon::Look, Icon::Flame], Message::LegendBoth),
];

const TAG: Type = Type::new(SMALL, Finish::Indigo.lettering());
const TAG_HEIGHT: i32 = 40;
/// From a face to its tag. The tag's point spans it and touches the face.
const TAG_GAP: i32 = 11;

/// One face, with its number upright in a corner that no mark uses.
pub fn face(canvas: &mut Canvas, face: Face, size: i32, (x, y): (i32, i32)) {
    Tile::Face { size, weapon: face.weapon, look: face.look }.put(canvas, (x, y));
    let type_size = (size / 4).max(SMALL);
    let inset = if size < FACE { 12 } else { size / 6 };
    let corner = (x - size / 2 + inset - 2, y - size / 2 + inset + 1);
    Type::new(type_size, INK).centre_at(canvas, &face.number.to_string(), corner);
}

/// The six faces alone, in a box of four faces by three with this top left corner.
pub fn plain(canvas: &mut Canvas, net: &Net, size: i32, (left, top): (i32, i32)) {
    let centre = |(column, row): (i32, i32)| (left + column * size + size / 2, top + row * size + size / 2);
    for cell in Net::CELLS {
        Tile::Shadow { width: size, height: size }.put(canvas, centre(cell));
    }
    for (cell, shown) in net.cells() {
        face(canvas, shown, size, centre(cell));
    }
}

pub fn annotated(canvas: &mut Canvas, scene: &Scene, panel: Area) {
    let bounds = Area::around(panel.centre(), 4 * FACE, 3 * FACE);
    plain(canvas, &scene.net, FACE, (bounds.x, bounds.y));
    if !scene.dropped {
        return CAPTION.centre_at(canvas, &Message::WholeCube.text(), (bounds.centre().0, bounds.y - 30));
    }
    let top = Area::new(bounds.x + FACE, bounds.y + FACE, FACE, FACE);
    mark_top(canvas, top);
    CAPTION.centre_at(canvas, &Message::Underside.text(), (bounds.right() - FACE / 2, top.bottom() + 24));
    if scene.may_rotate {
        let name = Message::Rotate.text();
        let area = Area::new(top.right() + 14, top.y - 14 - TAG_HEIGHT, tag_width(&name), TAG_HEIGHT);
        tag(canvas, area, Icon::Rotate, &name);
        Tile::Pointer { eighths: 5, finish: Finish::Indigo }.put(canvas, (area.x + 9, area.bottom() - 9));
    }
    for roll in &scene.rolls {
        tag_roll(canvas, roll, top);
    }
    if let Some(mover) = scene.mover.filter(|_| !scene.rolls.is_empty()) {
        let hint = if mover == scene.near.side { Message::RollsHint } else { Message::RollsHintAcross };
        note(canvas, &hint.with(&[("side", &words::side(mover))]), (bounds.right() - 2, bounds.y));
        note(canvas, &Message::CheckHint.text(), (bounds.right() - 2, bounds.bottom() - 2));
    }
}

/// Lines that end at a point, the first of them level with it.
fn note(canvas: &mut Canvas, text: &str, (right, y): (i32, i32)) {
    for (row, line) in (0..).zip(text.lines()) {
        CAPTION.end_at(canvas, line, (right, y + row * 30));
    }
}

/// Draws an entry of [`LEGEND`] from a point, and returns where it ends.
pub fn legend_entry(canvas: &mut Canvas, (icons, meaning): (&[Icon], Message), (mut x, y): (i32, i32)) -> i32 {
    for &icon in icons {
        Tile::Icon(icon, INK).put(canvas, (x + 18, y));
        x += 39;
    }
    let (lettering, text) = (Type::new(SMALL, IVORY), meaning.text());
    lettering.start_at(canvas, &text, (x + 6, y));
    x + 6 + lettering.width(&text)
}

fn mark_top(canvas: &mut Canvas, top: Area) {
    Tile::Frame { size: FACE }.put(canvas, top.centre());
    let area = Area::new(top.x - 14 - 84, top.y - 14 - TAG_HEIGHT, 84, TAG_HEIGHT);
    Tile::plaque(canvas, area, Finish::Gold);
    Tile::Pointer { eighths: 3, finish: Finish::Gold }.put(canvas, (area.right() - 9, area.bottom() - 9));
    Type::new(28, INK).centre_at(canvas, &Message::Top.text(), area.centre());
}

fn tag_roll(canvas: &mut Canvas, roll: &LegalRoll, top: Area) {
    let (x, _) = top.centre();
    let area = match roll.way {
        Direction::North => wide_tag(&roll.name, x, top.bottom() + FACE + TAG_GAP),
        Direction::South => wide_tag(&roll.name, x, top.y - FACE - TAG_GAP - TAG_HEIGHT),
        Direction::East => return tall_tag(canvas, roll, x - FACE - 5, top.bottom() + TAG_GAP),
        Direction::West => return tall_tag(canvas, roll, x + FACE + 5, top.bottom() + TAG_GAP),
    };
    tag(canvas, area, Icon::Roll(roll.way), &roll.name);
    let (eighths, edge) = if roll.way == Direction::South { (4, area.bottom()) } else { (0, area.y) };
    Tile::Pointer { eighths, finish: Finish::Indigo }.put(canvas, (x, edge));
}

fn tag_width(name: &str) -> i32 {
    (TAG.width(name) + 58) / 2 * 2
}

fn wide_tag(name: &str, centre: i32, top: i32) -> Area {
    Area::new(centre - tag_width(name) / 2, top, tag_width(name), TAG_HEIGHT)
}

fn tag(canvas: &mut Canvas, area: Area, icon: Icon, name: &str) {
    let (_, y) = area.centre();
    Tile::plaque(canvas, area, Finish::Indigo);
    Tile::Icon(icon, IVORY).put(canvas, (area.x + 24, y));
    TAG.start_at(canvas, name, (area.x + 45, y));
}

/// A tag no wider than a face, with its icon under its name.
fn tall_tag(canvas: &mut Canvas, roll: &LegalRoll, x: i32, top: i32) {
    Tile::plaque(canvas, Area::new(x - 67, top, 134, 72), Finish::Indigo);
    Tile::Pointer { eighths: 0, finish: Finish::Indigo }.put(canvas, (x, top));
    TAG.centre_at(canvas, &roll.name, (x, top + 21));
    Tile::Icon(Icon::Roll(roll.way), IVORY).put(canvas, (x, top + 52));
}
