//! Prefix codes, made to fit how often each symbol occurs.

/// Bits in the order they are written, from the lowest.
#[derive(Clone, Copy, Default)]
pub struct Code {
    pub bits: u32,
    pub length: u32,
}

impl Code {
    pub const fn new(bits: u32, length: u32) -> Self {
        Self { bits, length }
    }
}

/// A complete canonical code, no longer than `limit`, for every symbol that occurs.
pub fn codes<const SYMBOLS: usize>(counts: &[u32; SYMBOLS], limit: u32) -> [Code; SYMBOLS] {
    let mut used: Vec<(u32, usize)> = counts.iter().copied().zip(0..).filter(|&(count, _)| count > 0).collect();
    // Decoders may refuse a code of fewer than two symbols.
    let lacking = 2usize.saturating_sub(used.len());
    used.extend(counts.iter().copied().zip(0..).filter(|&(count, _)| count == 0).take(lacking));
    used.sort_unstable();

    // Treating the rarest symbols as less rare flattens the tree, and costs only a few bytes.
    let mut floor = 1;
    let depths = loop {
        let depths = depths(used.iter().map(|&(count, _)| u64::from(count).max(floor)).collect());
        if depths.iter().all(|&depth| depth <= limit) {
            break depths;
        }
        floor *= 3;
    };

    let (mut codes, mut of_length) = ([Code::default(); SYMBOLS], [0; 16]);
    for (&(_, symbol), depth) in used.iter().zip(depths) {
        codes[symbol].length = depth;
        of_length[depth as usize] += 1;
    }
    let mut next = [0u32; 16];
    for length in 1..next.len() {
        next[length] = (next[length - 1] + of_length[length - 1]) << 1;
    }
    for code in codes.iter_mut().filter(|code| code.length > 0) {
        code.bits = next[code.length as usize].reverse_bits() >> (32 - code.length);
        next[code.length as usize] += 1;
    }
    codes
}

/// The depth of each leaf in Huffman's tree, from two or more weights in rising order.
fn depths(mut weights: Vec<u64>) -> Vec<u32> {
    let leaves = weights.len();
    let mut parents = vec![0; 2 * leaves - 1];
    // Branches are made in rising order too, so the lightest node heads one of two queues.
    let (mut leaf, mut branch) = (0, leaves);
    for parent in leaves..parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let take_leaf = leaf < leaves && (branch == parent || weights[leaf] <= weights[branch]);
            let queue = if take_leaf { &mut leaf } else { &mut branch };
            weight += weights[*queue];
            parents[*queue] = parent;
            *queue += 1;
        }
        weights.push(weight);
    }
    let mut depths = vec![0; parents.len()];
    for node in (0..parents.len() - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(leaves);
    depths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commoner_symbols_get_shorter_codes() {
        let codes = codes(&[2, 9, 0, 1, 4], 15).map(|code| (code.bits, code.length));
        assert_eq!(codes, [(0b011, 3), (0, 1), (0, 0), (0b111, 3), (0b01, 2)]);
    }

    #[test]
    fn a_code_is_complete_and_within_its_limit_however_skewed_the_counts() {
        let doubling: [u32; 30] = std::array::from_fn(|symbol| 1 << symbol);
        let lone: [u32; 30] = std::array::from_fn(|symbol| u32::from(symbol == 1));
        for (counts, limit) in [(doubling, 15), (doubling, 7), (lone, 15), ([0; 30], 15), ([u32::MAX; 30], 7)] {
            let codes = codes(&counts, limit);
            assert!(
                codes.iter().zip(counts).all(|(code, count)| code.length <= limit && (count == 0 || code.length > 0))
            );
            let used = codes.iter().filter(|code| code.length > 0);
            assert_eq!(used.map(|code| 1 << (limit - code.length)).sum::<u32>(), 1 << limit);
        }
    }
}
