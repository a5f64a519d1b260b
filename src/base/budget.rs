//! Keeps threads from taking more memory together than a limit, however many cores there are.

use std::sync::{Condvar, Mutex};

use super::lock::lock;

pub struct Budget {
    limit: u64,
    taken: Mutex<u64>,
    freed: Condvar,
}

/// Gives its bytes back when it is dropped.
pub struct BudgetShare<'a> {
    budget: &'a Budget,
    bytes: u64,
}

impl Budget {
    pub const fn new(limit: u64) -> Budget {
        Budget { limit, taken: Mutex::new(0), freed: Condvar::new() }
    }

    /// Waits until there is room. More than the whole limit is granted when nothing else is
    /// taken. Whoever holds a share must take no second one, and start no parallel work.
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
