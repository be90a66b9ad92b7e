//! Finds what a picture repeats: the row above, the pixel before, or a tile or glyph seen a little earlier.

use super::block::{FARTHEST, LONGEST, SHORTEST, Token};

const WORD: usize = size_of::<u64>();
/// Small enough to stay in the processor's first cache.
const HASH_BITS: u32 = 12;
/// The longest copy, rounded up to whole steps of comparison.
const SPAN: usize = LONGEST.next_multiple_of(WORD);

/// Covers `bytes`, which come in rows of `stride`, taking the first good copy at each place.
pub fn tokens(bytes: &[u8], stride: usize) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(bytes.len() / 16);
    // Any distance gives a true stream, so a row that is out of reach only costs bytes.
    let stride = stride.clamp(1, FARTHEST);
    // For each word, 16 more bits of its hash above the low 16 of where it was last met.
    let mut seen = [0u32; 1 << HASH_BITS];
    let mut at = 0;
    while at < bytes.len() {
        let (length, distance) = if at >= stride && at + WORD <= bytes.len() {
            best_copy(bytes, at, stride, &mut seen)
        } else if at > 0 {
            (common(bytes, at, 1), 1)
        } else {
            (0, 1)
        };
        if length >= SHORTEST {
            tokens.push(Token::copy(length, distance));
            at += length;
        } else {
            tokens.push(Token::literal(bytes[at]));
            at += 1;
        }
    }
    tokens
}

/// The length and distance of a copy, at a place with a row above it and a word after it.
#[inline(always)]
fn best_copy(bytes: &[u8], at: usize, stride: usize, seen: &mut [u32; 1 << HASH_BITS]) -> (usize, usize) {
    let here = word(bytes, at);
    let above = here ^ word(bytes, at - stride);
    // The grain runs down the picture, so this covers most of it.
    if above == 0 {
        return (common(bytes, at, stride), stride);
    }
    // Hashing fewer bytes finds more copies, but short and distant ones cost more bits than they save.
    let hash = here.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let entry = (hash >> 16) as u32 & 0xFFFF_0000 | u32::from(at as u16);
    let earlier = std::mem::replace(&mut seen[(hash >> (64 - HASH_BITS)) as usize], entry);
    // Equal hashes cancel, so a miss is known without reading the picture. A false hit is only a short copy.
    let distance = entry.wrapping_sub(earlier) as usize;
    if (1..=FARTHEST).contains(&distance) && distance <= at {
        return (common(bytes, at, distance), distance);
    }
    let before = here ^ word(bytes, at - 1);
    if before == 0 {
        return (common(bytes, at, 1), 1);
    }
    let [above, before] = [above, before].map(|difference| difference.trailing_zeros() as usize / 8);
    if before >= above { (before, 1) } else { (above, stride) }
}

#[inline(always)]
fn word(bytes: &[u8], at: usize) -> u64 {
    bytes[at..at + WORD].try_into().map_or(0, u64::from_le_bytes)
}

/// How many bytes from `at` equal those `distance` before them, up to the longest copy.
#[inline(always)]
fn common(bytes: &[u8], at: usize, distance: usize) -> usize {
    let (new, old) = (&bytes[at..], &bytes[at - distance..]);
    let (Some(new), Some(old)) = (new.first_chunk::<SPAN>(), old.first_chunk::<SPAN>()) else {
        return new.iter().zip(old).take(LONGEST).take_while(|(new, old)| new == old).count();
    };
    for (step, (new, old)) in new.as_chunks().0.iter().zip(old.as_chunks().0).enumerate() {
        let difference = u64::from_le_bytes(*new) ^ u64::from_le_bytes(*old);
        if difference != 0 {
            return (step * WORD + difference.trailing_zeros() as usize / 8).min(LONGEST);
        }
    }
    LONGEST
}
