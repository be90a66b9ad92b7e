//! A zlib compressor for unfiltered rows of palette entries.
//!
//! General ones are either several times slower on these pictures or break the limit of 60 kB, because they
//! do not know where the row above is.

mod block;
mod huffman;
mod matches;

/// Deflate with the full window, and no dictionary.
const HEADER: [u8; 2] = [0x78, 0x01];

/// The zlib stream of `bytes`, which is smallest if they come in rows of `stride`.
pub fn compress(bytes: &[u8], stride: usize) -> Vec<u8> {
    let mut stream = HEADER.to_vec();
    block::write(&matches::tokens(bytes, stride), &mut stream);
    let mut checksum = simd_adler32::Adler32::new();
    checksum.write(bytes);
    stream.extend(checksum.finish().to_be_bytes());
    stream
}
