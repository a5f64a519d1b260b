//! Short stand-ins for long values.

use std::hash::{DefaultHasher, Hash, Hasher};

/// A hash that is the same on every run.
pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
