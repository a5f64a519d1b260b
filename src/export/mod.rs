//! Scenes become files: PDF, PNG, GIF and Tabletop Simulator, all written atomically.

pub mod gif;
pub mod names;
pub mod pdf;
pub mod png;
pub mod save;
pub mod tabletop;

/// zlib's level. It is low, because compressing is a large part of a deck's time.
const COMPRESSION: u32 = 2;
