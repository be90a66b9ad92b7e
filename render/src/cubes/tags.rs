//! The tags that name the top face and the legal moves, and the notes beside them.

use super::scene::{LegalRoll, LegalRotation, Scene};
use crate::Language;
use crate::art::{Finish, Icon, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{BOXWOOD, INK, IVORY};
use crate::raster::text::{SMALL, Type};
use crate::words::Message;

pub const CAPTION: Type = Type::new(SMALL, BOXWOOD[0]);
const HEIGHT: i32 = 40;
/// From a face to its tag. The tag's point spans it and touches the face.
const GAP: i32 = 11;
pub const TALL_WIDTH: i32 = 134;
const NARROW_WIDTH: i32 = 88;
const NARROW_HEIGHT: i32 = 104;
/// From the corner of a face to a tag that points at it diagonally.
const CORNER_GAP: i32 = 14;
const LINE: i32 = 30;
const LETTERING: Type = Type::new(SMALL, Finish::Indigo.lettering());

/// Names the top face, from above and to the left of a point.
pub fn top(canvas: &mut Canvas, (x, y): (i32, i32), language: Language) {
    let area = Area::new(x - CORNER_GAP - 84, y - CORNER_GAP - HEIGHT, 84, HEIGHT);
    Tile::plaque(canvas, area, Finish::Gold);
    Tile::Pointer { eighths: 3, finish: Finish::Gold }.put(canvas, (area.right() - 9, area.bottom() - 9));
    Type::new(28, INK).centre_at(canvas, &Message::Top.text(language), area.centre());
}

/// Offers the rotation, from above and to the right of a point.
pub fn rotate(canvas: &mut Canvas, rotation: &LegalRotation, (x, y): (i32, i32)) {
    let area = Area::new(x + CORNER_GAP, y - CORNER_GAP - HEIGHT, width(&rotation.name), HEIGHT);
    one_line(canvas, area, Icon::Rotate, &rotation.name, rotation.is_trap);
    pointer(canvas, 5, (area.x + 9, area.bottom() - 9), rotation.is_trap);
}

pub fn roll_above(canvas: &mut Canvas, roll: &LegalRoll, (x, y): (i32, i32)) {
    let area = Area::around((x, y - GAP - HEIGHT / 2), width(&roll.name), HEIGHT);
    one_line(canvas, area, Icon::Roll(roll.way), &roll.name, roll.is_trap);
    pointer(canvas, 4, (x, area.bottom()), roll.is_trap);
}

pub fn roll_below(canvas: &mut Canvas, roll: &LegalRoll, (x, y): (i32, i32)) {
    let area = Area::around((x, y + GAP + HEIGHT / 2), width(&roll.name), HEIGHT);
    one_line(canvas, area, Icon::Roll(roll.way), &roll.name, roll.is_trap);
    pointer(canvas, 0, (x, area.y), roll.is_trap);
}

/// A tag that fits in the corner of a net, with its icon under its name.
pub fn tall_roll_below(canvas: &mut Canvas, roll: &LegalRoll, (x, y): (i32, i32)) {
    let top = y + GAP;
    Tile::plaque(canvas, Area::new(x - TALL_WIDTH / 2, top, TALL_WIDTH, 72), finish(roll.is_trap));
    pointer(canvas, 0, (x, top), roll.is_trap);
    LETTERING.centre_at(canvas, &roll.name, (x, top + 21));
    Tile::Icon(Icon::Roll(roll.way), IVORY).put(canvas, (x, top + 52));
    if roll.is_trap {
        sign(canvas, "!", (x + 42, top + 54));
    }
}

/// Tags a slanting edge, from below and to the left of a point on it.
pub fn roll_below_left(canvas: &mut Canvas, roll: &LegalRoll, (x, y): (i32, i32)) {
    let area = Area::new(x - CORNER_GAP + 6 - width(&roll.name), y + CORNER_GAP - 6, width(&roll.name), HEIGHT);
    one_line(canvas, area, Icon::Roll(roll.way), &roll.name, roll.is_trap);
    pointer(canvas, 1, (area.right() - 9, area.y + 9), roll.is_trap);
}

pub fn roll_right_of(canvas: &mut Canvas, roll: &LegalRoll, (x, y): (i32, i32)) {
    word_to_a_line(canvas, roll, (x + GAP + NARROW_WIDTH / 2, y));
    pointer(canvas, 6, (x + GAP, y), roll.is_trap);
}

/// A roll that brings up a hidden face has a question mark in place of a pointer.
pub fn hidden_roll_left_of(canvas: &mut Canvas, roll: &LegalRoll, (x, y): (i32, i32)) {
    let middle = x - GAP - NARROW_WIDTH / 2;
    word_to_a_line(canvas, roll, (middle, y));
    sign(canvas, "?", (middle, y - NARROW_HEIGHT / 2 - 10));
}

pub fn hidden_roll_above(canvas: &mut Canvas, roll: &LegalRoll, (x, y): (i32, i32)) {
    let area = Area::around((x, y - GAP - HEIGHT / 2), width(&roll.name), HEIGHT);
    one_line(canvas, area, Icon::Roll(roll.way), &roll.name, roll.is_trap);
    sign(canvas, "?", (area.right() + 10, area.centre().1));
}

/// How to read the tags of the rolls, if there are any.
pub fn rolls_hint(scene: &Scene) -> Option<String> {
    let mover = scene.mover.filter(|_| !scene.rolls.is_empty())?;
    let brings_up_hidden = |roll: &LegalRoll| scene.near.cube.brought_up(roll.way).is_none();
    let hint = if mover != scene.near.side {
        Message::RollsHintAcross
    } else if scene.rolls.iter().any(brings_up_hidden) {
        Message::HiddenRollHint
    } else {
        Message::RollsHint
    };
    Some(hint.with(scene.language, &[("side", scene.names.of(mover))]))
}

/// Lines that end at a point, the first of them level with it.
pub fn note(canvas: &mut Canvas, text: &str, (right, y): (i32, i32)) {
    for (row, line) in (0..).zip(text.lines()) {
        CAPTION.end_at(canvas, line, (right, y + row * LINE));
    }
}

/// Lines that start at a point, the first of them level with it.
pub fn note_from(canvas: &mut Canvas, text: &str, (left, y): (i32, i32)) {
    for (row, line) in (0..).zip(text.lines()) {
        CAPTION.start_at(canvas, line, (left, y + row * LINE));
    }
}

fn width(name: &str) -> i32 {
    (LETTERING.width(name) + 58) / 2 * 2
}

fn finish(is_trap: bool) -> Finish {
    if is_trap { Finish::Red } else { Finish::Indigo }
}

fn pointer(canvas: &mut Canvas, eighths: u8, base: (i32, i32), is_trap: bool) {
    Tile::Pointer { eighths, finish: finish(is_trap) }.put(canvas, base);
}

/// One character on a chip.
fn sign(canvas: &mut Canvas, character: &str, centre: (i32, i32)) {
    Tile::plaque(canvas, Area::around(centre, 32, 32), Finish::Ivory);
    Type::new(28, INK).centre_at(canvas, character, centre);
}

fn one_line(canvas: &mut Canvas, area: Area, icon: Icon, name: &str, is_trap: bool) {
    let (_, y) = area.centre();
    Tile::plaque(canvas, area, finish(is_trap));
    Tile::Icon(icon, IVORY).put(canvas, (area.x + 24, y));
    LETTERING.start_at(canvas, name, (area.x + 45, y));
    if is_trap {
        // Colour alone would not tell everybody.
        sign(canvas, "!", (area.right() + 10, y));
    }
}

fn word_to_a_line(canvas: &mut Canvas, roll: &LegalRoll, (x, y): (i32, i32)) {
    let area = Area::around((x, y), NARROW_WIDTH, NARROW_HEIGHT);
    Tile::plaque(canvas, area, Finish::Indigo);
    for (row, word) in (0..).zip(roll.two_lines.lines()) {
        LETTERING.centre_at(canvas, word, (x, area.y + 21 + row * 27));
    }
    Tile::Icon(Icon::Roll(roll.way), IVORY).put(canvas, (x, area.bottom() - 21));
}
