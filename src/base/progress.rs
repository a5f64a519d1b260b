//! How long jobs say how far they are.

/// Called with the number of parts in the job, each time that one is done, from any thread.
pub type Progress<'a> = &'a (dyn Fn(usize) + Sync);
