//! Scales a picture with a tent filter as wide as the reduction, so that every source
//! pixel counts. It works on premultiplied pixels, which keeps edges free of halos.

use tiny_skia::Pixmap;

use super::clear_pixmap;

pub fn to_longer_side(source: &Pixmap, pixels: u32) -> Pixmap {
    let scale = pixels as f32 / source.width().max(source.height()) as f32;
    let side = |length: u32| (length as f32 * scale).round() as u32;
    let mut scaled = clear_pixmap(side(source.width()), side(source.height()));
    let columns = weights(source.width(), scaled.width());
    let rows = weights(source.height(), scaled.height());
    let stride = source.width() as usize * 4;
    let mut blended = vec![0.0f32; stride];
    for (out, (first, weights)) in scaled.data_mut().chunks_mut(columns.len() * 4).zip(&rows) {
        blended.fill(0.0);
        for (row, weight) in source.data()[first * stride..].chunks(stride).zip(weights) {
            blended.iter_mut().zip(row).for_each(|(sum, &value)| *sum += f32::from(value) * weight);
        }
        let blended = blended.as_chunks::<4>().0;
        for (pixel, (first, weights)) in out.as_chunks_mut().0.iter_mut().zip(&columns) {
            let mut sum = [0.5f32; 4];
            for (value, weight) in blended[*first..].iter().zip(weights) {
                sum = [0, 1, 2, 3].map(|channel| sum[channel] + value[channel] * weight);
            }
            *pixel = sum.map(|value| value as u8);
        }
    }
    scaled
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
