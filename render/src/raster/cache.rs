//! A map that threads share, with a limit on its memory.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, PoisonError, RwLock};

pub(crate) struct Cache<K, V> {
    budget: usize,
    bytes_of: fn(&V) -> usize,
    entries: RwLock<HashMap<K, Arc<V>>>,
}

impl<K: Eq + Hash, V> Cache<K, V> {
    pub(crate) fn new(budget: usize, bytes_of: fn(&V) -> usize) -> Self {
        Self { budget, bytes_of, entries: RwLock::default() }
    }

    /// The value for `key`. No lock is held while `make` runs, so a miss delays no other thread.
    pub(crate) fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        if let Some(found) = self.entries.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return Arc::clone(found);
        }
        let made = Arc::new(make());
        let mut entries = self.entries.write().unwrap_or_else(PoisonError::into_inner);
        // Budgets are set above what play needs, so starting afresh is eviction enough.
        if entries.values().chain([&made]).map(|value| (self.bytes_of)(value)).sum::<usize>() > self.budget {
            entries.clear();
        }
        Arc::clone(entries.entry(key).or_insert(made))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_values_until_the_budget_is_spent() {
        let cache = Cache::new(10, |bytes: &usize| *bytes);
        cache.get('a', || 6);
        assert_eq!(*cache.get('a', || 1), 6);
        cache.get('b', || 6);
        assert_eq!(*cache.get('a', || 1), 1);
    }
}
