//! Codes that give frequent symbols few bits, as RFC 1951 lays them out.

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
    let lengths = lengths.unwrap_or_default();
    // The codes of each length count up, from where those of all shorter ones end.
    let mut next = vec![0u64; longest as usize + 2];
    lengths.iter().filter(|&&length| length > 0).for_each(|&length| next[length as usize + 1] += 2);
    (1..next.len()).for_each(|length| next[length] += 2 * next[length - 1]);
    let code = |length: u32| {
        next[length as usize] += 1;
        Code { bits: (next[length as usize] - 1).reverse_bits().unbounded_shr(u64::BITS - length), length }
    };
    lengths.into_iter().map(code).collect()
}

/// Each symbol's depth in Huffman's tree.
fn lengths(counts: impl ExactSizeIterator<Item = u32>) -> Vec<u32> {
    let mut lengths = vec![0; counts.len()];
    let mut symbols: Vec<(u32, u32)> = counts.zip(0..).filter(|(count, _)| *count > 0).collect();
    symbols.sort_unstable_by_key(|&(count, symbol)| u64::from(count) << 32 | u64::from(symbol));
    // The leaves rise in weight, and so do the branches after them. The rarest node is the next of either.
    let mut weights: Vec<u32> = symbols.iter().map(|(count, _)| *count).collect();
    let (mut parents, mut leaf, mut branch) = (vec![0; 2 * symbols.len() - 1], 0, symbols.len());
    for parent in symbols.len()..parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let is_leaf = leaf < symbols.len() && weights.get(branch).is_none_or(|&other| weights[leaf] <= other);
            let rarest = if is_leaf { &mut leaf } else { &mut branch };
            (parents[*rarest], weight) = (parent, weight + weights[*rarest]);
            *rarest += 1;
        }
        weights.push(weight);
    }
    // A parent comes after its children, and the root last.
    let mut depths = vec![0; parents.len()];
    (0..parents.len() - 1).rev().for_each(|node| depths[node] = depths[parents[node]] + 1);
    symbols.iter().zip(depths).for_each(|(&(_, symbol), depth)| lengths[symbol as usize] = depth);
    lengths
}
