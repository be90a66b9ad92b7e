//! Draws the cards. They have the colours, the arrows and the order of the buttons under the picture.

use saisho_rules::race::Next;

use super::card::{Card, Effect, gain_of};
use super::scene::Scene;
use super::{drops, net};
use crate::art::{Finish, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{GOLD, IVORY};
use crate::raster::text::{SMALL, TextStyle};
use crate::words::Message;

const GAP: i32 = 12;
const WIDEST: i32 = 268;
const HEADING: i32 = 58;
const FACE: i32 = 120;
const CHIP: i32 = 46;
/// The height of a card that shows its effect.
pub(super) const FULL_HEIGHT: i32 = 356;
const FACE_ONLY_HEIGHT: i32 = HEADING + drops::CHOICE + 14;
const DROPS_IN_A_ROW: usize = 7;
const DROP_HEIGHT: i32 = 182;

/// The height that the cards need.
pub(super) fn height(cards: &[Card]) -> i32 {
    match cards.first() {
        None => 0,
        Some(first) if first.is_drop() => cards.len().div_ceil(DROPS_IN_A_ROW) as i32 * (DROP_HEIGHT + GAP) - GAP,
        Some(first) if first.effect.is_some() => FULL_HEIGHT,
        Some(_) => FACE_ONLY_HEIGHT,
    }
}

/// Each card with its place in a row that is centred in `area`.
fn spread(cards: &[Card], area: Area, width: i32, gap: i32) -> impl Iterator<Item = (&Card, Area)> {
    let left = area.centre().0 - (cards.len() as i32 * (width + gap) - gap) / 2;
    (0..).zip(cards).map(move |(at, card)| (card, Area::new(left + at * (width + gap), area.y, width, area.height)))
}

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, area: Area) {
    let cards = &scene.cards;
    if cards.iter().any(Card::is_drop) {
        let in_a_row = cards.len().div_ceil(cards.len().div_ceil(DROPS_IN_A_ROW));
        for (row, cards) in (0..).zip(cards.chunks(in_a_row)) {
            let row = Area::new(area.x, area.y + row * (DROP_HEIGHT + GAP), area.width, DROP_HEIGHT);
            spread(cards, row, 112, 7).for_each(|(card, place)| drop_card(canvas, scene, card, place));
        }
    } else {
        let width = ((area.width + GAP) / cards.len().max(1) as i32 - GAP).min(WIDEST) / 2 * 2;
        spread(cards, area, width, GAP).for_each(|(card, place)| draw_card(canvas, scene, card, place));
    }
}

fn finish_of(card: &Card) -> Finish {
    if card.is_marked_as_trap() { Finish::Red } else { Finish::Indigo }
}

pub(super) fn draw_card(canvas: &mut Canvas, scene: &Scene, card: &Card, area: Area) {
    Tile::plaque(canvas, area, finish_of(card));
    let (x, y) = (area.centre().0, area.y + HEADING / 2 + 2);
    let (lettering, name) = TextStyle::new(34, IVORY).fit(&card.name, area.width - 60);
    let left = x - (lettering.width(&name) + 42) / 2;
    Tile::Icon(card.icon, IVORY).put(canvas, (left + 18, y));
    lettering.start_at(canvas, &name, (left + 42, y));

    let size = if card.effect.is_some() { FACE } else { drops::CHOICE };
    net::face(canvas, scene.figure, card.face, size, (x, area.y + HEADING + size / 2));
    if let Some(effect) = &card.effect {
        let top = area.y + HEADING + FACE;
        draw_effect(canvas, scene, effect, Area::new(area.x + 10, top, area.width - 20, area.bottom() - top));
    }
}

/// The opponent's gain, such as "bob +1", fitted to `width`. Only the name is ever shortened.
fn fitted_gain(scene: &Scene, checks: u16, width: i32) -> String {
    let smallest = TextStyle::new(SMALL, IVORY);
    gain_of(&scene.names.cut(scene.far.side, smallest, width - smallest.width(&gain_of("", checks))), checks)
}

fn draw_effect(canvas: &mut Canvas, scene: &Scene, effect: &Effect, area: Area) {
    let language = scene.language;
    let x = area.centre().0;
    if effect.moves > 1 {
        let text = Message::CardMoves.with(language, &[("moves", &effect.moves.to_string())]);
        TextStyle::new(SMALL, IVORY).centre_at(canvas, &text, (x, area.y + 18));
    }

    let conceded = (effect.conceded > 0).then(|| fitted_gain(scene, effect.conceded, area.width - 16));
    let chips: Vec<(Finish, String)> = match effect.is_marked_as_trap {
        true => vec![(Finish::Ivory, Message::CardTrap.text(language))],
        false => {
            let own = effect.own_gain(language).map(|text| (Finish::Gold, text));
            own.into_iter().chain(conceded.map(|text| (Finish::Red, text))).collect()
        }
    };
    let middle = area.y + 86;
    if chips.is_empty() {
        TextStyle::new(32, IVORY).centre_at(canvas, &Message::CardNoGain.text(language), (x, middle));
    }
    for (at, (finish, text)) in (0..).zip(&chips) {
        let y = middle + (2 * at + 1 - chips.len() as i32) * (CHIP + 4) / 2;
        Tile::plaque(canvas, Area::around((x, y), area.width, CHIP), *finish);
        TextStyle::new(38, finish.lettering()).fitted(text, area.width - 16).centre_at(canvas, text, (x, y));
    }

    let is_good = matches!(effect.next, Next::You | Next::Win) && !effect.is_marked_as_trap;
    let room = area.width - TextStyle::new(SMALL, IVORY).width(&effect.next_text("", language));
    let next_text = effect.next_text(&scene.names.cut(scene.far.side, TextStyle::new(SMALL, IVORY), room), language);
    let lettering = TextStyle::new(32, if is_good { GOLD } else { IVORY }).fitted(&next_text, area.width);
    lettering.centre_at(canvas, &next_text, (x, area.bottom() - 23));
}

/// There may be 18 drops, so their cards are small.
fn drop_card(canvas: &mut Canvas, scene: &Scene, card: &Card, area: Area) {
    let x = area.centre().0;
    Tile::plaque(canvas, area, finish_of(card));
    TextStyle::new(36, IVORY).centre_at(canvas, &card.name, (x, area.y + 23));
    net::face(canvas, scene.figure, card.face, drops::CHOICE, (x, area.y + 46 + drops::CHOICE / 2));
    let note = match &card.effect {
        Some(effect) if effect.is_marked_as_trap => Message::CardLoses.text(scene.language),
        Some(effect) if effect.conceded > 0 => fitted_gain(scene, effect.conceded, area.width - 4),
        _ => return,
    };
    TextStyle::new(30, IVORY).fitted(&note, area.width - 8).centre_at(canvas, &note, (x, area.bottom() - 20));
}
