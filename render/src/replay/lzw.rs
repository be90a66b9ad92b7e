//! GIF's compression, for a frame that mostly repeats the one before it.
//!
//! A general encoder sees only the pixels that it is given. This one knows that an unchanged pixel may be
//! written either as itself or as transparent, and takes whichever makes the longer match. It also crosses
//! a run of unchanged pixels a whole code at a time.

use crate::raster::palette::{self, UNUSED};

/// The bits of a palette entry.
pub const DEPTH: u32 = palette::ENTRIES.next_power_of_two().trailing_zeros();
const CLEAR: u16 = 1 << DEPTH;
const END: u16 = CLEAR + 1;
const CODES: usize = 4096;
/// A shorter run of unchanged pixels is cheaper as part of the picture around it.
const LONG_RUN: usize = 8;

/// Codes, packed from the low bit up.
struct Packer {
    bytes: Vec<u8>,
    pending: u32,
    count: u32,
}

impl Packer {
    fn push(&mut self, code: u16, width: u32) {
        self.pending |= u32::from(code) << self.count;
        self.count += width;
        while self.count >= 8 {
            self.bytes.push(self.pending as u8);
            self.pending >>= 8;
            self.count -= 8;
        }
    }
}

/// The table of strings, kept from frame to frame for its memory alone.
pub struct Compressor {
    /// For each code and entry, the code of the string that is one pixel longer, or 0.
    longer: Vec<u16>,
    /// The places in `longer` that are set.
    filled: Vec<usize>,
    /// The codes of one transparent pixel, of two, and so on.
    blanks: Vec<u16>,
}

impl Compressor {
    pub fn new() -> Self {
        Self { longer: vec![0; CODES << DEPTH], filled: Vec::new(), blanks: vec![UNUSED.into()] }
    }

    /// The code size and the codes of a frame that turns `old` into `new`, which is as long.
    pub fn compress(&mut self, old: &[u8], new: &[u8]) -> Vec<u8> {
        let mut packer = Packer { bytes: vec![DEPTH as u8], pending: 0, count: 0 };
        self.clear();
        packer.push(CLEAR, self.width());
        let mut at = 0;
        while at < new.len() {
            let (code, length) = self.longest_match(&old[at..], &new[at..]);
            packer.push(code, self.width());
            at += length;
            if self.next_code() == CODES {
                packer.push(CLEAR, self.width());
                self.clear();
            } else {
                // The decoder ends the new string with the first pixel of the next one.
                self.learn(code, first_pixel(&old[at..], &new[at..]));
            }
        }
        packer.push(END, self.width());
        packer.push(0, 7);
        packer.bytes
    }

    fn longest_match(&self, old: &[u8], new: &[u8]) -> (u16, usize) {
        let (mut code, mut length) = (u16::from(first_pixel(old, new)), 1);
        if code == u16::from(UNUSED) {
            length = unchanged(old, new, self.blanks.len());
            code = self.blanks[length - 1];
        }
        for (&was, &pixel) in old[length..].iter().zip(&new[length..]) {
            let blank = if was == pixel { self.longer[slot(code, UNUSED)] } else { 0 };
            match if blank == 0 { self.longer[slot(code, pixel)] } else { blank } {
                0 => break,
                longer => (code, length) = (longer, length + 1),
            }
        }
        (code, length)
    }

    fn learn(&mut self, code: u16, pixel: u8) {
        let learnt = self.next_code() as u16;
        self.longer[slot(code, pixel)] = learnt;
        self.filled.push(slot(code, pixel));
        if pixel == UNUSED && self.blanks.last() == Some(&code) {
            self.blanks.push(learnt);
        }
    }

    fn clear(&mut self) {
        for slot in self.filled.drain(..) {
            self.longer[slot] = 0;
        }
        self.blanks.truncate(1);
    }

    fn next_code(&self) -> usize {
        usize::from(END) + 1 + self.filled.len()
    }

    /// The bits of the highest code so far.
    fn width(&self) -> u32 {
        (self.next_code() - 1).ilog2() + 1
    }
}

fn slot(code: u16, pixel: u8) -> usize {
    usize::from(code) << DEPTH | usize::from(pixel)
}

/// The entry that a string starting here starts with.
fn first_pixel(old: &[u8], new: &[u8]) -> u8 {
    if unchanged(old, new, LONG_RUN) == LONG_RUN.min(new.len()) { UNUSED } else { new[0] }
}

/// How many pixels at the start are the same in both, up to `most`.
pub fn unchanged(old: &[u8], new: &[u8], most: usize) -> usize {
    let most = most.min(new.len());
    let (old, new) = (&old[..most], &new[..most]);
    let blocks = old.as_chunks::<8>().0.iter().zip(new.as_chunks::<8>().0).take_while(|(a, b)| a == b).count();
    8 * blocks + old[8 * blocks..].iter().zip(&new[8 * blocks..]).take_while(|(a, b)| a == b).count()
}
