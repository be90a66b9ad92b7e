//! The tiles that pictures are assembled from. Each is painted once and then kept.

mod cannon;
mod face;
mod furniture;
mod marks;
mod sheet;
mod wood;

use std::sync::{Arc, LazyLock};

use saisho_rules::Side;
use saisho_rules::cube::{Direction, Weapon};

pub use self::furniture::Finish;
pub use self::marks::Icon;
use crate::raster::Area;
use crate::raster::cache::Cache;
use crate::raster::canvas::Canvas;
use crate::raster::palette::Rgb;
use crate::raster::sprite::Sprite;

static TILES: LazyLock<Cache<Tile, Sprite>> = LazyLock::new(|| Cache::new(8 << 20, Sprite::bytes));

/// A thing that can be put in a picture. Its origin is its centre, and its directions are the screen's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tile {
    Table {
        width: i32,
        height: i32,
    },
    /// A board with one square of this size at its centre.
    Board {
        width: i32,
        height: i32,
        square: i32,
    },
    Cannon(Side),
    /// A face of a cube, less its number.
    Face {
        size: i32,
        weapon: Weapon,
        look: Direction,
    },
    /// The body and shadow of a cube whose top face is this size.
    Block {
        size: i32,
    },
    /// The shadow of something flat.
    Shadow {
        width: i32,
        height: i32,
    },
    /// A gold frame for a face of this size.
    Frame {
        size: i32,
    },
    Plaque {
        width: i32,
        height: i32,
        finish: Finish,
    },
    /// The point of a label, in eighths of a turn clockwise from up.
    Pointer {
        eighths: u8,
        finish: Finish,
    },
    Icon(Icon, Rgb),
}

impl Tile {
    pub fn plaque(canvas: &mut Canvas, area: Area, finish: Finish) {
        Self::Plaque { width: area.width, height: area.height, finish }.put(canvas, area.centre());
    }

    pub fn put(self, canvas: &mut Canvas, centre: (i32, i32)) {
        canvas.stamp(&self.sprite(), centre);
    }

    pub fn sprite(self) -> Arc<Sprite> {
        TILES.get(self, || self.paint())
    }

    /// Paints it without keeping it, for a tile that goes into a kept backdrop.
    pub fn paint(self) -> Sprite {
        match self {
            Self::Table { width, height } => furniture::table(width, height),
            Self::Board { width, height, square } => furniture::board(width, height, square),
            Self::Cannon(side) => cannon::cannon(side),
            Self::Face { size, weapon, look } => face::face(size, weapon, look),
            Self::Block { size } => face::block(size),
            Self::Shadow { width, height } => furniture::shadow(width, height),
            Self::Frame { size } => face::frame(size),
            Self::Plaque { width, height, finish } => furniture::plaque(width, height, finish),
            Self::Pointer { eighths, finish } => furniture::pointer(eighths, finish),
            Self::Icon(icon, colour) => marks::icon(icon, colour),
        }
        .into_sprite()
    }
}
