//! Locking that cannot fail.

use std::sync::{Mutex, MutexGuard};

/// Locks a mutex. Nothing here is left half changed under one, so poisoning is ignored.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}
