//! Stable 64-bit hashes.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh64::Xxh64;

/// Returns a hash that is the same on every run, and in the page as on the command line.
pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = PortableHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

/// PDFs store fingerprints, so a length must hash alike on machines of 32 and 64 bits.
#[derive(Default)]
pub struct PortableHasher(Xxh64);

impl Hasher for PortableHasher {
    fn finish(&self) -> u64 {
        self.0.digest()
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn write_usize(&mut self, number: usize) {
        self.write(&(number as u64).to_le_bytes());
    }
}
