//! A fixed-size transposition table that evicts the entries that were cheapest to compute.

use crate::shogi::search::releasable_vec;

const WAYS: usize = 4;

#[derive(Clone, Copy, Default)]
struct Entry<T> {
    key: u64,
    /// The nodes that the entry cost, or 0 for an empty entry.
    work: u32,
    value: T,
}

pub(super) struct Table<T> {
    buckets: Vec<[Entry<T>; WAYS]>,
}

impl<T: Copy + Default> Table<T> {
    pub(super) fn new(bytes: usize) -> Self {
        let length = bytes / size_of::<[Entry<T>; WAYS]>();
        Self { buckets: releasable_vec(length.max(1), [Entry::default(); WAYS]) }
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }

    pub(super) fn get(&self, key: u64) -> Option<T> {
        self.buckets[self.index(key)].iter().find(|entry| entry.key == key && entry.work > 0).map(|entry| entry.value)
    }

    /// The value for `key`, which is inserted as the default if it is missing. `nodes` is added to the entry's cost.
    pub(super) fn entry(&mut self, key: u64, nodes: u64) -> &mut T {
        let index = self.index(key);
        let bucket = &mut self.buckets[index];
        let way = bucket.iter().position(|entry| entry.key == key && entry.work > 0).unwrap_or_else(|| {
            let cheapest = (0..WAYS).min_by_key(|&way| bucket[way].work).unwrap_or(0);
            // Subtract the evicted cost from the other entries, or old expensive ones would fill the table forever.
            let lost = bucket[cheapest].work;
            bucket.iter_mut().filter(|entry| entry.work > 0).for_each(|entry| entry.work = (entry.work - lost).max(1));
            bucket[cheapest] = Entry { key, ..Entry::default() };
            cheapest
        });
        let entry = &mut bucket[way];
        entry.work = entry.work.saturating_add(u32::try_from(nodes.max(1)).unwrap_or(u32::MAX));
        &mut entry.value
    }

    /// Removes an entry, and returns its cost in nodes.
    pub(super) fn remove(&mut self, key: u64) -> u64 {
        let index = self.index(key);
        let entry = self.buckets[index].iter_mut().find(|entry| entry.key == key && entry.work > 0);
        entry.map_or(0, |entry| std::mem::take(&mut entry.work).into())
    }
}
