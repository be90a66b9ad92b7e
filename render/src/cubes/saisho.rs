//! Saisho's picture, from the top: the score, the net between the players' edges, and the cards.
//! A finished game has its result on top, and no cards.

use std::sync::LazyLock;

use saisho_rules::Side;

use super::cube_view::CubeView;
use super::scene::{Player, Scene};
use super::solid::Placement;
use super::tags::{self, CAPTION};
use super::{card_row, comparison, history, net, plaques, summary};
use crate::art::{Finish, Icon, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{DEEP_RED, INK};
use crate::raster::text::TextStyle;
use crate::words::Message;

pub(super) const WIDTH: i32 = 856;
const MARGIN: i32 = 14;
const GAP: i32 = 12;
const BANNER: i32 = 72;
pub(super) const NET_FACE: i32 = 120;
const EDGE: i32 = 50;
/// The size of the area that holds the net, with a player's bar above it and below it.
const TABLE: (i32, i32) = (4 * NET_FACE + 20, 3 * NET_FACE + 2 * EDGE + 24);
/// A cube with more drops than this leaves out the panel beside its net, to keep the file under 50 kB.
const MAX_CARDS_BESIDE_HISTORY: usize = 14;
const TALLEST: i32 = 1400;

static WOOD: LazyLock<Canvas> = LazyLock::new(|| {
    let mut canvas = Canvas::new(WIDTH, TALLEST);
    canvas.stamp(&Tile::StraightTable { width: WIDTH, height: TALLEST }.paint(), (WIDTH / 2, TALLEST / 2));
    canvas
});

/// An empty table of this height.
pub(super) fn wood(height: i32) -> Canvas {
    let mut canvas = Canvas::new(WIDTH, height.min(TALLEST));
    canvas.copy_from(&WOOD, canvas.area());
    canvas
}

/// Hands out the rows of the picture, from the top.
struct Rows(i32);

impl Rows {
    fn take(&mut self, height: i32) -> Area {
        self.0 += height + GAP;
        Area::new(MARGIN, self.0 - height - GAP, WIDTH - 2 * MARGIN, height)
    }
}

pub(super) fn picture(scene: &Scene) -> Canvas {
    let mut rows = Rows(MARGIN);
    let result = scene.mover.is_none().then(|| rows.take(BANNER));
    let score = rows.take(BANNER);
    let ending = scene.ending.as_ref().map(|ending| (ending, rows.take(summary::height(scene, ending))));
    let middle = rows.take(TABLE.1);
    let lines = scene.comparison.as_ref().map(|lines| (lines, rows.take(comparison::HEIGHT)));
    let cards = (lines.is_none() && !scene.cards.is_empty()).then(|| rows.take(card_row::height(&scene.cards)));

    let mut canvas = wood(rows.0 - GAP + MARGIN);
    if let Some(area) = result {
        plaques::result(&mut canvas, area, &scene.headline);
    }
    scoreboard(&mut canvas, scene, score);
    if let Some((ending, area)) = ending {
        summary::draw(&mut canvas, scene, ending, area);
    }
    if scene.cards.len() > MAX_CARDS_BESIDE_HISTORY {
        table(&mut canvas, scene, Area::around(middle.centre(), TABLE.0, TABLE.1));
    } else {
        table(&mut canvas, scene, Area { width: TABLE.0, ..middle });
        let beside = Area { x: middle.x + TABLE.0 + GAP, width: middle.width - TABLE.0 - GAP, ..middle };
        history::draw(&mut canvas, scene, beside);
    }
    if let Some((lines, area)) = lines {
        comparison::draw(&mut canvas, scene, lines, area);
    }
    if let Some(area) = cards {
        card_row::draw(&mut canvas, scene, area);
    }
    canvas
}

/// Black is always on the left, so that the score does not flip with the seat.
pub(super) fn scoreboard(canvas: &mut Canvas, scene: &Scene, area: Area) {
    let clock = Area { x: area.right() - 248, width: 248, ..area };
    let board = Area { width: area.width - clock.width - 8, ..area };
    Tile::plaque(canvas, board, Finish::Ivory);
    let [black, white] = Side::BOTH.map(|side| scene.player(side).checks_given.unwrap_or(0));
    let (x, y) = board.centre();
    let digits = TextStyle::new(62, DEEP_RED);
    let score = format!("{black} – {white}");
    digits.centre_at(canvas, &score, (x, y));
    let gap = digits.width(&score) / 2 + 20;
    let room = board.width / 2 - gap - 10;
    let [(black, left), (white, right)] = Side::BOTH.map(|side| scene.names.fit(side, TextStyle::new(36, INK), room));
    black.end_at(canvas, &left, (x - gap, y));
    white.start_at(canvas, &right, (x + gap, y));

    Tile::plaque(canvas, clock, Finish::Ivory);
    TextStyle::new(36, INK).fitted(&scene.moves_left, clock.width - 20).centre_at(
        canvas,
        &scene.moves_left,
        clock.centre(),
    );
}

fn table(canvas: &mut Canvas, scene: &Scene, area: Area) {
    let corner = (area.x + 10, area.y + EDGE + 12);
    match &scene.near.cube {
        CubeView::Net(net) => {
            net::with_top_highlighted(canvas, scene.figure, net, NET_FACE, corner, scene.language);
        }
        CubeView::Undropped(Some(net)) => {
            let top = net::plain(canvas, scene.figure, net, NET_FACE, corner);
            CAPTION.start_at(canvas, &Message::WholeCube.text(scene.language), (top.right() + 14, corner.1 + 32));
        }
        CubeView::Solid(solid) => {
            let placement = Placement { centre: (area.centre().0, area.centre().1 + 6), size: 208 };
            placement.draw(canvas, scene.figure, solid);
            placement.mark_top(canvas, scene.language);
        }
        CubeView::Undropped(None) => {
            tags::note_from(canvas, &Message::FogDropHint.text(scene.language), (area.x + 90, area.centre().1 - 30));
        }
    }
    edge(canvas, scene, &scene.far, Area { height: EDGE, ..area });
    edge(canvas, scene, &scene.near, Area { y: area.bottom() - EDGE, height: EDGE, ..area });
}

/// Draws the bar on a player's side of the cube. It is red, with a flame, while the top face points a flame at them.
fn edge(canvas: &mut Canvas, scene: &Scene, player: &Player, area: Area) {
    let is_to_move = scene.mover == Some(player.side);
    // Do not mark the last check of a game that was decided on the count, since it does not show who won.
    let is_marked = player.in_check && (scene.mover.is_some() || player.is_in_danger());
    let finish = match (is_marked, is_to_move) {
        (true, _) => Finish::Red,
        (false, true) => Finish::Gold,
        (false, false) => Finish::Black,
    };
    let state = match is_to_move {
        true if player.side == scene.near.side && !scene.cards.is_empty() && scene.comparison.is_none() => "you",
        true => "to-move",
        false if is_marked && scene.mover.is_some() => "checked",
        false => "waiting",
    };
    let text = Message::Edge.with(scene.language, &[("side", scene.names.of(player.side)), ("state", state)]);
    Tile::plaque(canvas, area, finish);
    let (lettering, text) = TextStyle::new(32, finish.lettering()).fit(&text, area.width - 110);
    lettering.centre_at(canvas, &text, area.centre());
    if is_marked {
        Tile::Icon(Icon::Flame, INK).put(canvas, (area.x + 30, area.centre().1));
    }
}
