//! The diagrams of how the pieces move: a small board for each, marked from the rules' own tables.

use saisho_rules::shogi::PieceKind::{Bishop, Gold, King, Knight, Lance, Pawn, Rook, Silver};
use saisho_rules::shogi::{Piece, Variant};
use saisho_rules::{GameKind, Side};

use super::movement::{self, Movement};
use super::piece::Figure;
use super::sheet::{Point, Shape, Sheet};
use crate::art::{Finish, Tile};
use crate::guide::page::{self, BODY_TEXT, COLUMN, COLUMN_PITCH, MARGIN, TOP};
use crate::guide::words::{self, Message};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{BRONZE, GOLD, INDIGO, IVORY, KAYA, RED, Rgb, WALNUT};
use crate::raster::text::{SMALL, TextStyle};
use crate::{Language, View};

/// A board is five cells by five.
const CELL: f32 = 52.0;
const PIECE_SCALE: f32 = 0.72;
const DOT: f32 = 12.0;
/// Where a void general's double move turns, in squares to the right and ahead.
const FIRST_STEP: (i8, i8) = (0, 1);

pub(crate) fn picture(kind: GameKind, variant: Variant, promoted: bool, view: &View) -> Canvas {
    let pieces = pieces(variant, promoted);
    let language = view.language;
    let plate_height = if promoted { 76 } else { 48 };
    let pitch = plate_height + 4 + COLUMN + 14;
    let key = page::foot(TOP + pieces.len().div_ceil(3) as i32 * pitch - 14);
    let title = if promoted { Message::PromotionsTitle } else { Message::PiecesTitle };
    let mut canvas = page::new(&title.text(language), &words::game(language, kind), key.bottom());
    for (index, piece) in (0..).zip(pieces) {
        let plate = Area::new(MARGIN + index % 3 * COLUMN_PITCH, TOP + index / 3 * pitch, COLUMN, plate_height);
        let centre = (plate.centre().0, plate.bottom() + 4 + COLUMN / 2);
        name_plate(&mut canvas, plate, variant, piece, language);
        canvas.stamp(&board(variant, piece).into_sprite(), centre);
        let figure = Figure { set: view.pieces, variant, piece, far: false, in_hand: false };
        canvas.stamp(&figure.paint_at(PIECE_SCALE), centre);
        if piece.is_void_general() {
            let note = Area::new(plate.x + COLUMN_PITCH, plate.y, COLUMN_PITCH + COLUMN, pitch - 14);
            Tile::plaque(&mut canvas, note, Finish::Black);
            let first_line = (note.x + 16, note.centre().1 - 3 * page::LINE);
            page::flush_left(&mut canvas, &Message::VoidGeneral.text(language), first_line);
        }
    }
    draw_key(&mut canvas, key, language);
    canvas
}

/// The void general comes last, where its row has room for a note.
fn pieces(variant: Variant, promoted: bool) -> Vec<Piece> {
    let kinds = if promoted {
        [Rook, Bishop, Pawn, Silver, Knight, Lance, Gold, King]
    } else {
        [King, Rook, Bishop, Gold, Silver, Knight, Lance, Pawn]
    };
    let shown = kinds.into_iter().filter(|&kind| !promoted || variant.promotes(kind));
    shown.map(|kind| Piece { side: Side::Black, kind, promoted }).collect()
}

fn name_plate(canvas: &mut Canvas, area: Area, variant: Variant, piece: Piece, language: Language) {
    Tile::plaque(canvas, area, Finish::Black);
    let x = area.centre().0;
    let letter = piece.kind.letter().to_string();
    let mut name = Message::Piece.with(language, &[("piece", &letter)]);
    if piece.promoted {
        let origin = Message::PromotedFrom.with(language, &[("name", &name)]);
        TextStyle::new(SMALL, GOLD).centre_at(canvas, &origin, (x, area.y + 20));
        name = match (variant, piece.kind) {
            (Variant::Void, Lance) => Message::WhiteHorse.text(language),
            _ => Message::PromotedPiece.with(language, &[("piece", &letter)]),
        };
    }
    TextStyle::new(32, IVORY).fitted(&name, area.width - 16).centre_at(canvas, &name, (x, area.bottom() - 24));
}

/// Where the second step of a void general's double move can end, other than where it began.
fn second_steps(variant: Variant, piece: Piece) -> Vec<(i8, i8)> {
    let adjoins = |&(right, ahead): &(i8, i8)| (right - FIRST_STEP.0).abs() + (ahead - FIRST_STEP.1).abs() == 1;
    let ways = movement::movements(variant, piece).into_iter().map(|(_, way)| way);
    ways.filter(|way| piece.is_void_general() && adjoins(way)).collect()
}

fn point((right, ahead): (i8, i8)) -> Point {
    (f32::from(right) * CELL, -f32::from(ahead) * CELL)
}

