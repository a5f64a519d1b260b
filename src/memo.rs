//! Work that is done once and shared between threads.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

type Entry<V> = Arc<OnceLock<Arc<V>>>;

pub struct Memo<K, V>(Mutex<HashMap<K, Entry<V>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(Mutex::default())
    }
}

impl<K: Hash + Eq, V> Memo<K, V> {
    /// The value for `key`. Other threads that want it wait while `make` runs, so
    /// `make` must not start parallel work.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let entry = lock(&self.0).entry(key).or_default().clone();
        entry.get_or_init(|| Arc::new(make())).clone()
    }
}

/// Locks a mutex. Nothing here is left half changed under one, so poisoning is ignored.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// A hash that is the same on every run.
pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
