//! A cache whose values are computed once and shared between threads.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock};

use super::lock::lock;

struct MemoEntry<V> {
    value: Arc<OnceLock<Arc<V>>>,
    /// Whether the entry was asked for again since it was created or last survived a trim.
    is_reused: bool,
}

pub struct Memo<K, V>(Mutex<HashMap<K, MemoEntry<V>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(Mutex::default())
    }
}

impl<K: Hash + Eq, V> Memo<K, V> {
    /// Returns the value for `key`, and calls `make` if there is none yet. Other threads that want the value wait
    /// while `make` runs, so `make` must not start parallel work.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        // The map is unlocked before `make` runs, so that other keys do not wait.
        let value = {
            let mut entries = lock(&self.0);
            let entry = entries
                .entry(key)
                .and_modify(|entry| entry.is_reused = true)
                .or_insert_with(|| MemoEntry { value: Arc::default(), is_reused: false });
            entry.value.clone()
        };
        value.get_or_init(|| Arc::new(make())).clone()
    }

    pub fn values(&self) -> Vec<Arc<V>> {
        lock(&self.0).values().filter_map(|entry| entry.value.get().cloned()).collect()
    }

    /// If the values weigh more than `limit`, evicts those that were not reused since the last eviction. If that is
    /// not enough, evicts them all.
    pub fn trim(&self, limit: usize, weigh: impl Fn(&V) -> usize) {
        let mut entries = lock(&self.0);
        // The first pass clears every `is_reused`, so a second pass evicts all that is left.
        for _ in 0..2 {
            let weight: usize = entries.values().filter_map(|entry| entry.value.get()).map(|value| weigh(value)).sum();
            if weight > limit {
                entries.retain(|_, entry| std::mem::take(&mut entry.is_reused));
            }
        }
    }
}
