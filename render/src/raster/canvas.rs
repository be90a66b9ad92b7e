//! A picture of palette entries, and its encoding.

use std::ops::Range;

use super::Area;
use super::palette;
use super::sprite::Sprite;

#[derive(Clone)]
pub struct Canvas {
    width: i32,
    height: i32,
    entries: Vec<u8>,
}

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, entries: vec![palette::nearest(palette::BLACK); (width * height) as usize] }
    }

    /// Copies `sprite` with its origin at this point. What falls outside the canvas is cut off.
    pub fn stamp(&mut self, sprite: &Sprite, (left, top): (i32, i32)) {
        for run in &sprite.runs {
            let (x, y) = (left + i32::from(run.x), top + i32::from(run.y));
            let (first, end) = (x.max(0), (x + run.entries.len() as i32).min(self.width));
            if let Some(start) = self.offset(first, y).filter(|_| first < end) {
                let visible = &run.entries[(first - x) as usize..(end - x) as usize];
                self.entries[start..start + visible.len()].copy_from_slice(visible);
            }
        }
        for pixel in &sprite.fringe {
            if let Some(at) = self.offset(left + i32::from(pixel.x), top + i32::from(pixel.y)) {
                self.entries[at] = palette::blend(self.entries[at], pixel.colour, pixel.opacity);
            }
        }
    }

    pub const fn area(&self) -> Area {
        Area::new(0, 0, self.width, self.height)
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.entries.chunks(self.width.max(1) as usize)
    }

    /// The entry at a point, or the unused one outside the canvas.
    pub fn entry(&self, (x, y): (i32, i32)) -> u8 {
        self.offset(x, y).map_or(palette::UNUSED, |at| self.entries[at])
    }

    /// The entries of an area, in reading order.
    pub fn entries_in(&self, area: Area) -> Vec<u8> {
        self.spans(area).map(|(_, span)| &self.entries[span]).collect::<Vec<_>>().concat()
    }

    /// Copies an area from a canvas of the same size.
    pub fn copy_from(&mut self, other: &Self, area: Area) {
        for (_, span) in self.spans(area) {
            self.entries[span.clone()].copy_from_slice(&other.entries[span]);
        }
    }

    /// Gives each pixel of an area a new entry, from its place and its old one.
    pub fn repaint(&mut self, area: Area, mut entry: impl FnMut((i32, i32), u8) -> u8) {
        for (y, span) in self.spans(area) {
            for (x, pixel) in (area.x.max(0)..).zip(&mut self.entries[span]) {
                *pixel = entry((x, y), *pixel);
            }
        }
    }

    /// Each row of the part of an area that is on the canvas, and where its entries are.
    fn spans(&self, area: Area) -> impl Iterator<Item = (i32, Range<usize>)> + use<> {
        let width = self.width;
        let [left, right] = [area.x, area.right()].map(|x| x.clamp(0, width));
        let rows = area.y.max(0)..area.bottom().min(self.height);
        rows.map(move |y| (y, (y * width + left) as usize..(y * width + right) as usize))
    }

    fn offset(&self, x: i32, y: i32) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y)).then(|| (y * self.width + x) as usize)
    }

    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::with_capacity(64 << 10);
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette::COLOURS.as_flattened());
        // The grain runs down the picture, so most of a row equals the row above.
        encoder.set_filter(png::Filter::Up);
        // The quicker settings break the limit of 60 kB; slower ones save little.
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.entries)?;
        writer.finish()?;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sprite_is_cut_off_at_every_edge() {
        let mut sprite = Sprite::default();
        (0..4).for_each(|x| sprite.push(x, 0, palette::RED, 255));
        sprite.push(4, 0, palette::RED, 128);
        let mut canvas = Canvas::new(2, 2);
        for origin in [(-1, 0), (-9, 1), (2, 1), (0, -1), (0, 2)] {
            canvas.stamp(&sprite, origin);
        }
        assert_eq!(canvas.entries, [palette::RED, palette::RED, palette::BLACK, palette::BLACK].map(palette::nearest));
    }
}
