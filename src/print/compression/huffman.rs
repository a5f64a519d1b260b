//! Codes that give frequent symbols few bits, as RFC 1951 lays them out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Up to 56 bits, with the first to be written lowest.
#[derive(Clone, Copy, Default)]
pub struct Code {
    pub bits: u64,
    pub length: u32,
}

impl Code {
    pub fn new(bits: usize, length: u32) -> Code {
        Code { bits: bits as u64, length }
    }

    pub fn then(self, next: Code) -> Code {
        Code { bits: self.bits | next.bits << self.length, length: self.length + next.length }
    }
}

/// A code of at most `longest` bits for each symbol that is counted. There must be two or more.
pub fn codes(counts: &[u32], longest: u32) -> Vec<Code> {
    // Evening out the counts makes the tree shallower.
    let lengths_at = |shift: u32| lengths(counts.iter().map(|count| count.div_ceil(1 << shift)));
    let lengths = (0..u32::BITS).map(lengths_at).find(|lengths| lengths.iter().all(|&length| length <= longest));
    let mut codes: Vec<Code> = lengths.into_iter().flatten().map(|length| Code::new(0, length)).collect();
    let mut next = 0u64;
    for length in 1..=longest {
        for code in codes.iter_mut().filter(|code| code.length == length) {
            code.bits = next.reverse_bits() >> (u64::BITS - length);
            next += 1;
        }
        next <<= 1;
    }
    codes
}

/// Each symbol's depth in Huffman's tree.
fn lengths(counts: impl ExactSizeIterator<Item = u32>) -> Vec<u32> {
    let (symbols, mut parents) = (counts.len(), vec![None; counts.len()]);
    let mut rarest: BinaryHeap<_> = counts.zip(0..).filter(|(count, _)| *count > 0).map(Reverse).collect();
    while let (Some(Reverse((count, a))), Some(Reverse((more, b)))) = (rarest.pop(), rarest.pop()) {
        (parents[a], parents[b]) = (Some(parents.len()), Some(parents.len()));
        rarest.push(Reverse((count + more, parents.len())));
        parents.push(None);
    }
    // A parent comes after its children.
    let mut depths = vec![0; parents.len()];
    for (node, parent) in parents.iter().enumerate().rev() {
        depths[node] = parent.map_or(0, |parent: usize| depths[parent] + 1);
    }
    depths.truncate(symbols);
    depths
}
