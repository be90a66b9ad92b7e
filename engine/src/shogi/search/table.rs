//! The transposition table: what is known of positions already searched.

use saisho_rules::shogi::ShogiMove;

use crate::shogi::score::is_mate;

/// A vector whose memory goes back to the system when it is dropped.
///
/// glibc keeps freed blocks of up to 32 MiB for reuse, so this reserves more. Pages never touched cost nothing.
pub(in crate::shogi) fn releasable_vec<T: Clone>(length: usize, value: T) -> Vec<T> {
    let mut items = Vec::with_capacity(length.max((33 << 20) / size_of::<T>()));
    items.resize(length, value);
    items
}

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    AtMost,
    AtLeast,
    Exact,
}

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SearchResult {
    pub(super) best: Option<ShogiMove>,
    pub(super) value: i32,
    pub(super) eval: i32,
    pub(super) depth: i32,
    pub(super) bound: Bound,
}

impl SearchResult {
    /// Whether the true value is known to be on the same side of `threshold` as the stored one.
    #[inline]
    pub(super) fn settles(&self, threshold: i32) -> bool {
        self.bound == Bound::Exact || self.bound == if self.value >= threshold { Bound::AtLeast } else { Bound::AtMost }
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    check: u32,
    best: Option<ShogiMove>,
    value: i16,
    eval: i16,
    depth: u8,
    bound: Bound,
    /// 0 for an empty entry.
    generation: u8,
}

/// One cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

pub(super) struct Table {
    buckets: Vec<Bucket>,
    generation: u8,
}

impl Table {
    pub(super) fn new(megabytes: usize) -> Self {
        let length = (megabytes << 20) / size_of::<Bucket>();
        Self { buckets: releasable_vec(length.max(256), Bucket::default()), generation: 1 }
    }

    /// Starts a new generation, so that the existing entries are the first to be replaced.
    pub(super) fn age(&mut self) {
        self.generation = self.generation % u8::MAX + 1;
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }

    /// Looks up a position. After a hash collision the move belongs to another position, so check that it is legal.
    #[inline]
    pub(super) fn get(&self, key: u64, ply: usize) -> Option<SearchResult> {
        let entry = self.buckets[self.index(key)].0.iter().find(|entry| entry.check == key as u32)?;
        (entry.generation != 0).then(|| SearchResult {
            best: entry.best,
            value: shift_mate(entry.value.into(), -(ply as i32)),
            eval: entry.eval.into(),
            depth: entry.depth.into(),
            bound: entry.bound,
        })
    }

    #[inline]
    pub(super) fn put(&mut self, key: u64, ply: usize, result: SearchResult) {
        let index = self.index(key);
        let check = key as u32;
        let generation = self.generation;
        let worth = |entry: &&mut Entry| match entry {
            _ if entry.check == check => -1,
            _ => i32::from(entry.depth) + if entry.generation == generation { 8 } else { 0 },
        };
        let Some(entry) = self.buckets[index].0.iter_mut().min_by_key(worth) else { return };
        let is_same = entry.check == check;
        let best = result.best.or(entry.best.filter(|_| is_same));
        if is_same && result.bound != Bound::Exact && result.depth + 3 < entry.depth.into() {
            (entry.best, entry.generation) = (best, generation);
            return;
        }
        let value = shift_mate(result.value, ply as i32) as i16;
        let eval = result.eval as i16;
        let depth = result.depth as u8;
        *entry = Entry { check, best, value, eval, depth, bound: result.bound, generation };
    }
}

/// Converts a mate's distance. The search counts it from the root, and the table from the stored position.
#[inline]
fn shift_mate(value: i32, plies: i32) -> i32 {
    if is_mate(value) { value + value.signum() * plies } else { value }
}
