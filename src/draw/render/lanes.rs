//! SIMD helpers that blend four pixels at a time.

use wide::bytemuck::cast;
use wide::{u16x8, u32x4};

const _: () = assert!(cfg!(target_endian = "little"), "a pixel's red is taken for the lowest byte of its number");

pub const FOUR: usize = 4;
pub type Pixels = [[u8; 4]; FOUR];

/// Four pixels with two lanes each: red and blue, then green and alpha.
pub type Channels = [u16x8; 2];

/// Maps two items in an inner loop. An array's own `map` is not always inlined, and then `cargo run` is twice as slow.
#[inline(always)]
pub fn map_two<T, U>([a, b]: [T; 2], convert: impl Fn(T) -> U) -> [U; 2] {
    [convert(a), convert(b)]
}

/// Maps four items, as [`map_two`] does two.
#[inline(always)]
pub fn map_four<T, U>([a, b, c, d]: [T; FOUR], convert: impl Fn(T) -> U) -> [U; FOUR] {
    [convert(a), convert(b), convert(c), convert(d)]
}

/// Widens each channel to a lane of 16 bits, which leaves room for products.
#[inline]
pub fn split(pixels: Pixels) -> Channels {
    let pairs: u16x8 = cast(pixels);
    [pairs & u16x8::splat(255), pairs >> 8]
}

/// Undoes [`split`].
#[inline]
pub fn joined([even, odd]: Channels) -> Pixels {
    cast(even | odd << 8)
}

/// Copies the low 16 bits of each pixel's number into both of its lanes.
#[inline]
pub fn doubled(numbers: u32x4) -> u16x8 {
    cast(numbers & u32x4::splat(0xffff) | numbers << 16)
}

/// Moves each lane `share` 256ths of the way from one value to the other. Overflows wrap around and cancel out.
#[inline]
pub fn mix(from: u16x8, to: u16x8, share: u16x8) -> u16x8 {
    ((from << 8) + (to - from) * share + u16x8::splat(128)) >> 8
}

/// Multiplies each lane by a factor in 255ths, and rounds.
#[inline]
pub fn times(values: u16x8, factors: u16x8) -> u16x8 {
    (values * factors + u16x8::splat(128)).mul_keep_high(u16x8::splat(257))
}

/// Converts each pixel's coverage from 255ths to 256ths, so that a shift can stand in for a division.
#[inline]
pub fn to_256ths(coverage: [u8; FOUR]) -> u32x4 {
    let coverage = u32x4::from_array(map_four(coverage, u32::from));
    coverage + (coverage >> 7)
}

/// Moves each pixel toward its color, by its share in 256ths.
#[inline]
pub fn fade(pixels: &mut Pixels, colors: Channels, shares: u32x4) {
    let under = split(*pixels);
    let shares = doubled(shares);
    *pixels = joined(map_two([0, 1], |i| mix(under[i], colors[i], shares)));
}

/// Composites premultiplied colors over pixels.
#[inline]
pub fn source_over(pixels: &mut Pixels, colors: Channels) {
    let under = split(*pixels);
    let alphas = doubled(cast::<_, u32x4>(colors[1]) >> 16);
    let transparency = u16x8::splat(256) - alphas;
    // No channel of a color is over its alpha, so the sums stay within a byte.
    *pixels = joined(map_two([0, 1], |i| colors[i] + ((under[i] * transparency) >> 8)));
}

/// Returns the four items from index `at` on, padded with defaults past the end.
#[inline]
pub fn four_at<T: Copy + Default>(items: &[T], at: usize) -> [T; FOUR] {
    let padded = || std::array::from_fn(|i| items.get(at + i).copied().unwrap_or_default());
    items[at..].first_chunk().copied().unwrap_or_else(padded)
}

/// Passes a row's pixels to `draw` four at a time, with the index of the first. Whatever is drawn past the row's end is
/// dropped.
#[inline(always)]
pub fn by_fours(row: &mut [[u8; 4]], mut draw: impl FnMut(&mut Pixels, usize)) {
    let (fours, rest) = row.as_chunks_mut();
    for (number, pixels) in fours.iter_mut().enumerate() {
        draw(pixels, FOUR * number);
    }
    if !rest.is_empty() {
        let mut last = four_at(rest, 0);
        draw(&mut last, FOUR * fours.len());
        for (pixel, new) in rest.iter_mut().zip(last) {
            *pixel = new;
        }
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
