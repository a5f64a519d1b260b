//! Four pixels side by side, so that one instruction works on all of them.

use wide::bytemuck::cast;
use wide::{u16x8, u32x4};

const _: () = assert!(cfg!(target_endian = "little"), "a pixel's red is taken for the lowest byte of its number");

pub const FOUR: usize = 4;
pub type Pixels = [[u8; 4]; FOUR];

/// Four pixels with two lanes each: red and blue, then green and alpha.
pub type Channels = [u16x8; 2];

#[inline]
pub fn split(pixels: Pixels) -> Channels {
    let pairs: u16x8 = cast(pixels);
    [pairs & u16x8::splat(255), pairs >> 8]
}

#[inline]
pub fn joined([even, odd]: Channels) -> Pixels {
    cast(even | odd << 8)
}

/// The low half of each pixel's number, in both of its lanes.
#[inline]
pub fn doubled(numbers: u32x4) -> u16x8 {
    cast(numbers & u32x4::splat(0xffff) | numbers << 16)
}

/// Each lane, `share` 256ths of the way from one value to the other. What wraps around cancels out.
#[inline]
pub fn mix(from: u16x8, to: u16x8, share: u16x8) -> u16x8 {
    ((from << 8) + (to - from) * share + u16x8::splat(128)) >> 8
}

/// Each lane times so many 255ths, rounded.
#[inline]
pub fn times(values: u16x8, factors: u16x8) -> u16x8 {
    (values * factors + u16x8::splat(128)).mul_keep_high(u16x8::splat(257))
}

/// How much of each pixel is covered, from 255ths to 256ths.
#[inline]
pub fn shares(covers: [u8; FOUR]) -> u32x4 {
    let covers = u32x4::from_array(covers.map(u32::from));
    covers + (covers >> 7)
}

/// Takes each pixel so many 256ths of the way to its color.
#[inline]
pub fn fade(pixels: &mut Pixels, colors: Channels, shares: u32x4) {
    let (under, shares) = (split(*pixels), doubled(shares));
    *pixels = joined([0, 1].map(|i| mix(under[i], colors[i], shares)));
}

/// Lays premultiplied colors over pixels.
#[inline]
pub fn lay(pixels: &mut Pixels, colors: Channels) {
    let (under, through) = (split(*pixels), u16x8::splat(256) - doubled(cast::<_, u32x4>(colors[1]) >> 16));
    // No channel of a color is over its alpha, so the sums stay within a byte.
    *pixels = joined([0, 1].map(|i| colors[i] + ((under[i] * through) >> 8)));
}

/// Four items from `at` on, with blanks past the end.
#[inline]
pub fn four_at<T: Copy + Default>(items: &[T], at: usize) -> [T; FOUR] {
    let padded = || std::array::from_fn(|i| items.get(at + i).copied().unwrap_or_default());
    items[at..].first_chunk().copied().unwrap_or_else(padded)
}

/// Gives `draw` a row's pixels four at a time, with the place of the first. What it draws past the end is dropped.
#[inline(always)]
pub fn by_fours(row: &mut [[u8; 4]], mut draw: impl FnMut(&mut Pixels, usize)) {
    let (fours, rest) = row.as_chunks_mut();
    for (number, pixels) in fours.iter_mut().enumerate() {
        draw(pixels, FOUR * number);
    }
    if !rest.is_empty() {
        let mut last = four_at(rest, 0);
        draw(&mut last, FOUR * fours.len());
        rest.iter_mut().zip(last).for_each(|(pixel, new)| *pixel = new);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_round_as_plain_arithmetic_does() {
        for (a, b) in (0..=255).flat_map(|a| (0..=255).map(move |b| (a, b))) {
            let [wide_a, wide_b] = [a, b].map(u16x8::splat);
            assert_eq!(times(wide_a, wide_b), u16x8::splat((a * b + 127) / 255));
            for share in [0, 1, 100, 255, 256] {
                let mixed = (a * (256 - share) + b * share + 128) / 256;
                assert_eq!(mix(wide_a, wide_b, u16x8::splat(share)), u16x8::splat(mixed));
            }
        }
    }
}
