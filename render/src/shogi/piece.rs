//! The pieces of both sets. Faces are flat, since grain on forty of them would double the file.

use saisho_rules::Side;
use saisho_rules::shogi::{Piece, PieceKind, Variant};

use super::inks::reduce_colours;
use super::movement::{self, Movement};
use super::sheet::{Point, Shape, Sheet};
use crate::PieceSet;
use crate::raster::font::Glyph;
use crate::raster::palette::{self, BOXWOOD, BRONZE, DEEP_RED, GOLD, INK, IVORY, LACQUER, RED, Rgb};
use crate::raster::sprite::Sprite;

const CENTRE: Point = (0.0, 0.0);
/// Where the letter of an international piece sits: low, where the pentagon is widest.
const HUB: Point = (0.0, 4.0);
const IN_HAND_SCALE: f32 = 0.84;

/// Everything that decides how a piece looks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Figure {
    pub set: PieceSet,
    pub variant: Variant,
    pub piece: Piece,
    /// Whether the piece belongs to the far player, and so points down.
    pub far: bool,
    pub in_hand: bool,
}

impl Figure {
    /// Resets the fields that do not affect the look, so that identical pieces share a cache entry.
    pub(super) fn shared(self) -> Self {
        Self { variant: if self.piece.promoted { self.variant } else { Variant::Standard }, ..self }
    }

    pub(super) fn paint(self) -> Sprite {
        self.paint_at(if self.in_hand { IN_HAND_SCALE } else { 1.0 })
    }

    /// Paints it at up to the size that it has on the board.
    pub(super) fn paint_at(self, scale: f32) -> Sprite {
        let mut sheet = Sheet::new(64, 64);
        sheet.placed(CENTRE, 0.0, scale, |sheet| match self.set {
            PieceSet::Kanji => self.paint_kanji(sheet),
            PieceSet::International => self.paint_international(sheet),
        });
        reduce_colours(&sheet.into_sprite(), &self.inks())
    }

    /// The colours that the piece is painted in, and a halfway shade for each pair that border each other.
    fn inks(self) -> Vec<Rgb> {
        let half = |from, to| palette::mix(from, to, 1, 2);
        match (self.set, self.piece.side, self.piece.promoted) {
            (PieceSet::Kanji, _, false) => vec![BOXWOOD[1], INK, BRONZE],
            (PieceSet::Kanji, _, true) => vec![BOXWOOD[1], INK, BRONZE, RED, half(RED, BOXWOOD[1])],
            (_, Side::Black, false) => vec![LACQUER, IVORY, GOLD, BRONZE],
            (_, Side::Black, true) => vec![DEEP_RED, IVORY, GOLD, INK, BRONZE],
            (_, Side::White, false) => vec![IVORY, INK, half(INK, BOXWOOD[1])],
            (_, Side::White, true) => vec![IVORY, INK, BRONZE, RED, half(RED, IVORY)],
        }
    }

    fn degrees(self) -> f32 {
        if self.far { 180.0 } else { 0.0 }
    }

    fn paint_kanji(self, sheet: &mut Sheet) {
        let size = size(self.piece.kind);
        let outline = pentagon(36.0, 28.0, 37.0);
        // The near edge shows whichever way the piece points, which gives it thickness.
        for (drop, colour) in [(2.0, BRONZE), (-2.0, BOXWOOD[1])] {
            sheet.placed((0.0, drop), self.degrees(), size, |sheet| {
                sheet.fill(&outline, colour);
                sheet.stroke(&outline, BRONZE, 2.0);
            });
        }
        sheet.placed((0.0, -2.0), self.degrees(), size, |sheet| match kanji(self.variant, self.piece) {
            Some(kanji) => sheet.brush(kanji, 57.0, (0.0, 4.0), if self.piece.promoted { RED } else { INK }),
            None => sheet.stroke(&pentagon(33.0, 25.5, 34.0), RED, 9.0),
        });
    }

    /// Black's are dark and White's are pale, so the letters can all stand upright.
    fn paint_international(self, sheet: &mut Sheet) {
        let (body, lettering, marking) = match (self.piece.side, self.piece.promoted) {
            (Side::Black, false) => (LACQUER, IVORY, GOLD),
            (Side::Black, true) => (DEEP_RED, IVORY, GOLD),
            (Side::White, false) => (IVORY, INK, INK),
            (Side::White, true) => (IVORY, RED, INK),
        };
        // Vary the size less than in the kanji set, since the movement marks need the room.
        let size = (1.0 + size(self.piece.kind)) / 2.0;
        let size = if self.piece.promoted { size.max(0.98) } else { size };
        sheet.placed(CENTRE, self.degrees(), size, |sheet| {
            let outline = pentagon(39.0, 32.0, 38.5);
            sheet.fill(&outline, body);
            sheet.stroke(&outline, INK, 2.0);
            // Give the void general the same rim as in the kanji set, since its marks are almost those of a gold.
            if self.piece.is_void_general() {
                sheet.stroke(&outline, if self.piece.side == Side::Black { GOLD } else { RED }, 6.0);
                sheet.stroke(&pentagon(42.5, 34.5, 42.0), INK, 2.0);
            }
            let movements = movement::movements(self.variant, self.piece);
            let crowded = movements.contains(&(Movement::Jump, (0, 2)));
            for (movement, way) in movements {
                let nudge = if crowded && way == (0, 1) { 6.0 } else { 0.0 };
                sheet.placed((HUB.0, HUB.1 + nudge), 0.0, 1.0, |sheet| movement_mark(sheet, movement, way, marking));
            }
            sheet.placed(HUB, self.degrees(), 1.0, |sheet| letter(sheet, self.piece, lettering));
        });
    }
}

