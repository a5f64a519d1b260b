//! How hard files are packed.

/// zlib's level. It is low, because compressing is a large part of a deck's time.
pub const COMPRESSION: u32 = 2;
