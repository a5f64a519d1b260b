//! Work that is done once and shared between threads.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock};

use super::lock::lock;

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
