//! Scales a picture with a tent filter as wide as the reduction, so that every source
//! pixel counts. It works on premultiplied pixels, which keeps edges free of halos.

use tiny_skia::Pixmap;

use super::pixmaps::clear_pixmap;

/// A weight of 1, as a whole number.
const ONE: f32 = 32768.0;

pub fn to_longer_side(source: &Pixmap, pixels: u32) -> Pixmap {
    let scale = pixels as f32 / source.width().max(source.height()) as f32;
    let side = |length: u32| (length as f32 * scale).round() as u32;
    to_size(source, [side(source.width()), side(source.height())])
}

pub fn to_size(source: &Pixmap, [width, height]: [u32; 2]) -> Pixmap {
    if (source.width(), source.height()) == (width, height) {
        return source.clone();
    }
    let mut scaled = clear_pixmap(width, height);
    let columns = weights(source.width(), scaled.width());
    let rows = weights(source.height(), scaled.height());
    let stride = source.width() as usize * 4;
    // Rows are blended first, in whole numbers, because that pass reads every source pixel.
    let mut blended = vec![0u32; stride];
    for (out, (first, weights)) in scaled.data_mut().chunks_mut(columns.len() * 4).zip(&rows) {
        blended.fill(0);
        for (row, weight) in source.data()[first * stride..].chunks(stride).zip(weights) {
            let weight = (weight * ONE + 0.5) as u16;
            blended
                .iter_mut()
                .zip(row)
                .for_each(|(sum, &value)| *sum = sum.wrapping_add(u32::from(value) * u32::from(weight)));
        }
        let blended = blended.as_chunks::<4>().0;
        for (pixel, (first, weights)) in out.as_chunks_mut::<4>().0.iter_mut().zip(&columns) {
            let mut sums = [ONE / 2.0; 4];
            for (values, weight) in blended[*first..].iter().zip(weights) {
                sums.iter_mut().zip(values).for_each(|(sum, &value)| *sum += value as i32 as f32 * weight);
            }
            pixel.iter_mut().zip(sums).for_each(|(value, sum)| *value = (sum / ONE) as u8);
        }
    }
    scaled
}

/// Each pixel is the mean of four. An odd last row or column counts twice.
pub fn halved(source: &Pixmap) -> Pixmap {
    let mut half = clear_pixmap(source.width().div_ceil(2), source.height().div_ceil(2));
    let (width, half_width) = (source.width() as usize, half.width() as usize);
    let outs = half.data_mut().as_chunks_mut::<4>().0.chunks_mut(half_width);
    for (out, rows) in outs.zip(source.data().as_chunks::<4>().0.chunks(2 * width)) {
        let pairs = rows[..width].chunks(2).zip(rows[rows.len() - width..].chunks(2));
        for (pixel, (above, below)) in out.iter_mut().zip(pairs) {
            let four = [above[0], above[above.len() - 1], below[0], below[below.len() - 1]];
            let mean = |i: usize| ((four.iter().map(|pixel| u16::from(pixel[i])).sum::<u16>() + 2) / 4) as u8;
            *pixel = [mean(0), mean(1), mean(2), mean(3)];
        }
    }
    half
}

/// For each new pixel, its first source pixel and the weights from there on.
fn weights(from: u32, to: u32) -> Vec<(usize, Vec<f32>)> {
    let step = from as f32 / to as f32;
    let radius = (step * 0.75).max(1.0);
    let taps = |index: u32| {
        let center = (index as f32 + 0.5) * step - 0.5;
        let first = ((center - radius).floor() + 1.0).clamp(0.0, from as f32 - 1.0) as usize;
        let last = ((center + radius).floor() as usize).clamp(first, from as usize - 1);
        let weights: Vec<f32> =
            (first..=last).map(|at| (1.0 - (at as f32 - center).abs() / radius).max(1e-4)).collect();
        let total: f32 = weights.iter().sum();
        (first, weights.iter().map(|weight| weight / total).collect())
    };
    (0..to).map(taps).collect()
}
