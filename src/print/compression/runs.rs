//! A zlib stream that repeats nothing but the byte before.
//!
//! Pencil grain and photographs never repeat, so it is wasted time to look for more than runs. zlib's own
//! strategy for that takes three times as long as this, and fdeflate's fixed codes suit no palette.

use super::huffman::{Code, codes};
use super::tokens::{LONGEST_RUN, RUN, SHORTEST_RUN, TOKENS, Tokens};

const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
const END_OF_BLOCK: usize = 256;
const SYMBOLS: usize = 286;
const LONGEST_CODE: u32 = 15;
/// The lengths of a block's codes have codes too, which are short, and are listed in this order.
const LONGEST_LENGTH_CODE: u32 = 7;
const LENGTH_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
/// Only the first distance is used. With a second, its code is complete.
const DISTANCE_LENGTHS: [u32; 2] = [1, 1];
const OWN_CODES: usize = 2;

pub fn pack_runs(data: &[u8]) -> Vec<u8> {
    let mut out = Bits { bytes: ZLIB_HEADER.into(), ..Bits::default() };
    let (mut tokens, mut is_last) = (Tokens::of(data), false);
    while !is_last {
        let block;
        (block, is_last) = tokens.next_block();
        write_block(&mut out, block, is_last);
    }
    out.bytes.extend((out.length > 0).then_some(out.rest as u8));
    out.bytes.extend(zlib_rs::adler32::adler32(1, data).to_be_bytes());
    out.bytes.shrink_to_fit();
    out.bytes
}

/// A token's symbol, and the bits after its code: the rest of a run's length, and the code of its distance.
fn symbol(token: usize) -> (usize, Code) {
    let Some(more) = token.checked_sub(RUN) else { return (token, Code::default()) };
    if more + SHORTEST_RUN == LONGEST_RUN {
        return (SYMBOLS - 1, Code::new(0, 1));
    }
    // Past the first eight lengths, every four symbols have one more extra bit.
    let extra = more.max(4).ilog2() - 2;
    (END_OF_BLOCK + 1 + 4 * extra as usize + (more >> extra), Code::new(more % (1 << extra), extra + 1))
}

fn write_block(out: &mut Bits, tokens: &[u16], is_last: bool) {
    // Tokens are taken in pairs, so that one need not wait for the one before it.
    let ((pairs, odd), place) = (tokens.as_chunks::<2>(), |token: u16| usize::from(token) % TOKENS);
    let (mut by_token, mut seconds, mut by_symbol) = ([0u32; TOKENS], [0; TOKENS], [0; SYMBOLS]);
    for &[first, second] in pairs {
        by_token[place(first)] += 1;
        seconds[place(second)] += 1;
    }
    odd.iter().for_each(|&last| by_token[place(last)] += 1);
    by_token.iter_mut().zip(seconds).for_each(|(count, more)| *count += more);
    (0..TOKENS).for_each(|token| by_symbol[symbol(token).0] += by_token[token]);
    // An empty block needs two symbols too.
    [0, END_OF_BLOCK].into_iter().for_each(|symbol| by_symbol[symbol] += 1);
    let symbols = codes(&by_symbol, LONGEST_CODE);
    let header = header(&symbols, is_last);
    out.write(header.iter().map(|code| code.length as usize).sum(), header.into_iter());

    let table: [Code; TOKENS] = std::array::from_fn(symbol).map(|(symbol, more)| symbols[symbol].then(more));
    let length = table.iter().zip(by_token).map(|(code, count)| code.length as usize * count as usize).sum();
    out.write(length, pairs.iter().map(|&[first, second]| table[place(first)].then(table[place(second)])));
    let last = odd.iter().map(|&last| table[place(last)]).chain([symbols[END_OF_BLOCK]]);
    out.write(u64::BITS as usize, last);
}

fn header(symbols: &[Code], is_last: bool) -> Vec<Code> {
    let lengths = || symbols.iter().map(|code| code.length).chain(DISTANCE_LENGTHS).map(|length| length as usize);
    let mut counts = [0; LENGTH_ORDER.len()];
    lengths().for_each(|length| counts[length] += 1);
    let of_length = codes(&counts, LONGEST_LENGTH_CODE);
    // Each count is stored without the least that it can be.
    let mut header = vec![
        Code::new(is_last.into(), 1),
        Code::new(OWN_CODES, 2),
        Code::new(SYMBOLS - (END_OF_BLOCK + 1), 5),
        Code::new(DISTANCE_LENGTHS.len() - 1, 5),
        Code::new(LENGTH_ORDER.len() - 4, 4),
    ];
    header.extend(LENGTH_ORDER.map(|length| Code::new(of_length[length].length as usize, 3)));
    header.extend(lengths().map(|length| of_length[length]));
    header
}

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    /// Fewer than eight bits, which are in no byte yet.
    rest: u64,
    length: u32,
}

impl Bits {
    /// The codes have at most `bits` together.
    #[inline(never)]
    fn write(&mut self, bits: usize, codes: impl Iterator<Item = Code>) {
        let (mut end, mut rest, mut length) = (self.bytes.len(), self.rest, self.length);
        self.bytes.resize(end + bits / 8 + 2 * size_of::<u64>(), 0);
        let bytes = &mut self.bytes[..];
        for code in codes {
            (rest, length) = (rest | code.bits << length, length + code.length);
            bytes[end..end + 8].copy_from_slice(&rest.to_le_bytes());
            (end, rest, length) = (end + length as usize / 8, rest >> (length / 8 * 8), length % 8);
        }
        self.bytes.truncate(end);
        (self.rest, self.length) = (rest, length);
    }
}

#[cfg(test)]
mod tests {
    use super::super::tokens::BLOCK_TOKENS;
    use super::*;
    use crate::base::dice::Dice;

    fn assert_comes_back(data: &[u8]) -> usize {
        let (packed, mut room) = (pack_runs(data), vec![0; data.len() + 1]);
        let (unpacked, status) = zlib_rs::decompress_slice(&mut room, &packed, Default::default());
        assert!(status == zlib_rs::ReturnCode::Ok && unpacked == data, "{} bytes: {status:?}", data.len());
        packed.len()
    }

    #[test]
    fn runs_of_every_length_and_noise_come_back_whole() {
        let mut dice = Dice::new(11, "test", 0);
        for length in 0..600 {
            assert_comes_back(&vec![7; length]);
            assert_comes_back(&[&[1, 2, 3][..length % 4], &vec![0; length], &[9; 12][..length % 13]].concat());
            assert_comes_back(&(0..length).map(|_| dice.below(2) as u8).collect::<Vec<_>>());
        }
        for length in [BLOCK_TOKENS - 33, BLOCK_TOKENS - 1, BLOCK_TOKENS, 8 * BLOCK_TOKENS, 24 * BLOCK_TOKENS + 1] {
            assert!(assert_comes_back(&vec![255; length]) < length / 300);
            let noise: Vec<u8> = (0..length).map(|_| dice.below(256) as u8).collect();
            assert!(assert_comes_back(&noise) < length + length / 100);
            // Some of these runs are cut by a block's end.
            assert_comes_back(&[&noise[40..], &vec![255; length], &noise[..40]].concat());
        }
    }

    #[test]
    fn counts_that_would_need_too_long_codes_are_evened_out() {
        let counts = std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b))).map(|(count, _)| count);
        let mut data = Vec::new();
        counts.zip(1..22).for_each(|(count, byte)| data.extend([byte, 0].repeat(count)));
        assert!(assert_comes_back(&data) < data.len() / 3);
    }
}
