//! The tiles that pictures are assembled from. Each is painted once and then cached.

mod cannon;
mod face;
mod furniture;
mod helmet;
mod marks;
pub(crate) mod sheet;
mod solid;
pub(crate) mod wood;

use std::sync::{Arc, LazyLock};

use saisho_rules::Side;
use saisho_rules::cube::{Direction, Weapon};

pub(crate) use self::face::{Figure, block_sides};
pub(crate) use self::furniture::Finish;
pub(crate) use self::marks::Icon;
pub(crate) use self::solid::Facet;
use crate::raster::Area;
use crate::raster::cache::SpriteCache;
use crate::raster::canvas::Canvas;
use crate::raster::palette::Rgb;
use crate::raster::sprite::Sprite;

static TILES: LazyLock<SpriteCache<Tile>> = LazyLock::new(|| SpriteCache::new(12 << 20));

/// What marks a player's end of the board.
pub(crate) fn emblem(figure: Figure, side: Side) -> sheet::Sheet {
    match figure {
        Figure::Emperor => cannon::cannon(side),
        Figure::Samurai => helmet::helmet(side),
    }
}

/// A thing that can be put in a picture. Its origin is its centre, and its directions are the screen's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Tile {
    Table {
        width: i32,
        height: i32,
    },
    /// A table with straight grain, which makes a busy picture a few kilobytes smaller.
    StraightTable {
        width: i32,
        height: i32,
    },
    /// A board with one square of this size at its centre.
    Board {
        width: i32,
        height: i32,
        square: i32,
    },
    /// A board with two squares of this size, one above the other.
    TwoSquareBoard {
        width: i32,
        height: i32,
        square: i32,
    },
    /// A red border for a square of this size.
    Alarm {
        square: i32,
    },
    Cannon(Side),
    Helmet(Side),
    /// A face of the emperor's cube, without its number.
    Face {
        size: i32,
        weapon: Weapon,
        look: Direction,
    },
    /// A face of a samurai's cube, without its number.
    SamuraiFace {
        size: i32,
        weapon: Weapon,
        look: Direction,
    },
    /// A face of a cube drawn in 3D, without its number. `look` is as seen when looking straight at that face.
    Facet {
        facet: Facet,
        figure: Figure,
        size: i32,
        weapon: Weapon,
        look: Direction,
    },
    FacetNumber {
        facet: Facet,
        size: i32,
        number: u8,
    },
    /// The shadow of a solid cube.
    SolidShadow {
        size: i32,
    },
    /// A [`Tile::Block`] in a player's colour.
    OwnedBlock {
        size: i32,
        owner: Side,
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
    /// Darkens a face of this size.
    Shade {
        size: i32,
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
    /// The pointer of a label. Its direction is in eighths of a turn clockwise from up.
    Pointer {
        eighths: u8,
        finish: Finish,
    },
    Icon(Icon, Rgb),
}

impl Tile {
    pub(crate) fn plaque(canvas: &mut Canvas, area: Area, finish: Finish) {
        Self::Plaque { width: area.width, height: area.height, finish }.put(canvas, area.centre());
    }

    pub(crate) fn put(self, canvas: &mut Canvas, centre: (i32, i32)) {
        canvas.stamp(&self.sprite(), centre);
    }

    pub(crate) fn sprite(self) -> Arc<Sprite> {
        TILES.get(self, || self.paint())
    }

    /// Paints the tile without caching it, for use in a backdrop that is itself cached.
    pub(crate) fn paint(self) -> Sprite {
        match self {
            Self::Table { width, height } => furniture::table(width, height),
            Self::StraightTable { width, height } => furniture::straight_table(width, height),
            Self::Board { width, height, square } => furniture::board(width, height, square),
            Self::TwoSquareBoard { width, height, square } => furniture::two_square_board(width, height, square),
            Self::Alarm { square } => furniture::alarm(square),
            Self::Helmet(side) => helmet::helmet(side),
            Self::Cannon(side) => cannon::cannon(side),
            Self::Face { size, weapon, look } => face::face(Figure::Emperor, size, weapon, look),
            Self::SamuraiFace { size, weapon, look } => face::face(Figure::Samurai, size, weapon, look),
            Self::Facet { facet, figure, size, weapon, look } => solid::facet(facet, figure, size, weapon, look),
            Self::FacetNumber { facet, size, number } => solid::numeral(facet, size, number),
            Self::SolidShadow { size } => solid::shadow(size),
            Self::OwnedBlock { size, owner } => face::owned_block(size, owner),
            Self::Block { size } => face::block(size),
            Self::Shadow { width, height } => furniture::shadow(width, height),
            Self::Shade { size } => face::shade(size),
            Self::Frame { size } => face::frame(size),
            Self::Plaque { width, height, finish } => furniture::plaque(width, height, finish),
            Self::Pointer { eighths, finish } => furniture::pointer(eighths, finish),
            Self::Icon(icon, colour) => marks::icon(icon, colour),
        }
        .into_sprite()
    }
}
