//! The diagram of a cube's four moves. It shows the cube before and after each, and highlights the face that ends on
//! top.

use saisho_rules::cube::{Cube, CubeMove, Direction, Orientation, Roll, Weapon};
use saisho_rules::{GameKind, Side};

use super::cube_view::{CubeView, Face};
use super::solid::Placement;
use crate::Language;
use crate::art::sheet::{Shape, Sheet};
use crate::art::{Facet, Figure, Finish, Icon, Tile};
use crate::guide::page;
use crate::guide::words::{self, Message};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{self, BOXWOOD, COLOURS, DEEP_RED, GOLD, INK, IVORY, KAYA, RED, Rgb, WALNUT};
use crate::raster::sprite::Sprite;
use crate::raster::text::TextStyle;
use crate::words::Message as Common;

const CUBE: &Cube = &Cube::CLASSIC;
const SEAT: Side = Side::Black;
const MOVES: [CubeMove; 4] =
    [CubeMove::Roll(Roll::Front), CubeMove::Roll(Roll::Left), CubeMove::Roll(Roll::Right), CubeMove::Rotate];
const SOLID: i32 = 124;
const ROW: i32 = 222;
/// The height of the column headings.
const HEADINGS: i32 = 34;
const BEFORE_X: i32 = 216;
const WORDS_X: i32 = 478;
const AFTER_X: i32 = 742;

/// Where a face is drawn: a facet, and an offset to the right within its plane, in half edges.
type Spot = (Facet, f32);

pub(crate) fn picture(kind: GameKind, figure: Figure, language: Language) -> Canvas {
    let top = page::TOP + HEADINGS;
    let foot = page::foot(top + 4 * ROW - 8);
    let mut canvas = page::new(&Message::MovesTitle.text(language), &words::game(language, kind), foot.bottom());
    for (heading, x) in [(Message::MovesBefore, BEFORE_X), (Message::MovesAfter, AFTER_X)] {
        page::centred(&mut canvas, &heading.text(language), (x, page::TOP + 12));
    }
    if let Some(start) = start() {
        for (index, played) in (0..).zip(MOVES) {
            let area = Area::new(page::MARGIN, top + index * ROW, page::INNER_WIDTH, ROW - 8);
            row(&mut canvas, area, figure, start, played, language);
        }
    }
    page::footnote(&mut canvas, foot, &Message::MovesFoot.text(language));
    canvas
}

/// The example's start: a top face with one weapon that checks nobody, chosen so that as few moves as possible are
/// checkmates.
fn start() -> Option<Orientation> {
    let is_quiet = |orientation| Side::BOTH.iter().all(|&side| !CUBE.threatens(orientation, side));
    let plays_on = |orientation| Side::BOTH.iter().all(|&side| !CUBE.confronts(orientation, side));
    Orientation::all()
        .filter(|&orientation| CUBE.weapon(orientation) != Weapon::Three && is_quiet(orientation))
        .min_by_key(|&orientation| MOVES.iter().filter(|&&played| !plays_on(after(orientation, played))).count())
}

fn after(orientation: Orientation, played: CubeMove) -> Orientation {
    match played {
        CubeMove::Roll(roll) => CUBE.rolled(orientation, roll.direction(SEAT)),
        CubeMove::Rotate => orientation.rotated(),
        CubeMove::Drop(drop) => drop,
    }
}

/// Each face to draw. If `wanted` is the hidden left face, it is folded out level with the top.
fn faces(orientation: Orientation, wanted: u8) -> Vec<(Spot, Face)> {
    let left = Face::new(CUBE, CUBE.neighbour(orientation, Direction::West), SEAT);
    let mut faces = Vec::from_iter((left.number == wanted).then_some(((Facet::Top, -2.0), left)));
    if let CubeView::Solid(solid) = CubeView::new(CUBE, Some(orientation), SEAT, true) {
        faces.extend(solid.facets().map(|(facet, face)| ((facet, 0.0), face)));
    }
    faces
}

