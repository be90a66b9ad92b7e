//! The tiles that only shogi needs. Each is painted once and then cached.

use std::sync::{Arc, LazyLock};

use super::marks;
use super::piece::Figure;
use super::scene::Mark;
use crate::raster::cache::SpriteCache;
use crate::raster::canvas::Canvas;
use crate::raster::sprite::Sprite;

static TILES: LazyLock<SpriteCache<ShogiTile>> = LazyLock::new(|| SpriteCache::new(6 << 20));

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ShogiTile {
    Piece(Figure),
    Ground(Mark),
    CaptureCorners,
}

impl ShogiTile {
    pub(super) fn put(self, canvas: &mut Canvas, centre: (i32, i32)) {
        canvas.stamp(&self.sprite(), centre);
    }

    pub(super) fn sprite(self) -> Arc<Sprite> {
        let key = if let Self::Piece(figure) = self { Self::Piece(figure.shared()) } else { self };
        TILES.get(key, || match key {
            Self::Piece(figure) => figure.paint(),
            Self::Ground(mark) => marks::ground(mark).into_sprite(),
            Self::CaptureCorners => marks::capture_corners().into_sprite(),
        })
    }
}
