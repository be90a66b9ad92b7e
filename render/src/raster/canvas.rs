//! A picture of palette entries, and its encoding.

use std::ops::Range;

use image::RgbImage;
use libdeflater::{CompressionLvl, Compressor};

use super::sprite::{Span, Sprite};
use super::{Area, palette};

/// PNG's filter byte for an unfiltered row.
const NO_FILTER: u8 = 0;
/// The size in bytes that a board should stay under, so that it loads at once on a phone.
const SMALL_FILE: usize = 50_000;
/// The fastest compression level that makes an ordinary board a small file.
const QUICK_LEVEL: i32 = 4;
/// The compression level for a picture that is too busy for that. It is about a millisecond slower.
const THOROUGH_LEVEL: i32 = 6;

#[derive(Clone)]
pub(crate) struct Canvas {
    width: i32,
    height: i32,
    /// The pixels as palette indices. Each row starts with a [`NO_FILTER`] byte, so that the buffer can be compressed
    /// without copying.
    entries: Vec<u8>,
}

impl Canvas {
    pub(crate) fn new(width: i32, height: i32) -> Self {
        let stride = width as usize + 1;
        let mut entries = vec![palette::nearest(palette::BLACK); stride * height as usize];
        entries.iter_mut().step_by(stride).for_each(|first| *first = NO_FILTER);
        Self { width, height, entries }
    }

    /// Copies `sprite` with its origin at this point. What falls outside the canvas is cut off.
    pub(crate) fn stamp(&mut self, sprite: &Sprite, (left, top): (i32, i32)) {
        let width = self.width;
        let height = self.height;
        let stride = self.stride();
        let entries = self.entries.as_mut_slice();
        // How many of a span's first pixels are cut off, and where the visible ones go.
        let clip = |span: Span| {
            let (x, y) = (left + i32::from(span.x), top + i32::from(span.y));
            let (first, end) = (x.max(0), (x + i32::from(span.length)).min(width));
            ((0..height).contains(&y) && first < end).then(|| {
                let row = y as usize * stride + 1;
                ((first - x) as usize, row + first as usize..row + end as usize)
            })
        };
        for (span, run) in sprite.runs() {
            if let Some((cut, place)) = clip(span) {
                let visible = &run[cut..cut + place.len()];
                entries[place].copy_from_slice(visible);
            }
        }
        for (span, tint) in sprite.translucent() {
            if span.length == 1 {
                let (x, y) = (left + i32::from(span.x), top + i32::from(span.y));
                if (x as u32) < width as u32 && (y as u32) < height as u32 {
                    let entry = &mut entries[y as usize * stride + 1 + x as usize];
                    *entry = tint.over(*entry);
                }
            } else if let Some((_, place)) = clip(span) {
                entries[place].iter_mut().for_each(|entry| *entry = tint.over(*entry));
            }
        }
    }

    /// A copy that is made taller by repeating its middle row.
    pub(crate) fn stretched(&self, height: i32) -> Self {
        let row = self.entries.len() / self.height as usize;
        let (upper, lower) = self.entries.split_at(row * (self.height / 2) as usize);
        let height = height.max(self.height);
        Self {
            height,
            entries: [upper, &lower[..row].repeat((height - self.height) as usize), lower].concat(),
            ..*self
        }
    }

    pub(crate) const fn area(&self) -> Area {
        Area::new(0, 0, self.width, self.height)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.entries.chunks(self.stride()).map(|row| &row[1..])
    }

    /// The palette entry at a point, or `UNUSED` outside the canvas.
    pub(crate) fn entry(&self, (x, y): (i32, i32)) -> u8 {
        self.offset(x, y).map_or(palette::UNUSED, |at| self.entries[at])
    }

    /// The entries of an area, in reading order.
    pub(crate) fn entries_in(&self, area: Area) -> Vec<u8> {
        self.spans(area).map(|(_, span)| &self.entries[span]).collect::<Vec<_>>().concat()
    }

    /// Copies an area from a canvas of the same width.
    pub(crate) fn copy_from(&mut self, other: &Self, area: Area) {
        for (_, span) in self.spans(area) {
            self.entries[span.clone()].copy_from_slice(&other.entries[span]);
        }
    }

    pub(crate) fn fill(&mut self, area: Area, colour: palette::Rgb) {
        let entry = palette::nearest(colour);
        self.repaint(area, |_, _| entry);
    }

    /// Replaces each pixel of an area. `entry` gets the pixel's coordinates and its old palette entry.
    pub(crate) fn repaint(&mut self, area: Area, mut entry: impl FnMut((i32, i32), u8) -> u8) {
        for (y, span) in self.spans(area) {
            for (x, pixel) in (area.x.max(0)..).zip(&mut self.entries[span]) {
                *pixel = entry((x, y), *pixel);
            }
        }
    }

    /// Clips an area to the canvas, and returns each row's y coordinate and its range in `entries`.
    fn spans(&self, area: Area) -> impl Iterator<Item = (i32, Range<usize>)> + use<> {
        let width = self.width;
        let stride = self.stride();
        let [left, right] = [area.x, area.right()].map(|x| x.clamp(0, width) as usize + 1);
        let rows = area.y.max(0)..area.bottom().min(self.height);
        rows.map(move |y| (y, y as usize * stride + left..y as usize * stride + right))
    }

