//! Before a drop in Bushi: every legal drop as a labelled tile.

use super::card::Card;
use super::net;
use super::scene::Scene;
use crate::art::{Finish, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::text::TextStyle;

pub(super) const CHOICE: i32 = 96;
/// The face size of the small net under the choices.
pub(super) const NET_FACE: i32 = 76;
/// The size of a choice when five to a row would need a fourth row.
const CROWDED_CHOICE: i32 = 84;
const ROWS: i32 = 3;
const ROW_HEIGHT: i32 = 134;
const LABEL_HEIGHT: i32 = 32;

pub(super) fn choices(canvas: &mut Canvas, scene: &Scene, panel: Area) {
    let (columns, size) = if scene.cards.len() as i32 > 5 * ROWS { (6, CROWDED_CHOICE) } else { (5, CHOICE) };
    let step = (panel.width - size) / (columns - 1);
    let rows = scene.cards.chunks(columns as usize);
    let top = panel.y + (ROWS - rows.len() as i32) * ROW_HEIGHT / 2;
    for (row, drops) in (0..).zip(rows) {
        let left = panel.centre().0 - (drops.len() as i32 - 1) * step / 2;
        for (column, Card { name, face, .. }) in (0..).zip(drops) {
            let (x, y) = (left + column * step, top + row * ROW_HEIGHT + size / 2);
            let label = Area::new(x - size / 2, y + size / 2 - 8, size, LABEL_HEIGHT + 6);
            Tile::plaque(canvas, label, Finish::Indigo);
            net::face(canvas, scene.figure, *face, size, (x, y));
            TextStyle::new(28, Finish::Indigo.lettering()).centre_at(canvas, name, (x, label.bottom() - 17));
        }
    }
}
