//! Scenes become files: PDF, PNG, GIF and Tabletop Simulator, all written atomically.

pub mod gif;
pub mod names;
pub mod pdf;
pub mod png;
pub mod save;
pub mod tabletop;

/// zlib's level for pictures. Higher ones take twice as long for a few percent.
const COMPRESSION: u32 = 2;