    fn offset(&self, x: i32, y: i32) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y))
            .then(|| y as usize * self.stride() + x as usize + 1)
    }

    const fn stride(&self) -> usize {
        self.width as usize + 1
    }

    /// Converts an area to RGB. The area must lie entirely on the canvas.
    pub(crate) fn to_rgb(&self, area: Area) -> RgbImage {
        let mut pixels = RgbImage::new(area.width as u32, area.height as u32);
        for (row, (_, span)) in pixels.rows_mut().zip(self.spans(area)) {
            row.zip(&self.entries[span]).for_each(|(pixel, &entry)| pixel.0 = palette::COLOURS[usize::from(entry)]);
        }
        pixels
    }

    /// Copies `pixels`, each as its nearest entry, with their top left at this point.
    pub(crate) fn paste(&mut self, pixels: &RgbImage, (left, top): (i32, i32)) {
        let area = Area::new(left, top, pixels.width() as i32, pixels.height() as i32);
        self.repaint(area, |(x, y), _| palette::nearest(pixels[((x - left) as u32, (y - top) as u32)].0));
    }

    pub(crate) fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let png = self.to_png_at(QUICK_LEVEL)?;
        if png.len() < SMALL_FILE { Ok(png) } else { self.to_png_at(THOROUGH_LEVEL) }
    }

    /// Encodes with libdeflate, which is faster than the `png` crate's compressor for the same size.
    fn to_png_at(&self, level: i32) -> Result<Vec<u8>, png::EncodingError> {
        let mut compressor = Compressor::new(CompressionLvl::new(level).unwrap_or_default());
        let mut stream = vec![0; compressor.zlib_compress_bound(self.entries.len())];
        let length = compressor.zlib_compress(&self.entries, &mut stream).map_err(std::io::Error::other)?;
        stream.truncate(length);
        let mut bytes = Vec::with_capacity(stream.len() + 1024);
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette::COLOURS.as_flattened());
        let mut writer = encoder.write_header()?;
        writer.write_chunk(png::chunk::IDAT, &stream)?;
        writer.finish()?;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{Rng, SeedableRng};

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
        assert_eq!(
            canvas.entries_in(canvas.area()),
            [palette::RED, palette::RED, palette::BLACK, palette::BLACK].map(palette::nearest)
        );
    }

    #[test]
    fn stamping_equals_blending_each_pixel() {
        let mut random = StdRng::seed_from_u64(3);
        for _ in 0..200 {
            let mut sprite = Sprite::default();
            let mut pixels = Vec::new();
            let mut colour = palette::RED;
            let mut opacity = 85;
            for (x, y) in (0..6).flat_map(|y| (0..40).map(move |x| (x, y))) {
                if random.random_ratio(1, 8) {
                    colour = [palette::RED, palette::IVORY][random.random_range(0..2)];
                    opacity = [0, 85, 170, 255][random.random_range(0..4)];
                }
                sprite.push(x, y, colour, opacity);
                pixels.push((colour, opacity));
            }
            let mut canvas = painted(30, 5, |_, _| random.random());
            for _ in 0..3 {
                let (left, top) = (random.random_range(-42..32), random.random_range(-7..7));
                let mut expected = canvas.clone();
                expected.repaint(Area::new(left, top, 40, 6), |(x, y), under| {
                    match pixels[((y - top) * 40 + x - left) as usize] {
                        (_, 0) => under,
                        (colour, opacity) => palette::blend(under, colour, opacity),
                    }
                });
                canvas.stamp(&sprite, (left, top));
                assert_eq!(canvas.entries, expected.entries);
            }
        }
    }

    /// Decodes with the `png` crate, which checks both checksums.
    fn assert_survives_encoding(canvas: &Canvas) {
        let bytes = canvas.to_png().unwrap();
        let mut options = png::DecodeOptions::default();
        options.set_ignore_adler32(false);
        let mut reader = png::Decoder::new_with_options(std::io::Cursor::new(&bytes), options).read_info().unwrap();
        let mut entries = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut entries).unwrap();
        reader.finish().unwrap();
        assert_eq!((frame.width as i32, frame.height as i32), (canvas.width, canvas.height));
        assert!(entries == canvas.entries_in(canvas.area()), "{} by {} differs", canvas.width, canvas.height);
    }

    fn painted(width: i32, height: i32, mut entry: impl FnMut(i32, i32) -> u8) -> Canvas {
        let mut canvas = Canvas::new(width, height);
        canvas.repaint(canvas.area(), |(x, y), _| entry(x, y));
        canvas
    }

    #[test]
    fn flat_striped_and_noisy_pictures_of_awkward_sizes_survive_encoding() {
        let mut random = StdRng::seed_from_u64(1);
        for (width, height) in [(1, 1), (1, 300), (300, 1), (257, 300)] {
            assert_survives_encoding(&painted(width, height, |_, _| NO_FILTER));
            assert_survives_encoding(&painted(width, height, |x, _| (x % 251) as u8));
            assert_survives_encoding(&painted(width, height, |_, _| random.random()));
        }
    }

    #[test]
    fn an_empty_picture_is_refused() {
        for (width, height) in [(0, 0), (0, 5), (5, 0)] {
            assert!(Canvas::new(width, height).to_png().is_err());
        }
    }
}
