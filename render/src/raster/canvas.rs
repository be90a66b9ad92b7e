//! A picture of palette entries, and its encoding.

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
