//! The net of a cube code, with its lines to cut and fold and its tabs.

use saisho_rules::Side;
use saisho_rules::cube::{Cube, Direction, Face};

use super::{CUT, PAPER};
use crate::art::Figure;
use crate::art::sheet::{Point, Shape, Sheet};
use crate::raster::palette::{INK, LACQUER_SHEEN, Rgb};

const FACE_TINT: Rgb = [255, 249, 234];
const TAB_TINT: Rgb = [236, 236, 236];
/// The unprinted margin between a tinted area and a line, so that a slightly inaccurate fold does not show.
const TRIM: f32 = 6.0;
/// 7 mm.
const TAB_DEPTH: f32 = 56.0;
const DASHES: u8 = 12;

#[derive(Clone, Copy)]
enum Edge {
    Cut,
    Fold,
    /// A fold that the neighbouring face draws.
    Shared,
    Tab,
}

/// Faces 1 to 6: the column and row of each, from face 1, and its edges clockwise from the top. Of each two
/// edges that meet in the folded cube, one has the tab. Faces 3 and 4 have none, so that they close like lids.
const CELLS: [(Point, [Edge; 4]); 6] = {
    use Edge::{Cut, Fold, Shared, Tab};
    [
        ((0.0, 0.0), [Fold, Fold, Fold, Fold]),
        ((0.0, 1.0), [Shared, Tab, Fold, Tab]),
        ((1.0, 0.0), [Cut, Cut, Cut, Shared]),
        ((-1.0, 0.0), [Cut, Shared, Cut, Cut]),
        ((0.0, -1.0), [Tab, Tab, Shared, Tab]),
        ((0.0, 2.0), [Shared, Tab, Cut, Tab]),
    ]
};

pub(super) struct Net<'a> {
    pub cube: &'a Cube,
    pub figure: Figure,
    /// The side whose mark goes on every face, if the cube has an owner.
    pub owner: Option<Side>,
    pub edge: f32,
    /// The word on a tab.
    pub glue: &'a str,
}

impl Net<'_> {
    /// Draws the net with the middle of face 1 at the origin.
    pub(super) fn draw(&self, sheet: &mut Sheet) {
        for ((number, &face), ((column, row), edges)) in (1..).zip(self.cube.faces()).zip(CELLS) {
            sheet.placed((column * self.edge, row * self.edge), 0.0, 1.0, |sheet| {
                self.face(sheet, number, face);
                for (way, edge) in Direction::ALL.into_iter().zip(edges) {
                    sheet.placed((0.0, 0.0), f32::from(way as u8) * 90.0, 1.0, |sheet| self.top_edge(sheet, edge));
                }
            });
        }
    }

    fn face(&self, sheet: &mut Sheet, number: u8, face: Face) {
        let inner = self.edge / 2.0 - TRIM;
        let corner = self.edge * 0.36;
        sheet.bar(-inner, -inner, inner, inner, FACE_TINT);
        self.figure.paint(sheet, (2.0 * inner) as i32, face.weapon, face.look, true);
        sheet.write(&number.to_string(), self.edge / 5.0, (-corner, -corner), INK);
        if let Some(owner) = self.owner {
            let piece = [(0.0, -15.0), (10.0, -10.0), (13.0, 15.0), (-13.0, 15.0), (-10.0, -10.0), (0.0, -15.0)];
            let piece = Shape::lines(&piece.map(|(x, y)| (corner + x, corner + y)));
            sheet.fill(&piece, if owner == Side::Black { INK } else { PAPER });
            sheet.stroke(&piece, INK, 2.5);
        }
    }

    fn top_edge(&self, sheet: &mut Sheet, edge: Edge) {
        let half = self.edge / 2.0;
        match edge {
            Edge::Cut => sheet.stroke(&Shape::lines(&[(-half, -half), (half, -half)]), INK, CUT),
            Edge::Fold => self.fold(sheet),
            Edge::Shared => {}
            Edge::Tab => {
                let tab = |trim: f32| {
                    let (base, tip) = (half - 2.4 * trim, half - TAB_DEPTH - 0.4 * trim);
                    let (near, far) = (-half - trim, trim - half - TAB_DEPTH);
                    Shape::lines(&[(-base, near), (-tip, far), (tip, far), (base, near)])
                };
                sheet.fill(&tab(TRIM), TAB_TINT);
                sheet.stroke(&tab(0.0), INK, CUT);
                sheet.write(self.glue, 22.0, (0.0, -half - TAB_DEPTH / 2.0), LACQUER_SHEEN);
                self.fold(sheet);
            }
        }
    }

    fn fold(&self, sheet: &mut Sheet) {
        let half = self.edge / 2.0;
        let pitch = self.edge / f32::from(DASHES);
        for dash in 0..DASHES {
            let start = (f32::from(dash) + 0.25) * pitch - half;
            sheet.bar(start, -half - 1.0, start + pitch / 2.0, 1.0 - half, LACQUER_SHEEN);
        }
    }
}
