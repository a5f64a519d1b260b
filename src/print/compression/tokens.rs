//! Tells runs of one byte from the bytes between them.

use wide::u8x16;

pub const SHORTEST_RUN: usize = 3;
pub const LONGEST_RUN: usize = 258;
/// A token is a byte, or this plus the length of a run past the shortest.
pub const RUN: usize = 256;
pub const TOKENS: usize = 512;
/// Each block has codes of its own, and about this many tokens.
pub const BLOCK_TOKENS: usize = 1 << 15;
/// So many bytes become tokens together, before it is known where the next run starts.
const AHEAD: usize = 32;
/// Of a number that is read from any bit on, this many bits can be relied on.
const SURE_BITS: usize = 56;
/// The first byte's bit. That byte repeats nothing, so the bits of the others start at a whole byte.
const FIRST_BIT: usize = 7;

pub struct Tokens<'a> {
    data: &'a [u8],
    /// A bit for each byte, set if it repeats the one before. The last few are left clear, and clear ones follow.
    repeats: Vec<u8>,
    at: usize,
    room: Vec<u16>,
}

impl Tokens<'_> {
    pub fn of(data: &[u8]) -> Tokens<'_> {
        let sixteens = |from: usize| data.get(from..).unwrap_or_default().as_chunks().0.iter().copied();
        let bits = |(bytes, next)| u8x16::from_array(bytes).simd_eq(u8x16::from_array(next)).to_bitmask() as u16;
        let mut repeats = vec![0; data.len() / 8 + 2 * size_of::<u64>()];
        for (out, pair) in repeats[1..].as_chunks_mut().0.iter_mut().zip(sixteens(0).zip(sixteens(1))) {
            *out = bits(pair).to_le_bytes();
        }
        Tokens { data, repeats, at: 0, room: vec![0; data.len().min(BLOCK_TOKENS) + AHEAD] }
    }

    /// The next block's tokens, and whether they are the last.
    #[inline(never)]
    pub fn next_block(&mut self) -> (&[u16], bool) {
        let (data, repeats, room) = (self.data, &self.repeats[..], &mut self.room[..]);
        let repeats_from = |at: usize| {
            let (byte, bit) = ((FIRST_BIT + at) / 8, (FIRST_BIT + at) % 8);
            u64::from_le_bytes(repeats[byte..byte + 8].try_into().unwrap_or_default()) >> bit
        };
        let copy = |bytes: &[u8], to: &mut [u16]| to.iter_mut().zip(bytes).for_each(|(to, &byte)| *to = byte.into());
        let (mut at, mut count) = (self.at, 0);
        while count < BLOCK_TOKENS {
            let Some(ahead) = data[at..].first_chunk::<AHEAD>() else {
                copy(&data[at..], &mut room[count..]);
                return (&room[..count + data.len() - at], true);
            };
            copy(ahead, &mut room[count..count + AHEAD]);
            let same = repeats_from(at);
            let plain = (same & same >> 1 & same >> 2 | 1 << AHEAD).trailing_zeros() as usize;
            (at, count) = (at + plain, count + plain);
            if plain == AHEAD {
                continue;
            }
            let mut end = at;
            while !repeats_from(end) & ((1 << SURE_BITS) - 1) == 0 {
                end += SURE_BITS;
            }
            end += repeats_from(end).trailing_ones() as usize;
            while end - at >= SHORTEST_RUN && count < BLOCK_TOKENS {
                let length = (end - at).min(LONGEST_RUN);
                room[count] = (RUN + length - SHORTEST_RUN) as u16;
                (at, count) = (at + length, count + 1);
            }
        }
        self.at = at;
        (&room[..count], false)
    }
}
