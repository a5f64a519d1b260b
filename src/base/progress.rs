//! The callback through which a long job reports its progress.

/// Is called from any thread each time that a part of the job is done. Its argument is the total number of parts.
pub type Progress<'a> = &'a (dyn Fn(usize) + Sync);
