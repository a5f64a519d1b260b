//! Locking that cannot fail.

use std::sync::{Mutex, MutexGuard};

/// Locks a mutex and ignores poisoning, since this crate leaves no data half changed under a lock.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}
