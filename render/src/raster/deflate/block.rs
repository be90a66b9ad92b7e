//! One deflate block with its own Huffman codes, as RFC 1951 lays it out.

use super::huffman::{self, Code};

pub const SHORTEST: usize = 3;
pub const LONGEST: usize = 258;
pub const FARTHEST: usize = 1 << 15;

const END: usize = 256;
const LETTER_SYMBOLS: usize = 286;
const DISTANCE_SYMBOLS: usize = 30;
/// The distance symbol of a literal. It has no bits, so literals and copies are written without a branch.
const NO_DISTANCE: u32 = 31;
/// The order in which a header gives the code that the other codes' lengths are written in.
const HEADER_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// From the lowest bit: nine for a byte or a length, five for a distance's symbol, and then its extra bits.
#[derive(Clone, Copy)]
pub struct Token(u32);

impl Token {
    #[inline]
    pub fn literal(byte: u8) -> Self {
        Self(u32::from(byte) | NO_DISTANCE << 9)
    }

    /// `length` is from [`SHORTEST`] to [`LONGEST`], and `distance` from 1 to [`FARTHEST`].
    #[inline]
    pub fn copy(length: usize, distance: usize) -> Self {
        let beyond = distance as u32 - 1;
        let extra = (beyond | 2).ilog2() - 1;
        let symbol = 2 * extra + (beyond >> extra);
        Self((256 + length - SHORTEST) as u32 | symbol << 9 | (beyond & ((1 << extra) - 1)) << 14)
    }

    fn head(self) -> usize {
        self.0 as usize & 511
    }

    fn distance_symbol(self) -> usize {
        self.0 as usize >> 9 & 31
    }
}

/// The symbol and the extra bits of a token's byte or length.
fn letter(head: usize) -> (usize, Code) {
    match head.checked_sub(256).map(|beyond| beyond as u32) {
        None => (head, Code::default()),
        Some(255) => (LETTER_SYMBOLS - 1, Code::default()),
        Some(beyond) => {
            let extra = (beyond | 4).ilog2() - 2;
            (END + 1 + (4 * extra + (beyond >> extra)) as usize, Code::new(beyond & ((1 << extra) - 1), extra))
        }
    }
}

/// Appends the tokens as a stream's only block.
pub fn write(tokens: &[Token], out: &mut Vec<u8>) {
    let (mut head_counts, mut distance_counts) = ([0u32; 512], [0u32; 32]);
    for token in tokens {
        head_counts[token.head()] += 1;
        distance_counts[token.distance_symbol()] += 1;
    }
    let mut letter_counts = [0; LETTER_SYMBOLS];
    letter_counts[END] = 1;
    for (head, count) in head_counts.iter().enumerate() {
        letter_counts[letter(head).0] += count;
    }
    let letters = huffman::codes(&letter_counts, 15);
    let distances = huffman::codes::<DISTANCE_SYMBOLS>(&std::array::from_fn(|symbol| distance_counts[symbol]), 15);

    let heads: [Code; 512] = std::array::from_fn(|head| {
        let (symbol, extra) = letter(head);
        Code::new(letters[symbol].bits | extra.bits << letters[symbol].length, letters[symbol].length + extra.length)
    });
    // Each distance's code, and its length with the extra bits.
    let tails: [(Code, u32); 32] = std::array::from_fn(|symbol| {
        let with_extra = |&code: &Code| (code, code.length + (symbol as u32 / 2).saturating_sub(1));
        distances.get(symbol).map(with_extra).unwrap_or_default()
    });

    let head_bits = heads.iter().zip(head_counts).map(|(code, count)| code.length as usize * count as usize);
    let tail_bits = tails.iter().zip(distance_counts).map(|(&(_, length), count)| length as usize * count as usize);
    let start = out.len();
    // The header is at most 286 bytes, and each write touches eight.
    out.resize(start + head_bits.chain(tail_bits).sum::<usize>() / 8 + 320, 0);
    let mut writer = Writer { bytes: out, at: start, pending: 0, length: 0 };
    header(&mut writer, &letters, &distances);
    for token in tokens {
        let (head, (distance, tail_length)) = (heads[token.head()], tails[token.distance_symbol()]);
        let tail = distance.bits | token.0 >> 14 << distance.length;
        writer.put(u64::from(head.bits) | u64::from(tail) << head.length, head.length + tail_length);
    }
    writer.code(letters[END]);
    let end = writer.at + usize::from(writer.length > 0);
    out.truncate(end);
}

/// Gives every length in full. Shortening their runs would save a thousandth of a picture.
fn header(writer: &mut Writer, letters: &[Code; LETTER_SYMBOLS], distances: &[Code; DISTANCE_SYMBOLS]) {
    let lengths = || letters.iter().chain(distances).map(|code| code.length as usize);
    let mut counts = [0; HEADER_ORDER.len()];
    lengths().for_each(|length| counts[length] += 1);
    let codes = huffman::codes(&counts, 7);
    // The last block, with codes of its own.
    writer.put(0b101, 3);
    writer.put(LETTER_SYMBOLS as u64 - 257, 5);
    writer.put(DISTANCE_SYMBOLS as u64 - 1, 5);
    writer.put(HEADER_ORDER.len() as u64 - 4, 4);
    for symbol in HEADER_ORDER {
        writer.put(codes[symbol].length.into(), 3);
    }
    lengths().for_each(|length| writer.code(codes[length]));
}

/// Writes bits into bytes that are already there.
struct Writer<'a> {
    bytes: &'a mut [u8],
    at: usize,
    /// The bits of the unfinished byte.
    pending: u64,
    length: u32,
}

impl Writer<'_> {
    /// Takes up to 56 bits. Storing a whole word every time is quicker than asking whether one is full.
    #[inline(always)]
    fn put(&mut self, bits: u64, length: u32) {
        self.pending |= bits << self.length;
        self.length += length;
        self.bytes[self.at..self.at + 8].copy_from_slice(&self.pending.to_le_bytes());
        self.at += self.length as usize / 8;
        self.pending >>= self.length & !7;
        self.length &= 7;
    }

    #[inline(always)]
    fn code(&mut self, code: Code) {
        self.put(code.bits.into(), code.length);
    }
}
