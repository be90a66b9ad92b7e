//! A cache of sprites that threads share, with a limit on its memory.

use std::hash::Hash;
use std::sync::Arc;

use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};

use super::sprite::Sprite;

pub(crate) struct SpriteCache<K>(Cache<K, Arc<Sprite>, ByMemory>);

#[derive(Clone)]
struct ByMemory;

impl<K> Weighter<K, Arc<Sprite>> for ByMemory {
    fn weight(&self, _: &K, sprite: &Arc<Sprite>) -> u64 {
        (size_of::<Sprite>() + sprite.bytes()) as u64
    }
}

impl<K: Eq + Hash> SpriteCache<K> {
    pub(crate) fn new(max_bytes: u64) -> Self {
        // Shards divide the limit among themselves, and a large tile might not fit in one of several.
        let options = OptionsBuilder::new().shards(1).weight_capacity(max_bytes).build().expect("the capacity is set");
        Self(Cache::with_options(options, ByMemory, DefaultHashBuilder::default(), DefaultLifecycle::default()))
    }

    /// The sprite for `key`. No lock is held while `paint` runs, so a miss delays no other thread.
    pub(crate) fn get(&self, key: K, paint: impl FnOnce() -> Sprite) -> Arc<Sprite> {
        self.0.get(&key).unwrap_or_else(|| {
            let sprite = Arc::new(paint());
            self.0.insert(key, Arc::clone(&sprite));
            sprite
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::palette::RED;

    fn line() -> Sprite {
        let mut sprite = Sprite::default();
        (0..4_000).for_each(|x| sprite.push(x, 0, RED, u8::MAX));
        sprite
    }

    #[test]
    fn it_keeps_a_large_sprite_and_stays_within_its_limit() {
        let cache = SpriteCache::new(10_000);
        let first = cache.get(0, line);
        assert!(Arc::ptr_eq(&first, &cache.get(0, line)));
        (1..10).for_each(|key| drop(cache.get(key, line)));
        assert!((1..=2).contains(&cache.0.len()));
    }
}
