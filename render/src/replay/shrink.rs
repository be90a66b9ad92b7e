//! Pictures at half size, for the longest games.

use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{self, COLOURS};

/// Pixels that are compared, and shrunk again, together.
const STRETCH: usize = 32;

/// Halves a series of pictures of one size, and redoes only what differs from the one before.
#[derive(Default)]
pub struct Shrinker {
    /// The last picture, and its half.
    last: Option<(Canvas, Canvas)>,
}

impl Shrinker {
    pub fn halve(&mut self, picture: Canvas) -> Canvas {
        let Area { width, height, .. } = picture.area();
        // A new canvas is all one colour, and so is its half.
        let blank = || (Canvas::new(width, height), Canvas::new(width / 2, height / 2));
        let (earlier, mut half) = self.last.take().unwrap_or_else(blank);
        for (y, (old, new)) in (0..).zip(earlier.rows().zip(picture.rows())).filter(|(_, (old, new))| old != new) {
            let stretches = (0..).step_by(STRETCH).zip(old.chunks(STRETCH).zip(new.chunks(STRETCH)));
            for (left, _) in stretches.filter(|(_, (old, new))| old != new) {
                half.repaint(Area::new(left / 2, y / 2, STRETCH as i32 / 2, 1), |at, _| average(&picture, at));
            }
        }
        self.last = Some((picture, half.clone()));
        half
    }
}

/// The four pixels of `picture` that make one pixel of its half.
fn average(picture: &Canvas, (x, y): (i32, i32)) -> u8 {
    let entries = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| picture.entry((2 * x + right, 2 * y + down)));
    if entries == [entries[0]; 4] {
        return entries[0];
    }
    let [a, b, c, d] = entries.map(|entry| COLOURS[usize::from(entry)]);
    palette::nearest(palette::mix(palette::mix(a, b, 1, 2), palette::mix(c, d, 1, 2), 1, 2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pictures_before_leave_no_trace() {
        let (mut shrinker, mut picture) = (Shrinker::default(), Canvas::new(100, 20));
        for (entry, area) in [(9, Area::new(3, 3, 90, 9)), (40, Area::new(31, 7, 3, 1)), (20, Area::new(95, 0, 5, 20))]
        {
            picture.repaint(area, |_, _| entry);
            let mut expected = Canvas::new(50, 10);
            expected.repaint(expected.area(), |at, _| average(&picture, at));
            assert!(shrinker.halve(picture.clone()).rows().eq(expected.rows()));
        }
    }
}
