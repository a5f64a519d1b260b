//! Work that is done once and shared between threads.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock};

use super::lock::lock;

struct MemoEntry<V> {
    value: Arc<OnceLock<Arc<V>>>,
    is_reused: bool,
}

pub struct Memo<K, V>(Mutex<HashMap<K, MemoEntry<V>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(Mutex::default())
    }
}

impl<K: Hash + Eq, V> Memo<K, V> {
    /// The value for `key`. Other threads that want it wait while `make` runs, so
    /// `make` must not start parallel work.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let value = (lock(&self.0).entry(key).and_modify(|entry| entry.is_reused = true))
            .or_insert_with(|| MemoEntry { value: Arc::default(), is_reused: false })
            .value
            .clone();
        value.get_or_init(|| Arc::new(make())).clone()
    }

    pub fn values(&self) -> Vec<Arc<V>> {
        lock(&self.0).values().filter_map(|entry| entry.value.get().cloned()).collect()
    }

    /// If the values weigh more than `limit`, forgets those that were not asked for again
    /// since the last time, and all of them if that is not enough.
    pub fn trim(&self, limit: usize, weigh: impl Fn(&V) -> usize) {
        let mut entries = lock(&self.0);
        for _ in 0..2 {
            if entries.values().filter_map(|entry| entry.value.get()).map(|value| weigh(value)).sum::<usize>() > limit {
                entries.retain(|_, entry| std::mem::take(&mut entry.is_reused));
            }
        }
    }
}
