//! Scales a picture with a tent filter as wide as the reduction, so that every source
//! pixel counts. It works on premultiplied pixels, which keeps edges free of halos.

use tiny_skia::Pixmap;

use super::pixmaps::clear_pixmap;

/// A weight of 1, as a whole number.
const ONE: u16 = u16::MAX;
/// Half a level, in each of two lanes.
const HALVES: u64 = 1 << 23 | 1 << 55;
/// With more rows to a pixel, their rounding would show, so a steeper reduction takes several steps.
const STEEPEST: u32 = 64;

pub fn to_longer_side(source: &Pixmap, pixels: u32) -> Pixmap {
    let scale = pixels as f32 / source.width().max(source.height()) as f32;
    let side = |length: u32| (length as f32 * scale).round() as u32;
    to_size(source, [side(source.width()), side(source.height())])
}

pub fn to_size(source: &Pixmap, [width, height]: [u32; 2]) -> Pixmap {
    if (source.width(), source.height()) == (width, height) {
        return source.clone();
    }
    if source.height() > height.saturating_mul(STEEPEST) {
        return to_size(&to_size(source, [source.width(), source.height().div_ceil(STEEPEST)]), [width, height]);
    }
    let mut scaled = clear_pixmap(width, height);
    let columns = weights(source.width(), scaled.width());
    let rows = weights(source.height(), scaled.height());
    let stride = source.width() as usize * 4;
    // Rows are blended first, to 256ths of a level, because that pass reads every source pixel.
    let (mut blended, mut lanes) = (vec![0u16; stride], vec![[0u64; 2]; stride / 4]);
    for (out, (first, weights)) in scaled.data_mut().chunks_mut(columns.len() * 4).zip(&rows) {
        // Each row's part is rounded down, by a half on average.
        blended.fill(weights.len() as u16 / 2);
        for (row, &weight) in source.data()[first * stride..].chunks(stride).zip(weights) {
            let part = |value: u8| ((u32::from(u16::from(value) << 8) * u32::from(weight)) >> 16) as u16;
            blended.iter_mut().zip(row).for_each(|(sum, &value)| *sum = sum.wrapping_add(part(value)));
        }
        // Two channels share each multiplication.
        for (lanes, pixel) in lanes.iter_mut().zip(blended.as_chunks::<4>().0) {
            *lanes = [0, 2].map(|i| u64::from(pixel[i]) | u64::from(pixel[i + 1]) << 32);
        }
        for (pixel, (first, weights)) in out.as_chunks_mut::<4>().0.iter_mut().zip(&columns) {
            let (mut red_green, mut blue_alpha) = (HALVES, HALVES);
            for (lanes, &weight) in lanes[*first..].iter().zip(weights) {
                red_green += lanes[0] * u64::from(weight);
                blue_alpha += lanes[1] * u64::from(weight);
            }
            *pixel = [red_green >> 24, red_green >> 56, blue_alpha >> 24, blue_alpha >> 56].map(|value| value as u8);
        }
    }
    scaled
}

/// Each pixel is the mean of four. An odd last row or column counts twice.
pub fn halved(source: &Pixmap) -> Pixmap {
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

/// For each new pixel, its first source pixel and the weights from there on, which add up to `ONE`.
fn weights(from: u32, to: u32) -> Vec<(usize, Vec<u16>)> {
    let step = from as f32 / to as f32;
    let radius = (step * 0.75).max(1.0);
    let taps = |index: u32| {
        let center = (index as f32 + 0.5) * step - 0.5;
        let first = ((center - radius).floor() + 1.0).clamp(0.0, from as f32 - 1.0) as usize;
        let last = ((center + radius).floor() as usize).clamp(first, from as usize - 1);
        let tent = (first..=last).map(|at| f64::from((1.0 - (at as f32 - center).abs() / radius).max(1e-4)));
        let (total, mut sum, mut given) = (tent.clone().sum::<f64>(), 0.0, 0);
        let whole = |weight: f64| {
            sum += weight;
            let until_here = (sum / total * f64::from(ONE) + 0.5) as u16;
            until_here - std::mem::replace(&mut given, until_here)
        };
        (first, tent.map(whole).collect())
    };
    (0..to).map(taps).collect()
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
