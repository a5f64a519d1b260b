//! What the tool refuses outright, before it takes the memory.

use std::ops::RangeInclusive;

pub const TEXT_FILE_MB: u64 = 4;
pub const ART_FILE_MB: u64 = 256;
pub const MEGAPIXELS: u64 = 64;
pub const SHAPES: RangeInclusive<usize> = 2..=8;
pub const COLORS: RangeInclusive<usize> = 1..=12;
pub const NUMBERS: RangeInclusive<i64> = 1..=99;
pub const AMOUNTS: RangeInclusive<i64> = -99..=99;
pub const SLOTS: usize = 100;
pub const ACTION_TEMPLATES: usize = 500;
pub const NAME_CHARACTERS: usize = 60;
pub const PHRASE_CHARACTERS: usize = 2000;
pub const DPI: RangeInclusive<u32> = 72..=1200;
pub const CARDS_PER_RUN: usize = 10_000;
pub const PLAYERS: RangeInclusive<usize> = 2..=6;
pub const INPUT_LINE_BYTES: usize = 4096;

pub fn too_many_pixels(width: u32, height: u32) -> bool {
    u64::from(width) * u64::from(height) > MEGAPIXELS * 1_000_000
}
