//! A replay's pictures at a smaller size.

use image::imageops;

use crate::raster::canvas::Canvas;
use crate::raster::{Area, scale};

/// The size of the square blocks that are compared with the last picture, and rescaled if they differ. It must be even.
const BLOCK: usize = 16;

/// Shrinks a series of pictures of one size.
pub(super) struct Shrinker {
    width: i32,
    /// The last picture that was halved, and its half.
    last: Option<(Canvas, Canvas)>,
}

impl Shrinker {
    pub(super) const fn new(width: i32) -> Self {
        Self { width, last: None }
    }

    pub(super) fn shrink(&mut self, picture: Canvas) -> Canvas {
        let area = picture.area();
        if self.width == area.width {
            picture
        } else if 2 * self.width == area.width {
            self.halve(picture)
        } else {
            let pixels = scale::to_width(&picture.to_rgb(area), self.width as u32);
            let mut small = Canvas::new(self.width, pixels.height() as i32);
            small.paste(&pixels, (0, 0));
            small
        }
    }

    /// Halves a picture, rescaling only the blocks that changed. This path must be fast, since the longest games use
    /// it.
    fn halve(&mut self, picture: Canvas) -> Canvas {
        let Area { width, height, .. } = picture.area();
        // A blank canvas halves to a blank canvas, so two blanks are a valid starting pair.
        let blank = || (Canvas::new(width, height), Canvas::new(width / 2, height / 2));
        let (earlier, mut half) = self.last.take().unwrap_or_else(blank);
        for block in changed_blocks(&earlier, &picture) {
            let pixels = imageops::thumbnail(&picture.to_rgb(block), block.width as u32 / 2, block.height as u32 / 2);
            half.paste(&pixels, (block.x / 2, block.y / 2));
        }
        self.last = Some((picture, half.clone()));
        half
    }
}

fn changed_blocks(old: &Canvas, new: &Canvas) -> Vec<Area> {
    let mut corners = Vec::new();
    for (y, (old, new)) in old.rows().zip(new.rows()).enumerate().filter(|(_, (old, new))| old != new) {
        let stretches = (0..).step_by(BLOCK).zip(old.chunks(BLOCK).zip(new.chunks(BLOCK)));
        corners.extend(stretches.filter(|(_, (old, new))| old != new).map(|(x, _)| (x, (y - y % BLOCK) as i32)));
    }
    corners.sort_unstable();
    corners.dedup();
    let Area { width, height, .. } = new.area();
    let edge = BLOCK as i32;
    corners.into_iter().map(|(x, y)| Area::new(x, y, edge.min(width - x), edge.min(height - y))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pictures_before_leave_no_trace() {
        let mut shrinker = Shrinker::new(50);
        let mut picture = Canvas::new(100, 20);
        for (entry, area) in [(9, Area::new(3, 3, 90, 9)), (40, Area::new(31, 7, 3, 1)), (20, Area::new(95, 0, 5, 20))]
        {
            picture.repaint(area, |_, _| entry);
            let mut expected = Canvas::new(50, 10);
            expected.paste(&imageops::thumbnail(&picture.to_rgb(picture.area()), 50, 10), (0, 0));
            assert!(shrinker.shrink(picture.clone()).rows().eq(expected.rows()));
        }
    }
}
