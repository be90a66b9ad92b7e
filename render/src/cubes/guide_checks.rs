//! The diagrams of safety, check and checkmate. Each example position is found by searching with the rules crate.

use saisho_rules::cube::{Cube, CubeMove, Orientation, Weapon};
use saisho_rules::{GameKind, Side, bushi, saisho};

use super::cube_view::Face;
use super::guide_moves::move_tag;
use super::net;
use crate::Language;
use crate::art::{Figure, Finish, Tile};
use crate::guide::page::{self, COLUMN, COLUMN_PITCH, LINE, MARGIN, TOP};
use crate::guide::words::{self, Message};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::text::TextStyle;

const CUBE: &Cube = &Cube::CLASSIC;
/// The reader, who is to move.
const SEAT: Side = Side::Black;
const TITLE_HEIGHT: i32 = 52;

/// The situation of the player to move.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Safe,
    MustRotate,
    MustRoll,
    Checkmate,
}

impl Verdict {
    fn new(is_checkmate: bool, forced: Option<CubeMove>) -> Self {
        match forced {
            _ if is_checkmate => Self::Checkmate,
            Some(CubeMove::Rotate) => Self::MustRotate,
            Some(_) => Self::MustRoll,
            None => Self::Safe,
        }
    }

    fn title(self, canvas: &mut Canvas, area: Area, language: Language) {
        let (name, finish) = match self {
            Self::Safe => (Message::ChecksSafe, Finish::Ivory),
            Self::MustRotate | Self::MustRoll => (Message::ChecksCheck, Finish::Red),
            Self::Checkmate => (Message::ChecksCheckmate, Finish::Gold),
        };
        Tile::plaque(canvas, area, finish);
        TextStyle::new(36, finish.lettering()).centre_at(canvas, &name.text(language), area.centre());
    }
}

/// The orientation of the cube or cubes, and the move that it forces.
type Example<Orientations> = (Orientations, Option<CubeMove>);

/// Whether the top face has a single weapon. With three, an example would not show which one matters.
fn is_plain(orientation: Orientation) -> bool {
    CUBE.weapon(orientation) != Weapon::Three
}

/// A position after the drop and White's reply, in which White is not in check.
fn saisho_example(wanted: Verdict) -> Option<Example<Orientation>> {
    let replies = saisho::Position::START.successors(CUBE).flat_map(|(_, dropped)| dropped.successors(CUBE));
    replies.filter(|(_, position)| !position.in_check(CUBE, SEAT.opponent())).find_map(|(_, position)| {
        let orientation = position.orientation().filter(|&orientation| is_plain(orientation))?;
        let is_checkmate = position.is_checkmate(CUBE);
        let forced = position.forced_roll(CUBE).filter(|_| !is_checkmate).map(CubeMove::Roll);
        (Verdict::new(is_checkmate, forced) == wanted).then_some((orientation, forced))
    })
}

/// An example of `wanted`, as the orientations of Black's cube and White's.
fn bushi_example(wanted: Verdict) -> Option<Example<[Orientation; 2]>> {
    let plain = || Orientation::all().filter(|&orientation| is_plain(orientation));
    plain().flat_map(|black| plain().map(move |white| [black, white])).find_map(|[black, white]| {
        let position = bushi::Position::new(black, white, SEAT);
        let is_checkmate = position.is_checkmate(CUBE);
        let forced = position.forced_move(CUBE).filter(|_| !is_checkmate);
        let is_clear = wanted != Verdict::Safe || !position.in_check(CUBE, SEAT.opponent());
        (is_clear && Verdict::new(is_checkmate, forced) == wanted).then_some(([black, white], forced))
    })
}

fn empty_page(kind: GameKind, bottom: i32, language: Language) -> Canvas {
    let foot = page::foot(bottom);
    let mut canvas = page::new(&Message::ChecksTitle.text(language), &words::game(language, kind), foot.bottom());
    page::footnote(&mut canvas, foot, &Message::ChecksFoot.text(language));
    canvas
}

const SAISHO_CASES: [(Verdict, Message); 3] = [
    (Verdict::Safe, Message::SaishoSafe),
    (Verdict::MustRoll, Message::SaishoCheck),
    (Verdict::Checkmate, Message::SaishoCheckmate),
];

