//! A map that forgets.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;
use std::time::Duration;

use tokio::time::Instant;

use super::lock;

type Entries<K, V> = HashMap<K, (Instant, V)>;

/// Each entry lasts a fixed time from when it was put in.
pub struct Recent<K, V> {
    life: Duration,
    /// The entries, and when the old ones were last cleared out.
    entries: Mutex<(Entries<K, V>, Instant)>,
}

impl<K: Hash + Eq, V: Clone> Recent<K, V> {
    pub fn new(life: Duration) -> Self {
        Self { life, entries: Mutex::new((HashMap::new(), Instant::now())) }
    }

    fn change<T>(&self, change: impl FnOnce(&mut Entries<K, V>) -> T) -> T {
        let (entries, cleared_at) = &mut *lock(&self.entries);
        if cleared_at.elapsed() > self.life / 4 {
            entries.retain(|_, (since, _)| since.elapsed() < self.life);
            *cleared_at = Instant::now();
        }
        change(entries)
    }

    pub fn insert(&self, key: K, value: V) {
        self.change(|entries| entries.insert(key, (Instant::now(), value)));
    }

    /// What it finds may be a little past its life.
    pub fn get_or_insert(&self, key: K, value: V) -> V {
        self.change(|entries| entries.entry(key).or_insert((Instant::now(), value)).1.clone())
    }

    pub fn get(&self, key: &K) -> Option<V> {
        lock(&self.entries).0.get(key).filter(|(since, _)| since.elapsed() < self.life).map(|(_, value)| value.clone())
    }

    pub fn remove(&self, key: &K) -> Option<V> {
        lock(&self.entries).0.remove(key).filter(|(since, _)| since.elapsed() < self.life).map(|(_, value)| value)
    }
}
