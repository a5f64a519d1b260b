//! Scenes become files: PNG, GIF and Tabletop Simulator.

pub mod gif;
pub mod names;
pub mod png;
pub mod tabletop;

/// zlib's level. It is low, because compressing is a large part of a deck's time.
pub const COMPRESSION: u32 = 2;
