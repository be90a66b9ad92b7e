//! A review's two cards, the one that was played and the best, each with the play that follows it.

use saisho_rules::race::{self, Next};
use saisho_rules::saisho::Saisho;
use saisho_rules::{Move, Side};

use super::card::{self, Card};
use super::card_row::{self, FULL_HEIGHT};
use super::scene::Scene;
use crate::Language;
use crate::art::{Finish, Icon, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{BOXWOOD, GOLD, IVORY};
use crate::raster::text::{SMALL, TextStyle};
use crate::words::Message;

const TITLE: i32 = 54;
const CARD: i32 = 198;
const ROW: i32 = 38;
const MAX_ROWS: usize = 8;
pub(super) const HEIGHT: i32 = TITLE + 8 + FULL_HEIGHT;

/// One line of play.
pub(crate) struct Line {
    card: Card,
    /// Each later decision: who made it, its icon, and the score after it.
    later: Vec<(Side, Icon, [u16; 2])>,
    end: Saisho,
}

impl Line {
    /// Returns `None` if `moves` is empty or contains an illegal move.
    pub(crate) fn new(
        start: &Saisho,
        moves: &[Move],
        (is_race, shows_traps): (bool, bool),
        language: Language,
    ) -> Option<Self> {
        let seat = start.position().turn();
        let mut end = start.clone();
        let mut cards = Vec::new();
        for chosen in moves {
            let Move::Cube(chosen) = *chosen else { return None };
            let card = race::Card::of(&end, chosen, is_race)?;
            let mover = std::mem::replace(&mut end, card.after.clone()).position().turn();
            cards.push((mover, card));
        }
        let ((_, first), later) = cards.split_first()?;
        let row = |(mover, card): &(Side, race::Card)| {
            (*mover, card::icon(card.chosen, *mover, seat), Side::BOTH.map(|side| card.after.checks_given(side)))
        };
        Some(Self { card: Card::of(first, seat, shows_traps, language)?, later: later.iter().map(row).collect(), end })
    }

    /// The line's result in words, for the player at `seat`.
    fn verdict(&self, seat: Side, language: Language) -> String {
        let Some(outcome) = self.end.outcome() else { return String::new() };
        let result = match outcome.winner() {
            Some(winner) if winner == seat => Next::Win,
            Some(_) => Next::Loss,
            None => Next::Draw,
        };
        let lead = self.end.checks_given(seat).abs_diff(self.end.checks_given(seat.opponent()));
        let by = if outcome.reason() == Some(saisho_rules::Reason::Checks) { "checks" } else { "mate" };
        Message::LineEnd.with(language, &[("result", result.name()), ("by", by), ("checks", &lead.to_string())])
    }
}

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, lines: &[Line; 2], area: Area) {
    let language = scene.language;
    let width = (area.width - 16) / 2;
    let columns =
        [(area.x, Message::LinePlayed, Finish::Ivory), (area.right() - width, Message::LineBest, Finish::Gold)];
    for (line, (x, title, finish)) in lines.iter().zip(columns) {
        let heading = Area::new(x, area.y, width, TITLE);
        let title = title.with(language, &[("end", &line.verdict(scene.near.side, language))]);
        Tile::plaque(canvas, heading, finish);
        TextStyle::new(34, finish.lettering()).fitted(&title, width - 20).centre_at(canvas, &title, heading.centre());

        let top = heading.bottom() + 8;
        card_row::draw_card(canvas, scene, &line.card, Area::new(x, top, CARD, FULL_HEIGHT));
        later_play(canvas, scene, line, Area::new(x + CARD + 4, top, width - CARD - 4, FULL_HEIGHT));
    }
}

fn later_play(canvas: &mut Canvas, scene: &Scene, line: &Line, panel: Area) {
    if line.later.is_empty() {
        return;
    }
    Tile::plaque(canvas, panel, Finish::Black);
    TextStyle::new(SMALL, BOXWOOD[0]).centre_at(
        canvas,
        &Message::LineThen.text(scene.language),
        (panel.centre().0, panel.y + 24),
    );
    // If the line is too long, the last row shows its final score, so that it agrees with the heading.
    let shown = if line.later.len() > MAX_ROWS { MAX_ROWS - 1 } else { MAX_ROWS };
    if let Some((.., [black, white])) = line.later.last().filter(|_| shown < MAX_ROWS) {
        let y = panel.y + 64 + shown as i32 * ROW;
        TextStyle::new(28, IVORY).start_at(canvas, "…", (panel.x + 48, y));
        TextStyle::new(28, GOLD).end_at(canvas, &format!("{black}–{white}"), (panel.right() - 10, y));
    }
    for (row, (mover, icon, [black, white])) in (0..).zip(line.later.iter().take(shown)) {
        let y = panel.y + 64 + row * ROW;
        let score = format!("{black}–{white}");
        let digits = TextStyle::new(28, GOLD);
        Tile::Icon(*icon, IVORY).put(canvas, (panel.x + 24, y));
        let room = panel.width - 62 - digits.width(&score);
        let (lettering, name) = scene.names.fit(*mover, TextStyle::new(28, IVORY), room);
        lettering.start_at(canvas, &name, (panel.x + 48, y));
        digits.end_at(canvas, &score, (panel.right() - 10, y));
    }
}
