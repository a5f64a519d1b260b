//! Scales a picture with a tent filter as wide as the reduction, so that every source
//! pixel counts. It works on premultiplied pixels, which keeps edges free of halos.

use tiny_skia::Pixmap;

use super::pixmaps::clear_pixmap;

/// Every other byte, and half a level in each of those, for rounding.
const LANES: u64 = 0x00ff_00ff_00ff_00ff;
const HALVES: u64 = 0x0080_0080_0080_0080;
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
    let (mut blended, mut lanes) = (vec![0u16; stride], vec![0u64; stride / 4 + columns.count]);
    for (out, (first, weights)) in scaled.data_mut().chunks_mut(width as usize * 4).zip(rows.iter()) {
        blended.fill(ONE / 2);
        for (row, &weight) in
            source.data()[first * stride..].chunks(stride).zip(weights).filter(|(_, weight)| **weight > 0)
        {
            let add = |(sum, &value): (&mut u16, &u8)| *sum = sum.wrapping_add(u16::from(value).wrapping_mul(weight));
            blended.iter_mut().zip(row).for_each(add);
        }
        // A pixel's channels lie in the lanes of one number, and share each multiplication.
        for (lanes, &[r, g, b, a]) in lanes.iter_mut().zip(blended.as_chunks().0) {
            *lanes = (u64::from(r) | u64::from(g) << 16 | u64::from(b) << 32 | u64::from(a) << 48) >> 8 & LANES;
        }
        match columns.count {
            2 => blend_columns(out, &lanes, &columns, 2),
            3 => blend_columns(out, &lanes, &columns, 3),
            4 => blend_columns(out, &lanes, &columns, 4),
            count => blend_columns(out, &lanes, &columns, count),
        }
    }
    scaled
}

/// It is far quicker where the compiler knows the count.
#[inline(always)]
fn blend_columns(out: &mut [u8], lanes: &[u64], columns: &Taps, count: usize) {
    let taps = columns.firsts.iter().zip(columns.weights.chunks_exact(count));
    for (pixel, (&first, weights)) in out.as_chunks_mut::<4>().0.iter_mut().zip(taps) {
        let parts = lanes[first..first + count].iter().zip(weights).map(|(lanes, &weight)| lanes * u64::from(weight));
        let mean = (HALVES + parts.sum::<u64>()) >> 8 & LANES;
        let pairs = mean | mean >> 8;
        *pixel = (pairs as u32 & 0xffff | (pairs >> 16) as u32 & 0xffff_0000).to_le_bytes();
    }
}

/// Each pixel is the mean of four. An odd last row or column counts twice.
pub fn halved(source: &Pixmap) -> Pixmap {
    const LANES: u32 = self::LANES as u32;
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

/// For each new pixel, its first source pixel, and `count` weights from there on that add up to `ONE`.
struct Taps {
    firsts: Vec<usize>,
    weights: Vec<u16>,
    count: usize,
}

impl Taps {
    fn new(from: u32, to: u32) -> Taps {
        let step = from as f32 / to as f32;
        let radius = (step * 0.75).max(1.0);
        let count = (2.0 * radius).ceil() as usize;
        let mut taps = Taps { firsts: Vec::new(), weights: Vec::new(), count };
        for index in 0..to {
            let center = (index as f32 + 0.5) * step - 0.5;
            let first = ((center - radius + 1.0) as usize).min(from as usize - 1);
            let tent = |at: usize| {
                if at < from as usize { (1.0 - (at as f32 - center).abs() / radius).max(1e-4) } else { 0.0 }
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
