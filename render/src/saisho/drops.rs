//! Before the drop: every legal drop as a labelled tile, over a small net and the legend.

use super::net;
use super::scene::Scene;
use crate::art::{Finish, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::text::Type;
use crate::words::Message;

pub const CHOICE: i32 = 96;
pub const NET_FACE: i32 = 76;
/// The size of a choice when five to a row would need a fourth row.
const CROWDED_CHOICE: i32 = 84;
const ROWS: i32 = 3;
const ROW_HEIGHT: i32 = 134;
const LABEL_HEIGHT: i32 = 32;

pub fn choices(canvas: &mut Canvas, scene: &Scene, panel: Area) {
    let (columns, size) = if scene.drops.len() as i32 > 5 * ROWS { (6, CROWDED_CHOICE) } else { (5, CHOICE) };
    let step = (panel.width - size) / (columns - 1);
    let rows = scene.drops.chunks(columns as usize);
    let top = panel.y + (ROWS - rows.len() as i32) * ROW_HEIGHT / 2;
    for (row, drops) in (0..).zip(rows) {
        let left = panel.centre().0 - (drops.len() as i32 - 1) * step / 2;
        for (column, (name, face)) in (0..).zip(drops) {
            let (x, y) = (left + column * step, top + row * ROW_HEIGHT + size / 2);
            let label = Area::new(x - size / 2, y + size / 2 - 8, size, LABEL_HEIGHT + 6);
            Tile::plaque(canvas, label, Finish::Indigo);
            net::face(canvas, *face, size, (x, y));
            Type::new(28, Finish::Indigo.lettering()).centre_at(canvas, name, (x, label.bottom() - 17));
        }
    }

    let net_top = panel.bottom() - 3 * NET_FACE;
    net::plain(canvas, &scene.net, NET_FACE, (panel.x, net_top));
    net::CAPTION.start_at(canvas, &Message::WholeCube.text(), (panel.x + 2 * NET_FACE + 14, net_top + 32));
    let legend = Area::new(panel.right() - 232, panel.bottom() - 152, 234, 152);
    Tile::plaque(canvas, legend, Finish::Black);
    for (row, entry) in (0..).zip(net::LEGEND) {
        net::legend_entry(canvas, entry, (legend.x + 8, legend.y + 30 + row * 46));
    }
}
