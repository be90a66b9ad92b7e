//! The panel beside the net: the moves since the reader's last decision or, before any, how checks are scored.

use saisho_rules::Side;
use saisho_rules::cube::{Direction, Weapon};

use super::card::gain_of;
use super::cube_view::Face;
use super::net;
use super::scene::{RecentMove, Scene};
use crate::art::sheet::Sheet;
use crate::art::{Finish, Icon, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{BOXWOOD, GOLD, IVORY, LACQUER_SHEEN};
use crate::raster::text::{SMALL, TextStyle};
use crate::words::Message;

pub(super) const FACE: i32 = 64;
const TITLE: i32 = 50;
const ROW: i32 = 71;
/// The row height when there are too many moves for full rows. Each decision then gets one line and no face.
const SHORT_ROW: i32 = 39;
/// A face, and what it does when it is on top.
type Example = (Weapon, Direction, Message);

const CHECK: Example = (Weapon::Left, Direction::East, Message::ScoringUp);
const MATE: Example = (Weapon::Front, Direction::North, Message::ScoringMate);
const SELF_CHECK: Example = (Weapon::Right, Direction::East, Message::ScoringDown);

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, panel: Area) {
    Tile::plaque(canvas, panel, Finish::Black);
    let has_moves = scene.recent.iter().any(|recent| recent.icon != Icon::Drop || !scene.is_race);
    let title = match (has_moves, scene.recent.len()) {
        (false, _) => Message::ScoringTitle,
        (true, 1) => Message::LastMoveTitle,
        (true, _) => Message::RecentTitle,
    };
    let (lettering, title) = TextStyle::new(28, BOXWOOD[0]).fit(&title.text(scene.language), panel.width - 24);
    lettering.centre_at(canvas, &title, (panel.centre().0, panel.y + TITLE / 2 + 2));
    let body = Area::new(panel.x + 12, panel.y + TITLE, panel.width - 24, panel.height - TITLE - 6);
    let rows_left = body.height / ROW - scene.recent.len() as i32;
    if !has_moves {
        how_to_score(canvas, scene, body, &[CHECK, MATE, SELF_CHECK], 96);
    } else if rows_left < 0 {
        decisions(canvas, scene, body);
    } else {
        moves(canvas, scene, body);
        // The second player never saw the first board, which explained the scoring, so explain it here.
        if scene.is_first_decision && rows_left > 2 {
            let foot = Area { y: body.bottom() - 2 * ROW - 16, height: 2 * ROW + 16, ..body };
            let mut rule = Sheet::new(foot.width, 4);
            rule.bar(-foot.width as f32 / 2.0, -1.0, foot.width as f32 / 2.0, 1.0, LACQUER_SHEEN);
            canvas.stamp(&rule.into_sprite(), (foot.centre().0, foot.y - 6));
            how_to_score(canvas, scene, foot, &[CHECK, SELF_CHECK], FACE);
        }
    }
}

fn how_to_score(canvas: &mut Canvas, scene: &Scene, area: Area, examples: &[Example], size: i32) {
    let pitch = area.height / examples.len() as i32;
    let room = area.width - size - 10;
    let opponent = scene.names.cut(scene.far.side, TextStyle::new(SMALL, GOLD), room - 40);
    for (row, &(weapon, look, meaning)) in (0..).zip(examples) {
        let y = area.y + row * pitch + pitch / 2;
        net::unnumbered_face(canvas, scene.figure, Face { number: 0, weapon, look }, size, (area.x + size / 2, y));
        let text = meaning.with(scene.language, &[("side", &opponent)]);
        for (rise, (text, colour)) in [-18, 18].into_iter().zip(text.lines().zip([IVORY, GOLD])) {
            TextStyle::new(32, colour).fit_at(canvas, text, room, (area.x + size + 12, y + rise));
        }
    }
}

/// The label of a move: the mover's name, or a note that it was forced.
fn chooser(scene: &Scene, recent: &RecentMove, width: i32) -> String {
    let smallest = TextStyle::new(SMALL, IVORY);
    if recent.was_chosen {
        return scene.names.cut(recent.mover, smallest, width);
    }
    let named = Message::RecentForced.with(scene.language, &[("side", scene.names.of(recent.mover))]);
    if smallest.width(&named) <= width { named } else { Message::RecentForcedBriefly.text(scene.language) }
}

fn scored(scene: &Scene, recent: &RecentMove, width: i32) -> Option<String> {
    let scorers = Vec::from_iter(Side::BOTH.into_iter().filter(|side| recent.has_scored[side.index()]));
    match scorers[..] {
        [] => None,
        [side] => Some(gain_of(&scene.names.cut(side, TextStyle::new(SMALL, GOLD), width - 40), 1)),
        _ => Some(Message::RecentBothScore.text(scene.language)),
    }
}

fn moves(canvas: &mut Canvas, scene: &Scene, body: Area) {
    for (row, recent) in (0..).zip(&scene.recent) {
        let y = body.y + row * ROW + ROW / 2;
        let colour = if recent.was_chosen { IVORY } else { BOXWOOD[0] };
        Tile::Icon(recent.icon, colour).put(canvas, (body.x + 18, y));
        net::unnumbered_face(canvas, scene.figure, recent.top, FACE, (body.x + 44 + FACE / 2, y));
        let left = body.x + FACE + 56;
        let width = body.width - FACE - 56;
        let scored = scored(scene, recent, width);
        let rise = if scored.is_some() { 16 } else { 0 };
        TextStyle::new(30, colour).fit_at(canvas, &chooser(scene, recent, width), width, (left, y - rise));
        TextStyle::new(30, GOLD).fit_at(canvas, &scored.unwrap_or_default(), width, (left, y + rise));
    }
}

/// Draws one row for each decision, with the score after the forced moves that followed it.
fn decisions(canvas: &mut Canvas, scene: &Scene, body: Area) {
    let cards = Vec::from_iter(scene.recent.chunk_by(|_, next| !next.was_chosen));
    let room = (body.height / SHORT_ROW) as usize;
    let skipped = if cards.len() > room { cards.len() + 1 - room } else { 0 };
    if skipped > 0 {
        let moves: usize = cards[..skipped].iter().map(|card| card.len()).sum();
        let earlier = Message::RecentEarlier.with(scene.language, &[("moves", &moves.to_string())]);
        TextStyle::new(SMALL, BOXWOOD[0]).fit_at(canvas, &earlier, body.width, (body.x, body.y + SHORT_ROW / 2));
    }
    for (row, card) in (i32::from(skipped > 0)..).zip(&cards[skipped..]) {
        let y = body.y + row * SHORT_ROW + SHORT_ROW / 2;
        let [black, white] = card[card.len() - 1].score;
        let digits = TextStyle::new(30, GOLD);
        let score = format!("{black}–{white}");
        let room = body.width - 52 - digits.width(&score);
        Tile::Icon(card[0].icon, IVORY).put(canvas, (body.x + 18, y));
        TextStyle::new(30, IVORY).fit_at(canvas, &chooser(scene, &card[0], room), room, (body.x + 44, y));
        digits.end_at(canvas, &score, (body.right(), y));
    }
}
