//! Seeded random numbers that are the same in every release and on every platform.
//!
//! `rand` promises the ChaCha8 stream but not how it samples from it, so every
//! choice here is built on `next_u64` alone.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// The parameters of the 64-bit FNV-1a hash, which is the same on every platform.
const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;
/// An `f32` has 24 bits of precision, so it holds this many steps exactly.
const FLOAT_STEPS: usize = 1 << 24;

pub struct Dice(ChaCha8Rng);

impl Dice {
    /// Creates dice for one `purpose` (up to 16 bytes) and one `item`, so that a change to
    /// one part of a deal leaves the others as they were.
    pub fn new(seed: u64, purpose: &str, item: u64) -> Dice {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&item.to_le_bytes());
        for (slot, byte) in key[16..].iter_mut().zip(purpose.bytes()) {
            *slot = byte;
        }
        Dice(ChaCha8Rng::from_seed(key))
    }

    /// Creates dice for an item that is identified by a name of any length.
    pub fn named(seed: u64, purpose: &str, name: &str) -> Dice {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        Dice::new(seed, purpose, name.bytes().fold(FNV_OFFSET_BASIS, mix))
    }

    /// Returns a random index into `weights`, with a chance in proportion to its weight. The weights must not all be
    /// 0.
    pub fn weighted(&mut self, weights: &[usize]) -> usize {
        let roll = self.below(weights.iter().sum());
        let mut running_total = 0;
        for (index, weight) in weights.iter().enumerate() {
            running_total += weight;
            if roll < running_total {
                return index;
            }
        }
        0
    }

    /// Returns a random number in `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(FLOAT_STEPS) as f32 / FLOAT_STEPS as f32
    }

    /// Returns one of `choices`, which must not be empty.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    /// Returns `count` different numbers from `0..total`, in random order.
    pub fn draw(&mut self, count: usize, total: usize) -> Vec<usize> {
        let mut all: Vec<usize> = (0..total).collect();
        for i in 0..count.min(total) {
            all.swap(i, i + self.below(total - i));
        }
        all.truncate(count);
        all
    }

    /// Returns the numbers `0..total` in random order.
    pub fn order(&mut self, total: usize) -> Vec<usize> {
        self.draw(total, total)
    }
}