fn board(variant: Variant, piece: Piece) -> Sheet {
    let mut sheet = Sheet::new(COLUMN, COLUMN);
    let edge = COLUMN as f32 / 2.0;
    let grid = 2.5 * CELL;
    sheet.bar(-edge, -edge, edge, edge, KAYA[1]);
    sheet.bevel(2.0 * edge, 2.0 * edge, 2.0, IVORY, WALNUT[1]);
    for line in 0..=5_u8 {
        let at = f32::from(line) * CELL - grid;
        sheet.bar(at - 1.0, -grid - 1.0, at + 1.0, grid + 1.0, BRONZE);
        sheet.bar(-grid - 1.0, at - 1.0, grid + 1.0, at + 1.0, BRONZE);
    }
    if piece.is_void_general() {
        let turn = point(FIRST_STEP);
        for end in second_steps(variant, piece).into_iter().chain([(0, 0)]) {
            sheet.stroke(&Shape::lines(&[turn, point(end)]), RED, 7.0);
        }
        sheet.fill(&Shape::circle(turn, 23.0), RED);
        sheet.fill(&Shape::circle(turn, 17.0), IVORY);
    }
    for (movement, way) in movement::movements(variant, piece) {
        let (x, y) = point(way);
        match movement {
            Movement::Step | Movement::Jump => sheet.fill(&Shape::circle((x, y), DOT), INDIGO),
            Movement::Slide => sheet.placed((0.0, 0.0), x.atan2(-y).to_degrees(), 1.0, |sheet| {
                arrow(sheet, 0.68 * x.hypot(y), 2.38 * x.hypot(y), INDIGO);
            }),
        }
    }
    sheet
}

/// Paints an upward arrow whose ends are `tail` and `tip` above the origin.
fn arrow(sheet: &mut Sheet, tail: f32, tip: f32, colour: Rgb) {
    sheet.bar(-4.0, 22.0 - tip, 4.0, -tail, colour);
    sheet.fill(&Shape::lines(&[(0.0, -tip), (14.0, 26.0 - tip), (-14.0, 26.0 - tip)]), colour);
}

fn draw_key(canvas: &mut Canvas, area: Area, language: Language) {
    Tile::plaque(canvas, area, Finish::Black);
    let y = area.centre().1;
    for (slides, meaning, x) in [(false, Message::KeyStep, area.x + 70), (true, Message::KeySlide, area.x + 490)] {
        let mut chip = Sheet::new(64, 36);
        chip.fill(&Shape::rounded((0.0, 0.0), 64.0, 36.0, 5.0), KAYA[1]);
        if slides {
            chip.placed((0.0, 0.0), 90.0, 1.0, |chip| arrow(chip, -26.0, 27.0, INDIGO));
        } else {
            chip.fill(&Shape::circle((0.0, 0.0), DOT), INDIGO);
        }
        canvas.stamp(&chip.into_sprite(), (x, y));
        BODY_TEXT.start_at(canvas, &meaning.text(language), (x + 44, y));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use saisho_rules::shogi::{Origin, Position, ShogiMove, Square};

    use super::*;

    fn legal_moves(variant: Variant, sfen: &str) -> Vec<ShogiMove> {
        let from = Square::new(5, 5).map(Origin::Square);
        let (position, _) = Position::from_sfen(variant, sfen).unwrap();
        position.legal_moves().into_iter().filter(|chosen| chosen.origin() == from).collect()
    }

    fn way_to(square: Square) -> (i8, i8) {
        (5 - square.file().cast_signed(), 5 - square.rank().cast_signed())
    }

    #[test]
    fn the_marks_are_the_moves_that_the_generator_finds() {
        for variant in [Variant::Standard, Variant::Void] {
            for piece in [false, true].into_iter().flat_map(|promoted| pieces(variant, promoted)) {
                let home = if piece.kind == King { "9" } else { "1K7" };
                let moves = legal_moves(variant, &format!("1k7/9/9/9/4{piece}4/9/9/9/{home} b - 1"));
                let found: BTreeSet<_> = moves.iter().filter_map(|chosen| chosen.destination()).map(way_to).collect();
                let squares = |(movement, (right, ahead))| {
                    (1..=if movement == Movement::Slide { 4 } else { 1 }).map(move |far: i8| (right * far, ahead * far))
                };
                let marked: BTreeSet<_> = movement::movements(variant, piece).into_iter().flat_map(squares).collect();
                assert_eq!(marked, found, "{variant:?} {piece}");
            }
        }
    }

    #[test]
    fn the_red_lines_are_the_double_moves_that_the_generator_finds() {
        let general = Piece { side: Side::Black, kind: Gold, promoted: true };
        let double = |chosen| match chosen {
            ShogiMove::Through { via, to, .. } => Some((way_to(via), way_to(to))),
            _ => None,
        };
        let moves = legal_moves(Variant::Void, "1k7/9/9/4p4/4+G4/9/9/9/1K7 b - 1");
        let found: BTreeSet<_> = moves.into_iter().filter_map(double).collect();
        let ends = second_steps(Variant::Void, general).into_iter().chain([(0, 0)]);
        assert_eq!(ends.map(|end| (FIRST_STEP, end)).collect::<BTreeSet<_>>(), found);
    }
}
