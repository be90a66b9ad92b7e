//! The whole picture: the headline on top, then the board between the players' plates and hands.

use saisho_rules::shogi::Piece;
use saisho_rules::{Game, GameKind, Outcome, Reason, Setup, Side, State};

use super::board::{self, FAR, HEADER, NEAR};
use super::marks::CORNER;
use super::piece::Figure;
use super::scene::{Mark, Scene};
use super::tile::ShogiTile;
use super::words::Message;
use crate::art::{Finish, Icon, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{GOLD, IVORY, WALNUT};
use crate::raster::text::{SMALL, TextStyle};
use crate::words::Message as Common;
use crate::{PieceSet, View};

/// The room for each kind of piece in hand. A stand holds all seven.
const SLOT: i32 = 78;

pub(super) fn picture(scene: &Scene, set: PieceSet) -> Canvas {
    let mut canvas = board::backdrop(scene.seat, scene.japanese_ranks);
    header(&mut canvas, scene);
    for (place, side) in [(FAR, scene.seat.opponent()), (NEAR, scene.seat)] {
        plate(&mut canvas, scene, side, place.plate);
        hand(&mut canvas, scene, set, side, place.stand);
    }
    squares(&mut canvas, scene, set);
    canvas
}

/// Caches the backdrops and the starting pieces. Any other piece takes about a millisecond when it is first drawn.
pub(crate) fn warm_up() {
    let Ok(game) = Game::replay(&Setup::new(GameKind::Shogi), ["7g7f"]) else { return };
    let State::Shogi(shogi) = game.state() else { return };
    for seat in Side::BOTH {
        let scene = Scene::new(&game, shogi, &View { seat: Some(seat), ..View::default() });
        picture(&scene, PieceSet::default());
    }
}

fn header(canvas: &mut Canvas, scene: &Scene) {
    let finish = match scene.outcome {
        Some(_) => Finish::Gold,
        None if scene.position.in_check() => Finish::Red,
        None => Finish::Black,
    };
    Tile::plaque(canvas, HEADER, finish);
    let y = HEADER.centre().1;
    let small = TextStyle::new(28, finish.lettering());
    small.end_at(canvas, &scene.move_number, (HEADER.right() - 16, y));
    let room = HEADER.width - small.width(&scene.move_number) - 56;
    TextStyle::new(38, finish.lettering()).fit_at(canvas, &scene.headline, room, (HEADER.x + 14, y));
}

/// A player's badge, with the finish of the plate and of the badge.
fn badge(scene: &Scene, side: Side) -> Option<(Common, Finish, Finish)> {
    let good = |message| Some((message, Finish::Rimmed, Finish::Gold));
    let bad = |message| Some((message, Finish::Red, Finish::Ivory));
    match scene.outcome {
        Some(Outcome::Win(winner, _)) if winner == side => good(Common::BadgeWinner),
        Some(Outcome::Win(_, Reason::Checkmate)) => bad(Common::BadgeMated),
        None if side == scene.position.turn() && scene.position.in_check() => bad(Common::BadgeInCheck),
        None if side == scene.position.turn() => good(Common::BadgeToMove),
        _ => None,
    }
}

fn plate(canvas: &mut Canvas, scene: &Scene, side: Side, area: Area) {
    let badge = badge(scene, side);
    Tile::plaque(canvas, area, badge.map_or(Finish::Black, |(_, finish, _)| finish));
    let last_move = scene.last_move.as_ref().filter(|_| side != scene.position.turn());
    let name = scene.names.of(side);
    let lettering = TextStyle::new(32, IVORY);
    // Beside a long name there is no room for the badge, so it takes the second line if that is free.
    let is_crowded = badge.is_some() && lettering.width(name) > area.width - 166;
    let (left, y) = (area.x + 13, if last_move.is_some() || is_crowded { area.y + 23 } else { area.centre().1 });
    let (lettering, name) = scene.names.fit(side, lettering, area.width - 24);
    lettering.start_at(canvas, &name, (left, y));
    if let Some((message, _, finish)) = badge.filter(|_| !is_crowded || last_move.is_none()) {
        let pill = Area::new(area.right() - 150, if is_crowded { area.bottom() - 35 } else { y - 16 }, 142, 32);
        Tile::plaque(canvas, pill, finish);
        TextStyle::new(SMALL, finish.lettering()).centre_at(canvas, &message.text(scene.language), pill.centre());
    }
    if let Some(text) = last_move {
        TextStyle::new(28, GOLD).fitted(text, area.width - 24).start_at(canvas, text, (left, area.y + 54));
    }
}

fn hand(canvas: &mut Canvas, scene: &Scene, set: PieceSet, side: Side, stand: Area) {
    if scene.hand(side).next().is_none() {
        TextStyle::new(SMALL, WALNUT[1]).centre_at(canvas, &Message::EmptyHand.text(scene.language), stand.centre());
    }
    for (slot, (kind, _)) in (0..).zip(scene.hand(side)) {
        let (x, y) = (stand.x + 41 + slot * SLOT, stand.centre().1);
        if scene.is_selected_in_hand(side, kind) {
            Tile::plaque(canvas, Area::around((x, y), SLOT + 4, stand.height + 6), Finish::Indigo);
        }
        let figure = figure(scene, set, Piece { side, kind, promoted: false });
        ShogiTile::Piece(Figure { in_hand: true, ..figure }).put(canvas, (x, y));
    }
    // Counts overlap the next slot, so they go on last.
    for (slot, (_, count)) in (0..).zip(scene.hand(side)).filter(|(_, (_, count))| *count > 1) {
        let centre = (stand.x + 71 + slot * SLOT, stand.bottom() - 16);
        Tile::plaque(canvas, Area::around(centre, if count > 9 { 42 } else { 30 }, 34), Finish::Rimmed);
        TextStyle::new(30, IVORY).centre_at(canvas, &count.to_string(), centre);
    }
}

fn squares(canvas: &mut Canvas, scene: &Scene, set: PieceSet) {
    let centre = |square| board::centre(square, scene.seat);
    // Draw the flat backgrounds first, so that none covers a mark that extends from a neighbouring square.
    let spills = |mark| matches!(mark, Mark::Arrived | Mark::Check | Mark::Selected | Mark::Target);
    for late in [false, true] {
        for &(mark, square) in scene.marks.iter().filter(|(mark, _)| spills(*mark) == late) {
            ShogiTile::Ground(mark).put(canvas, centre(square));
        }
    }
    for (square, piece) in scene.position.pieces() {
        ShogiTile::Piece(figure(scene, set, piece)).put(canvas, centre(square));
    }
    for &(mark, square) in &scene.marks {
        let (x, y) = centre(square);
        if matches!(mark, Mark::Capture | Mark::CaptureInPlace) {
            ShogiTile::CaptureCorners.put(canvas, (x, y));
        }
        if mark == Mark::CaptureInPlace {
            let corner = (x + CORNER.0, y + CORNER.1);
            Tile::plaque(canvas, Area::around(corner, 38, 38), Finish::Indigo);
            Tile::Icon(Icon::Rotate, IVORY).put(canvas, corner);
        }
    }
}

fn figure(scene: &Scene, set: PieceSet, piece: Piece) -> Figure {
    Figure { set, variant: scene.position.variant(), piece, far: piece.side != scene.seat, in_hand: false }
}
