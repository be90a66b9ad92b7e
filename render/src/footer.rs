//! A strip under a board that says whose turn it is and what to type, for a chat that shows a picture alone.

use saisho_rules::Game;

use crate::View;
use crate::names::Names;
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{self, INK, IVORY, RED};
use crate::raster::text::TextStyle;
use crate::words::Message;

const LINE: i32 = 48;
const MARGIN: i32 = 14;

/// Adds the strip under `board`. The board is returned unchanged if the view has no prompt or the game is over.
pub(crate) fn add(board: Canvas, game: &Game, view: &View) -> Canvas {
    let Some(prompt) = view.prompt.as_deref().filter(|_| game.outcome().is_none()) else { return board };
    let Area { width, height, .. } = board.area();
    let whose_turn = Message::ToMove.with(view.language, &[("side", Names::new(view).of(game.turn()))]);
    let lines = [(TextStyle::new(40, RED), &*whose_turn), (TextStyle::new(36, INK), prompt)];
    let lines = &lines[..if prompt.is_empty() { 1 } else { 2 }];

    let strip = Area::new(0, height, width, lines.len() as i32 * LINE + 2 * MARGIN);
    let mut canvas = Canvas::new(width, strip.bottom());
    let ivory = palette::nearest(IVORY);
    canvas.copy_from(&board, board.area());
    canvas.repaint(strip, |_, _| ivory);
    for (row, (style, line)) in (0..).zip(lines) {
        let (style, line) = style.fit(line, width - 2 * MARGIN);
        style.centre_at(&mut canvas, &line, (width / 2, height + MARGIN + LINE * row + LINE / 2));
    }
    canvas
}
