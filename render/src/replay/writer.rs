//! A looping GIF, written a picture at a time. Each frame holds only what changed.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use salzweg::encoder::GifStyleEncoder;

use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{COLOURS, ENTRIES, UNUSED};

/// An upper bound on the bytes of the signature, the palette and the trailer.
const FILE_OVERHEAD: usize = 1024;
/// An upper bound on the bytes of a frame's headers.
const FRAME_OVERHEAD: usize = 32;
/// The shortest run of unchanged pixels that is made transparent. A shorter run compresses better if it is left as it
/// is.
const LONG_RUN: usize = 16;

pub(super) struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    /// What a viewer sees after the frames so far.
    shown: Option<Canvas>,
    bytes: usize,
}

impl GifWriter {
    /// Starts a GIF whose frames have this size.
    pub(super) fn new(size: Area) -> Result<Self, EncodingError> {
        let palette = COLOURS[..ENTRIES].as_flattened();
        let mut encoder = Encoder::new(Vec::new(), size.width as u16, size.height as u16, palette)?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, shown: None, bytes: FILE_OVERHEAD })
    }

    /// Shows a picture for `delay` hundredths of a second, unless the file would then be over `limit` bytes.
    pub(super) fn show(&mut self, picture: Canvas, delay: u16, limit: usize) -> Result<(), EncodingError> {
        let area = self.shown.as_ref().map_or(picture.area(), |shown| changed_area(shown, &picture));
        let mut entries = picture.entries_in(area);
        if let Some(shown) = &self.shown {
            blank_unchanged(&mut entries, &shown.entries_in(area));
        }
        let frame = Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNUSED),
            left: area.x as u16,
            top: area.y as u16,
            width: area.width as u16,
            height: area.height as u16,
            // Compress the frame before writing it, to find out whether it fits.
            buffer: compress(&entries)?.into(),
            ..Frame::default()
        };

        let bytes = self.bytes + FRAME_OVERHEAD + frame.buffer.len() + frame.buffer.len() / 255;
        if bytes > limit {
            return Ok(());
        }
        self.encoder.write_lzw_pre_encoded_frame(&frame)?;
        (self.shown, self.bytes) = (Some(picture), bytes);
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}

/// A frame's data: the size of its codes, and then the codes. The `gif` crate's own compressor takes twice as long.
fn compress(entries: &[u8]) -> Result<Vec<u8>, EncodingError> {
    const BITS_A_PIXEL: u8 = 8;
    let mut data = vec![BITS_A_PIXEL];
    GifStyleEncoder::encode(entries, &mut data, BITS_A_PIXEL).map_err(std::io::Error::other)?;
    Ok(data)
}

/// Makes each long run of unchanged pixels transparent.
fn blank_unchanged(new: &mut [u8], old: &[u8]) {
    let mut at = 0;
    while at < new.len() {
        let run = common_prefix(&new[at..], &old[at..]);
        if run >= LONG_RUN {
            new[at..at + run].fill(UNUSED);
        }
        at += run + 1;
    }
}

/// How many pixels at the start are the same in both.
fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let whole = 8 * a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0).take_while(|(a, b)| a == b).count();
    whole + a[whole..].iter().zip(&b[whole..]).take_while(|(a, b)| a == b).count()
}

/// The smallest box around every difference, or one pixel if there is none.
fn changed_area(old: &Canvas, new: &Canvas) -> Area {
    let mut rows = None;
    let (mut left, mut right) = (new.area().width as usize, 0);
    for (y, (old, new)) in (0..).zip(old.rows().zip(new.rows())).filter(|(_, (old, new))| old != new) {
        rows = Some((rows.map_or(y, |(top, _)| top), y));
        if old[..left] != new[..left] {
            left = (0..left).find(|&x| old[x] != new[x]).unwrap_or(left);
        }
        if old[right..] != new[right..] {
            right = (right..new.len()).rfind(|&x| old[x] != new[x]).map_or(right, |x| x + 1);
        }
    }
    rows.map_or(Area::new(0, 0, 1, 1), |(top, last)| Area::new(left as i32, top, (right - left) as i32, last + 1 - top))
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn noise_of_any_density_survives_and_no_frame_passes_the_limit() {
        const LIMIT: usize = 60_000;
        let mut random = StdRng::seed_from_u64(1);
        let mut picture = Canvas::new(120, 90);
        let mut writer = GifWriter::new(picture.area()).unwrap();
        let mut kept = Vec::new();
        for density in [1.0, 0.0, 0.001, 0.05, 0.3, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0] {
            picture.repaint(picture.area(), |_, old| {
                if random.random_bool(density) { random.random_range(1..ENTRIES as u8) } else { old }
            });
            let before = writer.bytes;
            writer.show(picture.clone(), 1, LIMIT).unwrap();
            kept.extend((writer.bytes > before).then(|| picture.clone()));
        }
        let file = writer.finish().unwrap();
        assert!(file.len() <= LIMIT && (6..11).contains(&kept.len()));

        let mut decoder = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
        for expected in kept {
            let frame = decoder.read_next_frame().unwrap().unwrap();
            let area = Area::new(frame.left.into(), frame.top.into(), frame.width.into(), frame.height.into());
            let mut pixels = frame.buffer.iter().copied();
            picture.repaint(area, |_, old| pixels.next().filter(|&new| new != UNUSED).unwrap_or(old));
            assert!(picture.rows().eq(expected.rows()));
        }
    }
}
