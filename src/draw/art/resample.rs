//! Scales pictures. Their pixels are premultiplied, which keeps edges free of halos.

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x4;
use fast_image_resize::{Filter, FilterType, ResizeAlg, ResizeOptions, Resizer};
use tiny_skia::Pixmap;

use super::pixmaps::clear_pixmap;

const WHOLE_PIXELS: &str = "a pixmap has four bytes for each of its pixels";
/// A reduction uses a tent filter with this radius, in new pixels. It is sharper than the usual radius of 1.
const TENT_RADIUS: f64 = 0.75;
/// For a slighter reduction, that tent would hardly reach from one source pixel to the next.
const NARROW_TENT_FROM: f32 = 1.15;
/// fast_image_resize first makes a copy that is scaled in height only. A large picture is scaled in bands, so that this
/// copy has about this many pixels at most.
const MAX_BAND_PIXELS: u32 = 8_000_000;

fn narrow_tent() -> FilterType {
    let weight = |distance: f64| (1.0 - distance.abs() / TENT_RADIUS).max(0.0);
    FilterType::Custom(Filter::new("narrow tent", weight, TENT_RADIUS).expect("the radius is positive"))
}

/// Scales a picture so that its longer side has so many pixels.
pub fn to_longer_side(source: &Pixmap, pixels: u32) -> Pixmap {
    let scale = pixels as f32 / source.width().max(source.height()) as f32;
    let side = |length: u32| (length as f32 * scale).round() as u32;
    to_size(source, [side(source.width()), side(source.height())])
}

pub fn to_size(source: &Pixmap, size: [u32; 2]) -> Pixmap {
    to_size_in_bands(source, size, MAX_BAND_PIXELS.div_ceil(source.width()))
}

/// Scales a picture, and makes `band_rows` rows of the result at a time.
fn to_size_in_bands(source: &Pixmap, [width, height]: [u32; 2], band_rows: u32) -> Pixmap {
    let reduction = (source.width() as f32 / width as f32).min(source.height() as f32 / height as f32);
    // Neither filter has negative weights, so no color comes out above its alpha.
    let filter = if reduction < NARROW_TENT_FROM { FilterType::Bilinear } else { narrow_tent() };
    // fast_image_resize would otherwise premultiply the pixels again.
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(filter)).use_alpha(false);
    let from = TypedImageRef::<U8x4>::from_buffer(source.width(), source.height(), source.data()).expect(WHOLE_PIXELS);
    let mut result = clear_pixmap(width, height);
    let (width, height) = (result.width(), result.height());
    let source_y = |row: u32| f64::from(row) * f64::from(source.height()) / f64::from(height);
    let row_bytes = width as usize * 4;
    let mut resizer = Resizer::new();
    for first in (0..height).step_by(band_rows as usize) {
        let end = height.min(first + band_rows);
        let bytes = &mut result.data_mut()[first as usize * row_bytes..end as usize * row_bytes];
        let mut band = TypedImage::<U8x4>::from_buffer(width, end - first, bytes).expect(WHOLE_PIXELS);
        let options = options.crop(0.0, source_y(first), source.width().into(), source_y(end) - source_y(first));
        resizer.resize_typed(&from, &mut band, &options).expect("every band lies inside the source");
    }
    result
}

/// Returns a picture of half the size, in which each pixel is the mean of four. An odd last row or column counts twice.
/// A general filter would place the pixels of such a picture a little differently than stored projects have them.
pub fn halved(source: &Pixmap) -> Pixmap {
    /// Every other byte. Two channels are summed at once, each with a spare byte for its carry.
    const TWO_CHANNELS: u32 = 0x00ff_00ff;
    /// This rounds each of the two sums to the nearest multiple of four.
    const ROUNDING: u32 = 0x0002_0002;
    let mean = |four: [[u8; 4]; 4]| {
        let mean_at = |shift: u32| {
            let channels = four.iter().map(|&pixel| (u32::from_le_bytes(pixel) >> shift) & TWO_CHANNELS);
            ((channels.sum::<u32>() + ROUNDING) >> 2) & TWO_CHANNELS
        };
        (mean_at(0) | (mean_at(8) << 8)).to_le_bytes()
    };
    let mut half = clear_pixmap(source.width().div_ceil(2), source.height().div_ceil(2));
    let (width, half_width) = (source.width() as usize, half.width() as usize);
    let new_rows = half.data_mut().as_chunks_mut::<4>().0.chunks_mut(half_width);
    for (new_row, rows) in new_rows.zip(source.data().as_chunks::<4>().0.chunks(2 * width)) {
        let (above, below) = (&rows[..width], &rows[rows.len() - width..]);
        // For an even width, the loop below replaces this last pixel.
        new_row[half_width - 1] = mean([above[width - 1], above[width - 1], below[width - 1], below[width - 1]]);
        let pairs = above.as_chunks().0.iter().zip(below.as_chunks().0);
        for (pixel, (&[a, b], &[c, d])) in new_row.iter_mut().zip(pairs) {
            *pixel = mean([a, b, c, d]);
        }
    }
    half
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::dice::Dice;

    #[test]
    fn a_flat_color_stays_exact_at_any_scale() {
        let mut source = clear_pixmap(1500, 901);
        source.data_mut().as_chunks_mut().0.fill([254, 1, 128, 255]);
        let sizes = [[1, 1], [3, 7], [14, 15], [700, 450], [1499, 900], [1600, 1000]];
        for scaled in sizes.into_iter().map(|size| to_size(&source, size)).chain([halved(&source)]) {
            assert!(scaled.data().chunks(4).all(|pixel| pixel == [254, 1, 128, 255]), "{}", scaled.width());
        }
    }

    #[test]
    fn bands_leave_no_seams() {
        let mut dice = Dice::new(4, "test", 0);
        for _ in 0..200 {
            let [source_width, source_height, width, height, band_rows] = [0; 5].map(|_| 1 + dice.below(70) as u32);
            let mut source = clear_pixmap(source_width, source_height);
            source.data_mut().fill_with(|| dice.below(256) as u8);
            let [whole, banded] = [height, band_rows].map(|rows| to_size_in_bands(&source, [width, height], rows));
            let largest = whole.data().iter().zip(banded.data()).map(|(whole, banded)| whole.abs_diff(*banded)).max();
            assert!(largest <= Some(1), "{source_height} to {height} rows, {band_rows} at a time: {largest:?}");
        }
    }

    #[test]
    fn no_color_comes_out_above_its_alpha() {
        let mut dice = Dice::new(3, "test", 0);
        let mut source = clear_pixmap(61, 47);
        for pixel in source.data_mut().as_chunks_mut().0 {
            let alpha = *dice.pick(&[0, 1, 128, 255]);
            *pixel = [alpha, alpha / 2, 0, alpha];
        }
        for size in [[60, 46], [20, 31], [3, 2], [200, 9], [130, 100]] {
            assert!(to_size(&source, size).data().chunks(4).all(|pixel| pixel[0] <= pixel[3]), "{size:?}");
        }
    }
}