pub(crate) fn saisho(language: Language) -> Canvas {
    const SQUARE: i32 = 208;
    const FACE: i32 = 156;
    const CANNON_OFFSET: i32 = 163;
    const BOARD: Area = Area::new(MARGIN, TOP + TITLE_HEIGHT + 8, COLUMN, 436);
    const CAPTION: Area = Area::new(MARGIN, BOARD.bottom() + 10, COLUMN, 3 * LINE + 81);
    let mut canvas = empty_page(GameKind::Saisho, CAPTION.bottom(), language);
    for (column, (verdict, caption)) in (0..).zip(SAISHO_CASES) {
        let Some((orientation, forced)) = saisho_example(verdict) else { continue };
        let left = MARGIN + column * COLUMN_PITCH;
        let canvas = &mut canvas;
        let (x, y) = Area { x: left, ..BOARD }.centre();
        verdict.title(canvas, Area::new(left, TOP, COLUMN, TITLE_HEIGHT), language);
        Tile::Board { width: BOARD.width, height: BOARD.height, square: SQUARE }.put(canvas, (x, y));
        Tile::Cannon(SEAT).put(canvas, (x, y + CANNON_OFFSET));
        Tile::Cannon(SEAT.opponent()).put(canvas, (x, y - CANNON_OFFSET));
        if verdict != Verdict::Safe {
            Tile::plaque(canvas, Area::around((x, y + SQUARE / 2), SQUARE + 12, 12), Finish::Red);
        }
        Tile::Block { size: FACE }.put(canvas, (x - 7, y - 14));
        net::face(canvas, Figure::Emperor, Face::new(CUBE, orientation, SEAT), FACE, (x - 7, y - 14));
        Tile::plaque(canvas, Area { x: left, ..CAPTION }, Finish::Black);
        page::centred(canvas, &caption.text(language), (x, CAPTION.y + 28));
        if let Some(forced) = forced {
            move_tag(canvas, (x, CAPTION.bottom() - 38), forced, language);
        }
    }
    canvas
}

const BUSHI_CASES: [(Verdict, Message); 4] = [
    (Verdict::Safe, Message::BushiSafe),
    (Verdict::MustRotate, Message::BushiMustRotate),
    (Verdict::MustRoll, Message::BushiMustRoll),
    (Verdict::Checkmate, Message::BushiCheckmate),
];

pub(crate) fn bushi(language: Language) -> Canvas {
    const SQUARE: i32 = 152;
    const FACE: i32 = 112;
    const PANEL: i32 = 408;
    const BOARD: (i32, i32) = (172, 324);
    const PITCH: i32 = TITLE_HEIGHT + 6 + BOARD.1 + 14;
    let mut canvas = empty_page(GameKind::Bushi, TOP + 2 * PITCH - 14, language);
    for (index, (verdict, caption)) in (0..).zip(BUSHI_CASES) {
        let Some((cubes, forced)) = bushi_example(verdict) else { continue };
        let title = Area::new(MARGIN + index % 2 * (PANEL + 12), TOP + index / 2 * PITCH, PANEL, TITLE_HEIGHT);
        let board = Area::new(title.x, title.bottom() + 6, BOARD.0, BOARD.1);
        let side = Area::new(board.right() + 4, board.y, PANEL - board.width - 4, board.height);
        let (x, y) = board.centre();
        let canvas = &mut canvas;
        verdict.title(canvas, title, language);
        Tile::TwoSquareBoard { width: board.width, height: board.height, square: SQUARE }.put(canvas, (x, y));
        if verdict != Verdict::Safe {
            Tile::Alarm { square: SQUARE }.put(canvas, (x, y + SQUARE / 2));
        }
        for (owner, y) in [(SEAT.opponent(), y - SQUARE / 2), (SEAT, y + SQUARE / 2)] {
            Tile::OwnedBlock { size: FACE, owner }.put(canvas, (x - 7, y - 14));
            net::face(canvas, Figure::Samurai, Face::new(CUBE, cubes[owner.index()], SEAT), FACE, (x - 7, y - 14));
        }
        Tile::plaque(canvas, side, Finish::Black);
        page::flush_left(canvas, &caption.text(language), (side.x + 14, side.y + 34));
        if let Some(forced) = forced {
            move_tag(canvas, (side.centre().0, side.y + 5 * LINE + 62), forced, language);
        }
    }
    canvas
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_saisho_example_is_as_its_caption_says() {
        let facts = SAISHO_CASES.map(|(verdict, _)| {
            let (orientation, forced) = saisho_example(verdict).unwrap();
            (CUBE.threatens(orientation, SEAT), CUBE.confronts(orientation, SEAT), forced.is_some())
        });
        assert_eq!(facts, [(false, false, false), (true, false, true), (true, true, false)]);
    }

    #[test]
    fn each_bushi_example_is_as_its_caption_says() {
        let facts = BUSHI_CASES.map(|(verdict, _)| {
            let ([black, white], _) = bushi_example(verdict).unwrap();
            let legal_moves = bushi::Position::new(black, white, SEAT).successors(CUBE).count();
            (CUBE.threatens(white, Side::Black), CUBE.threatens(black, Side::White), legal_moves)
        });
        assert_eq!(facts, [(false, false, 4), (true, false, 1), (true, true, 1), (true, true, 0)]);
    }
}
