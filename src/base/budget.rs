//! A memory budget that all threads share, so that more cores do not need more memory.

use std::sync::{Condvar, Mutex};

use super::lock::lock;

pub struct Budget {
    limit: u64,
    taken: Mutex<u64>,
    freed: Condvar,
}

/// A reservation of bytes, which returns them to the budget when it is dropped.
pub struct BudgetShare<'a> {
    budget: &'a Budget,
    bytes: u64,
}

impl Budget {
    pub const fn new(limit: u64) -> Budget {
        Budget { limit, taken: Mutex::new(0), freed: Condvar::new() }
    }

    /// Reserves `bytes`, and blocks until there is room. A request above the whole limit is granted when nothing else
    /// is reserved. To avoid a deadlock, the holder of a share must not take a second one or start parallel work.
    pub fn take(&self, bytes: u64) -> BudgetShare<'_> {
        let waited = self.freed.wait_while(lock(&self.taken), |taken| *taken > 0 && *taken + bytes > self.limit);
        *waited.unwrap_or_else(|poisoned| poisoned.into_inner()) += bytes;
        BudgetShare { budget: self, bytes }
    }
}

impl Drop for BudgetShare<'_> {
    fn drop(&mut self) {
        *lock(&self.budget.taken) -= self.bytes;
        self.budget.freed.notify_all();
    }
}
