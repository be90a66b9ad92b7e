//! Indexed pictures and what they are assembled from. Nothing here knows a game.

pub(crate) mod cache;
pub(crate) mod canvas;
pub(crate) mod font;
pub(crate) mod palette;
pub(crate) mod scale;
pub(crate) mod shaping;
pub(crate) mod sprite;
pub(crate) mod text;
mod tint;

/// A box in a picture, in pixels from the top left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub(crate) const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub(crate) const fn around((x, y): (i32, i32), width: i32, height: i32) -> Self {
        Self::new(x - width / 2, y - height / 2, width, height)
    }

    pub(crate) const fn right(self) -> i32 {
        self.x + self.width
    }

    pub(crate) const fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub(crate) const fn centre(self) -> (i32, i32) {
        (self.x + self.width / 2, self.y + self.height / 2)
    }
}
