//! What the tool refuses outright, before it takes the memory.

use std::ops::RangeInclusive;

pub const MB: u64 = 1_000_000;
pub const TEXT_FILE_MB: u64 = 4;
pub const ART_FILE_MB: u64 = 256;
pub const MEGAPIXELS: u64 = 64;
pub const PHRASE_CHARACTERS: usize = 2000;
pub const DPI: RangeInclusive<u32> = 72..=1200;
pub const CARDS_PER_RUN: usize = 10_000;
pub const INPUT_LINE_BYTES: usize = 4096;

pub fn too_many_pixels(width: u32, height: u32) -> bool {
    u64::from(width) * u64::from(height) > MEGAPIXELS * 1_000_000
}