fn row(canvas: &mut Canvas, area: Area, figure: Figure, start: Orientation, played: CubeMove, language: Language) {
    Tile::plaque(canvas, area, Finish::Black);
    let end = after(start, played);
    let y = area.centre().1;
    for (orientation, x) in [(start, BEFORE_X), (end, AFTER_X)] {
        let faces = faces(orientation, end.face());
        // A folded-out face needs room above the solid.
        let placement = if faces.len() > 3 {
            Placement { centre: (x, y + 16), size: SOLID - 20 }
        } else {
            Placement { centre: (x, y), size: SOLID }
        };
        solid(canvas, placement, figure, &faces, end.face());
    }
    move_tag(canvas, (WORDS_X, area.y + 44), played, language);
    let mut arrow = Sheet::new(200, 32);
    arrow.bar(-90.0, -3.0, 72.0, 3.0, GOLD);
    arrow.fill(&Shape::lines(&[(68.0, -13.0), (92.0, 0.0), (68.0, 13.0)]), GOLD);
    canvas.stamp(&arrow.into_sprite(), (WORDS_X, y - 8));
    let number = end.face().to_string();
    let caption = match played {
        CubeMove::Roll(roll) => Message::MovesRoll.with(language, &[("roll", roll.name()), ("face", &number)]),
        _ => Message::MovesRotate.with(language, &[("face", &number)]),
    };
    page::centred(canvas, &caption, (WORDS_X, y + 36));
}

/// Draws the faces, with all but the one numbered `lit` in shade.
fn solid(canvas: &mut Canvas, Placement { centre, size }: Placement, figure: Figure, faces: &[(Spot, Face)], lit: u8) {
    let mut frame = Sheet::new(4 * size, 3 * size);
    for &((facet, shift), face) in faces {
        let (x, y) = facet.point(size, (shift, 0.0));
        let middle = (centre.0 + x, centre.1 + y);
        let tile = Tile::Facet { facet, figure, size, weapon: face.weapon, look: face.look };
        if face.number == lit {
            tile.put(canvas, middle)
        } else {
            canvas.stamp(&in_shade(tile.paint(), facet), middle)
        }
        Tile::FacetNumber { facet, size, number: face.number }.put(canvas, middle);
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|(right, down)| {
            let (x, y) = facet.point(size, (right + shift, down));
            (x as f32, y as f32)
        });
        if face.number == lit {
            frame.stroke(&Shape::lines(&corners), GOLD, 5.0);
        }
    }
    canvas.stamp(&frame.into_sprite(), centre);
}

/// Darkens a face and reduces it to three colours. With more, the slanted edges would exceed the file size limit.
fn in_shade(face: Sprite, facet: Facet) -> Sprite {
    let wood = palette::mix(WALNUT[1], KAYA[0], if facet == Facet::Near { 3 } else { 4 }, 5);
    let inks = [(INK, INK), (WALNUT[1], INK), (RED, DEEP_RED), (KAYA[0], wood), (BOXWOOD[1], wood)];
    let shaded = COLOURS.map(|colour| {
        let distance = |from: Rgb| from.iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
        palette::nearest(inks.iter().min_by_key(|(from, _)| distance(*from)).map_or(wood, |&(_, to)| to))
    });
    face.recoloured(&shaded)
}

/// The icon and the name of a move of the near player's, centred on a point.
pub(super) fn move_tag(canvas: &mut Canvas, centre: (i32, i32), played: CubeMove, language: Language) {
    let (icon, name) = match played {
        CubeMove::Roll(roll) => {
            (Icon::Roll(roll.direction(SEAT)), Common::Roll.with(language, &[("roll", roll.name())]))
        }
        _ => (Icon::Rotate, Common::Rotate.text(language)),
    };
    let lettering = TextStyle::new(30, IVORY);
    let area = Area::around(centre, (lettering.width(&name) + 60) / 2 * 2, 48);
    Tile::plaque(canvas, area, Finish::Indigo);
    Tile::Icon(icon, IVORY).put(canvas, (area.x + 25, centre.1));
    lettering.start_at(canvas, &name, (area.x + 47, centre.1));
}

#[cfg(test)]
mod tests {
    use saisho_rules::bushi::Position;

    use super::*;

    #[test]
    fn each_row_shows_the_face_that_the_game_brings_to_the_top() {
        let start = start().unwrap();
        for played in MOVES {
            let end = Position::new(start, start, SEAT).after(CUBE, played).unwrap().orientation(SEAT).unwrap();
            assert_eq!(after(start, played), end);
            assert_eq!(faces(start, end.face()).iter().filter(|(_, face)| face.number == end.face()).count(), 1);
        }
    }
}