/// A piece that points up, by half its width at the base and at the shoulders, and half its height.
fn pentagon(base: f32, shoulders: f32, height: f32) -> Shape {
    let tip = (0.0, -height);
    let shoulder = -0.7 * height;
    Shape::lines(&[tip, (shoulders, shoulder), (base, height), (-base, height), (-shoulders, shoulder), tip])
}

fn size(kind: PieceKind) -> f32 {
    match kind {
        PieceKind::King => 1.01,
        PieceKind::Rook | PieceKind::Bishop => 0.98,
        PieceKind::Gold | PieceKind::Silver => 0.94,
        PieceKind::Knight => 0.91,
        PieceKind::Lance => 0.88,
        PieceKind::Pawn => 0.84,
    }
}

/// A piece's kanji, or `None` for the void general, which has none. Void's white horse is 白, since 駒 would look too
/// much like 騎 and 馬 on a phone.
fn kanji(variant: Variant, piece: Piece) -> Option<&'static str> {
    let void = variant == Variant::Void;
    let (front, back) = match piece.kind {
        PieceKind::Pawn => ("歩", Some("と")),
        PieceKind::Lance => ("香", Some(if void { "白" } else { "杏" })),
        PieceKind::Knight => ("桂", Some(if void { "騎" } else { "圭" })),
        PieceKind::Silver => ("銀", Some(if void { "象" } else { "全" })),
        PieceKind::Gold => ("金", None),
        PieceKind::Bishop => ("角", Some("馬")),
        PieceKind::Rook => ("飛", Some("龍")),
        PieceKind::King => (if piece.side == Side::Black { "玉" } else { "王" }, None),
    };
    if piece.promoted { back } else { Some(front) }
}

/// The piece's name in notation.
fn letter(sheet: &mut Sheet, piece: Piece, colour: Rgb) {
    let letter = piece.kind.letter();
    let (size, x) = if piece.promoted { (38.0, 5.5) } else { (45.0, 0.0) };
    let advance = Glyph::brushed(letter).map_or(size, |glyph| glyph.advance(size));
    // `brush` centres a full-width character, so correct for a capital, which is narrower and sits higher.
    sheet.brush(&letter.to_string(), size, (x + (size - advance) / 2.0, -0.045 * size), colour);
    if piece.promoted {
        let x = x - advance / 2.0 - 5.0;
        sheet.bar(x - 5.5, -1.7, x + 5.5, 1.7, colour);
        sheet.bar(x - 1.7, -5.5, x + 1.7, 5.5, colour);
    }
}

/// A dot for a step, an arrowhead for a slide, and a ring for a jump.
fn movement_mark(sheet: &mut Sheet, movement: Movement, (right, ahead): (i8, i8), colour: Rgb) {
    let (right, ahead) = (f32::from(right), f32::from(ahead));
    // The piece narrows toward its point.
    let beside = right * if ahead == 0.0 { 27.0 } else { 24.5 - 2.5 * ahead };
    match movement {
        Movement::Step => {
            let rise = if right == 0.0 && ahead > 0.0 { 26.5 } else { 22.5 - 1.5 * ahead };
            sheet.fill(&Shape::circle((beside, -ahead * rise), 4.8), colour);
        }
        Movement::Slide => {
            let rise = if right == 0.0 { 25.5 + 1.5 * ahead } else { 21.5 - 1.5 * ahead };
            sheet.placed((0.96 * beside, -ahead * rise), right.atan2(ahead).to_degrees(), 1.0, |sheet| {
                sheet.fill(&Shape::lines(&[(0.0, -9.0), (8.5, 6.0), (0.0, 3.5), (-8.5, 6.0)]), colour);
            });
        }
        Movement::Jump => {
            // A jump straight ahead is drawn further out, to clear the dot of a step.
            let rise = if right == 0.0 { 16.0 } else { 12.8 };
            sheet.stroke(&Shape::circle((right * (13.0 - 0.5 * ahead), -ahead * rise), 4.2), colour, 2.8);
        }
    }
}
