//! Seeded chance that never changes.
//!
//! `rand` promises the ChaCha8 stream but not how it samples from it, so every
//! choice here is built on `next_u64` alone.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

pub struct Dice(ChaCha8Rng);

impl Dice {
    /// Dice for one `purpose` (up to 16 bytes) and one `item`, so that a change to
    /// one part of a deal leaves the others as they were.
    pub fn new(seed: u64, purpose: &str, item: u64) -> Dice {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&item.to_le_bytes());
        key[16..].iter_mut().zip(purpose.bytes()).for_each(|(slot, byte)| *slot = byte);
        Dice(ChaCha8Rng::from_seed(key))
    }

    /// The same for an item that has a name of any length.
    pub fn named(seed: u64, purpose: &str, name: &str) -> Dice {
        // FNV-1a, which is the same on every platform.
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Dice::new(seed, purpose, name.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
    }

    /// One of the weights' places, each as likely as its weight. They must not all be 0.
    pub fn weighted(&mut self, weights: &[usize]) -> usize {
        let (roll, mut passed) = (self.below(weights.iter().sum()), 0);
        let is_reached = |weight: &usize| {
            passed += weight;
            roll < passed
        };
        weights.iter().position(is_reached).unwrap_or(0)
    }

    /// One of `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1 << 24) as f32 / (1 << 24) as f32
    }

    /// One of `choices`, which must not be empty.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    /// `count` different numbers from `0..total`, in random order.
    pub fn draw(&mut self, count: usize, total: usize) -> Vec<usize> {
        let mut all: Vec<usize> = (0..total).collect();
        for i in 0..count.min(total) {
            all.swap(i, i + self.below(total - i));
        }
        all.truncate(count);
        all
    }

    /// `0..total` in random order.
    pub fn order(&mut self, total: usize) -> Vec<usize> {
        self.draw(total, total)
    }
}
