//! Scales a picture with a tent filter as wide as the reduction, so that every source
//! pixel counts. It works on premultiplied pixels, which keeps edges free of halos.

use tiny_skia::Pixmap;
use wide::bytemuck::cast;
use wide::{i16x8, u8x16, u16x8, u64x2};

use super::pixmaps::clear_pixmap;

/// A weight of 1, as a whole number.
const ONE: u16 = 256;
/// With more source pixels to a new one, the weights would be too coarse, so a steeper reduction takes several steps.
const STEEPEST: u32 = 12;

pub fn to_longer_side(source: &Pixmap, pixels: u32) -> Pixmap {
    let scale = pixels as f32 / source.width().max(source.height()) as f32;
    let side = |length: u32| (length as f32 * scale).round() as u32;
    to_size(source, [side(source.width()), side(source.height())])
}

pub fn to_size(source: &Pixmap, pixels: [u32; 2]) -> Pixmap {
    let [width, height] = pixels.map(|side| side.max(1));
    if (source.width(), source.height()) == (width, height) {
        return source.clone();
    }
    let within_reach = |from: u32, to: u32| to.max(from.div_ceil(STEEPEST));
    let first_step = [within_reach(source.width(), width), within_reach(source.height(), height)];
    if first_step != [width, height] {
        return to_size(&to_size(source, first_step), [width, height]);
    }
    let mut scaled = clear_pixmap(width, height);
    let (columns, rows) = (Taps::new(source.width(), width), Taps::new(source.height(), height));
    let stride = source.width() as usize * 4;
    // Rows are blended first, because that pass reads every source pixel.
    let (mut blended, column_weights) = (vec![0u16; stride + 4 * columns.count], columns.in_pairs());
    for (out, (first, weights)) in scaled.data_mut().chunks_mut(width as usize * 4).zip(rows.iter()) {
        blended.fill(ONE / 2);
        for (row, &weight) in
            source.data()[first * stride..].chunks(stride).zip(weights).filter(|(_, weight)| **weight > 0)
        {
            let add = |(sum, &value): (&mut u16, &u8)| *sum = sum.wrapping_add(u16::from(value).wrapping_mul(weight));
            blended.iter_mut().zip(row).for_each(add);
        }
        match columns.count / 2 {
            1 => blend_columns(out, &blended, &columns.firsts, &column_weights, 1),
            2 => blend_columns(out, &blended, &columns.firsts, &column_weights, 2),
            pairs => blend_columns(out, &blended, &columns.firsts, &column_weights, pairs),
        }
    }
    scaled
}

/// Source pixels are taken in pairs, whose channels share each multiplication.
/// It is far quicker where the compiler knows how many pairs there are.
#[inline(always)]
fn blend_columns(out: &mut [u8], blended: &[u16], firsts: &[usize], weights: &[u16x8], pairs: usize) {
    for (pixel, (&first, weights)) in
        out.as_chunks_mut().0.iter_mut().zip(firsts.iter().zip(weights.chunks_exact(pairs)))
    {
        let parts = blended[4 * first..][..8 * pairs].as_chunks().0.iter().zip(weights);
        let sums =
            parts.fold(u16x8::splat(ONE / 4), |sum, (&pair, &weights)| sum + (u16x8::from_array(pair) >> 8) * weights);
        let halves: u64x2 = cast(sums);
        let means: i16x8 = cast((sums + cast::<_, u16x8>(halves.interleave_high(halves))) >> 8);
        *pixel = cast::<_, [[u8; 4]; 4]>(u8x16::narrow_i16x8(means, means))[0];
    }
}

/// Each pixel is the mean of four. An odd last row or column counts twice.
pub fn halved(source: &Pixmap) -> Pixmap {
    // Every other byte.
    const LANES: u32 = 0x00ff_00ff;
    let mean = |four: [[u8; 4]; 4]| {
        let sum = |shift: u32| {
            four.iter().fold(0x0002_0002, |sum, &pixel| sum + (u32::from_le_bytes(pixel) >> shift & LANES))
        };
        (sum(0) >> 2 & LANES | (sum(8) >> 2 & LANES) << 8).to_le_bytes()
    };
    let mut half = clear_pixmap(source.width().div_ceil(2), source.height().div_ceil(2));
    let (width, half_width) = (source.width() as usize, half.width() as usize);
    let outs = half.data_mut().as_chunks_mut::<4>().0.chunks_mut(half_width);
    for (out, rows) in outs.zip(source.data().as_chunks::<4>().0.chunks(2 * width)) {
        let (above, below) = (&rows[..width], &rows[rows.len() - width..]);
        out[half_width - 1] = mean([above[width - 1], above[width - 1], below[width - 1], below[width - 1]]);
        for (pixel, (&[a, b], &[c, d])) in out.iter_mut().zip(above.as_chunks().0.iter().zip(below.as_chunks().0)) {
            *pixel = mean([a, b, c, d]);
        }
    }
    half
}

/// For each new pixel, its first source pixel, and an even `count` of weights from there on that add up to `ONE`.
struct Taps {
    firsts: Vec<usize>,
    weights: Vec<u16>,
    count: usize,
}

impl Taps {
    fn new(from: u32, to: u32) -> Taps {
        let step = from as f32 / to as f32;
        let radius = (step * 0.75).max(1.0);
        let reach = (2.0 * radius).ceil() as usize;
        let count = reach.next_multiple_of(2);
        let mut taps = Taps { firsts: Vec::new(), weights: Vec::new(), count };
        for index in 0..to {
            let center = (index as f32 + 0.5) * step - 0.5;
            let first = ((center - radius + 1.0) as usize).min(from as usize - 1);
            let tent = |at: usize| {
                if at < (first + reach).min(from as usize) {
                    (1.0 - (at as f32 - center).abs() / radius).max(1e-4)
                } else {
                    0.0
                }
            };
            let (total, mut sum, mut given) = ((first..first + count).map(tent).sum::<f32>(), 0.0, 0);
            for at in first..first + count {
                sum += tent(at);
                let until_here = (sum / total * f32::from(ONE) + 0.5) as u16;
                taps.weights.push(until_here - std::mem::replace(&mut given, until_here));
            }
            taps.firsts.push(first);
        }
        taps
    }

    /// Each weight four times, once for each channel.
    fn in_pairs(&self) -> Vec<u16x8> {
        self.weights.as_chunks().0.iter().map(|&[left, right]| cast([[left; 4], [right; 4]])).collect()
    }

    fn iter(&self) -> impl Iterator<Item = (usize, &[u16])> {
        self.firsts.iter().copied().zip(self.weights.chunks(self.count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flat_color_stays_exact_at_any_scale() {
        let mut source = clear_pixmap(1500, 901);
        source.data_mut().as_chunks_mut().0.fill([254, 1, 128, 255]);
        let sizes = [[1, 1], [3, 7], [14, 15], [700, 450], [1499, 900], [1600, 1000]];
        for scaled in sizes.into_iter().map(|size| to_size(&source, size)).chain([halved(&source)]) {
            assert!(scaled.data().chunks(4).all(|pixel| pixel == [254, 1, 128, 255]), "{}", scaled.width());
        }
    }
}
